package rounded

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

const (
	// maxProbing bounds the steps of the tape spent on moving variables one at a time, to about a second.
	maxProbing = 100_000_000
	// walkerCost is how many times as long as the tape the plain walker takes.
	walkerCost = 20
)

// estimator finds the values that expressions take in a cell.
type estimator struct {
	*cell
	*tape.Translator
	point  [][]float64
	walker *interp.Walker // at point

	slots, weights []float64
	probed         int // the steps of the tape that moving variables one at a time would have taken
	estimated      int // those of one evaluation for each estimate
	searched       int // those that the searches beside poles may take
}

// newEstimator makes the walker at a point of the cell forgive what holds anywhere in it.
func (c *cell) newEstimator(point [][]float64, w *interp.Walker) *estimator {
	e := &estimator{cell: c, point: point, walker: w, Translator: tape.NewTranslator(w, tape.Reals, maxTranslation)}
	w.Forgives = e.forgives
	return e
}

// forgives reports whether a comparison comes out as wanted somewhere in the cell.
func (e *estimator) forgives(comparison *lang.Expr, want bool) bool {
	left, _, right := interp.Wanted(comparison, want)
	size := e.walker.Size(comparison, want)
	for _, c := range e.Alternatives(comparison, want) {
		a, b := left, right
		walk := func(w *interp.Walker) float64 { return w.Value(a) - w.Value(b) }
		values := e.values(c.Excess, walk)
		if search := e.nearest(c.Excess, walk); search != nil {
			found := search(0)
			values = continuous.Range{Low: found.Value - found.Slack, High: found.Value + found.Slack}
		}
		nearest := values.Low
		if c.Equal {
			nearest = values.Clamp(0)
		}
		if continuous.Finite(e.Initial[c.Excess]) && c.Holds(nearest, size) {
			return true
		}
		left, right = right, left
	}
	return false
}

// values estimates the least and the greatest value of a slot, which walk works out too. Each variable adds
// the most that it does alone, by its tangent, which bounds a dip, or at an end, which shows a jump.
// Some corners show what they do together: those to which they lead, and any for x*y at 0.
func (e *estimator) values(slot tape.Slot, walk func(*interp.Walker) float64) continuous.Range {
	centre := e.Initial[slot]
	all := continuous.Range{Low: centre, High: centre}
	if e.GaveUp() {
		return all
	}
	program, variables := e.Sources(slot)
	point, tangents := e.tangents(slot, program, variables)
	at, cost := e.evaluator(slot, program, variables, walk)
	e.probed += cost * len(variables)
	e.estimated += cost
	probes := e.probed <= maxProbing

	moved, lowest, highest := slices.Clone(point), slices.Clone(point), slices.Clone(point)
	var idle []int
	for i, v := range variables {
		r := e.rangeOf(v)
		if r.Width() == 0 {
			continue
		}
		var fall, rise float64
		lowest[i], highest[i] = r.High, r.High
		for _, end := range []float64{r.Low, r.High} {
			changes := [...]float64{0, tangents[i] * (end - point[i]), 0}
			if moved[i] = end; probes {
				changes[0] = at(moved) - centre
				changes[2] = changes[0] - changes[1] // a jump may lie next to the centre
			}
			for _, change := range changes {
				if change < fall {
					fall, lowest[i] = change, end
				} else if change > rise {
					rise, highest[i] = change, end
				}
			}
		}
		if fall == rise && probes {
			idle = append(idle, i)
		}
		moved[i] = point[i]
		all.Low += fall
		all.High += rise
	}
	include := func(corner []float64) {
		if v := at(corner); continuous.Finite(v) {
			all = continuous.Range{Low: min(all.Low, v), High: max(all.High, v)}
		}
	}
	include(lowest)
	include(highest)
	for _, i := range idle {
		lowest[i] = e.rangeOf(variables[i]).Low
		include(lowest)
	}
	if r, wraps := e.AcrossWraps(slot, program, e.rangeOf); wraps && r.Low <= r.High {
		all = continuous.Range{Low: min(all.Low, r.Low), High: max(all.High, r.High)}
	}
	return all
}

func (e *estimator) rangeOf(variable int) continuous.Range {
	v := e.Variables[variable]
	return e.ranges[v.Symbol.ID][v.Cell]
}

// tangents returns the coordinates of the variables that a slot depends on, and its slope in each, or 0 for none.
func (e *estimator) tangents(slot tape.Slot, program tape.Program, variables []int) (point, slopes []float64) {
	e.weights = append(e.weights, make([]float64, len(e.Initial)-len(e.weights))...)
	e.weights[slot] = 1
	program.Differentiate(e.Initial, e.weights)
	for _, v := range variables {
		if !continuous.Finite(e.weights[v]) {
			e.weights[v] = 0
		}
		point, slopes = append(point, e.Initial[v]), append(slopes, e.weights[v])
		e.weights[v] = 0
	}
	return point, slopes
}

// evaluator returns the value of a slot as a function of some variables, and the steps that a call is worth.
func (e *estimator) evaluator(slot tape.Slot, program tape.Program, variables []int, walk func(*interp.Walker) float64) (at func([]float64) float64, cost int) {
	if !e.Frozen() {
		e.slots = append(e.slots, e.Initial[len(e.slots):]...)
		return func(x []float64) float64 {
			for i, v := range variables {
				e.slots[v] = x[i]
			}
			program.Run(e.slots)
			return e.slots[slot]
		}, len(program)
	}
	// What the tape has frozen may change within the cell.
	solution := e.inner(e.point, fixedShare)
	return func(x []float64) float64 {
		for i, v := range variables {
			solution[e.Variables[v].Symbol.ID][e.Variables[v].Cell] = x[i]
		}
		w, _ := e.data.Solved(solution)
		w.Counters = e.walker.Counters
		if v := walk(w); w.Err() == nil {
			return v
		}
		return math.NaN()
	}, walkerCost * len(e.Steps)
}
