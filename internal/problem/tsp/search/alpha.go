package search

import (
	"math"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/onetree"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/radix"
)

const (
	// alphaCandidatesPerNode are so well chosen that more only slow the search.
	alphaCandidatesPerNode = 6
	// A directed graph needs directedCandidatesPerNode, to offer the roads of either direction of travel.
	directedCandidatesPerNode = tour.MaxCandidates
	// backboneFrequency is the share of the 1-trees above which an edge is almost surely right.
	backboneFrequency = 0.95
)

// rankEdges returns the m edges of a relaxation that a move may add, the most promising first, in O(m log n).
// The edges that its 1-trees used most come first; Helsgaun's α-nearness (2000) ranks the rest, and then their cost.
// It also returns how many of the first make up the backbone.
func rankEdges(g *graph.Graph, relaxation *onetree.Relaxation) (ranking []graph.Edge, backbone int) {
	edges, frequency, alphas := relaxation.Edges, relaxation.Frequency, relaxation.Alphas()
	order := radix.Order(len(edges), func(i int) uint32 { return radix.Key(relaxation.Cost(onetree.EdgeID(i))) })
	order = radix.Reorder(order, func(i int) uint32 { return radix.Key(alphas[i]) })
	order = radix.Reorder(order, func(i int) uint32 { return ^math.Float32bits(frequency[i]) })
	ranking = make([]graph.Edge, 0, len(edges))
	for _, i := range order {
		if e := edges[i]; g.Joinable(e.A, e.B) && relaxation.Distances[i] != graph.Missing {
			ranking = append(ranking, e)
			if frequency[i] > backboneFrequency {
				backbone++
			}
		}
	}
	return ranking, backbone
}

// alphaCandidates gives each node its first edges in a ranking.
func alphaCandidates(g *graph.Graph, ranking []graph.Edge, backbone int) candidates {
	c := newCandidates(g)
	c.backbone = graph.NewPairs(g.N)
	wanted := alphaCandidatesPerNode
	if g.Directed() {
		wanted = directedCandidatesPerNode
	}
	chosen := make([][tour.MaxCandidates]tour.Node, g.N)
	counts := make([]int, g.N)
	for rank, r := range ranking {
		for _, e := range [2]graph.Edge{r, {A: r.B, B: r.A}} {
			if rank < backbone && !c.backbone[e.A].Full() {
				c.backbone[e.A].Add(e.B)
			}
			if counts[e.A] < wanted {
				chosen[e.A][counts[e.A]] = e.B
				counts[e.A]++
			}
		}
	}
	for node := range g.N {
		c.set(g, node, chosen[node][:counts[node]])
	}
	return c
}
