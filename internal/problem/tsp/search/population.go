package search

import (
	"slices"

	"anneal/internal/problem/tsp/search/construct"
	"anneal/internal/problem/tsp/search/eax"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// breeding holds the settings of a population that depend on whether its graph is directed.
type breeding struct {
	// A first tour is greedy on each node's greedyEdges cheapest candidates,
	greedyEdges int
	// whose costs are raised at random by up to greedyNoise times the distance. With more, it takes longer to descend.
	greedyNoise float64
	// kickPercent of the moves are kicks, which bring in the edges that no member has.
	kickPercent int
	// Above start, in typical edges, the members only trade the faults of their first tours.
	start float64
	// At end, the kept tour has taken what they have to give.
	end float64
}

func breedingOn(g *graph.Graph) breeding {
	if g.Directed() {
		// Both directions of each stretch must live until the crossover has found the best tour for either.
		return breeding{greedyEdges: 5, greedyNoise: 0.5, kickPercent: 40, start: 0.2, end: 0.008}
	}
	return breeding{greedyEdges: greedyCandidates, greedyNoise: 0.8, kickPercent: 55, start: 0.1, end: 0.004}
}

const (
	// longKickPercent of the kicks cut long edges, where the first tours are at their worst.
	longKickPercent = 85
	// A member gets a kick for every nodesPerKick nodes in a row, which pays for listing its long edges.
	nodesPerKick = 50
	// It gets minKicks more, so that a small tour's row is worth starting too.
	minKicks = 4
	// The kept tour is crossed with a member once for every pairsPerRefinement pairs, which costs a twentieth of the time.
	pairsPerRefinement = 10
)

// population is many tours under search. A move is a kick of one of them, or as much work of their crossover.
type population struct {
	*eax.Population
	breeding
	lk    linKernighan
	kicks kickSelector

	round   int // the moves from the first kick of one member to that of the next
	moves   int
	refined int // the pairs that Refine has accounted for
}

// newPopulation returns a copy of the state's tour with so many fresh ones as make size, or as the run has time for.
// It stops at the first that uses a missing road, and returns nil if it has too few by then.
func (s *State) newPopulation(run *sa.Run, size int) *population {
	g := s.g
	p := &population{Population: eax.New(g, s.candidates.lists), lk: linKernighan{exchanger: newExchanger(g, s.candidates, nil)}}
	p.breeding = breedingOn(g)
	p.kicks = newKickSelector(g, s.candidates, nil)
	p.round = (int(g.N)/nodesPerKick + minKicks) * 100 / p.kickPercent
	p.Add(tour.New(slices.Clone(s.tour.Links)), s.cost)
	edges := s.candidates.cheapestEdges(p.greedyEdges)
	distances := make([]float64, len(edges))
	for i, e := range edges {
		distances[i] = float64(g.Distance(e.A, e.B))
	}
	noisyCost := func(i int) int64 {
		return int64(distances[i]*(1+p.greedyNoise*run.Rand().Float64())) + g.Penalties[edges[i].A] + g.Penalties[edges[i].B]
	}
	for len(p.Members) < size {
		t, cost := p.descended(run, construct.Greedy(run, g, construct.CheapestFirst(edges, noisyCost)))
		if run.Over() || g.UsesMissing(t) {
			break
		}
		p.Add(t, cost)
	}
	if len(p.Members) < minMembers/2 {
		return nil
	}
	return p
}

// descended returns a tour near the given one that is about a local optimum, and its cost.
func (p *population) descended(run *sa.Run, order []tour.Node) (t *tour.Tour, cost int64) {
	g := p.lk.g
	t, cost = tour.New(tour.NewLinks(order, g.LinkCost)), g.Length(order)
	commit := func(rise int64) {
		cost += rise
		t.Commit()
	}
	p.lk.tour = t
	p.lk.descend(run, commit)
	if g.UsesMissing(t) && construct.CloseGaps(run, g, t, commit) {
		p.lk.descend(run, commit)
	}
	return t, cost
}

// move draws one, and takes what raises the free energy by at most limit.
func (p *population) move(rng *sa.Rand, limit float64) (taken bool) {
	m, turn := p.Members[p.moves/p.round%len(p.Members)], p.moves%p.round
	p.moves++
	if 100*turn >= p.kickPercent*p.round {
		return p.Cross(rng, limit)
	}
	if turn == 0 {
		p.lk.tour = m.Tour
		p.kicks.turnTo(m.Tour)
	}
	rise := p.lk.kick(p.kicks.draw(rng, longKickPercent))
	_, taken = p.Judge(m, rise-p.lk.optimise(), limit)
	return taken
}

// refine gives a tour that is no member its share of the crossovers since the last call.
func (p *population) refine(run *sa.Run, t *tour.Tour, commit func(rise int64)) {
	for ; p.refined < p.Pairs() && !run.Over(); p.refined += pairsPerRefinement {
		p.Improve(t, run.Rand(), commit)
	}
}
