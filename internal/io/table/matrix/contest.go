package matrix

import "anneal/internal/io/table"

// atCount tells a count from a row: it is a number alone on its line that begins no triangle, or the first of an input on one line.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case width > 1:
		return r.OneLine && !r.form.Triangle
	case !numeric, isZero(r.nextCell(r.Scanner)) && below.More():
		return false
	}
	rows, belowText := table.TriangleRows(r.Scanner), r.Line() > r.Top.Line()
	isFirstRow := rows > 1 && r.form.allowsTriangle(rows, belowText) && isNumber(r.nextCell(below))
	return !isFirstRow
}

// readSquare reads n×n costs below their count.
func (r *reader) readSquare(n int) (Matrix, error) {
	// Five matrices of 2×2, each with its count, have as many numbers as one of 5×5.
	if ahead := r.Scanner; r.Cases == "" && n > 1 && ahead.Width() == 1 {
		if size, _ := ahead.TryNumber(); size >= 1 && float64(ahead.Width()) == size {
			return Matrix{}, table.WithHints(table.Ambiguousf(r.Line(), "%d may count rows or cases", n), table.HintNameCases)
		}
	}
	costs := table.CostColumn(0)
	costs.ReadOther = func(index int) (float64, error) { return Entry(&r.Scanner, r.form.NoEdge, index%(n+1) == 0) }
	l := table.Layout{Counted: true, Rows: n, Width: n, Columns: []table.Column{costs}}
	_, err := r.ReadRows(&l)
	values := l.Columns[0].Values
	for i := 0; i < len(values) && r.form.NoEdge.isNumber; i++ {
		values[i] = r.form.NoEdge.cost(values[i])
	}
	return Matrix{Size: n, Costs: values}, err
}
