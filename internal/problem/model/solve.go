package model

import (
	"cmp"
	"math"
	"math/bits"
	"time"

	"anneal/internal/io/answer"
	"anneal/internal/problem/model/machine"
	"anneal/internal/problem/model/polish"
	"anneal/internal/problem/model/search"
	"anneal/internal/sa"
)

const (
	// enumerationShare of a time limit is kept for trying every solution, where that fits.
	enumerationShare = 0.9
	// polishShare of it is kept for the last digits of real variables.
	polishShare = 0.2
	// polishTime is the most that this is.
	polishTime = 500 * time.Millisecond
	// finalPolish is the work of that, in units of about 1 ns.
	finalPolish = 500_000_000
	// walkTime is what a plain walk takes beside its counted work.
	walkTime = time.Microsecond
	// tidiness is the share of the cost that the polish may have given up for short decimals.
	tidiness = 1e-11
	// closingShare is how long scoring takes, beside compiling: both visit every term once.
	closingShare = 0.5
)

// attempt is one run on an instance.
type attempt struct {
	*Instance
	machine *machine.Machine
	search  *search.Search
	run     *sa.Run // of the stage under way

	polisher     *polish.Polisher
	polished     solution // the best that the polish has found, or nil
	polishedCost float64

	abort  func()
	err    error // a mistake in the model that the search has met
	faults uint
}

// Solve returns the best solution that the run finds, scored by a plain walk of the model.
func (in *Instance) Solve(run *sa.Run) (answer.Answer, sa.Result, error) {
	if in.HasFront() {
		return in.solveFront(run)
	}
	began, cost := time.Now(), in.cost()
	m, err := machine.Compile(in.data, in.intervals, cost, in.guide(cost))
	if err != nil {
		return answer.Answer{}, sa.Result{}, err
	}
	a := &attempt{Instance: in, machine: m, polishedCost: math.Inf(1)}
	a.polisher = polish.New(in.data, cost, func() bool { return a.run.Over() })
	a.polisher.Incumbent = &a.polishedCost
	run, a.abort = run.Abortable()
	defer a.abort()
	options := search.Options{HasGoal: cost.Varies, Fault: a.checkFault, Doubt: a.doubt, Enough: a.enough(run.Settings())}
	if in.hasRequirementOnReals() {
		options.Rejects = func(value func(cell int) float64) bool { return a.polisher.Rejects(a.solution(value)) }
	}
	if !run.Settings().AnnealOnly {
		options.Polish = a.polish
	}
	a.search = search.New(run, in.data, m, options)
	defer a.search.Close()

	reserve := sa.Reserve{Closing: time.Duration(closingShare * float64(time.Since(began)))}
	switch {
	case a.search.Enumerable():
		reserve.FinishShare = enumerationShare
	case a.search.HasReals():
		reserve.FinishShare, reserve.FinishTime = polishShare, polishTime
	case cost.Varies:
		reserve.FinishShare = search.QuenchShare
	}
	best, result, err := sa.Solve(run, sa.Search[*search.State]{
		SetUp: a.setUp(a.boundedPlan), NewState: a.search.NewState, Finish: a.finish, FinishPastTarget: a.search.HasReals(), Reserve: reserve,
	})
	switch {
	case a.err != nil || err != nil:
		return answer.Answer{}, result, cmp.Or(a.err, err)
	case best == nil:
		return answer.Answer{None: true, Proved: true}, result, nil
	}
	found, err := a.answer(a.best(best), result.Optimal)
	if found.None && a.search.HasReals() {
		// Far out in a wide range, rounding has shown the search a solution that is none.
		return answer.Answer{}, result, sa.ErrNoSolution
	}
	return found, result, err
}

// setUp returns the stage that makes a plan, unless the requirements are plainly impossible.
func (a *attempt) setUp(makePlan func(*sa.Run) sa.Plan) func(*sa.Run) sa.Plan {
	return func(run *sa.Run) sa.Plan {
		if a.run = run; a.machine.Impossible() {
			return sa.Solved()
		}
		plan := makePlan(run)
		plan.Maximize = a.Maximize
		return plan
	}
}

// boundedPlan is the search's, with the least cost that the goal's form allows.
func (a *attempt) boundedPlan(run *sa.Run) sa.Plan {
	plan := a.search.Plan(run)
	if bounds := a.intervals.Of(a.cost()); !math.IsInf(bounds.Low, 0) {
		plan.LowerBound = &bounds.Low
	}
	return plan
}

func (a *attempt) finish(run *sa.Run, best *search.State, annealed sa.Result) (proved bool) {
	a.run = run
	bounded, stop := run.Abortable()
	defer stop()
	switch {
	case a.search.Enumerable():
		return best.Enumerate(run) && (!best.Distrust(stop) || best.Enumerate(bounded))
	case a.search.HasReals():
		best.PolishLast()
		if best.Distrust(stop) {
			best.Quench(bounded, annealed)
		}
		a.polished, a.polishedCost, a.err = a.polisher.Finish(a.best(best), finalPolish)
	default:
		best.Distrust(stop)
		best.Quench(bounded, annealed)
	}
	return false
}

// doubt is the Doubt of search.Options.
func (a *attempt) doubt(value func(cell int) float64) (doubt float64, took time.Duration) {
	w, _ := a.data.Solved(a.solution(value)) // checkFault reports any error
	doubt = w.Doubt(a.cost())
	return doubt, walkTime + judgeWalks*time.Duration(w.Work)
}

// polish improves the real variables of a solution.
func (a *attempt) polish(value func(cell int) float64, d time.Duration) (cost float64, took time.Duration) {
	better, cost, spent := a.polisher.Quick(a.solution(value), int(d))
	if cost <= a.search.Enough && a.polisher.Spurious(better) != nil {
		cost = math.Inf(1) // it would end the run, with no finish to find that out
	}
	if cost < a.polishedCost {
		a.polished, a.polishedCost = better, cost
	}
	return cost, time.Duration(spent)
}

// enough returns the cost at which a run ends: that of its target, or the least that the goal's form allows.
func (a *attempt) enough(settings sa.Settings) float64 {
	least := a.intervals.Of(a.cost()).Low
	switch {
	case settings.Target == nil:
		return least
	case a.Maximize:
		return max(least, -*settings.Target)
	}
	return max(least, *settings.Target)
}

// best returns the better of the kept solution and the polished one. The scorer decides, since the search
// can be misled by rounding, far out in a wide range.
func (a *attempt) best(state *search.State) solution {
	kept := a.solution(state.Kept)
	if a.polished == nil {
		return kept
	}
	if reviewed, cost, _ := a.polisher.Quick(kept, 0); cost < a.polishedCost-tidiness*max(1, math.Abs(cost)) {
		return reviewed
	}
	return a.polished
}

// checkFault has the scorer look at a solution in which the machine has met an invalid index. That may lie on a
// side of a condition that does not count, and so come up at every move: the scorer is asked ever more rarely.
func (a *attempt) checkFault(value func(cell int) float64) {
	if a.faults++; bits.OnesCount(a.faults) > 2 || a.err != nil {
		return
	}
	w, err := a.data.Solved(a.solution(value))
	if err == nil {
		for _, goal := range a.Goals {
			w.Value(goal.Value)
		}
		_ = w.Broken()
	}
	if a.err = w.Err(); a.err != nil {
		a.abort()
	}
}

// solution parts the machine's cells by variable.
func (a *attempt) solution(value func(cell int) float64) solution {
	parted := make(solution, len(a.Symbols))
	for _, s := range a.Printable[:a.Variables] {
		parted[s.ID] = make([]float64, a.data.Shapes[s.ID].Size)
		for i := range parted[s.ID] {
			parted[s.ID][i] = value(a.machine.First(s) + i)
		}
	}
	return parted
}
