package search

import (
	"slices"

	"anneal/internal/tsp/roads"
)

// innerTrip is the trip that the search works on. It may number the cities anew, and leave some out.
type innerTrip struct {
	roads.Trip
	extra float64 // what the dropped cities add to any tour; only GEO charges for standing still

	// Nil where the trip is the user's own:
	original []int         // by city of this trip
	reduced  []int         // by original city; -1 for a dropped one
	copies   map[int][]int // by original city: the dropped ones that it stands for
}

func newInnerTrip(trip roads.Trip) innerTrip {
	if trip.Sparse() {
		return renumber(trip, alongRoads(trip.Map))
	}
	return withoutCopies(trip)
}

// alongRoads returns the cities of a sparse map in breadth-first order, in which
// neighbours on the map are near each other in memory.
func alongRoads(m *roads.Map) []int {
	order, seen := make([]int, 0, m.N), make([]bool, m.N)
	visit := func(city int) {
		if !seen[city] {
			order, seen[city] = append(order, city), true
		}
	}
	next := 0
	for root := range m.N {
		for visit(root); next < len(order); next++ {
			for _, arc := range m.Arcs(order[next]) {
				visit(int(arc.To))
			}
		}
	}
	return order
}

// renumber returns the trip through the given cities, numbered in that order.
// Its map must be sparse, and then keep all its cities, or have points.
func renumber(trip roads.Trip, cities []int) innerTrip {
	t := innerTrip{Trip: trip, original: cities, reduced: slices.Repeat([]int{-1}, trip.N)}
	for i, city := range cities {
		t.reduced[city] = i
	}
	var points []roads.Point
	var arcs []roads.Arc
	for i, city := range cities {
		if !trip.Sparse() {
			points = append(points, trip.Points[city])
			continue
		}
		for _, arc := range trip.Arcs(city) {
			arcs = append(arcs, roads.Arc{From: int32(i), To: int32(t.reduced[arc.To]), Cost: arc.Cost})
		}
	}
	if t.Map, t.Fixed = roads.FromPoints(points, trip.Metric), nil; trip.Sparse() {
		t.Map = roads.FromArcs(trip.N, arcs)
	}
	for _, pair := range trip.Fixed {
		t.Fixed = append(t.Fixed, [2]int(t.reduce(pair[:])))
	}
	for _, end := range []*int{&t.Start, &t.End} {
		if *end != roads.Anywhere {
			*end = t.reduced[*end]
		}
	}
	return t
}

// reduce turns original cities into those of this trip, leaving out the dropped ones.
func (t innerTrip) reduce(order []int) []int {
	if t.reduced == nil {
		return order
	}
	var kept []int
	for _, city := range order {
		if t.reduced[city] >= 0 {
			kept = append(kept, t.reduced[city])
		}
	}
	return kept
}

// expand turns an order of this trip into one of all the original cities.
func (t innerTrip) expand(order []int) []int {
	if t.reduced == nil {
		return order
	}
	all := make([]int, 0, len(t.reduced))
	for _, city := range order {
		all = append(append(all, t.original[city]), t.copies[t.original[city]]...)
	}
	return all
}

// dropped returns how many cities were dropped.
func (t innerTrip) dropped() int { return len(t.reduced) - len(t.original) }
