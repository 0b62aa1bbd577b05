package onetree

import (
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/poll"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

var (
	// usualNeighbours hold nearly all the edges that a good 1-tree uses.
	usualNeighbours = graph.Neighbourhood{Nearest: 6, PerQuadrant: 2}
	// fewNeighbours keep the edges of the largest graphs within maxEdges.
	fewNeighbours = graph.Neighbourhood{Nearest: 2, PerQuadrant: 1}
)

// maxUsualNodes leaves room within maxEdges for the usual neighbours, and as many edges again.
const maxUsualNodes = maxEdges / 32

// Near calls found with each node and the neighbours that a relaxation needs, and returns the edges to them.
func Near(run *sa.Run, g *graph.Graph, found func(node tour.Node, near []tour.Node)) (edges []graph.Edge) {
	size := usualNeighbours
	if g.N > maxUsualNodes {
		size = fewNeighbours
	}
	g.Near(nil, size, func(node tour.Node, near []tour.Node) bool {
		found(node, near)
		for _, other := range near {
			edges = append(edges, graph.Edge{A: node, B: other})
		}
		return !poll.Over(run, node)
	})
	return edges
}

// AddNear adds the edges of [Near], or if they are nil those that are near at the present penalties.
// With them come the edges to the dummy, and those between clusters.
func (r *Relaxation) AddNear(run *sa.Run, edges []graph.Edge) {
	g := r.g
	if edges == nil {
		edges = Near(run, g, func(tour.Node, []tour.Node) {})
	}
	for node := tour.Node(0); node < g.N && g.Dummy != tour.None; node++ {
		if g.Joinable(node, g.Dummy) {
			edges = append(edges, graph.Edge{A: node, B: g.Dummy})
		}
	}
	if g.Tree == nil {
		edges = append(edges, g.ClusterEdges(edges, run.Over)...)
	}
	r.add(edges)
}

// packedEdge is an edge in one word, which sorts several times as fast as a struct.
type packedEdge uint64

func pack(e graph.Edge) packedEdge { return packedEdge(e.A)<<32 | packedEdge(e.B) }

func (p packedEdge) unpack() graph.Edge { return graph.Edge{A: tour.Node(p >> 32), B: tour.Node(p)} }

// add takes in those of the edges that are new, and reports whether they all fit.
func (r *Relaxation) add(edges []graph.Edge) bool {
	all := make([]packedEdge, 0, len(r.Edges)+len(edges))
	for _, list := range [2][]graph.Edge{r.Edges, edges} {
		for _, e := range list {
			all = append(all, pack(graph.Between(e.A, e.B)))
		}
	}
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > maxEdges {
		return false
	}
	// The old edges are in order too, and keep their frequencies.
	frequency, old := make([]float32, len(all)), 0
	for i, packed := range all {
		if old < len(r.Frequency) && pack(r.Edges[old]) == packed {
			frequency[i] = r.Frequency[old]
			old++
		}
	}
	r.Frequency = frequency
	r.Edges = make([]graph.Edge, len(all))
	r.Distances = make([]int64, len(all))
	r.ids = make([]EdgeID, len(all))
	for i, packed := range all {
		r.ids[i] = EdgeID(i)
		e := packed.unpack()
		r.Edges[i] = e
		r.Distances[i] = tour.FixedCost
		if !r.g.IsFixed(e.A, e.B) {
			r.Distances[i] = r.g.Distance(e.A, e.B)
		}
	}
	return true
}
