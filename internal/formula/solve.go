package formula

import (
	"fmt"
	"time"

	"anneal/internal/io"
	"anneal/internal/sa"
)

const (
	// The default effort is movesPerVariable, within defaultWork steps of the tape: about a second.
	movesPerVariable, defaultWork = 40_000, 120_000_000
	// moveWork is what a move costs beside its steps.
	moveWork = 10
	// A first cycle of firstCycle moves a variable just finds the floor of a
	// valley. Later ones grow, so that more time also buys slower coolings.
	firstCycle, cycleGrowth = 200, 1.03
	// A cooling ends at coldShare of its start, and lower still, down to coldestShare, to get
	// below coldEnough: in a needlessly wide box, typical rises dwarf those between the valleys.
	coldShare, coldestShare, coldEnough = 1e-7, 1e-20, 1e-4
	// The finish gets one part in finishShare of --time, up to maxFinish.
	finishShare, maxFinish = 20, 200 * time.Millisecond
)

// Solve returns the best feasible point that the run finds.
func (in *Instance) Solve(run *sa.Run) (io.Answer, sa.Result, error) {
	l := newLandscape(in, run.Target)
	s, defined := l.survey(run)
	if !defined {
		return io.Answer{}, sa.Result{}, fmt.Errorf("%w: the formula or a constraint is NaN or infinite at every point tried", sa.ErrNoSolution)
	}
	var p *polisher
	var reserve time.Duration
	if !run.AnnealOnly {
		p, reserve = newPolisher(l, s, run), min(max(time.Until(run.Deadline), 0)/finishShare, maxFinish)
	}
	run.Reserve(reserve)
	w, result := sa.Anneal(run, l.plan(s), func() *walker { return newWalker(l, s, p, run.Rand) })
	run.Reserve(-reserve)
	if p != nil {
		w.finish(run)
	}
	if !finite(l.best.cost) {
		return io.Answer{}, result, fmt.Errorf("%w: no point tried meets every constraint to within %g", sa.ErrNoSolution, Tolerance)
	}
	point := append([]float64{}, l.best.point...)
	return io.Answer{
		Value: in.Value(point), Proved: len(point) == 0, Fields: []io.Field{{Name: PointField, Reals: point}},
	}, result, nil
}

// plan is many short coolings, each from a new point: in a box, fresh valleys pay better than one slow descent.
func (l *landscape) plan(s survey) sa.Plan {
	n, work := int64(len(l.variables)), int64(1)
	for _, p := range l.programs {
		work += int64(moveWork + len(p) + len(l.limits))
	}
	moves := min(movesPerVariable*max(n, 2), defaultWork*n/work)
	return sa.Plan{
		ST: s.rise, ET: max(min(coldShare*s.rise, coldEnough), coldestShare*s.rise), Moves: moves, Maximize: l.sign < 0,
		Cyclic: true, FirstCycle: firstCycle * n, Growth: cycleGrowth,
	}
}
