package search

import (
	"math"

	"anneal/internal/tsp/search/onetree"
)

const (
	// boundRounds of ascent leave little for further rounds to gain.
	boundRounds = 400
	// boundWork caps the rounds times the nodes, so that a pass takes a few seconds at most.
	boundWork = 20_000_000
	// boundPasses bounds how often missing edges are added and the ascent repeated.
	boundPasses = 6
	// boundProgress is the least relative gain that a further pass must promise.
	boundProgress = 2e-4
)

// lowerBound returns the Held-Karp bound of the whole trip, in at most half of
// the time that is left, or nil if that is too short. Each pass ascends on a
// sparse set of edges, and then checks the result on the complete graph.
func (s *solver) lowerBound(start []int32) *float64 {
	if s.g.N <= 3 {
		return s.tripBound(s.g.Length(start))
	}
	run := s.halfRun()
	defer clear(s.g.Penalty)
	rounds := min(max(boundWork/int(s.g.N), minRounds), boundRounds)
	if run.Timed() {
		rounds = min(rounds, max(minRounds, int(ascentShare*s.stepsPerNode()/2)))
	}
	relaxation := relax(run, s.g, start, rounds/4)
	best := int64(math.MinInt64)
	for pass := range boundPasses {
		sparse, bound, ok := relaxation.Complete(run)
		if !ok {
			break
		}
		best = max(best, bound)
		if pass == boundPasses-1 || pass > 0 && float64(sparse-best) <= boundProgress*float64(sparse) {
			break
		}
		relaxation.Ascend(run, onetree.Pace{Rounds: rounds, First: onetree.BoldStep / float64(int(2)<<pass), Last: onetree.FineStep / 5})
	}
	if best == math.MinInt64 {
		return nil
	}
	return s.tripBound(best)
}

// tripBound turns a bound on the graph into one on the whole trip.
func (s *solver) tripBound(cost int64) *float64 {
	bound := s.length(cost)
	if trip := s.inner; trip.Whole() {
		// Rounded distances break the triangle inequality: a visit to a dropped copy may save 1.
		bound = math.Ceil(bound) - float64(trip.dropped())
	}
	bound = max(bound, 0)
	return &bound
}
