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
	case l.labels.count() == 0 && r.plainCostsMayHoldIDs(l):
		return table.Ambiguousf(table.Sample(l.start)[0].Line(), "the rows may hold ids; begin each id with a letter, or for costs write full rows with single separators")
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

// plainCostsMayHoldIDs reports whether n×n words lack a uniform diagonal, and have the lines of a sheet whose ids make up that number.
func (r *reader) plainCostsMayHoldIDs(l *layout) bool {
	n := l.plain
	if n < table.MinTriangleRows {
		return false
	}
	var diagonal []float64
	for s, i := l.start, 0; i < min(n, table.SampleLines)*n; i++ {
		if word := s.Word(); i%(n+1) == 0 {
			diagonal = append(diagonal, r.cellValue(word))
		}
	}
	lines := table.Sample(l.start)
	return !isUniform(diagonal) && len(lines) >= table.MinTriangleRows && (endAsTriangle(lines) || r.tabsLeaveRoomForIDs(lines, n))
}

// endAsTriangle reports whether the last three lines grow or shrink by a word.
func endAsTriangle(lines []scan.Scanner) bool {
	last := lines[len(lines)-table.MinTriangleRows:]
	step := last[1].Width() - last[0].Width()
	return (step == 1 || step == -1) && last[2].Width() == last[1].Width()+step
}

// tabsLeaveRoomForIDs reports whether the cells between tabs have a blank diagonal beside their first column, or an empty one below their first row.
func (r *reader) tabsLeaveRoomForIDs(lines []scan.Scanner, n int) bool {
	cells := len(lines[0].LineCells('\t'))
	beside, below := cells == n+1, cells == n
	for row, line := range lines {
		beside = beside && isBlank(r.cellValue(line.CellAt(row+1, '\t')))
		line.LineStart()
		below = below && (row == 0 || len(line.CellAt(row-1, '\t')) == 0)
	}
	return beside || below
}
