package eax

import (
	"maps"
	"slices"
	"testing"

	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// turnedPair returns a random directed tour, and a copy in which so many stretches have been turned round.
// There are no candidates, and so no mergers.
func turnedPair(rng *sa.Rand, turns int) (*Population, *graph.Graph) {
	n := 8 + rng.IntN(40)
	costs := make([]float64, n*n)
	for i := range costs {
		costs[i] = rng.Float64()
	}
	g := graph.New(roads.Trip{Map: roads.FromMatrix(n, costs)})
	p, cities := New(g, nil), rng.Perm(n)
	for range 2 {
		order := g.Nodes(cities)
		p.Add(tour.New(tour.NewLinks(order, g.LinkCost)), g.Length(order))
		for range turns {
			from := rng.IntN(n - 1)
			slices.Reverse(cities[from : from+2+rng.IntN(n-from-1)])
		}
	}
	return p, g
}

func TestOneESetTurnsAStretchRound(t *testing.T) {
	rng := sa.NewRand(4)
	blocks := 0
	for range 300 {
		p, _ := turnedPair(rng, 1)
		a, b := p.Members[0], p.Members[1]
		sets := p.eSets(a.Links, b.Links, rng)
		whole := sets[len(sets)-1]
		rise, intact := whole.rise(a.Links)
		if !intact || !p.kOpt.Apply(a.Tour, whole.joins) || a.Cost+rise != b.Cost || !maps.Equal(edgesOf(a.Links), edgesOf(b.Links)) {
			t.Fatalf("%v at a rise of %d gives %v, want %v", whole, rise, edgesOf(a.Links), edgesOf(b.Links))
		}
		if len(whole.cycles) > 1 {
			blocks++
		}
	}
	if blocks < 100 {
		t.Errorf("only %d stretches took several cycles", blocks)
	}
}

func TestESetsCostTheirRiseAndBlocksLeaveNoLoop(t *testing.T) {
	rng := sa.NewRand(5)
	for range 300 {
		p, g := turnedPair(rng, 1+rng.IntN(5))
		a := p.Members[0]
		for _, e := range p.eSets(a.Links, p.Members[1].Links, rng) {
			child := edgesOf(a.Links).with(a.Links, e.joins)
			if rise, intact := e.rise(a.Links); !intact || a.Cost+rise != child.cost(g) {
				t.Fatalf("%v: intact %t, cost %d, want %d", e, intact, a.Cost+rise, child.cost(g))
			}
			loops := 0
			for _, j := range e.joins {
				loops += child[graph.Between(graph.Twin(j.A.Node()), graph.Twin(j.B.Node()))]
			}
			if loops > maxLoops || loops > 0 && len(e.cycles) > 1 {
				t.Fatalf("%v leaves %d loops", e, loops)
			}
		}
	}
}
