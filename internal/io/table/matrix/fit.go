package matrix

import "anneal/internal/io/scan"

// checkFit holds the costs to their count or 0, to the limit and to the labels.
func (l *layout) checkFit(count, maxSize int) error {
	line := l.sheet.line(0)
	switch {
	case l.counted && l.costs.size != count:
		return l.errSize(count)
	case l.costs.size > maxSize:
		return errTooManyColumns(line, maxSize)
	case l.hasUnconfirmedIDs() && !l.showsDiagonal():
		return scan.LineErrorf(line, "the first row or column may hold labels, but they leave no diagonal of zeros; begin each label with a letter, unless a row or a column is lost or extra")
	}
	return l.labels.match(l.costs, line)
}

// hasUnconfirmedIDs reports whether some labels are numbers, and neither the other side nor an empty corner bears them out.
func (l *layout) hasUnconfirmedIDs() bool {
	hasIDs := (l.labels.top > 0 && l.sides.above < names) || (l.labels.left > 0 && l.sides.beside < names)
	return hasIDs && (!l.labels.onBothSides() || (!l.sides.agree && l.sides.corner == titledCorner))
}

// showsDiagonal reports whether the costs have an even diagonal, which is not just more of the zeros beside it.
func (l *layout) showsDiagonal() bool {
	if l.costs.lacksDiagonal() {
		return every(l.insideLabels().diagonal(), isEmpty)
	}
	return isEven(l.costs.longSide()) && !every(l.sheet.legs(l.costs.size), isZero)
}
