// Package onetree is the relaxation of Held and Karp (1970). A 1-tree is a
// spanning tree of all nodes but one, with two edges at that one. Every tour is
// a 1-tree, so the cheapest 1-tree is a lower bound, and penalties that push its
// degrees toward 2 raise the bound. The search also uses it to pick candidates.
package onetree

import (
	"math"

	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

// Relaxation finds the cheapest 1-tree within a sparse set of edges.
type Relaxation struct {
	g           *graph.Graph
	special     int32 // the node outside the spanning tree
	typicalEdge float64

	Edges []graph.Edge
	roads []int64 // by edge: its cost without penalties, or Locked
	// Usage is the share of the latest ascent's 1-trees that held each edge.
	// It approximates the solution of the subtour linear program.
	Usage []float32

	chosen []int32 // the edges of the latest 1-tree
	excess []int32 // by node: its degree there, less 2

	arcs     []arc
	lightest []int64
	sets     graph.Sets
	names    []int32
}

// arc is an edge between two components. Its key orders it by cost, then by index.
type arc struct {
	a, b int32
	key  int64
}

const (
	// edgeBits leaves a key enough bits for a cost.
	edgeBits = 24
	maxEdges = 1 << edgeBits
	// pollNodes is how many nodes a loop handles between looks at the clock.
	pollNodes = 32
)

// New returns the relaxation over the edges of a tour, whose typical edge has the given cost.
func New(g *graph.Graph, order []int32, typicalEdge float64) *Relaxation {
	r := &Relaxation{
		g: g, special: g.N - 1, typicalEdge: typicalEdge,
		excess: make([]int32, g.N), lightest: make([]int64, g.N),
		sets: make(graph.Sets, g.N), names: make([]int32, g.N),
	}
	edges := make([]graph.Edge, len(order))
	for i, node := range order {
		edges[i] = graph.Edge{A: node, B: order[(i+1)%len(order)]}
	}
	r.add(edges)
	return r
}

// cost returns an edge's cost with penalties, or Locked.
func (r *Relaxation) cost(edge int) int64 {
	if r.roads[edge] == tour.Locked {
		return tour.Locked
	}
	return r.roads[edge] + r.g.Penalty[r.Edges[edge].A] + r.g.Penalty[r.Edges[edge].B]
}

// solve finds the cheapest 1-tree and returns the bound that it gives, within the edges.
func (r *Relaxation) solve() int64 {
	r.arcs = r.arcs[:0]
	first, second := int64(math.MaxInt64), int64(math.MaxInt64)
	for i, e := range r.Edges {
		key := r.cost(i)<<edgeBits | int64(i)
		if e.A != r.special && e.B != r.special {
			r.arcs = append(r.arcs, arc{e.A, e.B, key})
		} else {
			first, second = min(first, key), min(second, max(first, key))
		}
	}
	r.chosen = append(r.chosen[:0], int32(first&(maxEdges-1)), int32(second&(maxEdges-1)))
	for components := int(r.g.N); len(r.arcs) > 0; {
		components = r.contract(components)
	}

	for i := range r.excess {
		r.excess[i] = -2
	}
	var bound int64
	for _, i := range r.chosen {
		e, road := r.Edges[i], r.roads[i]
		r.excess[e.A]++
		r.excess[e.B]++
		if road == tour.Locked {
			road = r.g.Road(e.A, e.B)
		}
		bound += road
	}
	for node, excess := range r.excess {
		bound += int64(excess) * r.g.Penalty[node]
	}
	return bound
}

// contract is a round of Borůvka's algorithm: each component takes its lightest
// arc and merges along it. It returns how many components are left.
func (r *Relaxation) contract(components int) int {
	lightest, sets, names := r.lightest[:components], r.sets[:components].Reset(), r.names[:components]
	for c := range lightest {
		lightest[c] = math.MaxInt64
	}
	arcs := r.arcs
	for _, a := range arcs {
		lightest[a.a], lightest[a.b] = min(lightest[a.a], a.key), min(lightest[a.b], a.key)
	}
	for _, a := range arcs {
		if lightest[a.a] == a.key || lightest[a.b] == a.key {
			sets.Union(a.a, a.b)
			r.chosen = append(r.chosen, int32(a.key&(maxEdges-1)))
		}
	}
	// A set's representative is its lowest member, so it is named before the others.
	left := 0
	for c, parent := range sets {
		if int(parent) == c {
			names[c] = int32(left)
			left++
		} else {
			names[c] = names[parent]
		}
	}
	kept := 0
	for _, a := range arcs {
		a.a, a.b = names[a.a], names[a.b]
		if arcs[kept] = a; a.a != a.b {
			kept++
		}
	}
	r.arcs = arcs[:kept]
	return left
}
