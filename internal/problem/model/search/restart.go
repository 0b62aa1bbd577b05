package search

import (
	"math"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/lang"
	"anneal/internal/sa"
)

const (
	// QuenchShare of the annealing's moves suffices for the quench.
	QuenchShare = 0.03
	// polishLead lets many coolings be polished where each is much quicker than its polish.
	polishLead = 400 * time.Millisecond
)

// begin draws all variables afresh.
func (s *State) begin(rng *sa.Rand) {
	radius := continuous.RandomRadius(rng)
	for _, b := range s.blocks {
		var order []int
		if b.kind == lang.Shuffle {
			order = rng.Perm(len(b.cells))
		}
		for i, c := range b.cells {
			switch cell := s.cells[c]; b.kind {
			case lang.Shuffle:
				s.set(int(c), b.items[order[i]])
			case lang.IntVariable:
				s.set(int(c), cell.low+float64(rng.IntN(int(cell.high-cell.low)+1)))
			default:
				whole := continuous.Range{Low: cell.low, High: cell.high}.Finite()
				window := s.window(whole, s.kept[c], radius)
				s.steppers[c] = continuous.NewStepper(whole, window)
				s.set(int(c), window.Random(rng))
			}
		}
	}
	s.refresh()
	s.resetWeights()
}

// window returns where a cooling draws a real. A wide range may be meant as no bound, so the coolings
// take turns: at the magnitude of the best value, in all of the range, and at a random magnitude.
func (s *State) window(whole continuous.Range, best, radius float64) continuous.Range {
	const turns = 4
	// surelyUnbounded is the width from which no range is meant to be searched evenly.
	const surelyUnbounded = 1e9
	switch turn := s.cycle % turns; {
	case !whole.Wide(whole.Origin()), whole.Width() < surelyUnbounded && turn%2 == 0:
		return whole
	case turn == turns-1:
		return whole.Window(radius)
	case math.IsInf(s.keptCost, 1):
		return whole.Home(whole.Origin())
	default:
		return whole.Home(best)
	}
}

// Restart polishes the end of a cooling, and begins afresh, since the first temperature may be too low to undo the
// choices that cost most. Where whole variables must meet requirements, every other cooling instead melts the last
// solution, and so keeps the weights that were learnt.
func (s *State) Restart(rng *sa.Rand) {
	// The polishes may take about as long as the coolings.
	if s.polishing < polishLead+durationOf(float64(s.work())) {
		s.noteLast()
		s.noteEnd(s.PolishLast())
	}
	if s.cycle++; s.onlyReals() || s.m.Rows() == 0 || s.cycle%2 == 0 {
		s.begin(rng)
	}
}

func (s *State) noteLast() {
	if s.HasReals() {
		s.last = s.last[:0]
		for c := range s.cells {
			s.last = append(s.last, s.m.Value(c))
		}
	}
}

// PolishLast polishes the solution at which the latest cooling ended, if it has reals. It reports whether that has proved infeasible.
func (s *State) PolishLast() (failed bool) {
	if s.Polish == nil || s.last == nil {
		return false
	}
	cost, took := s.Polish(func(cell int) float64 { return s.last[cell] }, s.polishTime)
	s.polishedCost, s.polishing = min(s.polishedCost, cost), s.polishing+took
	return math.IsInf(cost, 1)
}

// Quench cools the best solution from the run's last temperature to far below, and then descends. It may have been met in the heat,
// with some cheap gains still beside it.
func (s *State) Quench(run *sa.Run, annealed sa.Result) {
	const (
		cooling = 0.05
		// nearZero allows no rise that matters, however fine the steps of the goal.
		nearZero = 1e-15
		// descentShare of the quench's moves make one descent.
		descentShare = 0.05
		// mostDescents bound the time of a large model, which would gain for long.
		mostDescents = 10
	)
	et, moves := annealed.ET, int64(QuenchShare*float64(annealed.Steps))
	if !s.HasGoal || moves == 0 {
		return
	}
	sa.Pilot(run.Child(1-descentShare, moves), sa.Plan{ST: et, ET: cooling * et}, s)
	descend := func() {
		for range mostDescents {
			before := s.Cost()
			descent := run.Child(1, 1+int64(descentShare*float64(moves)))
			if sa.Pilot(descent, sa.Plan{ST: nearZero * et, ET: cooling * nearZero * et}, s); !(s.Cost() < before) {
				return
			}
		}
	}
	descend()
	if s.m.Rows() > 0 {
		// The weights let the search hover about the border of what is feasible, but not come up to it.
		s.forbidBreaking()
		descend()
	}
}

// Refine tells the engine of what the polish has found.
func (s *State) Refine() float64 { return min(s.keptCost, s.polishedCost) }
