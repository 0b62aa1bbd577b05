package search

import (
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/tour"
)

// mergeShare makes a merge, which is O(n), wait for n/mergeShare moves.
const mergeShare = 16

// state is a tour under search.
type state struct {
	solver *solver
	cost   int64

	repairer // holds the graph and the tour
	aimer    aimer
	rewirer  tour.Rewirer

	kept     []tour.Link
	keptCost int64
	changes  sa.Changes // of nodes

	merger   merger
	unmerged int32 // moves tried since the last merge
}

func (s *solver) newState(near candidates, order []int32) *state {
	g := s.g
	t, cost := tour.New(tour.Chain(order, g.LinkCost)), g.Length(order)
	return &state{
		solver: s, cost: cost,
		repairer: repairer{exchanger: newExchanger(g, near, t)},
		aimer:    aimer{g: g, near: near, tour: t, long: longEdges{g: g, tour: t, bar: tour.MaxCost}},
		kept:     slices.Clone(t.Links), keptCost: cost, changes: sa.NewChanges(int(g.N)),
	}
}

func (s *state) order() []int32 { return tour.Order(s.tour.Links) }

// descend searches deeply from every edge, which leaves the tour near a local optimum.
func (s *state) descend(run *sa.Run) {
	s.depth = maxDepth
	for node := int32(0); node < s.g.N && keepGoing(run, node); node++ {
		s.add(s.tour.Forward(node))
		s.commit(-s.repair())
	}
	s.depth = kickDepth
}

func (s *state) Cost() float64 { return s.solver.length(s.cost) }

func (s *state) Try(rng *sa.Rand, limit float64) (float64, bool) {
	const anyRise = 1 << 60
	_, taken := s.move(rng, int64(min(limit*s.g.Scale, anyRise)))
	return s.Cost(), taken
}

// move draws a move and returns its rise in cost. It is taken if that is at most limit.
func (s *state) move(rng *sa.Rand, limit int64) (rise int64, taken bool) {
	s.unmerged++
	if s.solver.opt.Plain {
		if rise, taken = s.plainMove(rng, limit); taken {
			s.commit(rise)
		}
		return rise, taken
	}
	rise = s.kick(s.aimer.aim(rng))
	if rise -= s.repair(); rise > limit {
		s.tour.Undo()
		return rise, false
	}
	taken = !s.tour.Unchanged()
	s.commit(rise)
	return rise, taken
}

func (s *state) commit(rise int64) {
	for _, c := range s.tour.Journal() {
		for i, port := range c.Ports {
			for _, node := range [2]int32{port >> 1, c.Links[i].To() >> 1} {
				if s.changes.Add(node); rise != 0 {
					s.aimer.long.note(node)
				}
			}
		}
	}
	s.tour.Commit()
	s.cost += rise
}

func (s *state) Keep() {
	for _, node := range s.changes.Drain() {
		s.kept[2*node], s.kept[2*node+1] = s.tour.Links[2*node], s.tour.Links[2*node+1]
	}
	s.keptCost = s.cost
}

func (s *state) Restore() {
	s.tour.Load(s.kept)
	s.changes.Drain()
	s.aimer.long.forget()
	s.cost = s.keptCost
}

// Restart leaves the tour as it is. Wandering off from the kept tour gives Refine more to choose from.
func (s *state) Restart(*sa.Rand) {}

// Refine takes into the kept tour the parts in which the current one is better.
// A large tour at any temperature is worse somewhere, and would seldom win whole.
func (s *state) Refine() float64 {
	if !s.solver.opt.Plain && s.unmerged >= s.g.N/mergeShare && s.cost != s.keptCost && !s.solver.run.Over() {
		s.unmerged = 0
		if gain := s.merger.merge(s.kept, s.tour.Links); gain > 0 {
			s.keptCost -= gain
			for node := range s.g.N {
				s.changes.Add(node)
			}
		}
	}
	return s.solver.length(s.keptCost)
}
