package search

import (
	"math"

	"anneal/internal/sa"
)

const (
	// wheelSlots is how finely a choice's odds are set.
	wheelSlots = 256
	// burstWork is that of several cheap moves, for which one draw stands, so that the processor can foresee the branches.
	burstWork = 2500
	// movesPerUpdate keeps the updates cheap beside the moves.
	movesPerUpdate = 2.0 * wheelSlots
	// workPerUpdate lets a large model learn from its first few moves, of which some take milliseconds.
	workPerUpdate = 5e6
	// explored is the share of the work that goes to all options alike, so that none is forgotten.
	explored = 0.06
	// memory is the share of its record that an option keeps at each update.
	memory = 0.97
	// plainFavour multiplies the merit of the options that reach every move. The others can gain much by stirring
	// one corner of a solution, which does less good than it seems to.
	plainFavour = 4
	// greed is the power of an option's merit that sets its share.
	greed = 1.5
)

// choice draws one of some options, each by what it has lately gained for its work. Work is counted, and not
// timed, so that a seed repeats.
type choice[T any] struct {
	options []T
	roulette
}

// roulette is the part of a choice that does not depend on the type of its options.
type roulette struct {
	policy
	records []record
	plain   int
	due     float64 // how near the next update is, from 0 to 1

	drawn  uint8   // the latest option
	left   float64 // the work that is left of its burst
	stands bool    // it has been credited, and is to be drawn again
	wheel  [wheelSlots]uint8
}

type record struct{ gain, work, draws, odds float64 }

// newChoice returns a choice among options, of which some first ones are plain.
func newChoice[T any](plain int, options []T, p policy) *choice[T] {
	c := &choice[T]{options, roulette{plain: plain, policy: p, records: make([]record, len(options))}}
	for slot := range c.wheel {
		c.wheel[slot] = uint8(slot * len(options) / wheelSlots)
	}
	return c
}

func (c *choice[T]) draw(rng *sa.Rand) T { return c.options[c.next(rng)] }

// next returns the number of an option.
func (c *roulette) next(rng *sa.Rand) uint8 {
	if !c.stands {
		c.beginBurst(rng)
	}
	c.stands = false
	return c.drawn
}

func (c *roulette) beginBurst(rng *sa.Rand) {
	c.drawn, c.left = c.wheel[rng.IntN(wheelSlots)], c.burst
	c.records[c.drawn].draws++
}

// credit records how the last draw went.
func (c *roulette) credit(gain, work float64) {
	r := &c.records[c.drawn]
	r.gain += gain
	r.work += work
	c.left -= work
	c.stands = c.left > 0
	if c.due += 1/movesPerUpdate + work*(1/workPerUpdate); c.due >= 1 {
		c.update()
	}
}

func (c *roulette) update() {
	var all record
	for _, r := range c.records {
		all.gain, all.work = all.gain+r.gain, all.work+r.work
	}
	var allMerit, allOdds float64
	for i := range c.records {
		// Each option begins as if it had made one gain at the common rate.
		r := &c.records[i]
		if r.odds = (r.gain + 1) / (r.work*(all.gain+1)/all.work + 1); i < c.plain {
			r.odds *= c.favour
		}
		r.odds = math.Pow(r.odds, greed)
		allMerit += r.odds
	}
	for i := range c.records {
		r := &c.records[i]
		share := (1-explored)*r.odds/allMerit + explored/float64(len(c.records))
		*r = record{gain: memory * r.gain, work: memory * r.work, draws: memory * r.draws, odds: share * (r.draws + 1) / (r.work + moveWork + c.burst)}
		allOdds += r.odds
	}
	// Each option has a slot, and its share of the rest.
	slot, sum := 0, 0.0
	for i := range c.records {
		sum += c.records[i].odds
		for end := i + 1 + int(math.Round(sum/allOdds*float64(wheelSlots-len(c.records)))); slot < min(end, wheelSlots); slot++ {
			c.wheel[slot] = uint8(i)
		}
	}
	c.due = 0
}
