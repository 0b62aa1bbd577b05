// Package tsp is the travelling salesman problem as users state it: its inputs,
// its variants, its finish and its scorer. Package search does the annealing.
package tsp

import (
	"anneal/internal/io/answer"
	"anneal/internal/problem/tsp/roads"
)

// The limits on a case.
const (
	MaxCities = 2_000_000
	MaxMatrix = 5000 // cities; the costs then take 200 MB
	MaxEdges  = 5_000_000
)

// The template names of a solution.
const (
	TourField      = "tour"
	CycleField     = "cycle"
	WalkField      = "walk"
	WalkNamesField = "walk_names"
	NamesField     = "names"
	RowsField      = "rows"
)

// Instance is one case.
type Instance struct {
	// Trip numbers the cities by row from 0. A depot is one more, the last.
	// Start is also where a closed tour must be printed from, if anywhere.
	roads.Trip
	HasDepot bool
	Base     int           // the number that the first city is printed as
	Display  []roads.Point // where to draw the cities of a matrix, if the input says

	source
	plain, bound bool
	init         []int
	revisit      bool
	network      *roads.Network // of a map without points whose cities may be passed again
	// infeasible says why the input alone rules out every tour. The map may then hold nothing but N.
	infeasible error
}

// Cities returns the number of cities in the input, which leaves out a depot.
func (in *Instance) Cities() int {
	if in.HasDepot {
		return in.N - 1
	}
	return in.N
}

// Order returns the cities of an answer as the Trip numbers them, a depot first, or nil if it has none.
func (in *Instance) Order(ans answer.Answer) []int {
	tour, ok := ans.Field(TourField)
	if !ok {
		return nil
	}
	return in.orderOf(tour.Ints, in.Base)
}

// orderOf returns the order of the Trip for a list of cities that are counted from base.
func (in *Instance) orderOf(cities []int, base int) []int {
	order := make([]int, 0, len(cities)+1)
	if in.HasDepot {
		order = append(order, in.N-1)
	}
	for _, city := range cities {
		order = append(order, city-base)
	}
	return order
}

// fields returns the printed forms of an order.
func (in *Instance) fields(order []int) []answer.Field {
	cycle := make([]int, 0, len(order)+1)
	for _, city := range order[in.N-in.Cities():] {
		cycle = append(cycle, city+in.Base)
	}
	fields := append([]answer.Field{{Name: TourField, Ints: cycle}}, in.textFields(order[in.N-in.Cities():])...)
	if in.Open {
		return fields
	}
	if !in.HasDepot { // a depot is printed at neither end
		cycle = append(cycle, cycle[0])
	}
	return append(fields, answer.Field{Name: CycleField, Ints: cycle, Derived: true})
}
