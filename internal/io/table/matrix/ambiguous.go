package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

const addCountLine = "put the count alone on the first line"

// checkAmbiguity refuses a layout that has a second reading.
func (r *reader) checkAmbiguity(l *layout) error {
	switch {
	case l.contest && r.Cases == "" && mayCountCases(l.count, l.start):
		return table.WithHints(table.Ambiguousf(r.Line(), "%d may count rows or cases", l.count), table.HintNameCases)
	case l.contest:
		return nil
	case l.labelsMayBeCosts():
		return l.errLabelsMayBeCosts()
	case l.count > 0:
		return nil
	}
	return l.checkUncounted(r.form.NoEdge)
}

// mayCountCases reports whether a count and its row come below n. Five matrices of 2×2, with their counts, have the numbers of one of 5×5.
func mayCountCases(n int, below scan.Scanner) bool {
	if n == 1 || below.Width() != 1 {
		return false
	}
	size, _ := below.TryNumber()
	return size >= 1 && float64(below.Width()) == size
}

// checkUncounted refuses a sheet whose costs may be totals, ids, half of a matrix, or out of their places.
func (l *layout) checkUncounted(noEdge NoEdge) error {
	line, names := l.sheet.line(0), l.labels.names()
	switch total := slices.IndexFunc(names, table.IsTotal); {
	case total >= 0:
		return table.ErrTotal(line, names[total])
	case names == nil && l.costs.mayHoldIDs():
		return table.Ambiguousf(line, "the first row or column looks like labels; remove labels, or put the word id in their corner; for costs, %s", addCountLine)
	case l.costs.shape != square:
		return nil
	case l.costs.isOneSided(noEdge):
		return table.WithHints(table.Ambiguousf(line, "only one triangle of the matrix holds costs; to take it as it is, %s", addCountLine), table.HintTriangle)
	case l.labels.columnOf == nil && l.costs.hasMovedDiagonal():
		return table.Ambiguousf(line, "the rows have their 0 off the diagonal, as if a row or a column had moved or were lost; mend that, or %s", addCountLine)
	}
	return nil
}

// hasMovedDiagonal reports whether each row has one blank, or all rows but one, though the diagonal has costs that differ.
func (s sheet) hasMovedDiagonal() bool {
	rows := 0
	for _, row := range s.rows {
		if countIf(row.cells, isBlank) == 1 {
			rows++
		}
	}
	return rows >= max(3, len(s.rows)-1) && !isUniform(s.diagonal()) && !slices.ContainsFunc(s.diagonal(), isWord)
}
