package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/io/answer"
	"anneal/internal/sa"
)

const (
	// movesPerVariable is the default effort.
	movesPerVariable = 40_000
	// defaultWork bounds that effort, in steps of the tape, to about a second.
	defaultWork = 120_000_000
	// moveWork is what a move costs beside its steps.
	moveWork = 10
	// firstCycle is the moves a variable of the first cycle, which just find the floor of a valley.
	firstCycle = 200
	// cycleGrowth lengthens each later one, so that more time also buys slower coolings.
	cycleGrowth = 1.03
	// coldShare is the share of its first temperature at which a cooling ends.
	coldShare = 1e-7
	// coldEnough makes it end lower still: far from 0, typical rises dwarf those between the valleys.
	coldEnough = 1e-4
	// coldestShare bounds that, since a float64 resolves no more.
	coldestShare = 1e-20
	// enumerationShare is the most of a time limit that trying every point gets.
	enumerationShare = 0.75
	// finishShare is the share of a time limit that the finish gets.
	finishShare = 0.05
	// maxFinish is the most that it gets.
	maxFinish = 200 * time.Millisecond
)

// Solve returns the best feasible point that the run finds.
func (in *Instance) Solve(run *sa.Run) (answer.Answer, sa.Result, error) {
	var (
		s               *search
		best, tried     continuous.Solution
		triedEverything bool
		verdict         error
	)
	w, result, err := sa.Solve(run, sa.Search[*walker]{
		SetUp: func(run *sa.Run) sa.Plan {
			l, settings := newLandscape(in), run.Settings()
			if tried.Cost = math.Inf(1); !settings.AnnealOnly || len(in.Variables) == 0 {
				tried, triedEverything = l.enumerate(run.Child(enumerationShare, 0))
			}
			if triedEverything && settings.Schedule == (sa.Schedule{}) {
				return sa.Solved()
			}
			var defined bool
			if s, defined = newSearch(l, run); !defined {
				return sa.Abandoned()
			}
			return s.plan(in.Maximize)
		},
		NewState: func(int) *walker { return newWalker(s) },
		Finish: func(run *sa.Run, w *walker, _ sa.Result) bool {
			best, verdict = w.finish(run)
			return false
		},
		FinishPastTarget: true,
		Proves:           func(*walker) bool { return triedEverything },
		Reserve:          sa.Reserve{FinishTime: maxFinish, FinishShare: finishShare},
	})
	switch {
	case err != nil:
		return answer.Answer{}, result, err
	case triedEverything && !finite(tried.Cost):
		return answer.Answer{}, result, fmt.Errorf("%w: every point breaks a constraint, or the formula is NaN or infinite there", sa.ErrNoSolution)
	case triedEverything:
		return in.answer(tried.Point, true), result, nil
	case w == nil:
		return answer.Answer{}, result, fmt.Errorf("%w: the formula or a constraint is NaN or infinite at every point tried", sa.ErrNoSolution)
	case s.annealOnly:
		best, verdict = w.unpolished()
	}
	if tried.Cost < best.Cost {
		best = tried
	}
	if verdict == nil && finite(best.Cost) {
		verdict = s.wholeUnbounded(in, best)
	}
	if u, ok := errors.AsType[*continuous.Unbounded](verdict); ok {
		return answer.Answer{}, result, unboundedError{in, u}
	}
	if verdict != nil {
		return answer.Answer{}, result, fmt.Errorf("%w: %w", sa.ErrNoSolution, verdict)
	}
	if !finite(best.Cost) {
		return answer.Answer{}, result, fmt.Errorf("%w: no point tried meets every constraint", sa.ErrNoSolution)
	}
	return in.answer(best.Point, false), result, nil
}

func (in *Instance) answer(point []float64, proved bool) answer.Answer {
	allWhole := len(point) > 0 && !slices.ContainsFunc(in.Variables, func(v Variable) bool { return !v.Whole })
	fields := []answer.Field{{Name: PointField, Reals: append([]float64{}, point...), Whole: allWhole}}
	for i, v := range in.Variables {
		if v.hasField() {
			fields = append(fields, answer.Field{Name: v.Name, Reals: []float64{point[i]}, Scalar: true, Whole: v.Whole, Derived: true})
		}
	}
	return answer.Answer{Value: in.Value(point), Proved: proved, Fields: fields}
}

// plan is many short coolings, each from a new point: in a box, fresh valleys pay better than one slow descent.
func (s *search) plan(maximize bool) sa.Plan {
	n, work := int64(len(s.box)), int64(1)
	for _, p := range s.programs {
		work += int64(moveWork + len(p) + len(s.Constraints))
	}
	moves := min(movesPerVariable*max(n, 2), defaultWork*n/work)
	return sa.Plan{
		ST: s.rise, ET: max(min(coldShare*s.rise, coldEnough), coldestShare*s.rise), Moves: moves, Maximize: maximize,
		Cyclic: true, FirstCycle: firstCycle * n, Growth: cycleGrowth,
	}
}

// finish polishes the last cycle's lowest point, and then the best one to its last digits.
func (w *walker) finish(run *sa.Run) (continuous.Solution, error) {
	w.run = run
	last := w.polish(w.low.Point)
	if finite(w.reviewKept()) {
		last = w.kept.Point
	}
	best, err := w.polisher.Finish(w.hop(last), w.inside, w.rise, continuous.FinalWork)
	if err == nil && finite(best.Cost) {
		best.Point = w.polisher.EnterBlur(best.Point)
	}
	return best, err
}

// unpolished returns the best point of annealing alone, once the last cycle's has been put on its equalities.
func (w *walker) unpolished() (continuous.Solution, error) {
	if w.polish(w.low.Point); !finite(w.reviewKept()) {
		return w.kept, nil
	}
	_, err := w.polisher.Bounded(w.kept)
	return w.kept, err
}

// reviewKept makes the kept point the best that owes nothing to the constraints' rounding error, and returns its cost.
func (w *walker) reviewKept() float64 {
	if finite(w.kept.Cost) {
		w.kept = w.polisher.Review(w.kept.Point)
	}
	if finite(w.polished.Cost) {
		w.polished = w.polisher.Review(w.polished.Point)
	}
	return w.Refine()
}

// unboundedError is a kind of sa.ErrNoSolution: there is no best point to print.
type unboundedError struct {
	in *Instance
	*continuous.Unbounded
}

func (e unboundedError) Is(target error) bool { return target == sa.ErrNoSolution }

func (e unboundedError) Error() string {
	return "the formula is " + e.Trend(e.in.Variables[e.Variable].Name, e.in.Maximize)
}
