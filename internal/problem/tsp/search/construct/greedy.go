// Package construct builds the tours that a search starts from: by the greedy
// heuristic, by patching the cheapest assignment, and by closing the gaps of a
// tour that uses missing roads.
package construct

import (
	"iter"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/poll"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/radix"
	"anneal/internal/sa"
)

// endNeighbours is how many other fragment ends each one considers in a round; few rounds then join them all.
const endNeighbours = 3

// A round is slow if it joins under one in slowRound of the fragments. Then all ends have the same few nearest, as
// round a junction of very many roads, or where each city adds a cost of its own to its roads.
const slowRound = 50

// fragments is a set of paths that grows into a tour.
type fragments struct {
	g          *graph.Graph
	neighbours []graph.Pair
	paths      graph.Sets
	count      int
}

// Greedy builds a tour by Bentley's multiple-fragment heuristic (1992). It takes the edges that fit:
// the fixed ones, then those given, in their order, then the cheapest between the fragments' ends.
// Once the run is over, it strings the rest together as it comes. With coordinates it takes about O(n log n).
func Greedy(run *sa.Run, g *graph.Graph, edges iter.Seq[graph.Edge]) []tour.Node {
	f := newFragments(g, g.Fixed)
	if !run.Over() {
		f.join(edges)
	}
	var near []graph.Edge
	neighbours := endNeighbours
	for ends := g.AllNodes(); f.count > 1 && !run.Over(); {
		ends = slices.DeleteFunc(ends, func(node tour.Node) bool { return !f.isEnd(node) })
		near = slices.Grow(near[:0], neighbours*len(ends))
		g.Near(ends, graph.Neighbourhood{Nearest: neighbours}, func(node tour.Node, others []tour.Node) bool {
			for _, other := range others {
				near = append(near, graph.Edge{A: node, B: other})
			}
			return !poll.Over(run, node)
		})
		before := f.count
		f.join(CheapestFirst(near, g.CostOf(near)))
		joined := before - f.count
		slow := joined < before/slowRound
		if joined == 0 || (slow && g.OnShortestWays()) {
			break
		}
		// Without coordinates a round looks at every road, so rounds that each join a few would take O(n³) on a matrix.
		if slow && g.Tree == nil {
			neighbours *= 2
		}
	}
	return f.order()
}

// CheapestFirst yields edges by their costs, compared to 24 bits. It asks once for the cost of each, by its index.
func CheapestFirst(edges []graph.Edge, cost func(i int) int64) iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) {
		for _, i := range radix.Order(len(edges), func(i int) uint32 { return radix.Key(cost(i)) }) {
			if !yield(edges[i]) {
				return
			}
		}
	}
}

// Joined returns the tour that has the given edges, the fixed ones first.
func Joined(g *graph.Graph, edges []graph.Edge) []tour.Node { return newFragments(g, edges).order() }

func newFragments(g *graph.Graph, edges []graph.Edge) *fragments {
	f := &fragments{g: g, neighbours: graph.NewPairs(g.N), paths: graph.NewSets(g.N), count: int(g.N)}
	f.join(slices.Values(edges))
	return f
}

func (f *fragments) isEnd(node tour.Node) bool { return !f.neighbours[node].Full() }

// join adds each edge that joins ends of two paths.
func (f *fragments) join(edges iter.Seq[graph.Edge]) {
	for e := range edges {
		if f.isEnd(e.A) && f.isEnd(e.B) && f.paths.Union(e.A, e.B) {
			f.neighbours[e.A].Add(e.B)
			f.neighbours[e.B].Add(e.A)
			f.count--
		}
	}
}

// order returns the paths one after another.
func (f *fragments) order() []tour.Node { return f.orderFrom(f.g.AllNodes()) }

// orderFrom returns the paths in the order in which their ends come up among all the nodes.
func (f *fragments) orderFrom(nodes []tour.Node) []tour.Node {
	order := make([]tour.Node, 0, f.g.N)
	seen := make([]bool, f.g.N)
	for _, start := range nodes {
		if seen[start] || !f.isEnd(start) {
			continue
		}
		begin := len(order)
		for previous, node := tour.None, start; node != tour.None; {
			order = append(order, node)
			seen[node] = true
			previous, node = node, f.neighbours[node].Other(previous)
		}
		// Entries and exits must alternate along the whole tour.
		if f.g.Directed() && graph.IsExit(start) {
			slices.Reverse(order[begin:])
		}
	}
	return order
}
