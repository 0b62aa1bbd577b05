package onetree

import (
	"math"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
)

// Complete returns the bound within the edges so far, and the true one on the
// complete graph, at the present penalties. To get that, it adds the edges of
// the complete graph's cheapest 1-tree. It fails if the run ends first.
func (r *Relaxation) Complete(run *sa.Run) (sparse, bound int64, ok bool) {
	sparse = r.solve()
	f := newForest(r.g, r.special)
	for grew := true; grew; {
		if grew = f.grow(run); run.Over() {
			return 0, 0, false
		}
	}
	// The two cheapest edges at the special node are the two that a plain scan finds.
	edges, taken := f.edges, int32(graph.None)
	for range 2 {
		cheapest := exit{cost: math.MaxInt64}
		for _, other := range f.roads(r.special) {
			if other != taken {
				f.consider(r.special, other, &cheapest)
			}
		}
		if cheapest.cost != math.MaxInt64 {
			edges, taken = append(edges, cheapest.Edge), cheapest.B
		}
	}
	if !r.add(edges) {
		return 0, 0, false
	}
	return sparse, r.solve(), true
}

// exit is an edge that leaves a component, with its cost.
type exit struct {
	graph.Edge
	cost int64
}

// forest grows into the cheapest spanning tree of the complete graph without its special node, by Borůvka's algorithm.
type forest struct {
	g       *graph.Graph
	special int32
	roads   func(node int32) []int32
	edges   []graph.Edge

	sets      graph.Sets
	component []int32
	floor     []int64 // by node: no edge that leaves its component there is cheaper
	boxes     []box   // by node of the k-d tree
}

func newForest(g *graph.Graph, special int32) *forest {
	f := &forest{
		g: g, special: special, roads: g.Roads(g.AllNodes()),
		sets: make(graph.Sets, g.N).Reset(), component: make([]int32, g.N), floor: make([]int64, g.N),
	}
	for node := range f.floor {
		f.floor[node] = math.MinInt64
	}
	for _, e := range g.Fixed {
		if e.A != special && e.B != special {
			f.sets.Union(e.A, e.B)
		}
	}
	return f
}

// grow joins each component to its nearest, and reports whether any were joined.
func (f *forest) grow(run *sa.Run) (grew bool) {
	exits := make([]exit, f.g.N)
	for node := range f.g.N {
		f.component[node], exits[node].cost = f.sets.Find(node), math.MaxInt64
	}
	if f.g.Tree != nil {
		f.summarise(f.g.Tree.Root())
	}
	for node := range f.special {
		cheapest := &exits[f.component[node]]
		if f.floor[node] >= cheapest.cost {
			continue
		}
		if node%pollNodes == 0 && run.Over() {
			return false
		}
		if f.g.Tree != nil {
			f.visit(node, f.g.Tree.Root(), math.MinInt64, cheapest)
		} else {
			for _, other := range f.roads(node) {
				f.consider(node, other, cheapest)
			}
		}
		f.floor[node] = cheapest.cost
	}
	// Exits that would close a circle all cost the same, so any one of them may be left out.
	for _, e := range exits {
		if e.cost != math.MaxInt64 && f.sets.Union(e.A, e.B) {
			f.edges, grew = append(f.edges, e.Edge), true
		}
	}
	return grew
}

// consider makes the edge between two nodes the cheapest exit, if it is one and is cheaper.
func (f *forest) consider(node, other int32, cheapest *exit) {
	if f.component[other] == f.component[node] || other == f.special {
		return
	}
	road := f.g.Road(node, other)
	if cost := road + f.g.Penalty[node] + f.g.Penalty[other]; cost < cheapest.cost && road != graph.Missing && f.g.Joinable(node, other) {
		*cheapest = exit{graph.Edge{A: node, B: other}, cost}
	}
}
