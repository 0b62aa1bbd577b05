package matrix

import (
	"cmp"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// layout is how an input holds a matrix.
type layout struct {
	count   int          // or 0
	start   scan.Scanner // below the count
	contest bool         // the costs are a stream of words, and what follows is not set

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
	switch {
	case mayBeContest && (!r.Single() || r.OneLine): // a sheet has lines, and is the only case
		l.contest = true
	case !r.atPlainCosts(cmp.Or(l.count, r.Width())):
		err = r.decideSheet(&l, r.UsualDelimiter())
	case mayBeContest:
		l.contest = true
	default:
		err = r.decideSheet(&l, scan.AnySeparator)
	}
	return l, err
}

// atCount tells a count from a row: it is a number alone on its line that begins no triangle, or the first of an input on one line.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case width > 1:
		return r.OneLine && !r.form.Triangle
	case !numeric, isZero(r.nextCell(r.Scanner)) && below.More():
		return false
	}
	rows, belowText := table.TriangleRows(r.Scanner), r.Line() > r.Top.Line()
	isFirstRow := rows > 1 && r.form.allowsTriangle(rows, belowText) && isNumber(r.nextCell(below))
	return !isFirstRow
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
