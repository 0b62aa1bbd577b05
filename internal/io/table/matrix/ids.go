package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/table"
)

// A side of numbers may be the ids of some cities, or the costs to those from one more city.
// The layout goes by the room that there is. This file tells where the numbers speak against it.

// looksLikeIDs reports whether a side has whole numbers that all differ, and that count up, rise for long, or dwarf the costs.
func looksLikeIDs(side, costs []float64) bool {
	const (
		longRise = 5 // so many random costs rise once in 120 times
		dwarfing = 5
	)
	inOrder := sorted(side)
	if len(side) < 2 || !rises(inOrder) {
		return false
	}
	secondLargest := inOrder[len(side)-2] // the largest may stand for a missing road
	return countsUp(side) || (rises(side) && len(side) >= longRise) || secondLargest > dwarfing*slices.Max(costs)
}

// labelsMayBeCosts reports whether some labels are numbers that nothing bears out. A lost row or column leaves room for labels too.
func (l *layout) labelsMayBeCosts() bool {
	c, numbers := l.costs, slices.DeleteFunc(slices.Clone(l.labels.cells), areWords)
	switch {
	case len(numbers) == 0, len(numbers) == 2 && agree(numbers[0], numbers[1]):
		return false
	case !c.lacksDiagonal() && !isUniform(c.longSide()):
		return true
	case isEmpty(l.sheet.at(0, 0)), l.count > 0 && len(l.labels.cells) == 1 && !isEmpty(c.at(0, 0)):
		return false
	}
	return slices.ContainsFunc(numbers, func(side []float64) bool { return !areNames(side) && !looksLikeIDs(side, c.costsAfter(0)) })
}

// mayHoldIDs reports whether a side of the costs could well be ids. A triangle with its diagonal leaves no room for those.
func (c costs) mayHoldIDs() bool {
	switch {
	case len(c.rows) < table.MinTriangleRows:
		return false
	case c.shape == square:
		return c.squareMayHoldIDs()
	}
	return c.lacksDiagonal() && len(c.rows) >= table.MinLabels && (c.firstCityMayBeIDs() || looksLikeIDsAlone(c.longSide(), c.costsAfter(0)[1:]))
}

// squareMayHoldIDs asks less of two sides that agree where their corner is no number.
func (c costs) squareMayHoldIDs() bool {
	corner, above, beside := c.at(0, 0), c.rows[0].crop(1).cells, c.column(0)[1:]
	isLarge := len(c.rows) >= table.MinLabels
	switch {
	case !agree(above, beside):
		return false
	case isEmpty(corner):
		return isLarge && rises(sorted(beside)) && (rises(beside) || breaksTriangleInequality(beside, c.costsAfter(1)))
	case math.IsNaN(corner) && every(c.diagonal()[1:], isZero): // a title such as x
		return isLarge || countsUp(beside)
	}
	return isLarge && c.firstCityMayBeIDs()
}

// firstCityMayBeIDs reports whether the costs from the first city could well be the ids of the others.
func (c costs) firstCityMayBeIDs() bool {
	return looksLikeIDsAlone(c.costsAfter(0), slices.Concat(c.costsAfter(1), c.costsAfter(2))) && !c.areEvenlySpaced()
}

// areEvenlySpaced reports whether the cities lie at equal steps on one road, so that their costs count up.
func (c costs) areEvenlySpaced() bool {
	first := c.costsAfter(0)
	for city := range c.size {
		if !slices.Equal(c.costsAfter(city), first[:len(first)-city]) {
			return false
		}
	}
	return true
}

// agree reports whether two sides hold the same numbers, or both count up.
func agree(above, beside []float64) bool {
	return slices.Equal(sorted(above), sorted(beside)) || (countsUp(above) && countsUp(beside))
}

// looksLikeIDsAlone reports whether a side looks like ids, and not also like the distances along one road or from a far depot.
// The costs begin with those from the side's first city to its others.
func looksLikeIDsAlone(side, costs []float64) bool {
	return looksLikeIDs(side, costs) && (countsUp(side) || breaksTriangleInequality(side, costs[:len(side)-1]))
}

func breaksTriangleInequality(side, fromFirst []float64) bool {
	const rounding = 1
	for i, cost := range fromFirst {
		isRoad := cost > 0 && inRange(cost) // a missing one is often -1 or 0
		if a, b := side[0], side[i+1]; isRoad && (math.Abs(a-b) > cost+rounding || cost > a+b+rounding) {
			return true
		}
	}
	return false
}
