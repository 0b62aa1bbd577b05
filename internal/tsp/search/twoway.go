package search

import (
	"slices"

	"anneal/internal/tsp/roads"
	"anneal/internal/tsp/search/graph"
)

// twoWayTour improves the start of a directed search on a map whose roads cost
// about the same both ways. Moves that keep the direction are weak there, so it
// solves the undirected map of the round trips, and travels that tour the cheaper way.
func (s *solver) twoWayTour(start []int32) []int32 {
	g, trip := s.g, s.inner.Trip
	reversed := func(cities []int) []int32 {
		slices.Reverse(cities)
		return g.Nodes(cities)
	}
	if len(trip.Fixed) > 0 || s.run.Over() || g.Length(reversed(g.Cities(start))) > 3*g.Length(start)/2 {
		return start
	}
	trip.Map = trip.RoundTrips()
	cities := s.scout(graph.New(trip), trip)
	tours := [][]int32{start, g.Nodes(cities)}
	if !trip.Open || trip.Start == roads.Anywhere && trip.End == roads.Anywhere {
		tours = append(tours, reversed(cities))
	}
	return shortest(g, tours...)
}
