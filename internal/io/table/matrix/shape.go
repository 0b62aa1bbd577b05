package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// shape says where the costs of a sheet stand.
type shape int

const (
	square shape = iota
	lowerTriangle
	upperTriangle
)

// allowsTriangle reports whether so many rows may be one. Two short lines alone may be the start of anything.
func (f *Form) allowsTriangle(rows int, labelled bool) bool {
	return rows >= table.MinTriangleRows || labelled || f.Triangle
}

// findShape finds the shape and the size of the costs, given their count or 0.
func (l *layout) findShape(form *Form, count int) (err error) {
	if l.costs.width() == 0 {
		return scan.LineErrorf(l.lastLine(), "expected a row of costs, found only labels")
	}
	emptyIsNoEdge := form.NoEdge.isEmptyCell() && l.delimiter != scan.AnySeparator && !form.Triangle
	if costs, found := l.costs.triangle(); found != square && form.allowsTriangle(len(costs.rows), l.labelled()) && !emptyIsNoEdge {
		l.costs, l.shape = costs, found
		l.size, err = l.triangleSize(count)
		return err
	}
	l.size = len(l.costs.rows)
	if err := l.costs.checkSquare(); err != nil {
		return err
	}
	switch below, above := l.costs.filledSides(form.NoEdge); {
	case form.Triangle && !above:
		l.shape = lowerTriangle
	case form.Triangle && !below:
		l.shape = upperTriangle
		for i, row := range l.costs.rows {
			l.costs.rows[i] = row.crop(i)
		}
	default:
		l.oneSided = below != above
	}
	return nil
}

// triangle returns the rows without their empty cells, if they then grow from one cell or shrink to one.
func (s sheet) triangle() (sheet, shape) {
	var rows []sheetRow
	for i, row := range s.rows {
		// Without the diagonal, the first or the last row has no cell.
		if first := slices.IndexFunc(row.cells, func(cell float64) bool { return !isEmpty(cell) }); first >= 0 {
			rows = append(rows, row.crop(first))
		} else if 0 < i && i < len(s.rows)-1 {
			return s, square
		}
	}
	grows, shrinks := len(s.rows[len(s.rows)-1].cells) > 0, len(s.rows[0].cells) > 0
	for i, row := range rows {
		grows = grows && len(row.cells) == i+1
		shrinks = shrinks && len(row.cells) == len(rows)-i
	}
	switch s.rows = rows; {
	case grows:
		return s, lowerTriangle
	case shrinks:
		return s, upperTriangle
	}
	return s, square
}

// triangleSize returns the rows of a triangle if its long side is the diagonal, and else one more.
func (l *layout) triangleSize(count int) (int, error) {
	longSide, rows, labels := l.longSide(), len(l.costs.rows), max(len(l.above), len(l.beside))
	blank := countIf(longSide, func(v float64) bool { return isBlank(v) || v < 0 })
	alike := countIf(longSide, func(v float64) bool { return v == longSide[0] })
	switch {
	case count == rows+1:
		return rows + 1, nil
	case blank == rows, count == rows && alike == rows, labels == rows && isEven(longSide):
		return rows, nil
	case labels <= rows && 2*max(blank, alike) > rows:
		return 0, table.Ambiguousf(l.costs.line(0), "the triangle may have its diagonal or not; put 0 all along a diagonal, or without one %s: %d", countMatrix, rows+1)
	}
	return rows + 1, nil
}

func (l *layout) lacksDiagonal() bool { return l.size > len(l.costs.rows) }

// longSide returns the diagonal of a square, or the cells of a triangle that are on it or next to it.
func (l *layout) longSide() []float64 {
	if l.shape == upperTriangle {
		return l.costs.column(0)
	}
	return l.costs.diagonal()
}

// checkSquare returns an error unless there are as many rows as columns.
func (s sheet) checkSquare() error {
	rows, first, step := len(s.rows), len(s.rows[0].cells), 0
	if rows > 2 && (first == 1 || len(s.rows[1].cells) == first-1) {
		step = len(s.rows[1].cells) - first // the error is then that of a broken triangle
	}
	for i, row := range s.rows {
		// Empty cells may end a row early, but spaces show none.
		hasDiagonal := len(row.cells) > i || isEmpty(s.at(0, 0))
		mayEndEarly := s.delimiter != scan.AnySeparator && hasDiagonal && len(row.cells) <= rows
		if want := first + step*i; len(row.cells) != want && !mayEndEarly {
			return table.ErrWidth(s.line(i), max(want, 0), len(row.cells))
		}
	}
	if rows == s.width() {
		return nil
	}
	err := scan.LineErrorf(s.lastLine(), "expected a square matrix, found %s and %s", table.Plural(rows, "row"), table.Plural(s.width(), "column"))
	return table.WithHints(err, "one is lost or extra; if it holds labels, begin each with a letter")
}

// filledSides reports whether a square has a cost below its diagonal, and whether it has one above. Blanks and missing edges are none.
func (s sheet) filledSides(noEdge NoEdge) (below, above bool) {
	isFilled := func(cell float64) bool { return !isBlank(cell) && !math.IsInf(noEdge.cost(cell), 1) }
	for i, row := range s.rows {
		below = below || slices.ContainsFunc(row.cells[:min(i, len(row.cells))], isFilled)
		above = above || slices.ContainsFunc(row.crop(i+1).cells, isFilled)
	}
	return below, above
}
