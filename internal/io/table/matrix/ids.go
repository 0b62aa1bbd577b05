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
	case isEmpty(l.sheet.at(0, 0)), l.count > 0 && len(l.labels.cells) == 1:
		return false
	}
	return slices.ContainsFunc(numbers, func(side []float64) bool { return !areNames(side) && !looksLikeIDs(side, c.from(0)) })
}

// mayHoldIDs reports whether both sides of a square could well be ids, or one side of a triangle that lacks its diagonal.
func (c costs) mayHoldIDs() bool {
	if len(c.rows) < table.MinLabels {
		return false
	}
	inner := slices.Concat(c.from(1), c.from(2))
	evenlySpaced := slices.Equal(c.from(0)[:c.size-2], c.from(1)) // on one road: 1 2 3, and then 1 2
	if c.lacksDiagonal() {
		return (!evenlySpaced && areRatherIDs(c.from(0), inner)) || areRatherIDs(c.longSide(), c.from(0)[1:])
	}
	corner, above, beside := c.at(0, 0), c.rows[0].crop(1).cells, c.column(0)[1:]
	switch {
	case c.shape != square || !agree(above, beside):
		return false
	case isEmpty(corner):
		return rises(beside) || (rises(sorted(beside)) && breaksTriangleInequality(beside, c.from(1)))
	case math.IsNaN(corner) && every(c.diagonal()[1:], isZero): // a title such as x
		return true
	}
	return !evenlySpaced && areRatherIDs(beside, inner)
}

// agree reports whether two sides hold the same numbers, or both count up.
func agree(above, beside []float64) bool {
	return slices.Equal(sorted(above), sorted(beside)) || (countsUp(above) && countsUp(beside))
}

// areRatherIDs reports whether a side looks like ids, and not like the distances along one road or from a far depot.
// The costs begin with those from the side's first city to its others.
func areRatherIDs(side, costs []float64) bool {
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
