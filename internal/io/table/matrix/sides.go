package matrix

import (
	"bytes"
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// sides are all that tells the labels of a sheet from its costs.
type sides struct {
	corner        corner
	above, beside likeness // of the first row and the first column
	agree         bool     // they hold the same numbers, or both count up
	spareRow      bool     // there is one more row than columns, and the first is full
	spareColumn   bool
}

// corner is what the first cell of a sheet is.
type corner int

const (
	ordinaryCorner corner = iota // a cost, or a label of one side
	titledCorner                 // a word, or left out as R and pandas do
	emptyCorner                  // where the rest of the diagonal is not
	fillerCorner                 // such as x, where the rest of the diagonal has none
	emptyDiagonal
)

// likeness is how much some cells look like labels. Ids are whole numbers that all differ.
type likeness int

const (
	onlyCosts   likeness = iota
	risingIDs            // as the costs along one road are too
	noDistances          // ids that break the triangle inequality, as fares may too
	likelyIDs            // they count up; or they are no distances, and many rise or all dwarf the costs
	surelyIDs            // they have a word, as "Depot, 1, 2" has; or they count up, from 0 or as no distances
	names
)

const (
	// minRising is the fewest costs that are taken for ids by rising. Five random ones do so once in 120 times.
	minRising = 5
	// dwarfing is how many times the costs an id must be, to be of another scale as a postcode is.
	dwarfing = 10
)

func (s sheet) describeSides() sides {
	if len(s.rows) == 1 {
		return sides{}
	}
	above, beside, spareRows := s.rows[0].cells, s.column(0), len(s.rows)-s.width()
	if spareRows <= 0 && !s.lacksCorner() {
		above = above[1:]
	}
	if spareRows >= 0 {
		beside = beside[1:]
	}
	return sides{
		corner:      s.findCorner(),
		above:       rate(above, s.legs(len(above))),
		beside:      rate(beside, s.legs(len(beside))),
		spareRow:    spareRows == 1 && len(above) == len(beside),
		spareColumn: spareRows == -1,
		agree:       slices.Equal(sorted(above), sorted(beside)) || (countsUp(above) && countsUp(beside)),
	}
}

// rate returns the likeness of cells that could instead be the costs from one city to the others, given the legs from each of those to the next.
func rate(cells, legs []float64) likeness {
	areNoDistances := rises(sorted(cells)) && !keepTriangleInequality(cells, legs)
	switch words := countIf(cells, isWord); {
	case words > countIf(cells, isNumber):
		return names
	case words > 0, countsUp(cells) && (cells[0] == 0 || (areNoDistances && len(cells) >= table.MinLabels)):
		return surelyIDs
	case countsUp(cells), areNoDistances && ((rises(cells) && len(cells) >= minRising) || slices.Min(cells) > dwarfing*slices.Max(legs)):
		return likelyIDs
	case areNoDistances:
		return noDistances
	case rises(cells):
		return risingIDs
	}
	return onlyCosts
}

// rateTriangle returns the likeness of the sides where a triangle without its diagonal would have labels.
func (c costs) rateTriangle() likeness {
	beside := c.column(0)
	if c.shape == lowerTriangle {
		return rate(beside, c.diagonal()[1:])
	}
	return max(rate(c.rows[0].cells, beside[1:]), rate(beside, c.column(1)[:len(beside)-1]))
}

// legs returns the cost from each city to the next, if the last n rows and columns are a matrix.
func (s sheet) legs(n int) (legs []float64) {
	s = s.crop(max(0, len(s.rows)-n), max(0, s.width()-n))
	for i := 1; i < len(s.rows); i++ {
		legs = append(legs, max(s.at(i-1, i), s.at(i, i-1)))
	}
	return legs
}

func keepTriangleInequality(costs, legs []float64) bool {
	const rounding = 1
	for i, leg := range legs {
		isRoad := leg > 0 // a missing one is often -1 or 0
		if a, b := costs[i], costs[i+1]; isRoad && (math.Abs(a-b) > leg+rounding || leg > a+b+rounding) {
			return false
		}
	}
	return true
}

func (s sheet) findCorner() corner {
	rows := len(s.rows)
	// A word may also label the first row or column of a triangle, which then leaves a gap.
	isFramed := len(s.rows[0].cells) == rows && !slices.ContainsFunc(s.column(0), isEmpty)
	isFull := s.crop(1, 1).width() == rows-1 || slices.Equal(s.rows[0].cells, s.column(0))
	switch cell := s.at(0, 0); {
	case every(s.diagonal(), isEmpty):
		return emptyDiagonal
	case isEmpty(cell):
		return emptyCorner
	case s.lacksCorner(), isWord(cell) && isFramed && isFull:
		return titledCorner
	case math.IsNaN(cell) && every(s.diagonal()[1:], isZero):
		return fillerCorner
	}
	return ordinaryCorner
}

// lacksCorner reports whether the first line is one cell short, and not because its last is empty.
func (s sheet) lacksCorner() bool {
	first, rows := s.rows[0], len(s.rows)
	endsEmpty := s.delimiter != scan.AnySeparator && bytes.HasSuffix(first.start.RestOfLine(), []byte{s.delimiter})
	isShort := len(first.cells) == rows-1 && s.width() == rows
	return isShort && rows > 2 && !endsEmpty
}
