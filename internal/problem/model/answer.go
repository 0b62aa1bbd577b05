package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/rounded"
	"anneal/internal/io/answer"
	"anneal/internal/lang/interp"
	"anneal/internal/sa"
)

// answer scores the best solution of a run, and says what is wrong with it if it is none.
func (in *Instance) answer(best solution, proved bool) (answer.Answer, error) {
	found, err := in.member(best)
	switch {
	case proved && isBroken(err):
		return answer.Answer{None: true, Proved: true}, nil
	case err != nil:
		return answer.Answer{}, err
	}
	if len(found.Values) > 0 {
		found.Value, found.Values = found.Values[0], nil
	}
	found.Proved = proved
	in.bound(&found)
	return found, nil
}

// member works out the Values and the Fields of a solution by a plain walk.
func (in *Instance) member(s solution) (found answer.Answer, err error) {
	w, err := in.data.Solved(s)
	if err != nil {
		return answer.Answer{}, err
	}
	broken := w.Broken()
	if broken == nil {
		for _, goal := range in.Goals {
			w.Begin(nil, nil)
			found.Values = append(found.Values, w.Value(goal.Value))
		}
		for _, s := range in.Printable {
			found.Fields = append(found.Fields, in.field(w, s))
		}
	}
	switch undefined := slices.IndexFunc(found.Values, func(v float64) bool { return !continuous.Finite(v) }); {
	case w.Err() != nil:
		return answer.Answer{}, w.Err()
	case broken != nil:
		return answer.Answer{}, fmt.Errorf("%w; in the nearest, %w", sa.ErrNoSolution, broken)
	case undefined >= 0:
		return answer.Answer{}, fmt.Errorf("%w; %w", sa.ErrNoSolution,
			in.Source.Errorf(in.Goals[undefined].Offset, "the goal is NaN or infinite in every solution that was tried and meets the requirements"))
	case rounded.OnFalseBorder(w):
		return answer.Answer{}, fmt.Errorf("%w: %w", sa.ErrNoSolution, continuous.ErrFalseBorder)
	}
	return found, nil
}

func isBroken(err error) bool { return errors.As(err, new(*interp.BrokenError)) }

// bound gives an answer the best that interval arithmetic allows, or its own value if that is proved.
func (in *Instance) bound(found *answer.Answer) {
	bounds := in.intervals.Of(in.Value)
	bound, side := min(bounds.Low, found.Value), &found.LowerBound
	if in.Maximize {
		bound, side = max(bounds.High, found.Value), &found.UpperBound
	}
	if found.Proved {
		bound = found.Value
	}
	if !math.IsInf(bound, 0) {
		*side = &bound
	}
}
