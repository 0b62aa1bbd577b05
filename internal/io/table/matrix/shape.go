package matrix

import (
	"cmp"
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// allowsTriangle reports whether so many rows may be one. Two short lines alone may be the start of anything.
func (f *Form) allowsTriangle(rows int, labelled bool) bool {
	return rows >= table.MinTriangleRows || labelled || f.Triangle
}

// findShape returns the sheet inside any labels as a triangle or a square.
func (s sheet) findShape(form *Form, labelled bool) (costs, error) {
	if s.width() == 0 {
		return costs{}, scan.LineErrorf(s.lastLine(), "expected a row of costs, found only labels")
	}
	emptyIsNoEdge := form.NoEdge.isEmptyCell() && s.delimiter != scan.AnySeparator && !form.Triangle
	if c := s.asTriangle(); c.shape != square && form.allowsTriangle(len(c.rows), labelled) && !emptyIsNoEdge {
		return c, nil
	}
	c := costs{sheet: s, shape: square}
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

// asTriangle returns the rows without their empty cells, and the shape that they then have.
func (s sheet) asTriangle() costs {
	c := costs{sheet: s.crop(0, 0)}
	for i, row := range c.rows {
		c.rows[i] = row.crop(max(0, slices.IndexFunc(row.cells, func(cell float64) bool { return !isEmpty(cell) })))
	}
	c.shape, _ = table.ShapeOf(c.widths)
	c.rows = slices.DeleteFunc(c.rows, func(row sheetRow) bool { return len(row.cells) == 0 })
	return c
}

// findSize returns the number of cities: the rows, or one more for a triangle whose long side is not the diagonal.
func (l *layout) findSize() (int, error) {
	rows, side := len(l.costs.rows), l.costs.longSide()
	isDiagonal := every(side, isNoCost) || (l.count == rows && areAlike(side)) || (l.labels.count() == rows && isUniform(side))
	hasSpareLabel := len(l.labels.above) > rows || (len(l.labels.beside) > rows && !isUniform(side)) // a spare one beside a diagonal may be a title
	switch {
	case l.costs.shape == square, isDiagonal && l.count != rows+1:
		return rows, nil
	case l.count == rows+1, hasSpareLabel, !mayBeDiagonal(side):
		return rows + 1, nil
	}
	return 0, table.Ambiguousf(l.costs.line(0), "the triangle may have its diagonal or not; put 0 all along a diagonal, or without one %s: %d", addCountLine, rows+1)
}

func isNoCost(cell float64) bool { return isBlank(cell) || cell < 0 }

// mayBeDiagonal reports whether the cells are mostly no costs, or all alike but for one that is mistyped.
func mayBeDiagonal(cells []float64) bool {
	median := sorted(cells)[len(cells)/2]
	alike := countIf(cells, func(cell float64) bool { return cell == median })
	return 2*countIf(cells, isNoCost) > len(cells) || alike == len(cells) || (alike == len(cells)-1 && alike > 2)
}

// checkSquare returns an error unless there are as many rows as columns.
func (s sheet) checkSquare() error {
	rows, first, step := len(s.rows), len(s.rows[0].cells), s.slope()
	for i, row := range s.rows {
		// Empty cells may end a row early, but spaces show none.
		hasDiagonal := len(row.cells) > i || isEmpty(s.at(0, 0))
		mayEndEarly := s.delimiter != scan.AnySeparator && hasDiagonal && len(row.cells) <= rows
		if want := max(first+step*i, 1); len(row.cells) != want && !mayEndEarly {
			return row.errWidth(want)
		}
	}
	if rows != s.width() {
		return s.errNotSquare()
	}
	return nil
}

// slope returns 1 or -1 if the rows begin as a triangle's, and one end is its tip. An error is then that of a broken triangle.
func (s sheet) slope() int {
	first, last := len(s.rows[0].cells), len(s.rows[len(s.rows)-1].cells)
	if step := cmp.Compare(last, first); len(s.rows) > 2 && min(first, last) == 1 && len(s.rows[1].cells) == first+step {
		return step
	}
	return 0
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
