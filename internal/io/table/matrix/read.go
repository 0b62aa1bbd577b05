package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// readContest reads n×n costs, whatever their line breaks.
func (r *reader) readContest(n int) (Matrix, error) {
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

// matrix takes the costs from the cells of a sheet.
func (l *layout) matrix(form *Form) (Matrix, error) {
	c, n, columnOf := &l.costs, l.costs.size, l.labels.columnOf
	m := Matrix{Size: n, Names: l.labels.names()}
	// Where every row is whole and in order, no cost moves forward, so the matrix can take the cells' place.
	if c.shape == square && columnOf == nil && !slices.ContainsFunc(c.rows, func(row sheetRow) bool { return len(row.cells) < n }) {
		m.Costs = c.store[:n*n]
	} else {
		m.Costs = make([]float64, n*n)
	}
	for from := range n {
		for to := range n {
			if from == to && c.lacksDiagonal() {
				continue
			}
			row, column := c.place(from, to)
			if columnOf != nil {
				column = columnOf[to]
			}
			cell := c.at(row, column)
			cost := form.NoEdge.cost(cell)
			switch {
			case from == to && !isWord(cell):
				cost = 0
			case !inRange(cost) && !math.IsInf(cost, 1):
				return m, c.errCost(row, column)
			case form.Triangle && c.shape == square && to < from && cost != m.Costs[to*n+from]:
				return m, scan.LineErrorf(c.line(row), "expected one triangle, found two that differ in column %d", column+1)
			}
			m.Costs[from*n+to] = cost
		}
	}
	return m, nil
}

func (s sheet) errCost(row, column int) error {
	if isEmpty(s.at(row, column)) {
		return table.WithHints(scan.LineErrorf(s.line(row), "expected cost %d of the row, found an empty cell", column+1), table.HintEmptyNoEdge)
	}
	return table.WithHints(scan.LineErrorf(s.line(row), "expected %s, found %s", wantedCost(), scan.Quote([]byte(s.text(row, column)))), table.HintNoEdge)
}
