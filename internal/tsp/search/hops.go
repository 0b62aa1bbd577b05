package search

import (
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
)

// hops counts roads from a node, by breadth-first search.
type hops struct {
	g       *graph.Graph
	roads   [][]int32 // by node: its cheap roads, both ways
	count   []int32   // by node: 1 more than its hops, or 0 if it was not reached
	reached []int32
}

// newHops lists the cheapest roads that cost less than gap.
func newHops(run *sa.Run, g *graph.Graph, gap int64) hops {
	h := hops{g: g, roads: make([][]int32, g.N), count: make([]int32, g.N)}
	g.Near(nil, graph.Reach{Nearest: mendRoads}, func(node int32, near []int32) bool {
		for _, other := range near {
			if g.Road(node, other) < gap && !slices.Contains(h.roads[node], other) {
				h.roads[node], h.roads[other] = append(h.roads[node], other), append(h.roads[other], node)
			}
		}
		return keepGoing(run, node)
	})
	return h
}

// spread counts hops from a node until it meets one that is wanted, and returns
// that. It goes on to twice as many nodes, so that the counts surround it.
func (h *hops) spread(from int32, wanted func(int32) bool) (goal int32, found bool) {
	for _, node := range h.reached {
		h.count[node] = 0
	}
	h.reached, h.count[from] = append(h.reached[:0], from), 1
	reach := func(node, count int32) {
		if h.count[node] == 0 {
			h.reached, h.count[node] = append(h.reached, node), count
		}
	}
	for i, enough := 0, len(h.count); i < min(len(h.reached), enough); i++ {
		node := h.reached[i]
		if !found && wanted(node) {
			goal, found, enough = node, true, 2*i+mendRoads
		}
		for _, other := range h.roads[node] {
			reach(other, h.count[node]+1)
		}
		if h.g.Directed() {
			reach(node^1, h.count[node]+1)
		}
	}
	return goal, found
}

// to returns the hops to a node, or more than any that were counted.
func (h *hops) to(node int32) int32 {
	if h.count[node] == 0 {
		return h.count[h.reached[len(h.reached)-1]]
	}
	return h.count[node] - 1
}
