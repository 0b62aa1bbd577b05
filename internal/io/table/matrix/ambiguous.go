package matrix

import (
	"slices"

	"anneal/internal/io/table"
)

const countMatrix = "put the count alone on the first line"

// checkAmbiguity refuses a sheet without a count whose costs may be totals, labels, half of a matrix, or out of their places.
func (l *layout) checkAmbiguity(noEdge NoEdge) error {
	line, names := l.sheet.line(0), l.labels.names()
	switch total := slices.IndexFunc(names, table.IsTotal); {
	case total >= 0:
		return table.ErrTotal(line, names[total])
	case names == nil && l.costs.mayBeLabels():
		return table.Ambiguousf(line, "the first row or column looks like labels; remove labels, or put the word id in their corner; for costs, %s", countMatrix)
	case l.costs.shape != square:
		return nil
	case l.costs.isOneSided(noEdge):
		return table.WithHints(table.Ambiguousf(line, "only one triangle of the matrix holds costs; to take it as it is, %s", countMatrix), table.HintTriangle)
	case l.labels.columnOf == nil && l.costs.hasMovedDiagonal():
		return table.Ambiguousf(line, "the rows have their 0 off the diagonal, as if a row or a column had moved or were lost; mend that, or %s", countMatrix)
	}
	return nil
}

// hasMovedDiagonal reports whether the diagonal is not uniform, though each row has one blank, or all rows but one.
func (s sheet) hasMovedDiagonal() bool {
	rows := 0
	for _, row := range s.rows {
		if countIf(row.cells, isBlank) == 1 {
			rows++
		}
	}
	return rows >= max(3, len(s.rows)-1) && !isUniform(s.diagonal())
}
