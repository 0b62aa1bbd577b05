package search

import (
	"math"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
)

const (
	// maxDepth is the most steps in an exchange. On a directed graph, two steps take three reversals.
	maxDepth = tour.MaxReversals / 2
	// kickDepth is the most after a kick, where many quick searches beat a few deep ones.
	kickDepth = 12
	// alphaKickDepth is enough on α-nearness candidates, which lead straighter to a gain.
	alphaKickDepth = 8
	// firstBreadth choices are tried at the first step, one fewer at each next, and at last only the best:
	// backtracking pays only near the root.
	firstBreadth = 3

	// noSubtour is the last place of the subtour that a step must open, where there is none. Only the base can have this place.
	noSubtour tour.Place = math.MaxUint32

	// tabu stands in the tour for an edge that the exchange in hand has removed.
	tabu = tour.Link(math.MinInt64)
)

// exchanger finds the sequential exchanges of Lin and Kernighan (1973). Cutting
// an edge leaves a path from a free end to the base. A step joins the free end
// to a candidate and cuts one of that node's edges, which frees another end.
// Joining the free end to the base closes the tour again. A search to depth d takes O(d²), whatever n is.
//
// On a directed graph, the only edge that can be cut leaves a subtour, and the next step must open
// it, after Kanellakis and Papadimitriou. Each such pair moves a stretch without turning it: an Or-opt move.
type exchanger struct {
	tour       *tour.Tour
	path       tour.Path
	g          *graph.Graph
	candidates candidates

	cutFacing tour.Facing // the edge that a step cuts: toward the free end or, on a directed graph, away from it
	depth     int         // the most steps to take
	base      tour.Port
	steps     [maxDepth]step

	// The best exchange so far is the first length steps, and then an edge back to the base.
	length      int
	closingCost int64
	gain        int64
}

// step is an added edge, from the free end to a port whose own edge is cut.
type step struct {
	port tour.Port
	cost int64
}

func newExchanger(g *graph.Graph, c candidates, t *tour.Tour) exchanger {
	x := exchanger{tour: t, g: g, candidates: c, cutFacing: tour.Backward, depth: kickDepth}
	if c.backbone != nil {
		x.depth = alphaKickDepth
	}
	if g.Directed() {
		x.cutFacing = tour.Forward
	}
	return x
}

// search looks for an exchange that cuts the edge at a port, and reports whether one gains.
func (x *exchanger) search(base tour.Port) bool {
	links := x.tour.Links
	link := links[base]
	free := link.To()
	if link.Cost() <= x.candidates.cheapest(free.Node()) {
		return false
	}
	x.base = base
	x.gain = 0
	x.path.Open(x.tour.Place(free))
	back := links[free]
	links[base], links[free] = tabu, tabu
	x.extend(0, free, link.Cost(), noSubtour)
	links[base], links[free] = link, back
	return x.gain > 0
}

// choice is a step's gain with its candidate's index, in one word. Choices compare as their gains do.
type choice int64

const noChoice choice = math.MinInt64

func newChoice(gain int64, index int) choice { return choice(gain*tour.MaxCandidates + int64(index)) }
func (c choice) index() uint64               { return uint64(c) % tour.MaxCandidates }

// choices are the best steps from a free end, best first.
type choices struct {
	ranked [firstBreadth]choice
	places [tour.MaxCandidates]tour.Place // by candidate: that of its port 0 on the path
}

// choose ranks the steps from a free port, given the gain so far, among the places up to
// subtourEnd. It is a function of its own because the compiler then ranks without branches.
func (x *exchanger) choose(c *choices, free tour.Port, gain int64, subtourEnd tour.Place) {
	links, cutFacing := x.tour.Links, x.cutFacing
	neighbour := links.Beyond(free.Other())
	tooDear := tour.NewNeighbour(0, min(gain-x.gain, tour.MaxCost))
	best, second, third := noChoice, noChoice, noChoice
	for i, candidate := range &x.candidates.lists[free.Node()] {
		if candidate >= tooDear {
			break
		}
		node := candidate.Node()
		place := x.path.Follow(x.tour.Place(node.Port(0)))
		// Both links are loaded, as the compiler would branch on a place that an address depends on.
		link, other := links[node.Port(0)], links[node.Port(1)]
		if place.Facing() != cutFacing {
			link = other
		}
		cut := link.Cost()
		this := newChoice(cut-candidate.Cost(), i)
		if cut <= tour.FixedCost { // or tabu
			this = noChoice
		}
		if place > subtourEnd {
			this = noChoice
		}
		if node == neighbour {
			this = noChoice
		}
		c.places[i] = place
		third = max(third, min(second, this))
		second = max(second, min(best, this))
		best = max(best, this)
	}
	c.ranked = [...]choice{best, second, third}
}

// extend tries the next step from a free port. Once some exchange gains, it no longer backtracks.
func (x *exchanger) extend(depth int, free tour.Port, gain int64, subtourEnd tour.Place) {
	var c choices
	x.choose(&c, free, gain, subtourEnd)
	links, cutFacing := x.tour.Links, x.cutFacing
	list := &x.candidates.lists[free.Node()]
	breadth := max(firstBreadth-depth, 1)
	for _, choice := range &c.ranked {
		if choice == noChoice {
			return
		}
		candidate, first := list[choice.index()], c.places[choice.index()]
		port := candidate.Node().PortFacing(cutFacing, first)
		place := first.Toward(cutFacing)
		link := links[port]
		next := link.To()
		gained := gain - candidate.Cost() + link.Cost()
		// No candidate is affordable from there, and only the dummy can be cheaper to close to.
		if gained-x.candidates.cheapest(next.Node()) <= x.gain && x.base.Node() != x.g.Dummy {
			continue
		}
		x.steps[depth] = step{port, candidate.Cost()}
		reversals := x.path.Reversals()
		nextSubtourEnd := noSubtour
		switch {
		case cutFacing == tour.Backward:
			x.path.Reverse(0, place-1)
		case subtourEnd == noSubtour:
			nextSubtourEnd = place
		default:
			x.path.Reverse(0, place)
			x.path.Reverse(place+1, subtourEnd)
			x.path.Reverse(0, subtourEnd)
		}
		if from, to := next.Node(), x.base.Node(); nextSubtourEnd == noSubtour && x.g.MayCostLess(from, to, gained-x.gain) {
			if closingCost := x.g.Cost(from, to); gained-closingCost > x.gain {
				x.length = depth + 1
				x.closingCost = closingCost
				x.gain = gained - closingCost
			}
		}
		if depth+1 < x.depth {
			back := links[next]
			links[port], links[next] = tabu, tabu
			x.extend(depth+1, next, gained, nextSubtourEnd)
			links[port], links[next] = link, back
		}
		x.path.Rewind(reversals)
		if breadth--; breadth == 0 || x.gain > 0 {
			return
		}
	}
}
