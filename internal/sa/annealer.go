package sa

import (
	"cmp"
	"math"
	"time"
)

// targetSlack forgives the float error of a running cost.
const targetSlack = 1e-12

// annealer is the engine's state while it anneals.
type annealer struct {
	Settings
	run    *Run
	plan   Plan
	given  Schedule // the user's, with ST and ET filled in
	rule   rule
	result Result

	ladder
	leader     State   // the one that has kept the best solution
	best       float64 // that solution's cost
	targetCost float64 // -Inf for none
	lowerBound float64 // -Inf for none

	effort int64 // moves that the whole run may take
	began  time.Time
	batch  int64 // moves, or sweeps, between two looks at the clock
	idle   int   // temperatures in a row with no move taken
}

func newAnnealer(run *Run, plan Plan) *annealer {
	a := &annealer{
		Settings: run.settings, run: run, plan: plan, given: run.settings.withRange(plan),
		best: math.Inf(1), targetCost: math.Inf(-1), lowerBound: math.Inf(-1),
		began: time.Now(), batch: 1,
	}
	a.result.Variant = Variant{Accept: cmp.Or(a.Accept, Metropolis), Cooling: cmp.Or(a.Cooling, Geometric), Replicas: cmp.Or(a.Replicas, 1)}
	if !a.asksForCooling() {
		a.result.Replicas = cmp.Or(a.Replicas, plan.Replicas, 1)
	}
	a.rule = newRule(a.result.Accept, run)
	if a.Target != nil {
		a.targetCost = a.value(*a.Target)
	}
	if plan.LowerBound != nil {
		a.lowerBound = *plan.LowerBound
	}
	a.effort = a.totalEffort()
	return a
}

// totalEffort returns the moves of all cycles together.
func (a *annealer) totalEffort() int64 {
	moves := max(a.plan.Moves, 1)
	switch {
	case a.ScheduledMoves(a.plan) != 0:
		moves = a.ScheduledMoves(a.plan)
	case a.plan.Provable && !a.AnnealOnly && a.endsAtProof():
	case a.Steps != 0 || a.timed():
		moves = unlimited
	}
	all := int64(min(float64(moves)*float64(a.Restarts+1), unlimited))
	return min(all, cmp.Or(a.Steps, unlimited))
}

// anneal runs one cooling after another until a stopping rule holds, and returns the best state.
func (a *annealer) anneal() State {
	for _, r := range a.replicas {
		a.keepIfBest(r)
	}
	if a.growsCycles() {
		a.growingCycles()
	} else {
		a.equalCycles(a.Restarts + 1)
	}
	switch {
	case a.result.Stop != "":
	case a.effort == unlimited && a.timed():
		a.result.Stop = OutOfTime
	default:
		a.result.Stop = Cold
	}
	a.leader.Restore()
	return a.leader
}

// keepIfBest keeps r's solution if it is the best so far.
func (a *annealer) keepIfBest(r *replica) {
	if r.cost < a.best || a.leader == nil {
		r.state.Keep()
		a.leader = r.state
		a.improve(r.cost)
	}
}

// improve records a new best cost, and stops the run if that meets a goal.
func (a *annealer) improve(cost float64) {
	if a.best = cost; a.meetsTarget(cost) {
		a.result.Stop = TargetMet
	}
	if cost <= a.lowerBound {
		a.prove()
	}
}

// meetsTarget allows for float error, which a whole cost does not have.
func (a *annealer) meetsTarget(cost float64) bool {
	return cost <= a.targetCost || (cost != math.Trunc(cost) && cost <= a.targetCost+targetSlack*math.Abs(a.targetCost))
}

// prove records that the best solution is optimal.
func (a *annealer) prove() {
	if a.result.Optimal = true; a.endsAtProof() {
		a.result.Stop = Proved
	}
}

// value turns a cost into the user's value, and back.
func (a *annealer) value(cost float64) float64 {
	if a.plan.Maximize {
		return -cost
	}
	return cost
}
