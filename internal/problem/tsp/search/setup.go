package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"anneal/internal/problem/tsp/search/construct"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/onetree"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

const (
	// Up to maxUnhurriedNodes, the greedy tour is never cut short: it takes some 20 ms, or less than reading a matrix.
	maxUnhurriedNodes = 10_000
	// greedyTime is about the most that a node adds to it.
	greedyTime = 3 * time.Microsecond

	// penaltyShare of the penalties stays for the search. In full, they hide
	// from it which edges are long, and it leaves the worst ones in place.
	penaltyShare = 0.8
	// Without coordinates, the cheapest edges say little until penalties are
	// counted in, so earlyAscents short ascents each add the edges that are cheapest then.
	earlyAscents = 2
	// earlyLastStep ends those early, as the main ascent does the fine work.
	earlyLastStep = 5 * onetree.SmallStep

	// typicalSample edges of a tour give their mean well enough.
	typicalSample = 1000
	// One in outlierShare of them, the longest, is left out, or a few far cities would set the mean.
	outlierShare = 50
)

// buildStart sets the candidates, the start tour and the lower bound, with an ascent of so many
// rounds if the time allows. One search for neighbours and one ascent serve all three.
func (s *Solver) buildStart(rounds int) {
	g, run := s.g, s.run
	began := time.Now()
	near := s.buildFirstTour(rounds > 0)
	// The time that this took tells how fast this machine is on this map.
	ascends := rounds > 0 && run.TimeLeft() >= ascentTimeFactor*time.Since(began)
	var relaxation *onetree.Relaxation
	if s.opt.LowerBound {
		s.lowerBound, relaxation = s.heldKarpBound(s.start, near)
	} else if ascends {
		relaxation = relax(run.Child(0.5, 0), g, s.start, near, rounds)
	}
	if !ascends || relaxation == nil {
		// Penalties that were never written take no memory.
		if s.opt.LowerBound {
			clear(g.Penalties)
		}
		return
	}
	s.candidates, s.start = s.setUpByAscent(s.start, relaxation)
	if g.Directed() {
		s.start = s.startFromRoundTrips(s.start)
	}
}

// buildFirstTour sets the near candidates and a start tour that is fit to print, however little time is left.
// For an ascent, it returns the near edges.
func (s *Solver) buildFirstTour(forAscent bool) (near []graph.Edge) {
	g, run := s.g, s.run
	if g.N <= maxUnhurriedNodes && !g.OnShortestWays() {
		run = sa.NewRun(context.Background(), sa.Settings{})
	}
	// The curve stands in for a greedy tour that is cut short. Where that is likely, it comes first, so as not to overrun.
	var curve []tour.Node
	if g.Tree != nil && run.TimeLeft() < greedyTime*time.Duration(g.N) {
		curve = construct.AlongCurve(g)
	}
	if forAscent {
		s.candidates = newCandidates(g)
		near = onetree.Near(run, g, func(node tour.Node, near []tour.Node) { s.candidates.set(g, node, near) })
	} else {
		s.candidates = nearCandidates(run, g)
	}
	edges := s.candidates.cheapestEdges(greedyCandidates)
	s.start = construct.Greedy(run, g, construct.CheapestFirst(edges, g.CostOf(edges)))
	if g.Tree != nil && run.Over() {
		if curve == nil {
			curve = construct.AlongCurve(g)
		}
		s.start = shortest(g, s.start, curve)
	}
	return near
}

// setUpByAscent scales down the penalties of a relaxation's ascent, and returns better candidates and a better start tour.
func (s *Solver) setUpByAscent(start []tour.Node, relaxation *onetree.Relaxation) (candidates, []tour.Node) {
	g, run := s.g, s.run
	ranking, backbone := rankEdges(g, relaxation)
	for node, penalty := range g.Penalties {
		g.Penalties[node] = int64(penaltyShare * float64(penalty))
	}
	c := alphaCandidates(g, ranking, backbone)
	if run.Over() {
		return c, start
	}
	start = shortest(g, construct.Greedy(run, g, slices.Values(ranking)), start)
	if g.Directed() {
		if patched := construct.Patched(run, g, relaxation.Edges); patched != nil {
			start = shortest(g, start, patched)
		}
	}
	return c, start
}

// shortest returns the first of the shortest tours.
func shortest(g *graph.Graph, tours ...[]tour.Node) []tour.Node {
	return slices.MinFunc(tours, func(a, b []tour.Node) int { return cmp.Compare(g.Length(a), g.Length(b)) })
}

// relax returns the relaxation on the near edges and those of a tour, after an ascent.
func relax(run *sa.Run, g *graph.Graph, start []tour.Node, near []graph.Edge, rounds int) *onetree.Relaxation {
	relaxation := onetree.New(g, start, typicalEdge(g, start))
	relaxation.AddNear(run, near)
	for i := 0; i < earlyAscents && g.Tree == nil; i++ {
		relaxation.Ascend(run, onetree.StepSizes{Rounds: rounds / earlyAscents, First: onetree.LargeStep, Last: earlyLastStep})
		relaxation.AddNear(run, nil)
	}
	// A first step that varies by 5% with the seed gives each seed a start tour of its own.
	first := onetree.LargeStep * (0.95 + 0.1*sa.NewRand(run.Settings().Seed).Float64())
	relaxation.Ascend(run, onetree.StepSizes{Rounds: rounds, First: first, Last: onetree.SmallStep})
	return relaxation
}

// typicalEdge returns the mean distance of a sample of a tour's edges, the fixed and the longest few aside.
func typicalEdge(g *graph.Graph, order []tour.Node) float64 {
	// An odd stride meets those edges of a directed tour that are not fixed, which are every other one.
	stride := len(order)/typicalSample/2*2 + 1
	var distances []int64
	for i := 1; i < len(order); i += stride {
		if distance := g.Distance(order[i-1], order[i]); !g.IsFixed(order[i-1], order[i]) && distance != graph.Missing {
			distances = append(distances, distance)
		}
	}
	slices.Sort(distances)
	distances = distances[:len(distances)-len(distances)/outlierShare]
	sum := 1.0
	for _, distance := range distances {
		sum += float64(distance)
	}
	return sum / float64(max(len(distances), 1))
}
