package tsp

import (
	"errors"
	"fmt"

	"anneal/internal/io"
	"anneal/internal/sa"
	"anneal/internal/tsp/exact"
)

// Solve anneals, and then proves the answer if there are few cities.
func (in *Instance) Solve(run *sa.Run) (io.Answer, sa.Result, error) {
	if in.hopeless != nil || (!run.AnnealOnly && ruledOut(in.Trip)) {
		return io.Answer{None: true, Proved: true}, sa.Result{Stop: sa.Proved}, nil
	}
	if in.Cities() > exact.MaxCities {
		return io.Answer{}, sa.Result{}, errors.New("more than 20 cities are not supported yet")
	}
	found, proved := in.search(run)

	if found.Order == nil && proved {
		return io.Answer{None: true, Proved: true}, found.Result, nil
	} else if found.Order == nil {
		return io.Answer{}, found.Result, sa.ErrNoSolution
	}
	order := in.orient(found.Order)
	length, err := in.measure(order)
	switch {
	case errors.Is(err, errNoRoad) && proved:
		return io.Answer{None: true, Proved: true}, found.Result, nil
	case errors.Is(err, errNoRoad):
		return io.Answer{}, found.Result, fmt.Errorf("%w: every tour tried uses a missing road", sa.ErrNoSolution)
	case err != nil:
		return io.Answer{}, found.Result, fmt.Errorf("the search broke a rule: %w", err)
	}
	answer := io.Answer{Value: length, Bound: found.Bound, Fields: in.fields(order)}
	if proved || (found.Bound != nil && *found.Bound >= length) {
		answer.Proved, answer.Bound = true, &length
	}
	return answer, found.Result, nil
}

type found struct {
	Order  []int
	Result sa.Result
	Bound  *float64
}

func (in *Instance) search(run *sa.Run) (f found, proved bool) {
	f.Order, proved = exact.Improve(in.Trip, in.init, run.Over)
	f.Result.Stop = sa.Cold
	return f, proved
}
