package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/table"
)

// signs are what speaks for some numbers being the ids of cities, and not the costs to those from one more city.
type signs struct {
	countUp     bool
	standOut    bool // many rise, as the costs along one road do too; or they dwarf the costs, as postcodes do
	noDistances bool // they break the triangle inequality, as fares may too
}

// signsOfIDs is given the costs from the first of the cities to the others. Ids are whole numbers that all differ.
func signsOfIDs(cells, fromFirst []float64) (s signs) {
	const (
		minRising = 5 // so many random costs rise once in 120 times
		dwarfing  = 10
		rounding  = 1
	)
	if len(cells) < 2 || len(fromFirst) == 0 || !rises(sorted(cells)) {
		return s
	}
	s.countUp = countsUp(cells)
	s.standOut = (rises(cells) && len(cells) >= minRising) || slices.Min(cells) > dwarfing*slices.Max(fromFirst)
	for i, cost := range fromFirst[:min(len(fromFirst), len(cells)-1)] {
		isRoad := cost > 0 && inRange(cost) // a missing one is often -1 or 0
		a, b := cells[0], cells[i+1]
		s.noDistances = s.noDistances || (isRoad && (math.Abs(a-b) > cost+rounding || cost > a+b+rounding))
	}
	return s
}

// areStrong reports whether the signs are enough to doubt what is written as costs.
func (s signs) areStrong() bool { return s.countUp || (s.standOut && s.noDistances) }

// agree reports whether two sides hold the same numbers, or both count up.
func agree(above, beside []float64) bool {
	return slices.Equal(sorted(above), sorted(beside)) || (countsUp(above) && countsUp(beside))
}

// labelsMayBeCosts reports whether some labels are numbers that nothing bears out. A lost row or column leaves room for labels too.
func (l *layout) labelsMayBeCosts() bool {
	c, sides := l.costs, l.labels.cells
	numbers := slices.DeleteFunc(slices.Clone(sides), areWords)
	switch {
	case len(numbers) == 0, len(numbers) == 2 && agree(numbers[0], numbers[1]):
		return false
	case !c.lacksDiagonal() && !isEven(c.longSide()):
		return true
	case len(numbers) < len(sides) && isEmpty(l.sheet.at(0, 0)):
		return false
	case l.count > 0 && !isEmpty(c.at(0, 0)): // with an empty diagonal, ids and costs are as many as a contest's costs
		return false
	}
	return !slices.ContainsFunc(numbers, func(side []float64) bool {
		signs := signsOfIDs(side, c.from(0))
		return areNames(side) || signs.areStrong() || (signs.standOut && len(sides) == 1)
	})
}

// mayHoldIDs reports whether the costs from the first city, or the long side of a triangle, could well be labels.
func (c costs) mayHoldIDs() bool {
	switch {
	case len(c.rows) < table.MinLabels:
		return false
	case c.lacksDiagonal():
		return signsOfIDs(c.from(0), c.from(1)).areStrong() || signsOfIDs(c.longSide(), c.from(0)[1:]).areStrong()
	case c.shape != square || !agree(c.rows[0].crop(1).cells, c.column(0)[1:]):
		return false
	}
	corner, signs := c.at(0, 0), signsOfIDs(c.column(0)[1:], c.from(1))
	mayBeFree := isEmpty(corner) || (math.IsNaN(corner) && every(c.diagonal()[1:], isZero))
	return signs.areStrong() || (mayBeFree && signs.noDistances)
}
