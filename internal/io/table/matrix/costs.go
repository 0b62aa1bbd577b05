package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// matrix takes the costs from where the layout has them.
func (l *layout) matrix(form *Form) (Matrix, error) {
	s, n := l.costs, l.size
	m := Matrix{Size: n, Names: l.names()}
	// Where every row is whole and in order, no cost moves forward, so the matrix can take the cells' place.
	if l.shape == square && l.cityOf == nil && !slices.ContainsFunc(s.rows, func(row sheetRow) bool { return len(row.cells) < n }) {
		m.Costs = s.store[:n*n]
	} else {
		m.Costs = make([]float64, n*n)
	}
	mustMirror := form.Triangle && l.shape == square
	for i := range s.rows {
		// A triangle without its diagonal lacks the first row, or the first column.
		from, first, cells := i, 0, n
		switch l.shape {
		case lowerTriangle:
			from, cells = i+n-len(s.rows), i+1
		case upperTriangle:
			cells = len(s.rows) - i
			first = n - cells
		}
		for j := range cells {
			to, cell := first+j, s.at(i, j)
			if l.cityOf != nil {
				to = l.cityOf[j]
			}
			cost := form.NoEdge.cost(cell)
			switch {
			case from == to && !isWord(cell):
				cost = 0
			case !inRange(cost) && !math.IsInf(cost, 1):
				return m, l.errCost(i, j)
			case mustMirror && to < from && cost != m.Costs[to*n+from]:
				return m, scan.LineErrorf(s.line(i), "expected one triangle, found two that differ in column %d", j+1)
			}
			if m.Costs[from*n+to] = cost; l.shape != square {
				m.Costs[to*n+from] = cost
			}
		}
	}
	return m, nil
}

func (l *layout) errCost(row, column int) error {
	s := l.costs
	if isEmpty(s.at(row, column)) {
		return table.WithHints(scan.LineErrorf(s.line(row), "expected cost %d of the row, found an empty cell", column+1), table.HintEmptyNoEdge)
	}
	return table.WithHints(scan.LineErrorf(s.line(row), "expected %s, found %s", wantedCost(), scan.Quote([]byte(s.text(row, column)))), table.HintNoEdge)
}
