package search

import (
	"time"

	"anneal/internal/lang/interp"
	"anneal/internal/problem/model/machine"
	"anneal/internal/sa"
)

const (
	// workPerSecond is about how much of the machine's work a core does.
	workPerSecond = 1.4e9
	// enumerableWork is the most that is spent on trying every solution, unless there is time for more.
	enumerableWork = 1.1 * workPerSecond
	// enumerableShare of a time limit leaves room for a slower core.
	enumerableShare = 0.5
)

// Options is what a search must know beside the compiled model.
type Options struct {
	// HasGoal says that the goal depends on variables.
	HasGoal bool
	// Fault is called where the machine has met an invalid index, with the values of the cells.
	Fault func(value func(cell int) float64)
	// Polish, if set, is called at the end of each cooling of a model with real variables. It may take about the given
	// time, as counted by its work. It returns the cost that it has reached, which is +Inf for no solution.
	Polish func(value func(cell int) float64, d time.Duration) (cost float64, took time.Duration)
	// Rejects, if set, reports whether a solution that the machine finds feasible is so only by rounding error.
	Rejects func(value func(cell int) float64) bool
	// Doubt, if set, returns what a solution's goal may owe to rounding error.
	Doubt func(value func(cell int) float64) (doubt float64, took time.Duration)
	// Enough is the cost at which the engine ends the run.
	Enough float64
}

// Search holds what the states of a run share.
type Search struct {
	*Space
	Options
	rng        *sa.Rand
	machines   []*machine.Machine
	first      *State
	enumerable bool
	policy     policy
	// polishTime is what each cooling's polish may take.
	polishTime time.Duration
}

// New returns a search that owns the machine.
func New(run *sa.Run, d *interp.Data, m *machine.Machine, options Options) *Search {
	s := &Search{Space: NewSpace(d, m), Options: options, rng: run.Rand(), machines: []*machine.Machine{m}}
	s.policy = newPolicy(s.Space, m)
	budget := float64(enumerableWork)
	if run.Timed() {
		budget = enumerableShare * workIn(run.TimeLeft())
	}
	s.enumerable = !run.Settings().AnnealOnly && s.Solutions()*stepWork <= budget && s.newState(m).enumerationWork() <= budget
	return s
}

func workIn(d time.Duration) float64 { return d.Seconds() * workPerSecond }

func durationOf(work float64) time.Duration {
	return time.Duration(work / workPerSecond * float64(time.Second))
}

// Close frees the machines.
func (s *Search) Close() {
	for _, m := range s.machines {
		m.Close()
	}
}

// Enumerable reports whether the run has time to try every solution.
func (s *Search) Enumerable() bool { return s.enumerable }

// NewState returns a random solution.
func (s *Search) NewState(replica int) *State {
	if replica == 0 {
		return s.first
	}
	m, err := s.first.m.Clone()
	if err != nil {
		panic(err) // the same code has been compiled before
	}
	s.machines = append(s.machines, m)
	state := s.newState(m)
	state.base = s.first.base
	state.begin(s.rng)
	return state
}
