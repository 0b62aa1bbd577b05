package search

import (
	"math"

	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// maxDepth is the most steps in an exchange.
	maxDepth = 50
	// kickDepth is the most after a kick, where many quick searches beat a few deep ones.
	kickDepth = 12
	// The first step tries its three best choices, the second its two best, and the rest only the best.
	firstBreadth = 3

	// everywhere is the reach of a step that has no loop to open. Only the anchor can have this place.
	everywhere = math.MaxUint32

	// locked stands in the tour for an edge that the exchange in hand has removed.
	locked = tour.Link(math.MinInt64)
)

// exchanger finds the sequential exchanges of Lin and Kernighan (1973). Cutting
// an edge leaves a path from a free end to an anchor. A step joins the free end
// to a candidate and cuts one of that node's edges, which frees another end.
// Joining the free end to the anchor closes the tour again.
//
// On a directed graph, the only edge that can be cut leaves a loop, and the next
// step must open it. Each such pair moves a stretch without turning it: an Or-opt move.
type exchanger struct {
	path
	g    *graph.Graph
	near candidates

	side   uint32 // 0 to cut the edge that faces the free end; 1, on a directed graph, the other
	depth  int    // the most steps to take
	anchor int32  // a port
	steps  [maxDepth]step

	// The best exchange so far is the first length steps, and then an edge of the cost closing.
	gain, closing int64
	length        int
}

// step is an added edge, from the free end to a port whose own edge is cut.
type step struct {
	port int32
	cost int64
}

func newExchanger(g *graph.Graph, near candidates, t *tour.Tour) exchanger {
	x := exchanger{path: path{tour: t}, g: g, near: near, depth: kickDepth}
	if g.Directed() {
		x.side = 1
	}
	return x
}

// search looks for an exchange that cuts the edge at a port, and reports whether one gains.
func (x *exchanger) search(anchor int32) bool {
	links := x.tour.Links
	link := links[anchor]
	free := link.To()
	if link.Cost() <= x.near.cheapest(free>>1) {
		return false
	}
	x.anchor, x.gain = anchor, 0
	x.open(free)
	back := links[free]
	links[anchor], links[free] = locked, locked
	x.extend(0, free, link.Cost(), everywhere)
	links[anchor], links[free] = link, back
	return x.gain > 0
}

// choices are the best steps from a free end, best first. Each is its gain with
// its candidate's index in the low bits, or noChoice.
type choices struct {
	ranked [firstBreadth]int64
	places [maxCandidates]uint32 // by candidate
}

const noChoice = math.MinInt64

// choose ranks the steps from a free port, given the gain so far, among the places
// up to reach. It is a function of its own because the compiler then ranks without branches.
func (x *exchanger) choose(c *choices, free int32, gain int64, reach uint32) {
	links, side := x.tour.Links, x.side
	neighbour, affordable := links[free^1].To()>>1, tour.NewLink(0, min(gain-x.gain, tour.MaxCost))
	var best, second, third int64 = noChoice, noChoice, noChoice
	for i, candidate := range &x.near.lists[free>>1] {
		if candidate >= affordable {
			break
		}
		node := candidate.To()
		if node == neighbour {
			continue
		}
		place := x.follow(x.tour.Place(2 * node))
		cut := links[2*node+int32(place&1^side)].Cost()
		choice := (cut-candidate.Cost())*maxCandidates + int64(i)
		if cut <= tour.Locked {
			choice = noChoice
		}
		if place > reach {
			choice = noChoice
		}
		c.places[i] = place
		best, second, third = max(best, choice), max(second, min(best, choice)), max(third, min(second, choice))
	}
	c.ranked = [...]int64{best, second, third}
}

// extend tries the next step from a free port. Once some exchange gains, it no longer backtracks.
func (x *exchanger) extend(depth int, free int32, gain int64, reach uint32) {
	var c choices
	x.choose(&c, free, gain, reach)
	links, list, side := x.tour.Links, &x.near.lists[free>>1], x.side
	breadth := max(firstBreadth-depth, 1)
	for _, choice := range &c.ranked {
		if choice == noChoice {
			return
		}
		i := choice & (maxCandidates - 1)
		port, place := 2*list[i].To()+int32(c.places[i]&1^side), c.places[i]&^1|side
		link := links[port]
		next, gained := link.To(), gain-list[i].Cost()+link.Cost()
		// No candidate is affordable from there, and only the hub can be cheaper to close to.
		if gained-x.near.cheapest(next>>1) <= x.gain && x.anchor>>1 != x.g.Hub {
			continue
		}
		x.steps[depth] = step{port, list[i].Cost()}
		reversed, nextReach := x.reversed, uint32(everywhere)
		switch {
		case side == 0:
			x.reverse(0, place-1)
		case reach == everywhere:
			nextReach = place
		default:
			x.reverse(0, place)
			x.reverse(place+1, reach)
			x.reverse(0, reach)
		}
		if from, to := next>>1, x.anchor>>1; nextReach == everywhere && x.g.MayCostLess(from, to, gained-x.gain) {
			if closing := x.g.Cost(from, to); gained-closing > x.gain {
				x.gain, x.closing, x.length = gained-closing, closing, depth+1
			}
		}
		if depth+1 < x.depth {
			back := links[next]
			links[port], links[next] = locked, locked
			x.extend(depth+1, next, gained, nextReach)
			links[port], links[next] = link, back
		}
		x.reversed = reversed
		if breadth--; breadth == 0 || x.gain > 0 {
			return
		}
	}
}
