package model

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/io/answer"
	"anneal/internal/lang"
	"anneal/internal/pareto"
	"anneal/internal/problem/model/machine"
	"anneal/internal/problem/model/polish"
	"anneal/internal/problem/model/search"
	"anneal/internal/sa"
)

const (
	// DefaultFrontSize is the most solutions of a front, unless the user says otherwise.
	DefaultFrontSize = 100
	// MaxFrontSize keeps their choice, and their hypervolume, to seconds.
	MaxFrontSize = 10_000

	// choiceShare of a time limit is kept for choosing among the solutions, for each goal beyond the second.
	choiceShare = 0.06
	// choiceTime, for each of those goals and each solution that is wanted, is the most that this is.
	choiceTime = time.Millisecond
	// mostClosingShare leaves a search the rest of the time, however slow the scoring.
	mostClosingShare = 0.5
	// printTime is what it takes to print a value.
	printTime = time.Microsecond
)

// frontAttempt is one run on an instance with several goals.
type frontAttempt struct {
	attempt
	front *search.Front
	costs []*lang.Expr
}

// solveFront returns the solutions that the run finds and none beats, each scored by a plain walk of the model.
func (in *Instance) solveFront(run *sa.Run) (answer.Answer, sa.Result, error) {
	a := &frontAttempt{attempt: attempt{Instance: in}}
	var guides []*lang.Expr
	for _, goal := range in.Goals {
		cost := costOf(goal)
		a.costs, guides = append(a.costs, cost), append(guides, in.guide(cost))
	}
	var err error
	if a.machine, err = machine.Compile(in.data, in.intervals, a.costs[0], a.costs[0], slices.Concat(a.costs, guides)...); err != nil {
		return answer.Answer{}, sa.Result{}, err
	}
	run, a.abort = run.Abortable()
	defer a.abort()
	a.search = search.New(run, in.data, a.machine, search.Options{HasGoal: true, Fault: a.checkFault})
	defer a.search.Close()
	options := search.FrontOptions{Goals: len(in.Goals), Size: in.FrontSize}
	if a.search.HasReals() {
		options.Judge = a.judge
	}
	if a.search.HasReals() && !run.Settings().AnnealOnly {
		options.Polish = a.polishToward
	}
	a.front = a.search.NewFront(options)

	stages := sa.Search[*search.FrontState]{SetUp: a.setUp(a.front.Plan), NewState: a.front.NewState, Reserve: sa.Reserve{Closing: a.closingTime(run)}}
	if a.search.Enumerable() {
		stages.Finish = a.front.Finish
		stages.Reserve.FinishShare = enumerationShare
	}
	last, result, err := sa.Solve(run, stages)
	if a.err != nil || err != nil {
		return answer.Answer{}, result, cmp.Or(a.err, err)
	}
	found := answer.Answer{Front: []answer.Answer{}, Proved: result.Optimal, None: last == nil}
	if last != nil {
		found.Front, err = a.members(last, run)
		if found.Proved && isBroken(err) {
			found.None, err = true, nil
		}
	}
	return found, result, err
}

// closingTime estimates how long it takes to choose, score and print the solutions.
func (a *frontAttempt) closingTime(run *sa.Run) time.Duration {
	if !run.Timed() {
		return 0
	}
	began, size := time.Now(), time.Duration(a.FrontSize)
	_, _ = a.member(a.solution(a.front.AnySolution()))
	each := time.Since(began) + printTime*time.Duration(len(a.Goals)+a.machine.Cells())
	further := max(float64(len(a.Goals)-2), 0.5)
	choice := min(further*choiceShare*float64(run.TimeLeft()), further*further*float64(choiceTime*size))
	return min(size*each+time.Duration(choice), time.Duration(mostClosingShare*float64(run.TimeLeft())))
}

// polishToward descends on the square of the distance from an aim.
func (a *frontAttempt) polishToward(value func(cell int) float64, aim search.Aim, d time.Duration) (cells, costs []float64, took time.Duration) {
	squares := lang.Constant(0)
	for k, cost := range a.costs {
		gap := scaled(aim.Scale[k]/math.Sqrt(aim.Distance), lang.Call(lang.Subtract, cost, lang.Constant(aim.Point[k])))
		squares = lang.Call(lang.Add, squares, lang.Call(lang.Square, gap))
	}
	polisher := polish.New(a.data, squares, a.run.Over)
	polisher.TrustsGoal = true // judge sees to each of the goals
	better, least, spent := polisher.Quick(a.solution(value), int(d))
	if !continuous.Finite(least) {
		return nil, nil, time.Duration(spent)
	}
	w, _ := a.data.Solved(better) // the polish has walked it without an error
	for _, cost := range a.costs {
		costs = append(costs, w.Value(cost))
	}
	cells = make([]float64, a.machine.Cells())
	for _, s := range a.Printable[:a.Variables] {
		copy(cells[a.machine.First(s):], better[s.ID])
	}
	return cells, costs, time.Duration(spent + w.Work)
}

// members returns the solutions to print, in rising order of their values. If there is none, it says why.
func (a *frontAttempt) members(last *search.FrontState, run *sa.Run) (members []answer.Answer, err error) {
	archive := a.withoutNoise(a.front.Archive)
	var candidates []solution
	archive.Reduce(a.FrontSize, run.Over)
	for _, member := range archive.Items() {
		candidates = append(candidates, a.solution(member.Value))
	}
	if candidates == nil {
		candidates = append(candidates, a.solution(last.Kept)) // the nearest to feasible
	}
	// Requirements that hold only far out would do so for all of them.
	if a.hasRequirementOnReals() {
		if err := polish.New(a.data, lang.Constant(0), func() bool { return false }).Spurious(candidates[0]); err != nil {
			return []answer.Answer{}, err
		}
	}
	// The scorer has the last word, since the search can be misled by rounding.
	scored := pareto.NewArchive[answer.Answer](len(a.Goals))
	for _, candidate := range candidates {
		var member answer.Answer
		if member, err = a.member(candidate); err == nil {
			scored.Offer(a.costsOf(member.Values), member)
		} else if !errors.Is(err, sa.ErrNoSolution) {
			return nil, err
		}
	}
	if members = scored.Items(); len(members) == 0 {
		return []answer.Answer{}, err
	}
	slices.SortFunc(members, func(a, b answer.Answer) int { return slices.Compare(a.Values, b.Values) })
	return members, nil
}

func (in *Instance) costsOf(values []float64) []float64 {
	costs := slices.Clone(values)
	for k, goal := range in.Goals {
		if goal.Maximize {
			costs[k] = -costs[k]
		}
	}
	return costs
}
