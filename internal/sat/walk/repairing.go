package walk

import (
	"math"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/sat/clause"
)

const (
	// maxChain bounds the flips of one move. Longer repairs seldom succeed.
	maxChain = 100
	// doubtEvery is how seldom a move is tried against its estimate, which lets a wrong estimate fall.
	doubtEvery = 256
	// A clause rests until a quarter of the clauses have had a turn, and meanwhile begins
	// a chain 16 times as seldom. Longer or deeper rests leave the walk too few moves.
	restDivisor, wakeEvery = 4, 16
	// softWork is a visit to a soft clause, whose branches cannot be predicted, in units of work.
	softWork = 4
)

// repairing walks among values that satisfy all hard clauses. A move flips a
// variable of a broken soft clause and then, as an ejection chain, one of each
// hard clause that breaks. It is judged whole, so hard clauses need no penalty.
type repairing struct {
	assignment
	hard     tally[uint32]
	hardList *clause.List
	soft     ledger

	chain   []clause.Lit // the flips of this move
	inChain []bool
	// cheapest is, by literal, the least that repairs after its flip have cost
	// for each hard clause that it broke, or NaN. It rejects most moves untried.
	cheapest []float64

	// A soft clause that has begun a chain rests for a while, as in tabu search.
	// Else the easy ones begin nearly all, and optima among the others are missed.
	chains     int64
	restsUntil []int64
}

// NewRepairing returns a walker from values that satisfy the hard clauses of f.
func NewRepairing(f *clause.Formula, start []bool) Walker { return newRepairing(f, start) }

func newRepairing(f *clause.Formula, start []bool) *repairing {
	return &repairing{
		assignment: newAssignment(start), hard: newTally[uint32](&f.Hard, start), hardList: &f.Hard, soft: newLedger(f, start),
		inChain: make([]bool, f.Vars), cheapest: slices.Repeat([]float64{math.NaN()}, 2*f.Vars),
		restsUntil: make([]int64, f.Soft.Len()),
	}
}

// Descend improves values that satisfy the hard clauses of f by single flips,
// in a few passes. It returns the new values and their cost.
func Descend(f *clause.Formula, start []bool) ([]bool, int64) {
	const passes = 3
	w := newRepairing(f, start)
	for range passes {
		for v, value := range w.values {
			if w.soft.rises[v] < 0 && w.hard.breaks[v] == 0 {
				w.satisfy(clause.Of(v, !value))
			}
		}
	}
	return w.values, w.soft.cost
}

func (w *repairing) Cost() float64 { return float64(w.soft.cost) }
func (w *repairing) Keep()         { w.keep(w.soft.cost) }
func (w *repairing) Restore()      { w.restore(w.satisfy) }

func (w *repairing) Try(rng *sa.Rand, limit float64) (float64, bool) {
	if len(w.soft.broken) == 0 {
		return 0, false
	}
	w.work += tryWork
	c := w.soft.broken[rng.IntN(len(w.soft.broken))]
	lits := w.soft.list.At(int(c))
	l := lits[rng.IntN(len(lits))]
	rise, breaks := float64(w.soft.rises[l.Var()]), float64(w.hard.breaks[l.Var()])
	if breaks == 0 {
		if rise > limit {
			return 0, false
		}
		w.satisfy(l)
		return w.Cost(), true
	}
	if rise+float64(breaks*w.cheapest[l]) > limit && rng.IntN(doubtEvery) != 0 {
		return 0, false
	}

	if w.chains < w.restsUntil[c] && rng.IntN(wakeEvery) != 0 {
		return 0, false
	}
	w.chains++
	w.restsUntil[c] = w.chains + int64(len(w.restsUntil)/restDivisor)
	return w.tryChain(l, limit, rng)
}

// tryChain makes l true, repairs, and undoes it all unless the cost has risen by at most limit.
func (w *repairing) tryChain(l clause.Lit, limit float64, rng *sa.Rand) (float64, bool) {
	before, rise, breaks := w.soft.cost, float64(w.soft.rises[l.Var()]), float64(w.hard.breaks[l.Var()])
	if w.repair(l, rng) {
		total := float64(w.soft.cost - before)
		if each := (total - rise) / breaks; !(each >= w.cheapest[l]) {
			w.cheapest[l] = each
		}
		if total <= limit {
			return w.Cost(), true
		}
	}
	for _, l := range w.chain {
		w.satisfy(l.Not())
	}
	return 0, false
}

// repair makes first true and mends what that breaks, with no variable flipped
// twice. It reports whether the hard clauses hold again.
func (w *repairing) repair(first clause.Lit, rng *sa.Rand) bool {
	w.hard.head, w.hard.tail = 0, 0 // nothing is broken between moves
	w.chain = w.chain[:0]
	for l, ok := first, true; ok; l, ok = w.gentlest(w.hardList.At(w.hard.pop()), rng) {
		w.satisfy(l)
		w.chain, w.inChain[l.Var()] = append(w.chain, l), true
		if w.hard.broken == 0 || len(w.chain) == maxChain {
			break
		}
	}
	for _, l := range w.chain {
		w.inChain[l.Var()] = false
	}
	return w.hard.broken == 0
}

// gentlest returns the literal, outside the chain, whose flip breaks the fewest
// hard clauses and then the least weight. Ties fall at random.
func (w *repairing) gentlest(lits []clause.Lit, rng *sa.Rand) (best clause.Lit, ok bool) {
	w.work += tryWork + int64(len(lits))
	ties, fewest, least := 0, uint32(math.MaxUint32), int64(0)
	for _, l := range lits {
		breaks, rise := w.hard.breaks[l.Var()], w.soft.rises[l.Var()]
		switch {
		case w.inChain[l.Var()]:
		case breaks < fewest || breaks == fewest && rise < least:
			best, ties, fewest, least = l, 1, breaks, rise
		case breaks == fewest && rise == least:
			if ties++; rng.IntN(ties) == 0 {
				best = l
			}
		}
	}
	return best, ties > 0
}

func (w *repairing) satisfy(l clause.Lit) {
	w.work += tryWork + w.hard.visits(l) + softWork*w.soft.visits(l)
	w.set(l)
	w.hard.flip(l)
	w.soft.flip(l)
}
