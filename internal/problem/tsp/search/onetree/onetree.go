// Package onetree is the relaxation of Held and Karp (1970). A 1-tree is a
// spanning tree of all nodes but one, with two edges at that one. Every tour is
// a 1-tree, so the cheapest 1-tree is a lower bound, and penalties that push its
// degrees toward 2 raise the bound. The search also uses it to pick candidates.
package onetree

import (
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
)

// Relaxation finds the cheapest 1-tree within a sparse set of edges.
type Relaxation struct {
	g           *graph.Graph
	special     tour.Node // the node outside the spanning tree
	typicalEdge float64

	Edges     []graph.Edge
	ids       []EdgeID // 0, 1, 2 and so on, for a solve among all edges
	Distances []int64  // by edge; FixedCost for a fixed one
	// Frequency is the share of the latest ascent's 1-trees that held each edge. It approximates the
	// solution of the subtour linear program, as in the volume algorithm of Barahona and Anbil (2000).
	Frequency []float32

	chosen      []EdgeID // the latest 1-tree, from the two edges at the special node on
	subgradient []int32  // by node: its degree there, less 2

	boruvka boruvka
}

// New returns the relaxation over the edges of a tour, whose typical edge has the given cost.
func New(g *graph.Graph, order []tour.Node, typicalEdge float64) *Relaxation {
	r := &Relaxation{
		g:           g,
		special:     g.N - 1,
		typicalEdge: typicalEdge,
		subgradient: make([]int32, g.N),
		boruvka:     newBoruvka(g.N),
	}
	edges := make([]graph.Edge, len(order))
	for i, node := range order {
		edges[i] = graph.Edge{A: node, B: order[(i+1)%len(order)]}
	}
	r.add(edges)
	return r
}

// Cost returns an edge's cost with penalties, or FixedCost.
func (r *Relaxation) Cost(id EdgeID) int64 {
	if r.Distances[id] == tour.FixedCost {
		return tour.FixedCost
	}
	return r.Distances[id] + r.g.Penalties[r.Edges[id].A] + r.g.Penalties[r.Edges[id].B]
}

// solve finds the cheapest 1-tree within all m edges, in O(m log n), and returns the lower bound that it gives.
func (r *Relaxation) solve() (bound int64) { return r.solveAmong(r.ids) }

// solveAmong is solve within some of the edges, which must be in order and hold a 1-tree.
func (r *Relaxation) solveAmong(ids []EdgeID) (bound int64) {
	edges := slices.Grow(r.boruvka.edges[:0], len(ids))
	first, second := noEdge, noEdge
	for _, id := range ids {
		e, key := r.Edges[id], newEdgeKey(id, r.Cost(id))
		if e.A != r.special && e.B != r.special {
			edges = append(edges, keyedEdge{e.A, e.B, key})
		} else {
			first, second = min(first, key), min(second, max(first, key))
		}
	}
	r.boruvka.edges = edges
	r.chosen = r.boruvka.span(append(r.chosen[:0], first.id(), second.id()))

	for node := range r.subgradient {
		r.subgradient[node] = -2
	}
	for _, id := range r.chosen {
		e := r.Edges[id]
		r.subgradient[e.A]++
		r.subgradient[e.B]++
		distance := r.Distances[id]
		if distance == tour.FixedCost {
			distance = r.g.Distance(e.A, e.B)
		}
		bound += distance
	}
	for node, excess := range r.subgradient {
		bound += int64(excess) * r.g.Penalties[node]
	}
	return bound
}
