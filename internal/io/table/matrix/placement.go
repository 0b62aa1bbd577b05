package matrix

import "anneal/internal/io/table"

// Once the title and the margin are gone, placeLabels decides which cells are labels. Numbers leave
// room for doubt either way, and the two rules below it can only refuse what it has decided.

// placeLabels returns how many rows and columns hold labels: 0 or 1 each. Names are labels wherever they stand.
// Numbers need room, which is a corner that holds no cost, or a row or a column too many. The less that room
// shows, the more they must look like labels.
func (s sides) placeLabels() (top, left int) {
	least, most := min(s.above, s.beside), max(s.above, s.beside)
	switch {
	case least == names,
		s.corner == titledCorner && (s.agree || least >= likelyIDs || (least >= risingIDs && most == surelyIDs)),
		s.corner == emptyCorner && (s.agree || most >= likelyIDs),
		s.corner == emptyDiagonal && most >= surelyIDs:
		return 1, 1
	case s.above == names:
		return 1, 0
	case s.beside == names:
		return 0, 1
	case s.spareRow && s.above >= risingIDs:
		return 1, 0
	case s.spareColumn && s.beside >= risingIDs:
		return 0, 1
	}
	return 0, 0
}

// labelsMayBeCosts reports whether nothing bears out labels that are numbers: not the other side, an empty corner or an even diagonal.
func (l *layout) labelsMayBeCosts() bool {
	s := l.sides
	hasIDs := (l.labels.top > 0 && s.above < names) || (l.labels.left > 0 && s.beside < names)
	switch {
	case !hasIDs, l.labels.onBothSides() && (s.agree || s.corner != titledCorner):
		return false
	case l.costs.lacksDiagonal():
		return !every(l.insideLabels().diagonal(), isEmpty)
	}
	// In a triangle that is filled up with zeros, more than one diagonal is even.
	return !isEven(l.costs.longSide()) || every(l.sheet.legs(l.costs.size), isZero)
}

// costsMayBeLabels reports whether sides that were too little like labels for placeLabels are still too like them for costs.
func (l *layout) costsMayBeLabels() bool {
	s := l.sides
	switch most := max(s.above, s.beside); {
	case s.corner == emptyCorner, s.corner == fillerCorner && most >= risingIDs:
		return len(l.sheet.rows) > 2
	case len(l.sheet.rows) < table.MinLabels:
		return false
	case s.corner == emptyDiagonal:
		return most >= noDistances
	case l.costs.lacksDiagonal():
		return l.costs.rateTriangle() >= likelyIDs
	default:
		return s.agree && most >= likelyIDs
	}
}
