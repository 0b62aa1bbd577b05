package construct

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/poll"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// Patched builds a tour of a directed graph by Karp's patching (1979): it takes the subtours of the cheapest
// assignment and, smallest first, joins each to another by the cheapest trade of two successors. That looks at
// every road out of each subtour but the largest. The edges must hold a tour. It returns nil where patching fails.
func Patched(run *sa.Run, g *graph.Graph, edges []graph.Edge) []tour.Node {
	mate := assign(run, g, edges)
	if mate == nil {
		return nil
	}
	p := patcher{g: g, mate: mate, costs: make([]int64, g.N), sets: graph.NewSets(g.N), adjacent: g.Adjacent(g.AllNodes())}
	var subtours [][]tour.Node
	for entry := tour.Node(0); entry < g.N; entry += 2 {
		p.costs[entry] = g.Distance(mate[entry], entry)
		if p.sets.Find(entry) != entry {
			continue
		}
		subtour := p.subtour(entry)
		for _, node := range subtour {
			p.sets.Union(entry, node)
		}
		subtours = append(subtours, subtour)
	}
	slices.SortStableFunc(subtours, func(a, b []tour.Node) int { return len(a) - len(b) })
	for _, subtour := range subtours[:len(subtours)-1] {
		if !p.patch(run, subtour[0]) {
			return nil
		}
	}
	return p.subtour(0)
}

// patcher holds an assignment while its subtours are joined.
type patcher struct {
	g        *graph.Graph
	mate     []tour.Node
	costs    []int64    // by entry: of the road to it
	sets     graph.Sets // the subtours
	adjacent func(tour.Node) []tour.Node
}

// subtour returns the nodes of the subtour that begins at an entry.
func (p *patcher) subtour(first tour.Node) (nodes []tour.Node) {
	for entry := first; len(nodes) == 0 || entry != first; entry = p.mate[graph.Twin(entry)] {
		nodes = append(nodes, entry, graph.Twin(entry))
	}
	return nodes
}

// patch joins the subtour at an entry to another, and reports whether it could.
func (p *patcher) patch(run *sa.Run, first tour.Node) bool {
	g, mate := p.g, p.mate
	best := graph.WeightedEdge{Cost: math.MaxInt64}
	for _, exit := range p.subtour(first) {
		if !graph.IsExit(exit) {
			continue
		}
		own, leaving := p.sets.Find(exit), p.costs[mate[exit]]
		for _, entry := range p.adjacent(exit) {
			if graph.IsExit(entry) {
				continue
			}
			// Most trades are too dear by their first new road alone, and no road costs less than 0.
			rise := g.Distance(exit, entry) - leaving - p.costs[entry]
			if rise >= best.Cost || !g.Joinable(exit, entry) || p.sets.Find(entry) == own {
				continue
			}
			if rise += g.Distance(mate[entry], mate[exit]); rise < best.Cost {
				best = graph.WeightedEdge{Edge: graph.Edge{A: exit, B: entry}, Cost: rise}
			}
		}
		if poll.Over(run, exit) {
			return false
		}
	}
	if best.Cost == math.MaxInt64 {
		return false
	}
	next, previous := mate[best.A], mate[best.B]
	mate[best.A], mate[best.B] = best.B, best.A
	mate[next], mate[previous] = previous, next
	p.costs[best.B], p.costs[next] = g.Distance(best.A, best.B), g.Distance(previous, next)
	p.sets.Union(best.A, best.B)
	return true
}
