// Package eax is a population of tours that recombine by the edge assembly crossover of Nagata and Kobayashi (2013).
//
// The edges in which two tours differ fall into AB-cycles, which take an edge from each tour in turn. One tour, the
// receiver, trades its edges of a cycle for the donor's. If that leaves subtours, 2-opt moves merge them.
// On a directed graph it also trades blocks of cycles, which turn stretches round.
//
// Each trade is judged alone, by its rise in free energy: the cost of all tours, plus the temperature times their
// crowding. That is the sum over the edges of log(count!), and so falls as their entropy rises. It keeps a rare edge
// alive until the temperature is low enough to tell whether it is needed.
package eax

import (
	"cmp"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// Work is counted, not timed, so that a run repeats. Its unit is about 10 ns.
const (
	// workPerMove takes about as long as a kick with its local search.
	workPerMove = 1500
	// nodesPerWork are compared in that time.
	nodesPerWork = 4
	// splitWork is for each join of the cycles: to find it, and to weigh it.
	splitWork = 6
	// cutWork is for each join of a cycle whose subtours are sought.
	cutWork = 10
	// scanWork is for each node that is searched for a merger.
	scanWork = 2
	// flipWork is for each flip of a tour.
	flipWork = 25
)

// Most cycles that would gain leave subtours which are too dear to merge, and the same ones come up again and again.
const (
	// A receiver tries such a cycle only once in retryOdds times.
	retryOdds = 4
	// failureBits address a table of them that stays in the cache.
	failureBits = 16
)

// Mergers mostly trade common edges for rare ones, so they may cost mergerAllowance temperatures more than a cycle has to spare.
const mergerAllowance = 2

// Member is one of the tours.
type Member struct {
	*tour.Tour
	Cost int64
}

// Population takes 20 bytes for each node of each member.
type Population struct {
	Members     []*Member
	Temperature float64 // in the graph's units

	counts   edgeCounts
	cost     float64 // of all members
	crowding float64
	shortest *Member // or nil if that is not known

	// The crossover in hand:
	pairs    int // how many there have been; that says whose turn it is to receive
	receiver *Member
	pending  []eSet
	work     int // left over from the last move

	decomposition decomposition
	chooser       eSetChooser
	merger        merger
	kOpt          tour.KOpt
	failures      [1 << failureBits]uint16 // further bits of the hash of a receiver and a cycle
}

// New returns an empty population.
func New(g *graph.Graph, candidates []tour.Candidates) *Population {
	return &Population{
		counts:        newEdgeCounts(g.N),
		decomposition: newDecomposition(g.N),
		chooser:       newESetChooser(g),
		merger:        merger{g: g, candidates: candidates},
	}
}

// Add takes over a tour.
func (p *Population) Add(t *tour.Tour, cost int64) {
	p.Members = append(p.Members, &Member{t, cost})
	p.cost += float64(cost)
	p.crowding += p.counts.addTour(t.Links)
	p.shortest = nil
}

// Shortest returns the member of least cost.
func (p *Population) Shortest() *Member {
	if p.shortest == nil {
		p.shortest = slices.MinFunc(p.Members, func(a, b *Member) int { return cmp.Compare(a.Cost, b.Cost) })
	}
	return p.shortest
}

// Energy returns the free energy.
func (p *Population) Energy() float64 { return p.cost + p.Temperature*p.crowding }

// Pairs returns how many pairs of members have been crossed.
func (p *Population) Pairs() int { return p.pairs }

// Judge settles the changes in a member's journal, which raise its cost by rise. They stay
// if they change the tour and raise the free energy by at most limit. It returns by how much.
func (p *Population) Judge(m *Member, rise int64, limit float64) (energy float64, taken bool) {
	if m.Unchanged() {
		m.Commit()
		return 0, false
	}
	crowding := p.counts.follow(m.Journal())
	if energy = float64(rise) + p.Temperature*crowding; energy > limit {
		p.counts.unfollow(m.Journal())
		m.Undo()
		return 0, false
	}
	m.Commit()
	m.Cost += rise
	p.cost += float64(rise)
	p.crowding += crowding
	if p.shortest != nil && (p.shortest == m || m.Cost < p.shortest.Cost) {
		p.shortest = nil
	}
	return energy, true
}

// Cross goes on crossing pairs for a fixed amount of work, and reports whether any tour changed. The rises
// of the E-sets that it takes add up to at most limit. The population must have two members.
func (p *Population) Cross(rng *sa.Rand, limit float64) (changed bool) {
	for p.work += workPerMove; p.work > 0; {
		if len(p.pending) == 0 {
			p.nextPair(rng)
			continue
		}
		e, m := p.pending[0], p.receiver
		p.pending = p.pending[1:]
		rise, intact := e.rise(m.Links)
		if !intact {
			continue
		}
		slack := limit - float64(rise) - p.Temperature*p.counts.rise(e)
		if slack < 0 {
			continue
		}
		hash := (e.hash() + uint64(p.pairs%len(p.Members))) * 0x9e3779b97f4a7c15
		failure := &p.failures[hash>>(64-failureBits)]
		window := nearWindow
		if *failure == uint16(hash>>32) {
			if window = farWindow; rng.IntN(retryOdds) != 0 {
				continue
			}
		}
		mergers, _ := p.trade(m.Tour, e, int64(min(slack+mergerAllowance*p.Temperature, graph.MaxRise)), window)
		if energy, taken := p.Judge(m, rise+mergers, limit); taken {
			limit -= max(energy, 0)
			changed = true
		} else {
			*failure = uint16(hash >> 32)
		}
	}
	return changed
}

// nextPair gives the next member in turn a random donor.
func (p *Population) nextPair(rng *sa.Rand) {
	p.pairs++
	size := len(p.Members)
	turn := p.pairs % size
	p.receiver = p.Members[turn]
	p.pending = p.eSets(p.receiver.Links, p.Members[(turn+1+rng.IntN(size-1))%size].Links, rng)
	p.work -= 1 + len(p.receiver.Links)/2/nodesPerWork + splitWork*len(p.decomposition.joins)
}

// eSets returns the trades that a donor offers a receiver.
func (p *Population) eSets(receiver, donor tour.Links, rng *sa.Rand) []eSet {
	return p.chooser.choose(receiver, p.decomposition.split(receiver, donor, rng))
}

// trade applies an E-set to a tour if its subtours can be merged for at most slack, and returns what that costs.
func (p *Population) trade(t *tour.Tour, e eSet, slack int64, window int) (mergers int64, applied bool) {
	p.merger.scanned = 0
	joins, mergers := p.merger.complete(t, e.joins, slack, window)
	applied = len(joins) > 0 && p.kOpt.Apply(t, joins)
	p.work -= cutWork*len(e.joins) + scanWork*p.merger.scanned + flipWork*len(t.Journal())
	return mergers, applied
}

// Improve gives a tour that is no member each E-set of a random member that shortens it.
// It calls commit, which must empty the tour's journal, with each rise in cost.
func (p *Population) Improve(t *tour.Tour, rng *sa.Rand, commit func(rise int64)) {
	work := p.work
	p.pending = nil
	for _, e := range p.eSets(t.Links, p.Members[rng.IntN(len(p.Members))].Links, rng) {
		if rise, intact := e.rise(t.Links); intact && rise < 0 {
			if mergers, applied := p.trade(t, e, -rise-1, farWindow); applied {
				commit(rise + mergers)
			}
		}
	}
	p.work = work
}
