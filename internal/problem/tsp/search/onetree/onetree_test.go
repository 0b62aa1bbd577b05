package onetree

import (
	"cmp"
	"slices"
	"testing"

	"anneal/internal/problem/tsp/roads/roadstest"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/sa"
)

// naiveBound is Kruskal's algorithm on the given edges. It takes the forced ones first.
func naiveBound(g *graph.Graph, edges []graph.Edge, forced ...graph.Edge) (bound int64) {
	edges = slices.Clone(edges)
	slices.SortFunc(edges, func(a, b graph.Edge) int { return cmp.Compare(g.Cost(a.A, a.B), g.Cost(b.A, b.B)) })
	sets, special := graph.NewSets(g.N), map[graph.Edge]bool{}
	for _, e := range slices.Concat(g.Fixed, forced, edges) {
		e = graph.Between(e.A, e.B)
		if e.B == g.N-1 && len(special) < 2 && !special[e] {
			special[e] = true
			bound += g.Cost(e.A, e.B)
		} else if e.B != g.N-1 && sets.Union(e.A, e.B) {
			bound += g.Cost(e.A, e.B)
		}
	}
	for _, penalty := range g.Penalties {
		bound -= 2 * penalty
	}
	return bound
}

func ascended(t *testing.T, rng *sa.Rand) (*sa.Run, *Relaxation) {
	trip, order := roadstest.Trip(5+rng.IntN(60), rng)
	g, run := graph.New(trip), sa.NewRun(t.Context(), sa.Settings{})
	r := New(g, g.Nodes(order), 10*g.Scale)
	if rng.IntN(2) == 0 {
		r.AddNear(run, nil)
		r.Ascend(run, StepSizes{Rounds: 1 + rng.IntN(3*roundsPerCheck), First: LargeStep, Last: SmallStep})
	}
	return run, r
}

func TestCompleteEqualsKruskalOnAllEdges(t *testing.T) {
	rng := sa.NewRand(1)
	for round := range 400 {
		run, r := ascended(t, rng)
		var all []graph.Edge
		for a := range r.g.N {
			for b := range a {
				if r.g.Joinable(a, b) && r.g.Distance(a, b) != graph.Missing {
					all = append(all, graph.Edge{A: b, B: a})
				}
			}
		}
		wantSparse := naiveBound(r.g, r.Edges)
		if sparse, bound, ok := r.Complete(run); !ok || sparse != wantSparse || bound != naiveBound(r.g, all) {
			t.Fatalf("round %d: %d and %d, want %d and %d", round, sparse, bound, wantSparse, naiveBound(r.g, all))
		}
	}
}

func TestAlphaIsTheCostOfForcingAnEdge(t *testing.T) {
	rng := sa.NewRand(2)
	for round := range 60 {
		_, r := ascended(t, rng)
		free := naiveBound(r.g, r.Edges)
		for i, alpha := range r.Alphas() {
			e := r.Edges[i]
			if want := naiveBound(r.g, r.Edges, e) - free; len(r.g.Fixed) == 0 && alpha != want {
				t.Fatalf("round %d, edge %v: α is %d, want %d", round, e, alpha, want)
			}
		}
	}
}

func TestSolveAmongEqualsKruskalOnThoseEdges(t *testing.T) {
	rng := sa.NewRand(3)
	for round := range 200 {
		_, r := ascended(t, rng)
		r.solve()
		var ids []EdgeID
		var edges []graph.Edge
		for _, id := range r.ids {
			if slices.Contains(r.chosen, id) || rng.IntN(3) == 0 {
				ids, edges = append(ids, id), append(edges, r.Edges[id])
			}
		}
		for node := range r.g.Penalties {
			r.g.Penalties[node] = int64(rng.IntN(10)) * int64(r.typicalEdge/10)
		}
		if got, want := r.solveAmong(ids), naiveBound(r.g, edges); got != want {
			t.Fatalf("round %d: %d, want %d", round, got, want)
		}
	}
}

func TestAscentNeverLowersTheBound(t *testing.T) {
	rng := sa.NewRand(4)
	for round := range 200 {
		run, r := ascended(t, rng)
		before := naiveBound(r.g, r.Edges)
		r.Ascend(run, StepSizes{Rounds: 3 * roundsPerCheck, First: LargeStep, Last: SmallStep})
		if after := naiveBound(r.g, r.Edges); after < before {
			t.Fatalf("round %d: the bound fell from %d to %d", round, before, after)
		}
	}
}
