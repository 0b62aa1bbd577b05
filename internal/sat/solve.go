package sat

import (
	"fmt"
	"time"

	"anneal/internal/io"
	"anneal/internal/sa"
	"anneal/internal/sat/clause"
	"anneal/internal/sat/exact"
	"anneal/internal/sat/survey"
	"anneal/internal/sat/walk"
)

// Formulas whose clauses all have one length are taken to be random. With
// more variables than this, the exact search has no hope on a hard one.
const exactRandomVars = 300

// closingTime, for each literal of the input, restores, verifies and prints the model.
const closingTime = 20 * time.Nanosecond

// finding is what a search knows at its end.
type finding struct {
	values []bool // they satisfy the hard clauses; nil if none were found
	cost   int64
	proved bool // no values are better, or none exist
	sa.Result
}

// Solve searches for a model, or under MaxSAT for the cheapest. It returns one only after the scorer has verified it.
func (in *Instance) Solve(run *sa.Run) (io.Answer, sa.Result, error) {
	run.Reserve(time.Duration(len(in.clauses.Lits())) * closingTime)
	f, names := in.formula()
	var found finding
	if in.MaxSAT {
		found = minimize(run, f)
	} else {
		found = satisfy(run, f)
	}
	if found.values == nil {
		return io.Answer{None: found.proved, Unknown: !found.proved, Proved: found.proved}, found.Result, nil
	}
	model := in.model(found.values, names)
	cost, err := Scorer{in}.cost(model)
	if err == nil && cost != found.cost {
		err = fmt.Errorf("it costs %d, not %d", cost, found.cost)
	}
	if err != nil {
		return io.Answer{}, found.Result, fmt.Errorf("internal error: the model that was found is wrong: %w", err)
	}
	answer := io.Answer{Value: float64(cost), Proved: found.proved, Fields: []io.Field{{Name: ModelField, Ints: model}}}
	return answer, found.Result, nil
}

// satisfy searches for a model of a formula that has only hard clauses.
func satisfy(run *sa.Run, f *clause.Formula) finding {
	f, start, possible := simplify(f, f.Majority())
	if !possible {
		return finding{proved: true, Result: sa.Result{Stop: sa.Proved}}
	}
	p := newProver(run, f, nil)
	surveyed := !run.AnnealOnly && looksRandom(f) && f.Hard.Width() == survey.Width
	best, result := sa.Anneal(run, walk.FocusedPlan(f), func() *partnered {
		w := walk.NewFocused(f, start)
		state := &partnered{Walker: w, prover: p}
		if surveyed {
			state.restart = func(rng *sa.Rand) { w.Pin(survey.Guess(f, rng, run.Over)) }
		}
		return state
	})
	if values, broken := best.Kept(); broken == 0 {
		return finding{values: values, proved: true, Result: result}
	}
	return finding{proved: best.Proved(), Result: result}
}

// minimize searches for the cheapest model of the hard clauses.
func minimize(run *sa.Run, f *clause.Formula) finding {
	start := f.Majority()
	if f.Hard.Len() > 0 {
		// The user's schedule and goal are in weights, which mean nothing to this first search.
		setUp := *run
		setUp.Settings = sa.Settings{Deadline: run.Deadline, Steps: run.Steps, AnnealOnly: run.AnnealOnly}
		first := satisfy(&setUp, &clause.Formula{Vars: f.Vars, Hard: f.Hard})
		if first.values == nil {
			return first
		}
		start = first.values
	}
	start, cost := walk.Descend(f, start)
	// Each step of the set-up takes as long as reading the formula did.
	var plan sa.Plan
	if !run.Over() {
		f, start, _ = simplify(f.Hardened(cost), start)
	}
	if !run.Over() {
		plan = walk.RepairingPlan(f, start, run)
	}
	if run.Over() {
		return finding{start, cost, cost == f.Base, sa.Result{Stop: run.CutShort()}}
	}
	p := newProver(run, f, f.Cost)
	best, result := sa.Anneal(run, plan, func() *partnered {
		return &partnered{Walker: walk.NewRepairing(f, start), prover: p}
	})
	values, cost := best.Kept()
	return finding{values, cost, cost == f.Base || best.Proved(), result}
}

// simplify removes from f what unit propagation decides, and writes that into
// the values. It reports false if the hard clauses contradict each other.
func simplify(f *clause.Formula, values []bool) (*clause.Formula, []bool, bool) {
	if f.Hard.Shortest() > 1 {
		return f, values, true
	}
	facts, possible := exact.New(&clause.Formula{Vars: f.Vars, Hard: f.Hard}).Facts()
	for _, l := range facts {
		values[l.Var()] = l.Value()
	}
	return f.Given(facts), values, possible
}

func looksRandom(f *clause.Formula) bool {
	return f.Vars > exactRandomVars && f.Hard.Width() > 2
}
