package matrix

import (
	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atCount tells a count from a row: it is a number alone on its line, and not the tip of a triangle.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case width > 1:
		return r.OneLine && !r.form.Triangle
	case !numeric, r.cellValue(r.Peek()) == 0 && below.More():
		return false
	}
	belowText := r.Line() > r.Top.Line()
	rows := table.TriangleRows(r.Scanner)
	isTip := rows > 1 && r.form.allowsTriangle(rows, belowText)
	return !isTip || isWord(r.cellValue(below.Peek()))
}

// atSheet tells a sheet below a count from a contest's costs.
func (r *reader) atSheet(count int) bool {
	s := r.Scanner
	switch width := s.Width(); {
	case r.form.Triangle:
		return true
	case !r.Single(), r.OneLine:
		return false
	case s.More() && !isCost(r.cellValue(s.Peek())): // a label
		return true
	case s.AfterEmptyCell(), r.form.NoEdge.isEmptyCell():
		return true
	case width == count-1, width == count+1: // each row may lack its diagonal, or begin with an id
		if _, rows := s.SkipEvenRows(count); rows == count {
			return !s.More()
		}
	}
	rows := table.TriangleRows(r.Scanner)
	return rows > 1 && (rows == count || rows == count-1)
}

// layout is how a sheet holds a matrix.
type layout struct {
	sheet
	counted bool
	facts   facts

	top, left     int      // the rows and the columns of labels: 0 or 1 each
	above, beside []string // the labels as they are written

	costs    sheet // the rest, less a triangle's empty cells
	shape    shape
	size     int  // one more than the rows of a triangle that lacks its diagonal
	oneSided bool // a square has costs on only one side of its diagonal
}

// decideLayout decides where the labels of a sheet stand, and then the shape of the costs inside them, given its count or 0.
func decideLayout(s sheet, form *Form, count int) (*layout, error) {
	l := &layout{sheet: s, counted: count > 0, facts: s.facts()}
	if len(s.rows) > 1 {
		l.top, l.left = l.facts.placeLabels()
	}
	l.costs = s.crop(l.top, l.left)
	l.readLabels()
	switch err := l.findShape(form, count); {
	case err != nil:
		return l, err
	case l.counted && l.size != count:
		return l, scan.LineErrorf(s.lastLine(), "expected a matrix of %s, found %d", table.Plural(count, "row"), l.size)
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
