package tsp

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"anneal/internal/io/answer"
	"anneal/internal/problem/tsp/exact"
	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search"
	"anneal/internal/sa"
)

const (
	// printTime is about what a city costs after the search: to be measured, numbered and printed.
	printTime = 150 * time.Nanosecond
	// subsetTime is about the most that the exact search takes for a subset of the cities.
	subsetTime = 200 * time.Nanosecond
	// exactShare is the most of a time limit that is kept for it.
	exactShare = 0.5
)

// attempt is one run on an instance.
type attempt struct {
	*Instance
	searched roads.Trip // the Trip or, if cities may be passed again, that on the shortest ways
	solver   *search.Solver
	provable bool // by the exact search

	order  []int // nil until the search has ended
	length float64
	flaw   error // of the order

	// If cities may be passed again:
	passed     []int // the walk of the order
	depthFirst []int // an order that some walk takes, or nil if none does
	treeBound  *float64
}

// Solve anneals, and then proves the answer if there are few cities.
func (in *Instance) Solve(run *sa.Run) (answer.Answer, sa.Result, error) {
	a := &attempt{Instance: in, searched: in.Trip, provable: in.Cities() <= exact.MaxCities, flaw: errNoRoad}
	options := search.Options{Plain: in.plain, Init: in.init, LowerBound: in.bound, Provable: a.provable}
	if in.network != nil {
		if err := a.prepareWalk(run, &options); err != nil {
			return answer.Answer{}, sa.Result{}, err
		}
	} else if in.revisit {
		options.Init = in.withEnds(in.init)
	}
	a.solver = search.NewSolver(a.searched, options)
	reserve := sa.Reserve{Closing: (printTime + search.ClosingTime) * time.Duration(in.N)}
	if a.provable {
		reserve.FinishTime, reserve.FinishShare = subsetTime<<in.Cities(), exactShare
	} else if run.Timed() && in.Points != nil && in.infeasible == nil {
		reserve.FinishShare = a.solver.FinishShare()
	}
	best, result, err := sa.Solve(run, sa.Search[*search.State]{
		SetUp: a.setUp, NewState: a.solver.NewState, Finish: a.finish, Proves: a.isOptimal, Reserve: reserve,
	})
	if err != nil {
		return answer.Answer{}, result, err
	}
	if best != nil {
		a.take(best)
	}
	ans, err := a.answer(result.Optimal)
	return ans, result, err
}

func (a *attempt) setUp(run *sa.Run) sa.Plan {
	switch {
	case a.infeasible != nil, a.network != nil && a.depthFirst == nil, !a.revisit && !run.Settings().AnnealOnly && provablyInfeasible(a.Trip):
		return sa.Solved()
	case a.order != nil:
		return sa.Abandoned()
	}
	return a.solver.SetUp(run)
}

func (a *attempt) finish(run *sa.Run, best *search.State, annealed sa.Result) (proved bool) {
	if a.solver.Finish(run, best, annealed); a.provable {
		var order []int
		order, proved = exact.Improve(a.searched, a.solver.Order(best), run.Over)
		a.setOrder(order)
	}
	return proved
}

// take takes the order of the best state, unless the exact search has given one.
func (a *attempt) take(best *search.State) {
	if a.order != nil {
		return
	}
	order := a.solver.Order(best)
	// On a tree of roads, no order is better than the depth-first one.
	if a.depthFirst != nil && a.searched.Length(a.depthFirst) < a.searched.Length(order) {
		order = a.depthFirst
	}
	a.setOrder(order)
}

func (a *attempt) setOrder(order []int) {
	a.order = a.orient(order)
	if !a.revisit {
		a.length, a.flaw = a.measure(a.order)
	} else if a.passed, a.length, a.flaw = a.tighten(a.order); a.flaw == nil {
		a.order, a.flaw = firstVisits(a.passed, a.N), cmp.Or(a.checkRules(a.passed), a.checkEnd(a.passed))
	}
}

func (a *attempt) lowerBound() *float64 { return cmp.Or(a.treeBound, a.solver.LowerBound()) }

// isOptimal reports whether the best tour is the only one, or meets the lower bound.
func (a *attempt) isOptimal(best *search.State) bool {
	a.take(best)
	bound := a.lowerBound()
	return a.flaw == nil && (a.solver.Forced() || bound != nil && *bound >= a.length)
}

func (a *attempt) answer(proved bool) (answer.Answer, error) {
	switch {
	case errors.Is(a.flaw, errNoRoad) && proved:
		return answer.Answer{None: true, Proved: true}, nil
	case errors.Is(a.flaw, errNoRoad):
		return answer.Answer{}, fmt.Errorf("%w: every tour tried uses a missing road", sa.ErrNoSolution)
	case a.flaw != nil:
		return answer.Answer{}, fmt.Errorf("the search broke a rule: %w", a.flaw)
	}
	ans := answer.Answer{Value: a.length, Proved: proved, LowerBound: a.lowerBound(), Fields: a.fields(a.order)}
	if a.revisit {
		ans.Fields = append(ans.Fields, a.walkFields(a.passed)...)
	}
	if proved {
		ans.LowerBound = &a.length
	}
	return ans, nil
}
