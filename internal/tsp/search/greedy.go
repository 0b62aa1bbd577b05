package search

import (
	"cmp"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
)

// endNeighbours is how many other loose ends each one considers in a round.
const endNeighbours = 5

// fragments is a set of paths that grows into a tour.
type fragments struct {
	*graph.Graph
	next  [][2]int32 // each node's neighbours; the second is None at a loose end
	paths graph.Sets
	joins int32
}

// pricedEdge is an edge with its cost.
type pricedEdge struct {
	graph.Edge
	cost int64
}

// greedyTour builds a tour by taking the cheapest edges that fit: the fixed
// ones, then those given, then those between loose ends. Once the run is over,
// it strings the rest together as it comes.
func greedyTour(run *sa.Run, g *graph.Graph, edges []pricedEdge) []int32 {
	f := fragments{
		Graph: g,
		next:  slices.Repeat([][2]int32{{graph.None, graph.None}}, int(g.N)),
		paths: make(graph.Sets, g.N).Reset(),
	}
	for _, e := range g.Fixed {
		f.join(e)
	}
	ends := g.AllNodes()
	for first := true; f.joins < g.N-1 && !run.Over(); first = false {
		before := f.joins
		slices.SortFunc(edges, func(a, b pricedEdge) int { return cmp.Compare(a.cost, b.cost) })
		for _, e := range edges {
			f.join(e.Edge)
		}
		if f.joins == before && !first {
			break
		}
		ends = slices.DeleteFunc(ends, func(node int32) bool { return !f.loose(node) })
		edges = edges[:0]
		g.Near(ends, graph.Reach{Nearest: endNeighbours}, func(node int32, near []int32) bool {
			for _, other := range near {
				edges = append(edges, pricedEdge{graph.Edge{A: node, B: other}, g.Cost(node, other)})
			}
			return keepGoing(run, node)
		})
	}
	return f.order()
}

func (f *fragments) loose(node int32) bool { return f.next[node][1] == graph.None }

// join adds an edge if it joins loose ends of two paths.
func (f *fragments) join(e graph.Edge) {
	if f.loose(e.A) && f.loose(e.B) && f.paths.Union(e.A, e.B) {
		f.next[e.A] = [2]int32{e.B, f.next[e.A][0]}
		f.next[e.B] = [2]int32{e.A, f.next[e.B][0]}
		f.joins++
	}
}

// order returns the paths one after another.
func (f *fragments) order() []int32 {
	order, seen := make([]int32, 0, f.N), make([]bool, f.N)
	for start := range f.N {
		if seen[start] || !f.loose(start) {
			continue
		}
		begin := len(order)
		for previous, node := int32(graph.None), start; node != graph.None; {
			order, seen[node] = append(order, node), true
			// Of the two neighbours, this is the one that is not previous.
			previous, node = node, f.next[node][0]^f.next[node][1]^previous
		}
		// Entries and exits must alternate along the whole tour.
		if f.Directed() && start&1 != 0 {
			slices.Reverse(order[begin:])
		}
	}
	return order
}
