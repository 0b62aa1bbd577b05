package search

import (
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/poll"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

const (
	// nearestCandidates leaves room for the three quadrants that they can miss.
	nearestCandidates = 5
	// greedyCandidates of each node give the greedy tour nearly all its edges.
	greedyCandidates = 3
)

// candidates holds the few edges that a move may add at each node.
type candidates struct {
	lists []tour.Candidates
	// backbone holds each node's neighbours along edges that nearly all good tours share, or is nil.
	backbone []graph.Pair
}

func newCandidates(g *graph.Graph) candidates {
	c := candidates{lists: make([]tour.Candidates, g.N)}
	for node := range g.N {
		c.set(g, node, nil)
	}
	return c
}

// nearCandidates picks the nearest nodes, and the nearest in each quadrant. It needs no ascent.
func nearCandidates(run *sa.Run, g *graph.Graph) candidates {
	c := newCandidates(g)
	g.Near(nil, graph.Neighbourhood{Nearest: nearestCandidates, PerQuadrant: 1}, func(node tour.Node, near []tour.Node) bool {
		c.set(g, node, near)
		return !poll.Over(run, node)
	})
	return c
}

// set gives a node the first of the given neighbours that fit.
func (c candidates) set(g *graph.Graph, node tour.Node, near []tour.Node) {
	list := &c.lists[node]
	for i := range list {
		list[i] = tour.NewNeighbour(node, tour.MaxCost)
		if i < len(near) {
			list[i] = tour.NewNeighbour(near[i], g.Cost(node, near[i]))
		}
	}
	slices.Sort(list[:min(len(near), tour.MaxCandidates)])
}

// cheapest returns the cost of a node's cheapest candidate.
func (c *candidates) cheapest(node tour.Node) int64 { return c.lists[node][0].Cost() }

func (c *candidates) inBackbone(a, b tour.Node) bool {
	return c.backbone != nil && c.backbone[a].Has(b)
}

// cheapestEdges returns each node's count cheapest edges, once each.
func (c candidates) cheapestEdges(count int) []graph.Edge {
	edges := make([]graph.Edge, 0, len(c.lists)*count*2/3)
	for node := range tour.Node(len(c.lists)) {
		for _, candidate := range c.lists[node][:count] {
			other, cost := candidate.Node(), candidate.Cost()
			if node < other || !slices.Contains(c.lists[other][:count], tour.NewNeighbour(node, cost)) {
				edges = append(edges, graph.Edge{A: node, B: other})
			}
		}
	}
	return edges
}
