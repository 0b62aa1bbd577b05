package matrix

// layout is how a sheet holds a matrix.
type layout struct {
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

// decideLayout decides where the labels of a sheet stand, and then the shape of the costs inside them, given its count or 0.
func decideLayout(s sheet, form *Form, count int) (*layout, error) {
	l := &layout{sheet: s, counted: count > 0, facts: s.gatherFacts()}
	if len(s.rows) > 1 {
		l.top, l.left = l.facts.placeLabels()
	}
	l.costs = s.crop(l.top, l.left)
	l.readLabels()
	switch err := l.findShape(form, count); {
	case err != nil:
		return l, err
	case l.counted && l.size != count:
		return l, l.errSize(count)
	case l.size > form.MaxSize:
		return l, errTooManyColumns(s.line(0), form.MaxSize)
	}
	return l, l.matchLabels()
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
