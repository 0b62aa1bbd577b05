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
	firstBreadth  = 3
	secondBreadth = 2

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

	depth  int   // the most steps to take
	anchor int32 // a port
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
	x.extend(0, free, link.Cost(), math.MaxUint32)
	links[anchor], links[free] = link, back
	return x.gain > 0
}

// extend tries the next step from a free port, with the given gain so far and
// among the places up to reach. Once some exchange gains, it no longer backtracks.
func (x *exchanger) extend(depth int, free int32, gain int64, reach uint32) {
	links, list := x.tour.Links, &x.near.lists[free>>1]
	side := uint32(0)
	if x.g.Directed() {
		side = 1
	}

	// A choice is its gain with its index in the low bits; keeping the best three takes no branch.
	var places [maxCandidates]uint32
	var best, second, third int64 = math.MinInt64, math.MinInt64, math.MinInt64
	neighbour := links[free^1].To() >> 1
	for i, candidate := range list {
		left := gain - candidate.Cost()
		if left <= x.gain {
			break
		}
		node := candidate.To()
		if node == neighbour {
			continue
		}
		places[i] = x.locate(node)
		cut := links[2*node+int32(places[i]&1^side)].Cost()
		if cut <= tour.Locked || places[i] > reach {
			continue
		}
		choice := (left+cut)*maxCandidates + int64(i)
		third = max(third, min(second, choice))
		second = max(second, min(best, choice))
		best = max(best, choice)
	}

	breadth := 1
	if depth == 0 {
		breadth = firstBreadth
	} else if depth == 1 {
		breadth = secondBreadth
	}
	for ; breadth > 0 && best != math.MinInt64; best, second, third = second, third, math.MinInt64 {
		i := best & (maxCandidates - 1)
		port, place := 2*list[i].To()+int32(places[i]&1^side), places[i]&^1|side
		link := links[port]
		next, gained := link.To(), gain-list[i].Cost()+link.Cost()
		if gained-x.near.cheapest(next>>1) <= x.gain && x.g.Hub == graph.None {
			continue
		}
		breadth--
		x.steps[depth] = step{port, list[i].Cost()}
		reversed, nextReach := x.reversed, uint32(math.MaxUint32)
		switch {
		case side == 0:
			x.reverse(0, place-1)
		case depth%2 == 0:
			nextReach = place
		default:
			x.reverse(0, place)
			x.reverse(place+1, reach)
			x.reverse(0, reach)
		}
		if from, to := next>>1, x.anchor>>1; (side == 0 || depth%2 == 1) && x.g.MayCostLess(from, to, gained-x.gain) {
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
		if x.reversed = reversed; x.gain > 0 {
			return
		}
	}
}
