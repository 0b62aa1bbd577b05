package search

import (
	"math"

	"anneal/internal/sa"
)

const (
	// moveWork is what a move costs beside the machine's work, in its units.
	moveWork = 150
	// setWork is what each changed cell adds to that.
	setWork = 25
	// heatMemory is the moves over which the limits are averaged.
	heatMemory = 256
)

// A move that leads to a new solution gains the size of its change, in units of the temperature (Hustin, 1988).
// That counts once for each pair of cells that it changes: no run of small moves does what a long reversal does.
const (
	// plateauGain is added to that, since level moves lead to ways down.
	plateauGain = 2
	// greatestGain keeps one lucky move from settling the odds.
	greatestGain = 10
)

// Try is part of sa.State.
func (s *State) Try(rng *sa.Rand, limit float64) (cost float64, taken bool) {
	if s.free == 0 {
		return 0, false
	}
	s.heat += (limit - s.heat) / heatMemory
	if s.untilWeighing--; s.untilWeighing < 0 {
		s.weigh()
	}
	if s.distrusts {
		limit += s.doubt()
	}
	before, from := s.work(), s.energy
	s.propose(rng)
	s.ownWork += moveWork + setWork*int64(len(s.moved))
	reach := max(1, float64(len(s.moved))/2)
	var class *yield
	switch {
	case len(s.moved) == 0:
	case len(s.rejected) > 0 && s.coupledChange() != 0:
		taken = s.tryAmongNogoods(limit)
	case s.overall.isCostly():
		taken, class = s.tryScreened(rng, limit)
	default:
		_, taken = s.acceptIfWithin(limit)
	}
	if !taken {
		s.undo()
	}
	if s.stepped >= 0 {
		s.steppers[s.stepped].Adapt(s.m.Value(s.stepped), taken)
	}

	isNew, gain, work := taken && s.visit(), 0.0, float64(s.work()-before)
	if isNew {
		gain = plateauGain + reach*min(math.Abs(s.energy-from)/max(s.heat, math.SmallestNonzeroFloat64), greatestGain)
		if s.energy > from {
			s.rises++
		}
	}
	s.credit(gain, work)
	if s.overall.add(isNew, work); class != nil {
		class.add(isNew, work)
	}
	if !taken {
		return 0, false
	}
	return s.Cost(), true
}

// acceptIfWithin works the move out, and takes it if the energy rises by at most limit.
func (s *State) acceptIfWithin(limit float64) (rise float64, taken bool) {
	ceiling := s.energy + limit
	energy := s.m.Propagate(ceiling)
	s.reportFault()
	if s.distrusts && energy <= ceiling {
		energy += s.doubtOf(s.m.Value)
	}
	if rise = energy - s.energy; !(energy <= ceiling) {
		return rise, false
	}
	s.m.Commit()
	s.noteTaken(s.moved)
	s.noteNeighbours(s.moved[0])
	s.noteNeighbours(s.moved[len(s.moved)-1])
	s.afterCommit()
	if math.IsInf(min(s.keptCost, s.machineCost()), 1) && len(s.m.Broken()) < s.fewest {
		s.Keep()
	}
	return rise, true
}
