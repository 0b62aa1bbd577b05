package walk

import (
	"math"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/sat/clause"
)

const (
	// The default effort, in units of work: about a second, and more for a formula of over 150,000 literals.
	baseWork, workPerLiteral, maxWork = 3e8, 2000, 1e10

	// firstCycleMoves, for each variable, is enough for an easy formula.
	firstCycleMoves = 50
	// trialMoves are enough to tell what a move costs, within a small factor.
	trialMoves = 10_000
)

// appeal returns how likely a flip is to be drawn, beside one that breaks
// nothing, where all clauses have the given width (0 if they differ).
func appeal(width int, breaks float64) float64 {
	if width <= 3 {
		// Flatter than probSAT's power of 2.06, since the Metropolis rule does the rest.
		return math.Pow(1+breaks/0.9, -1.5)
	}
	bases := []float64{2.85, 3.7, 5.1, 5.4} // probSAT's, from 4 literals up
	return math.Pow(bases[min(width-4, len(bases)-1)], -breaks)
}

// FocusedPlan returns the plan for NewFocused.
func FocusedPlan(f *clause.Formula) sa.Plan {
	plan := cyclicPlan(f, tryWork+float64(len(f.Hard.Lits()))/float64(max(f.Vars, 1)))
	plan.Floor = new(0.0)
	switch width := f.Hard.Width(); {
	case width == 3: // random formulas have one best noise, and a narrow one
		plan.ST, plan.ET = 3.2, 2.8
	case width > 3: // the appeal alone sets that noise
		plan.ST, plan.ET = 100, 50
	default: // structured formulas differ widely, so each cycle passes through all
		plan.ST, plan.ET = 2, 0.15
	}
	return plan
}

// RepairingPlan returns the plan for NewRepairing from the given start.
func RepairingPlan(f *clause.Formula, start []bool, run *sa.Run) sa.Plan {
	// From where a heavy clause is often given up to where a light one hardly ever is.
	hot, cold := 0.5, 0.22
	if f.Hard.Len() == 0 { // with no repairs to carry it over the ridges, the walk needs more heat
		hot, cold = 1.1, 0.25
	}
	weights := sa.Uphill(sortedFloats(f.Weights))
	st, et := hot*weights.Quantile(0.9), cold*weights.Quantile(0.1)

	// A move's repairs take from none to many flips, so their cost is measured
	// on a short cooling, after another that lets the estimates settle.
	trial, short := NewRepairing(f, start), sa.Plan{ST: st, ET: et, Moves: min(trialMoves, firstCycleMoves*int64(f.Vars))}
	var moveWork float64
	for range 2 {
		aside := *run
		aside.Settings = sa.Settings{Deadline: run.Deadline, Steps: max(1, short.Moves)}
		_, result := sa.Anneal(&aside, short, func() Walker { return trial })
		moveWork = float64(trial.TakeWork()) / float64(max(result.Steps, 1))
	}
	plan := cyclicPlan(f, max(tryWork, moveWork))
	plan.ST, plan.ET, plan.Floor = st, et, new(float64(f.Base))
	return plan
}

func cyclicPlan(f *clause.Formula, moveWork float64) sa.Plan {
	work := min(max(baseWork, workPerLiteral*float64(len(f.Hard.Lits())+len(f.Soft.Lits()))), maxWork)
	return sa.Plan{Moves: int64(work / moveWork), Cyclic: true, FirstCycle: firstCycleMoves * int64(f.Vars)}
}

func sortedFloats(weights []int64) []float64 {
	floats := make([]float64, len(weights))
	for i, w := range weights {
		floats[i] = float64(w)
	}
	slices.Sort(floats)
	return floats
}
