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
	shape table.Shape
	size  int // one more than the rows of a triangle that lacks its diagonal
}

const (
	square        = table.NoTriangle
	lowerTriangle = table.LowerTriangle
	upperTriangle = table.UpperTriangle
)

func (c costs) lacksDiagonal() bool { return c.size > len(c.rows) }

// longSide returns the diagonal of a square, or the cells of a triangle that are on it or next to it.
func (c costs) longSide() []float64 {
	if c.shape == upperTriangle {
		return c.column(0)
	}
	return c.diagonal()
}

// place returns the cell of the cost from one city to another.
func (c *costs) place(from, to int) (row, column int) {
	if c.shape == square {
		return from, to
	}
	low, high, lacking := min(from, to), max(from, to), c.size-len(c.rows)
	if c.shape == lowerTriangle {
		return high - lacking, low
	}
	return low, high - low - lacking
}

// from returns the costs between a city and those after it: of two ways, the longer.
func (c costs) from(city int) (cells []float64) {
	for to := city + 1; to < c.size; to++ {
		cells = append(cells, max(c.at(c.place(city, to)), c.at(c.place(to, city))))
	}
	return cells
}

// matrix takes the costs from where the layout has them.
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
