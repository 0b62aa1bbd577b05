package matrix

import "anneal/internal/io/scan"

// layout is how an input holds a matrix.
type layout struct {
	contest bool // only the size of its costs is then set
	counted bool

	sheet  sheet // without its title and its margin
	sides  sides
	labels labels
	costs  costs
}

func (l *layout) insideLabels() sheet { return l.sheet.crop(l.labels.top, l.labels.left) }

// decideLayout consumes any count, and decides the layout below it. After an error, that is as far as it got.
func (r *reader) decideLayout() (*layout, error) {
	l := &layout{counted: r.atCount()}
	if !l.counted {
		r.Scanner = r.Top // with no count below them, lines of text may be labels
		return l, r.decideSheet(l, 0)
	}
	count, err := r.ReadCount("the count", 1, r.form.MaxSize)
	if err != nil || r.atContest(count) {
		l.contest, l.costs.size = true, count
		return l, err
	}
	return l, r.decideSheet(l, count)
}

// decideSheet consumes a sheet, given its count or 0, and works inward: from the title and the margin, to the labels, to the costs.
func (r *reader) decideSheet(l *layout, count int) error {
	delimiter := r.UsualDelimiter()
	if s := r.sample(r.Width()); s.onlyCosts && s.square {
		delimiter = scan.AnySeparator // typed costs may mix or repeat their separators
	}
	whole, err := r.readSheet(delimiter, count)
	if err != nil {
		return err
	}
	l.sheet = whole.withoutTitle().withoutMargin()
	l.sides = l.sheet.describeSides()
	l.labels = l.sheet.readLabels(l.sides.placeLabels())
	if l.costs, err = l.insideLabels().findShape(r.form, count, l.labels); err != nil {
		return err
	}
	return l.checkFit(count, r.form.MaxSize)
}

// checkFit holds the costs to their count or 0, to the limit and to the labels.
func (l *layout) checkFit(count, maxSize int) error {
	line := l.sheet.line(0)
	switch {
	case l.counted && l.costs.size != count:
		return l.errSize(count)
	case l.costs.size > maxSize:
		return errTooManyColumns(line, maxSize)
	case l.labelsMayBeCosts():
		return scan.LineErrorf(line, "the first row or column may hold labels, but they leave no diagonal of zeros; begin each label with a letter, unless a row or a column is lost or extra")
	}
	return l.labels.match(l.costs, line)
}
