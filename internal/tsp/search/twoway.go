package search

import (
	"slices"
	"time"

	"anneal/internal/sa"
	"anneal/internal/tsp/roads"
)

// twoWaySteps a city is enough to find the shape of a good tour.
const twoWaySteps = 2

// twoWayTour improves the start of a directed search on a map whose roads cost
// about the same both ways. Moves that keep the direction are weak there, so it
// solves the undirected map of the round trips, and travels that tour the cheaper way.
func (s *solver) twoWayTour(start []int32) []int32 {
	g, trip := s.g, s.distinct.Trip
	reversed := func(cities []int) []int32 {
		slices.Reverse(cities)
		return g.Nodes(cities)
	}
	if len(trip.Fixed) > 0 || s.run.Over() || g.Length(reversed(g.Cities(start))) > 3*g.Length(start)/2 {
		return start
	}
	run := *s.run
	run.Settings = sa.Settings{Deadline: run.Deadline, Steps: twoWaySteps * int64(min(trip.N, baseSteps/2)), Seed: run.Seed}
	run.Reserve(time.Until(run.Deadline) / 2)
	trip.Map = trip.RoundTrips()
	cities := Solve(&run, trip, Options{}).Order
	tours := [][]int32{start, g.Nodes(cities)}
	if !trip.Open || trip.Start == roads.Anywhere && trip.End == roads.Anywhere {
		tours = append(tours, reversed(cities))
	}
	return shortest(g, tours...)
}
