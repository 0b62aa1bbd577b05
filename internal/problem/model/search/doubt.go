package search

import (
	"time"

	"anneal/internal/continuous"
)

const (
	// doubtTime bounds what weighing doubts adds to a finish.
	doubtTime = time.Second
	// doubtTrial is enough to show that all solutions have much the same doubt, as sums of the same large fractions do.
	doubtTrial = 50 * time.Millisecond
)

// doubts weigh the goal's rounding error, which the machine knows nothing of. Each takes a plain walk of the model,
// so moves are judged by them only once the search is found to have followed such error, as it does on (1 + 1/n)^n.
type doubts struct {
	distrusts bool
	doubting  time.Duration // what the walks have taken since then
	giveUp    func()
	// firstDoubt began the distrust, and leastDoubt is the least since.
	firstDoubt, leastDoubt float64
	// lastDoubt is that of the solution with the hash lastDoubted.
	lastDoubt   float64
	lastDoubted uint64
}

// Distrust reports whether the kept solution's doubt can show in its value. If so, all costs include their doubt
// from then on, unless none proves much less, and giveUp is called once that has taken too long. Reals alone are left to the polish.
func (s *State) Distrust(giveUp func()) bool {
	if !s.HasGoal || s.onlyReals() || !continuous.Finite(s.keptCost) {
		return false
	}
	doubt := s.doubtOf(s.Kept)
	if !continuous.Shows(doubt, s.keptCost) {
		return false
	}
	s.Restore()
	s.doubts = doubts{distrusts: true, giveUp: giveUp, firstDoubt: doubt, leastDoubt: doubt, lastDoubt: doubt, lastDoubted: s.hash}
	s.keptCost = s.machineCost() + doubt
	return true
}

// doubt returns that of the solution. No move may be in hand.
func (s *State) doubt() float64 {
	if s.lastDoubted != s.hash {
		s.lastDoubt, s.lastDoubted = s.doubtOf(s.m.Value), s.hash
	}
	return s.lastDoubt
}

func (s *State) doubtOf(value func(cell int) float64) float64 {
	doubt, took := s.Doubt(value)
	s.doubting += took
	switch s.leastDoubt = min(s.leastDoubt, doubt); {
	case !s.distrusts:
	case s.doubting > doubtTrial && s.leastDoubt > s.firstDoubt/2:
		s.distrusts = false
	case s.doubting > doubtTime:
		s.giveUp()
	}
	return doubt
}
