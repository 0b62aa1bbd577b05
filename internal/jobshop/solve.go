package jobshop

import (
	"anneal/internal/io"
	"anneal/internal/sa"
)

// Solve returns the shortest schedule that the run finds.
func (in *Instance) Solve(run *sa.Run) (io.Answer, sa.Result, error) {
	bound := float64(in.lowerBound())
	order := in.dispatch()
	best, result := sa.Anneal(run, in.plan(bound), func() *search { return newSearch(in, order) })
	return io.Answer{
		Value: best.Cost(), Proved: best.Cost() == bound, Bound: &bound,
		Fields: []io.Field{{Name: StartsField, Ints: best.starts(), Width: in.Machines}},
	}, result, nil
}

func (in *Instance) plan(bound float64) sa.Plan {
	mean := float64(work(in.Operations)) / float64(len(in.Operations))
	return sa.Plan{ST: 0.5 * mean, ET: 0.15 * mean, Moves: 5e6, Floor: &bound}
}
