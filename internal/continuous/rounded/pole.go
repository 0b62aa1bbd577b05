package rounded

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/io/answer"
	"anneal/internal/lang/interp"
)

const (
	// halvings takes a step from the width of a cell to the least float64, since a pole may lie at 0.
	halvings = 1100
	// firstShare of a cell's width leads from one end to just inside the other, where the value may be undefined.
	firstShare = 0.99
	// maxSweeps bounds the passes over the variables with one size of step.
	maxSweeps = 3
)

// nearest returns nil unless a slot, which walk works out too, has a pole in the cell or beside it. Its values then
// form no range around that at the centre: 1/x takes every one but those near 0. The result searches the cell for a given one.
func (e *estimator) nearest(slot tape.Slot, walk func(*interp.Walker) float64) func(v float64) answer.Score {
	if e.GaveUp() {
		return nil
	}
	program, variables := e.Sources(slot)
	at, cost := e.evaluator(slot, program, variables, walk)
	work := 2 * halvings * cost * len(variables)
	if e.searched+work > maxProbing || !e.NearPole(program, e.rangeOf) {
		return nil
	}
	e.searched += work
	var centre []float64
	var box []continuous.Range
	for _, v := range variables {
		centre, box = append(centre, e.Initial[v]), append(box, e.rangeOf(v))
	}
	return func(v float64) answer.Score {
		x := slices.Clone(centre)
		value := approach(at, x, box, v)
		return answer.Score{Value: value, Slack: leeway(at, x, box)}
	}
}

// approach moves x along the axes of a box, by ever smaller steps, to where a function comes nearest to v. It returns the value there.
func approach(at func([]float64) float64, x []float64, box []continuous.Range, v float64) float64 {
	value := at(x)
	sweep := func(share float64) (tried, gained bool) {
		for i, r := range box {
			for _, step := range [...]float64{share * r.Width(), -share * r.Width()} {
				from := x[i]
				if x[i] = r.Clamp(from + step); x[i] == from {
					continue
				}
				tried = true
				if next := at(x); isNearer(next, value, v) {
					value, gained = next, true
				} else {
					x[i] = from
				}
			}
		}
		return tried, gained
	}
	for share, tried := firstShare, true; tried && value != v; share /= 2 {
		for sweeps, gained := 0, true; gained && sweeps < maxSweeps; sweeps++ {
			tried, gained = sweep(share)
		}
	}
	return value
}

// isNearer reports whether a is finite and nearer to v than b is, even if v dwarfs both.
func isNearer(a, b, v float64) bool {
	return continuous.Finite(a) && (!continuous.Finite(b) || (b < a && a <= v) || (v <= a && a < b) || math.Abs(a-v) < math.Abs(b-v))
}

// leeway returns how much further the variables might take a function together than they did one at a time, as at a tie of
// a max. Only those count that have stopped inside the box.
func leeway(at func([]float64) float64, x []float64, box []continuous.Range) (sum float64) {
	value := at(x)
	for i, r := range box {
		stopped, most := x[i], 0.0
		for _, end := range [...]float64{r.Low, r.High} {
			x[i] = end
			if change := math.Abs(at(x) - value); continuous.Finite(change) && r.Low < stopped && stopped < r.High {
				most = max(most, change)
			}
		}
		x[i], sum = stopped, sum+most
	}
	return min(sum, math.MaxFloat64)
}
