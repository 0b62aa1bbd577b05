package matrix

import (
	"math"
	"slices"

	"anneal/internal/io/table"
)

// A side of numbers may be the ids of some cities, or the costs to those from one more city.
// The layout goes by the frame alone. This file refuses it where the numbers say otherwise.

// rounding is how far whole costs may break the triangle inequality by having been rounded.
const rounding = 1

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
	looksLikeCosts := func(side []float64) bool {
		return !areNames(side) && !standOut(side, c.from(0)) && !spreadWide(side, c.from(0))
	}
	return slices.ContainsFunc(numbers, looksLikeCosts)
}

// mayBeLabels reports whether both sides of a square could well be labels, or one side of a triangle that lacks its diagonal.
func (c costs) mayBeLabels() bool {
	if len(c.rows) < table.MinLabels {
		return false
	}
	if c.lacksDiagonal() {
		return areIDs(c.from(0), c.from(1)) || areIDs(c.longSide(), c.from(0)[1:])
	}
	corner, above, beside := c.at(0, 0), c.rows[0].crop(1).cells, c.column(0)[1:]
	switch {
	case c.shape != square || !agree(above, beside):
		return false
	case math.IsNaN(corner) && every(c.diagonal()[1:], isZero): // the corner may be a title, such as x
		return true
	}
	return areIDs(beside, c.from(1)) || (isEmpty(corner) && spreadWide(beside, c.from(1)))
}

// agree reports whether two sides hold the same numbers, or both count up.
func agree(above, beside []float64) bool {
	return slices.Equal(sorted(above), sorted(beside)) || (countsUp(above) && countsUp(beside))
}

// areIDs reports whether a side is too unlike costs to be read as those, given the costs from its first city to the others.
// Standing out is not enough, since the costs along one road rise too.
func areIDs(side, fromFirst []float64) bool {
	return countsUp(side) || (standOut(side, fromFirst) && breakTriangleInequality(side, fromFirst))
}

// standOut reports whether the cells are in order, or are whole numbers that all differ and dwarf the costs, as postcodes do.
func standOut(side, costs []float64) bool {
	const dwarfing = 10
	return inOrder(side) || (len(costs) > 0 && rises(sorted(side)) && slices.Min(side) > dwarfing*slices.Max(costs))
}

// spreadWide reports whether the cells are whole numbers that all differ, and by more than a way through the first city costs.
func spreadWide(side, fromFirst []float64) bool {
	return len(fromFirst) > 0 && rises(sorted(side)) && slices.Max(side)-slices.Min(side) > 2*slices.Max(fromFirst)+rounding
}

// inOrder reports whether several cells count up, or many rise.
func inOrder(side []float64) bool {
	const many = 5 // so many random costs rise once in 120 times
	return (countsUp(side) && len(side) > 1) || (rises(side) && len(side) >= many)
}

func breakTriangleInequality(side, fromFirst []float64) bool {
	for i, cost := range fromFirst {
		isRoad := cost > 0 && inRange(cost) // a missing one is often -1 or 0
		if a, b := side[0], side[i+1]; isRoad && (math.Abs(a-b) > cost+rounding || cost > a+b+rounding) {
			return true
		}
	}
	return false
}
