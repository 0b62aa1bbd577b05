package construct

import (
	"cmp"
	"slices"
	"testing"

	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/sa"
)

// randomMatrix returns the graph of n cities whose roads cost anything below limit, and all its edges.
func randomMatrix(n, limit int, symmetric bool, rng *sa.Rand) (g *graph.Graph, edges []graph.Edge) {
	costs := make([]float64, n*n)
	for i := range costs {
		costs[i] = float64(rng.IntN(limit))
		if from, to := i/n, i%n; symmetric && to < from {
			costs[i] = costs[to*n+from]
		}
	}
	g = graph.New(roads.Trip{Map: roads.FromMatrix(n, costs)})
	for b := range g.N {
		for a := range b {
			if g.Joinable(a, b) {
				edges = append(edges, graph.Edge{A: a, B: b})
			}
		}
	}
	return g, edges
}

func TestGreedyTakesTheEdgesInTheOrderOfTheirCosts(t *testing.T) {
	rng := sa.NewRand(1)
	for round := range 100 {
		g, edges := randomMatrix(4+rng.IntN(40), 1000, round%2 == 0, rng)
		for node := range g.Penalties {
			g.Penalties[node] = int64(rng.IntN(1000)-500) * int64(g.Scale)
		}
		got := Greedy(sa.NewRun(t.Context(), sa.Settings{}), g, CheapestFirst(edges, g.CostOf(edges)))
		slices.SortStableFunc(edges, func(a, b graph.Edge) int { return cmp.Compare(g.Cost(a.A, a.B), g.Cost(b.A, b.B)) })
		if want := Joined(g, slices.Concat(g.Fixed, edges)); !slices.Equal(got, want) {
			t.Fatalf("round %d: %v, want %v", round, got, want)
		}
	}
}

func TestGreedyTakesFewRoundsWhereAllEndsShareTheirNearest(t *testing.T) {
	// Each round allocates alike, so allocations count the rounds without a clock.
	work := func(n int) float64 {
		costs := make([]float64, n*n)
		for i := range costs {
			costs[i] = float64(i/n + i%n)
		}
		g := graph.New(roads.Trip{Map: roads.FromMatrix(n, costs)})
		run := sa.NewRun(t.Context(), sa.Settings{})
		return testing.AllocsPerRun(1, func() { Greedy(run, g, CheapestFirst(nil, nil)) })
	}
	if small, large := work(200), work(800); large > 3*small {
		t.Errorf("four times the cities take %v allocations for %v", large, small)
	}
}
