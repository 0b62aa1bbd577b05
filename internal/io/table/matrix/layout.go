package matrix

import (
	"cmp"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// layout is how an input holds a matrix.
type layout struct {
	count int          // or 0
	start scan.Scanner // below the count
	plain int          // n, if just n×n costs follow

	contest bool // its costs are a stream of words, and the rest is not set

	sheet  sheet // without its title and its margin
	labels labels
	costs  costs
}

// decideLayout consumes any count, and decides the layout below it. After an error, that is as far as it got.
func (r *reader) decideLayout() (l layout, err error) {
	if !r.atCount() {
		r.Scanner = r.Top // with no count below them, lines of text may be labels
	} else if l.count, err = r.ReadCount("the count", 1, r.form.MaxSize); err != nil {
		return l, err
	}
	l.start = r.Scanner
	mayBeContest := l.count > 0 && !r.form.Triangle
	if mayBeContest && (!r.Single() || r.OneLine) {
		l.contest = true // no sheet is written so
		return l, nil
	}
	switch n := cmp.Or(l.count, r.Width()); {
	case !r.atPlainCosts(n):
		err = r.decideSheet(&l, r.UsualDelimiter())
	case mayBeContest:
		l.plain, l.contest = n, true
	default:
		l.plain, err = n, r.decideSheet(&l, scan.AnySeparator)
	}
	return l, err
}

// decideSheet consumes a sheet and works inward: from the title and the margin, to the labels, to the costs.
func (r *reader) decideSheet(l *layout, delimiter byte) error {
	whole, err := r.readSheet(delimiter, l.count)
	if err != nil {
		return err
	}
	l.sheet = whole.withoutTitle().withoutMargin()
	l.labels = l.sheet.readLabels(l.sheet.placeLabels())
	if l.costs, err = l.sheet.crop(l.labels.top, l.labels.left).findShape(r.form, l.labels.count() > 0); err != nil {
		return err
	}
	switch l.costs.size, err = l.findSize(); {
	case err != nil:
		return err
	case l.count > 0 && l.costs.size != l.count:
		return scan.LineErrorf(l.sheet.lastLine(), "expected a matrix of %s, found %d", table.Plural(l.count, "row"), l.costs.size)
	case l.costs.size > r.form.MaxSize:
		return errTooManyColumns(l.sheet.line(0), r.form.MaxSize)
	}
	return l.labels.match(l.costs, l.sheet.line(0))
}
