package construct

import (
	"math"
	"slices"
	"testing"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// naivePatch makes the cheapest of all trades between the subtour at an entry and any other.
func naivePatch(p patcher, first tour.Node) {
	g, mate, inside := p.g, p.mate, p.subtour(first)
	best := graph.WeightedEdge{Cost: math.MaxInt64}
	for _, exit := range inside {
		for entry := tour.Node(0); entry < g.N && graph.IsExit(exit); entry += 2 {
			added := g.Distance(exit, entry) + g.Distance(mate[entry], mate[exit])
			removed := g.Distance(exit, mate[exit]) + g.Distance(entry, mate[entry])
			if !slices.Contains(inside, entry) && added-removed < best.Cost {
				best = graph.WeightedEdge{Edge: graph.Edge{A: exit, B: entry}, Cost: added - removed}
			}
		}
	}
	next, previous := mate[best.A], mate[best.B]
	mate[best.A], mate[best.B] = best.B, best.A
	mate[next], mate[previous] = previous, next
}

func TestPatchingMakesTheCheapestTrades(t *testing.T) {
	rng := sa.NewRand(2)
	run := sa.NewRun(t.Context(), sa.Settings{})
	for round := range 200 {
		g, edges := randomMatrix(5+rng.IntN(60), 1_000_000, false, rng)
		naive := patcher{g: g, mate: assign(run, g, edges)}
		var subtours [][]tour.Node
		for entry := tour.Node(0); entry < g.N; entry += 2 {
			if subtour := naive.subtour(entry); slices.Min(subtour) == entry {
				subtours = append(subtours, subtour)
			}
		}
		slices.SortStableFunc(subtours, func(a, b []tour.Node) int { return len(a) - len(b) })
		for _, subtour := range subtours[:len(subtours)-1] {
			naivePatch(naive, subtour[0])
		}
		if got, want := Patched(run, g, edges), naive.subtour(0); !slices.Equal(got, want) {
			t.Fatalf("round %d: %v, want %v", round, got, want)
		}
	}
}
