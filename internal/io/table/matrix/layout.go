package matrix

// layout is how an input holds a matrix.
type layout struct {
	contest bool // only its size is then set

	sheet
	counted bool
	facts   facts

	top, left     int      // the rows and the columns of labels: 0 or 1 each
	above, beside []string // the labels as they are written
	cityOf        []int    // each column, where those are in another order than the rows

	costs    sheet // the rest, less a triangle's empty cells
	shape    shape
	size     int  // one more than the rows of a triangle that lacks its diagonal
	oneSided bool // a square has costs on only one side of its diagonal
}

// decideLayout consumes any count, and decides the layout below it. After an error, that is as far as it got.
func (r *reader) decideLayout() (*layout, error) {
	l := new(layout)
	if !r.atCount() {
		r.Scanner = r.Top // with no count below them, lines of text may be labels
		return l, r.decideSheet(l, 0)
	}
	count, err := r.ReadCount("the count", 1, r.form.MaxSize)
	if err == nil && r.atSheet(count) {
		return l, r.decideSheet(l, count)
	}
	l.contest, l.size = true, count
	return l, err
}

// decideSheet consumes a sheet, given its count or 0, and works inward: from the title and the margin, to the labels, to the costs.
func (r *reader) decideSheet(l *layout, count int) error {
	cells, err := r.readSheet(count)
	if err != nil {
		return err
	}
	l.sheet, l.counted = cells.withoutTitle().withoutMargin(), count > 0
	if l.facts = l.gatherFacts(); len(l.rows) > 1 {
		l.top, l.left = l.facts.placeLabels()
	}
	l.costs = l.crop(l.top, l.left)
	l.readLabels()
	switch err := l.findShape(r.form, count); {
	case err != nil:
		return err
	case l.counted && l.size != count:
		return l.errSize(count)
	case l.size > r.form.MaxSize:
		return errTooManyColumns(l.line(0), r.form.MaxSize)
	}
	return l.matchLabels()
}

// placeLabels returns the rows and the columns that hold labels. The first case that fits holds.
func (f facts) placeLabels() (top, left int) {
	hasIndex := f.above.isIndex() || f.beside.isIndex()
	hasIndexAndIDs := hasIndex && f.above.mayBeIDs() && f.beside.mayBeIDs()
	switch {
	case f.above.names && f.beside.names,
		f.corner == titledCorner && (f.agree || hasIndexAndIDs),
		f.corner == emptyCorner && (f.agree || hasIndex),
		f.corner == emptyDiagonal && (f.above.isSurelyIndex() || f.beside.isSurelyIndex()):
		return 1, 1
	case f.above.names:
		return 1, 0
	case f.beside.names:
		return 0, 1
	case f.spareRows == 1 && f.above.mayBeIDs() && len(f.above.cells) == len(f.beside.cells):
		return 1, 0
	case f.spareRows == -1 && f.beside.mayBeIDs():
		return 0, 1
	}
	return 0, 0
}
