package search

import (
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// maxCandidates links fill one cache line.
	maxCandidates = 8
	// nearestCandidates leaves room for the three quadrants that they can miss.
	nearestCandidates = 5
	// greedyCandidates of each node give the greedy tour nearly all its edges.
	greedyCandidates = 3
)

// candidates holds the few edges that a move may add at each node.
type candidates struct {
	// lists are sorted by cost. Unused places lead back to the node, at a cost that no gain can pay.
	lists [][maxCandidates]tour.Link
	// settled holds each node's neighbours along edges that are almost surely right, or is nil.
	settled [][2]int32
}

func newCandidates(g *graph.Graph) candidates {
	c := candidates{lists: make([][maxCandidates]tour.Link, g.N)}
	for node := range g.N {
		c.set(g, node, nil)
	}
	return c
}

// nearCandidates picks the nearest nodes, and the nearest in each quadrant. It needs no ascent.
func nearCandidates(run *sa.Run, g *graph.Graph) candidates {
	c := newCandidates(g)
	g.Near(nil, graph.Reach{Nearest: nearestCandidates, PerQuadrant: 1}, func(node int32, near []int32) bool {
		c.set(g, node, near)
		return keepGoing(run, node)
	})
	return c
}

// set gives a node the first of the given neighbours that fit.
func (c candidates) set(g *graph.Graph, node int32, near []int32) {
	list := &c.lists[node]
	for i := range list {
		if list[i] = tour.NewLink(node, tour.MaxCost); i < len(near) {
			list[i] = tour.NewLink(near[i], g.Cost(node, near[i]))
		}
	}
	slices.Sort(list[:min(len(near), maxCandidates)])
}

// cheapest returns the cost of a node's cheapest candidate.
func (c candidates) cheapest(node int32) int64 { return c.lists[node][0].Cost() }

// isSettled reports whether the edge between two nodes is almost surely right.
func (c candidates) isSettled(a, b int32) bool {
	return c.settled != nil && (c.settled[a][0] == b || c.settled[a][1] == b)
}

// shortest returns each node's few cheapest edges, once each.
func (c candidates) shortest() []pricedEdge {
	edges := make([]pricedEdge, 0, len(c.lists)*greedyCandidates*2/3)
	for node := range int32(len(c.lists)) {
		for _, link := range c.lists[node][:greedyCandidates] {
			other := link.To()
			if node < other || !slices.Contains(c.lists[other][:greedyCandidates], tour.NewLink(node, link.Cost())) {
				edges = append(edges, pricedEdge{graph.Edge{A: node, B: other}, link.Cost()})
			}
		}
	}
	return edges
}
