package matrix

import (
	"slices"

	"anneal/internal/io/table"
)

const countMatrix = "put the count alone on the first line"

// minRising is the fewest costs that are taken for ids by rising. Five random ones do so once in 120 times.
const minRising = 5

// checkAmbiguity refuses a sheet without a count whose costs may be labels, totals, half of a matrix, or out of their order.
func (l *layout) checkAmbiguity() error {
	line, total := l.line(0), slices.IndexFunc(l.names(), table.IsTotal)
	switch {
	case l.counted:
		return nil
	case total >= 0:
		return table.ErrTotal(line, l.names()[total])
	case !l.labelled() && l.costsLookLikeLabels():
		return table.Ambiguousf(line, "the first row or column looks like labels; remove labels, or put the word id in their corner; for costs, %s", countMatrix)
	case l.oneSided:
		return table.WithHints(table.Ambiguousf(line, "only one triangle of the matrix holds costs; to take it as it is, %s", countMatrix), table.HintTriangle)
	case l.labelledSides() == 1 && l.shape == square && l.costs.hasMovedZeros():
		return table.Ambiguousf(line, "each row has a 0, but not on the diagonal, as if a column had moved; put the columns into the order of the rows, or %s", countMatrix)
	}
	return nil
}

// costsLookLikeLabels reports whether facts that were too few to show labels are still too many for costs.
func (l *layout) costsLookLikeLabels() bool {
	above, beside := l.facts.above, l.facts.beside
	countsUp := above.countsUp || beside.countsUp
	switch corner := l.facts.corner; {
	case corner == emptyCorner:
		return len(l.rows) > 2
	case len(l.rows) < table.MinLabels:
		return false
	case corner == emptyDiagonal:
		return countsUp || above.noDistances || beside.noDistances
	case l.lacksDiagonal():
		first := l.firstCityCosts()
		return countsUp || (len(first) >= minRising && rises(first) && !keepTriangleInequality(first, l.longSide()[1:]))
	}
	risesAsIDs := above.rises && above.noDistances && len(above.cells) >= minRising
	return l.facts.agree && (countsUp || risesAsIDs)
}

// firstCityCosts returns the side of a triangle where labels would stand.
func (l *layout) firstCityCosts() []float64 {
	if l.shape == upperTriangle {
		return l.costs.rows[0].cells
	}
	return l.costs.column(0)
}

func (s sheet) hasMovedZeros() bool {
	lacksZero := func(row sheetRow) bool { return !slices.Contains(row.cells, 0) }
	return !isEven(s.diagonal()) && !slices.ContainsFunc(s.rows, lacksZero)
}
