package matrix

import "anneal/internal/io/table"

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

// costsAfter returns those between a city and the ones after it: of two ways, the longer.
func (c costs) costsAfter(city int) (cells []float64) {
	for to := city + 1; to < c.size; to++ {
		cells = append(cells, max(c.at(c.place(city, to)), c.at(c.place(to, city))))
	}
	return cells
}
