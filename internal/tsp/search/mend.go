package search

import (
	"cmp"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// An edge is a gap if it is missing, or costs gapFactor times the tour's median edge.
	gapFactor = 10_000
	// mendRoads is how many of its cheapest roads a node offers to a walk.
	mendRoads = 12
	// Each step of a walk is the best of proposals random ones.
	proposals = 12
	// maxProposed is the most steps in one. A directed graph needs at least two, and often more.
	maxProposed = 4
	// A walk gives up after a step a node, at most longestStroll, and walkPerHop more for each hop to its goal.
	longestStroll, walkPerHop = 2000, 50
	// Mending gives up after failedWalks·n steps in walks that failed.
	failedWalks = 30
)

// mender closes the gaps of a tour on a map with few roads. The two ends of a
// gap can be any number of hops apart, beyond the reach of an exchange. So one
// end walks, by Pósa's rotations, until it meets the end of some gap.
type mender struct {
	*state
	rng  *sa.Rand
	gap  int64 // the least cost of a gap
	hops hops
}

// proposal is an exchange of a few steps that moves the free end of a gap.
type proposal struct {
	wires [maxProposed + 1]tour.Wire
	count int
	rise  int64
	score float64 // lower is better
}

// mend closes as many gaps as it can, and reports whether it closed any.
func (s *state) mend(run *sa.Run) (mended bool) {
	if s.g.Tree != nil {
		return false
	}
	m := mender{state: s, rng: run.Rand, gap: s.gapCost()}
	gaps := m.gaps()
	if len(gaps) == 0 {
		return false
	}
	m.hops = newHops(run, s.g, m.gap)
	for patience := failedWalks * int(s.g.N); len(gaps) > 0; gaps = m.gaps() {
		for _, port := range gaps {
			if patience <= 0 || run.Over() {
				return mended
			}
			if m.isGap(port) {
				wasted := m.close(run, port)
				patience, mended = patience-wasted, mended || wasted == 0
			}
		}
	}
	return mended
}

// gapCost returns the least cost that counts as a gap.
func (s *state) gapCost() int64 {
	var roads []int64
	for port := range 2 * s.g.N {
		if cost := road(s.g, s.tour, port); cost > 0 {
			roads = append(roads, cost)
		}
	}
	if len(roads) == 0 {
		return graph.Missing
	}
	slices.Sort(roads)
	return min(gapFactor*roads[len(roads)/2], graph.Missing)
}

func (m *mender) isGap(port int32) bool { return road(m.g, m.tour, port) >= m.gap }

func (m *mender) atGap(node int32) bool { return m.isGap(2*node) || m.isGap(2*node+1) }

// gaps returns the ports at both ends of each gap.
func (m *mender) gaps() (ports []int32) {
	for port := range 2 * m.g.N {
		if m.isGap(port) {
			ports = append(ports, port)
		}
	}
	return ports
}

// close walks the far end of the gap at a port toward a nearby other end. If
// no gap closes, it leaves the tour as it was and returns the effort wasted.
func (m *mender) close(run *sa.Run, anchor int32) (wasted int) {
	free := m.tour.Mate(anchor) >> 1
	goal, found := m.hops.spread(free, func(node int32) bool {
		// The nearest end may be out of reach, as one of the same colour is on a chessboard.
		return m.atGap(node) && m.g.Joinable(free, node) && m.rng.IntN(3) != 0
	})
	if !found {
		return 1 + len(m.hops.reached)/proposals
	}
	m.hops.spread(goal, func(node int32) bool { return node == free })
	steps, rise := min(int(m.g.N), longestStroll)+walkPerHop*int(m.hops.to(free)), int64(0)
	for i := int32(0); int(i) < steps && keepGoing(run, i); i++ {
		change, closed := m.step(anchor)
		if rise += change; closed && rise < 0 {
			m.commit(rise)
			return 0
		} else if closed {
			break
		}
	}
	m.tour.Undo()
	return steps
}

// step makes the best of some proposals that leaves a tour, and reports whether that closed a gap.
func (m *mender) step(anchor int32) (rise int64, closed bool) {
	var list [proposals]proposal
	count := 0
	for range proposals {
		if m.propose(anchor, &list[count]) {
			count++
		}
	}
	slices.SortFunc(list[:count], func(a, b proposal) int { return cmp.Compare(a.score, b.score) })
	for _, p := range list[:count] {
		if m.rewirer.Rewire(m.tour, p.wires[:p.count]) {
			return p.rise, p.score < 0
		}
	}
	return 0, false
}

// propose draws an exchange into p, and reports whether it cuts different edges that are all free.
func (m *mender) propose(anchor int32, p *proposal) bool {
	t, free := m.tour, m.tour.Mate(anchor)
	*p = proposal{rise: -t.Links[anchor].Cost()}
	used, closes := append(make([]int32, 0, 2*maxProposed+2), anchor, free), false
	wire := func(to int32) {
		cost := m.g.Cost(free>>1, to>>1)
		p.wires[p.count], p.count, p.rise = tour.Wire{A: free, B: to, Cost: cost}, p.count+1, p.rise+cost
	}
	steps := 1 + m.rng.IntN(2)
	if m.g.Directed() {
		steps = 2 + m.rng.IntN(maxProposed-1)
	}
	for range steps {
		roads := m.hops.roads[free>>1]
		if len(roads) == 0 {
			return false
		}
		port := 2*roads[m.rng.IntN(len(roads))] + int32(m.rng.IntN(2))
		if t.Links[port].Cost() == tour.Locked {
			port ^= 1
		}
		if t.Links[port].Cost() == tour.Locked || slices.Contains(used, port) {
			return false
		}
		wire(port)
		p.rise, closes = p.rise-t.Links[port].Cost(), closes || m.isGap(port)
		free = t.Mate(port)
		used = append(used, port, free)
	}
	if free>>1 == anchor>>1 {
		return false
	}
	wire(anchor)
	// The noise keeps a walk from pacing between two places.
	if p.score = float64(m.hops.to(free>>1)) + m.rng.Exp(); closes || m.g.Road(free>>1, anchor>>1) < m.gap {
		p.score = -1
	}
	return true
}
