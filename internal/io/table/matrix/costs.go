package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// costs is the part of a sheet inside its labels, less a triangle's empty cells.
type costs struct {
	sheet
	shape shape
	size  int // one more than the rows of a triangle that lacks its diagonal
}

type shape int

const (
	square shape = iota
	lowerTriangle
	upperTriangle
)

func (c costs) lacksDiagonal() bool { return c.size > len(c.rows) }

// longSide returns the diagonal of a square, or the cells of a triangle that are on it or next to it.
func (c costs) longSide() []float64 {
	if c.shape == upperTriangle {
		return c.column(0)
	}
	return c.diagonal()
}

// matrix takes the costs from where the layout has them.
func (l *layout) matrix(form *Form) (Matrix, error) {
	s, n, cityOf := l.costs, l.costs.size, l.labels.cityOf
	m := Matrix{Size: n, Names: l.labels.names()}
	// Where every row is whole and in order, no cost moves forward, so the matrix can take the cells' place.
	if s.shape == square && cityOf == nil && !slices.ContainsFunc(s.rows, func(row sheetRow) bool { return len(row.cells) < n }) {
		m.Costs = s.store[:n*n]
	} else {
		m.Costs = make([]float64, n*n)
	}
	mustMirror := form.Triangle && s.shape == square
	for i := range s.rows {
		// A triangle without its diagonal lacks the first row, or the first column.
		from, first, cells := i, 0, n
		switch s.shape {
		case lowerTriangle:
			from, cells = i+n-len(s.rows), i+1
		case upperTriangle:
			cells = len(s.rows) - i
			first = n - cells
		}
		for j := range cells {
			to, cell := first+j, s.at(i, j)
			if cityOf != nil {
				to = cityOf[j]
			}
			cost := form.NoEdge.cost(cell)
			switch {
			case from == to && !isWord(cell):
				cost = 0
			case !inRange(cost) && !math.IsInf(cost, 1):
				return m, s.errCost(i, j)
			case mustMirror && to < from && cost != m.Costs[to*n+from]:
				return m, scan.LineErrorf(s.line(i), "expected one triangle, found two that differ in column %d", j+1)
			}
			if m.Costs[from*n+to] = cost; s.shape != square {
				m.Costs[to*n+from] = cost
			}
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
