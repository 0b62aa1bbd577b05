package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// allowsTriangle reports whether so many rows may be one. Two short lines alone may be the start of anything.
func (f *Form) allowsTriangle(rows int, labelled bool) bool {
	return rows >= table.MinTriangleRows || labelled || f.Triangle
}

// findShape returns a sheet without labels as costs, given its count or 0, and the labels around it.
func (s sheet) findShape(form *Form, count int, around labels) (c costs, err error) {
	if s.width() == 0 {
		return c, scan.LineErrorf(s.lastLine(), "expected a row of costs, found only labels")
	}
	emptyIsNoEdge := form.NoEdge.isEmptyCell() && s.delimiter != scan.AnySeparator && !form.Triangle
	if c = s.asTriangle(); c.shape != square && form.allowsTriangle(len(c.rows), around.count() > 0) && !emptyIsNoEdge {
		c.size, err = c.triangleSize(count, around)
		return c, err
	}
	c = costs{sheet: s, size: len(s.rows)}
	if err := s.checkSquare(); err != nil || !form.Triangle {
		return c, err
	}
	switch below, above := s.filledSides(form.NoEdge); {
	case !above:
		c.shape = lowerTriangle
	case !below:
		c.shape = upperTriangle
		for i, row := range c.rows {
			c.rows[i] = row.crop(i)
		}
	}
	return c, nil
}

// asTriangle returns the rows without their empty cells, and a triangle's shape if they then grow from one cell or shrink to one.
func (s sheet) asTriangle() costs {
	var rows []sheetRow
	for i, row := range s.rows {
		// Without the diagonal, the first or the last row has no cell.
		if first := slices.IndexFunc(row.cells, func(cell float64) bool { return !isEmpty(cell) }); first >= 0 {
			rows = append(rows, row.crop(first))
		} else if 0 < i && i < len(s.rows)-1 {
			return costs{}
		}
	}
	grows, shrinks := len(s.rows[len(s.rows)-1].cells) > 0, len(s.rows[0].cells) > 0
	for i, row := range rows {
		grows = grows && len(row.cells) == i+1
		shrinks = shrinks && len(row.cells) == len(rows)-i
	}
	switch s.rows = rows; {
	case grows:
		return costs{sheet: s, shape: lowerTriangle}
	case shrinks:
		return costs{sheet: s, shape: upperTriangle}
	}
	return costs{}
}

// triangleSize returns the rows of a triangle if its long side is the diagonal, and else one more.
func (c costs) triangleSize(count int, around labels) (int, error) {
	longSide, rows := c.longSide(), len(c.rows)
	blank := countIf(longSide, func(v float64) bool { return isBlank(v) || v < 0 })
	median := sorted(longSide)[rows/2]
	alike := countIf(longSide, func(v float64) bool { return v == median })
	switch {
	case count == rows+1:
		return rows + 1, nil
	case blank == rows, count == rows && alike == rows, around.count() == rows && isEven(longSide):
		return rows, nil
	case len(around.above) > rows:
	case len(around.beside) > rows && !isEven(longSide): // else the first of those may be a title
	case 2*blank > rows, alike == rows, alike == rows-1 && alike > 2: // one cell of a diagonal may be mistyped
		return 0, table.Ambiguousf(c.line(0), "the triangle may have its diagonal or not; put 0 all along a diagonal, or without one %s: %d", countMatrix, rows+1)
	}
	return rows + 1, nil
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

func (s sheet) isOneSided(noEdge NoEdge) bool {
	below, above := s.filledSides(noEdge)
	return below != above
}
