package continuous

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// horizon is the magnitude beyond which a coordinate may be on its way to infinity.
	horizon = MaxBound / 1000
	// stillFalling is the share of the goal, or of 1, that it must gain beyond the horizon to be called unbounded.
	stillFalling = 1e-6
	// nearZero is the magnitude below which a coordinate may be on its way to a pole at 0.
	nearZero = 1e-30
	// poleDigits is the significant digits that a coordinate must share with a pole elsewhere.
	poleDigits = 12
	// nearOverflow is the cost below which the goal may be about to overflow.
	nearOverflow = -1e200
	// poleCost is the cost below which a goal that has next to no digits left is at a pole.
	poleCost = -1e9
	// poleError is the share of the goal by which the last bit of a coordinate then moves it.
	poleError = 1e-3
	// besidePole is a share of a coordinate over which the goal falls to less than that, at a pole.
	besidePole = 1e-6
)

// Unbounded reports that the goal falls without end as a variable nears some value, which may be infinite.
type Unbounded struct {
	Variable int
	Toward   float64
}

// Trend says how a goal falls, or rises, as a variable of the given name nears its value.
func (u *Unbounded) Trend(name string, maximized bool) string {
	extreme, trend := "least", "falls"
	if maximized {
		extreme, trend = "greatest", "rises"
	}
	toward := strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%.9g", cmp.Or(u.Toward, 0)), "+")) // not +Inf or -0
	return fmt.Sprintf("unbounded, so it has no %s value: it %s without end as %s goes to %s", extreme, trend, name, toward)
}

func (u *Unbounded) Error() string {
	return fmt.Sprintf("the goal is unbounded as variable %d nears %g", u.Variable+1, u.Toward)
}

// Bounded returns the best solution of a run, or an [*Unbounded] if that is merely where float64 ran out.
// Any other error says that it meets the constraints by rounding error alone.
func (p *Polisher) Bounded(best Solution) (Solution, error) {
	if err := p.Spurious(best.Point); err != nil {
		return best, err
	}
	if err := p.pole(best); err != nil {
		return best, err
	}
	// Far out, rounding hides the constraints' constants, and the search stops short. A descent without them goes on.
	far, free := best, p.Problem
	if slices.ContainsFunc(best.Point, func(x float64) bool { return math.Abs(x) > largeCoordinate }) {
		free.Constraints = slices.Clone(free.Constraints)
		for j := range free.Constraints {
			free.Constraints[j].Constant = 0
		}
		far = better(NewPolisher(NewEvaluator(free), p.over).Polish(best.Point, FinalWork), best)
	}
	if err := p.beyondHorizon(free, far); err != nil {
		return best, err
	}
	if far.Cost < best.Cost-stillFalling*unit(best.Cost) && p.holds(far.Point, false) {
		return far, nil
	}
	return best, nil
}

// beyondHorizon returns an error if a solution owes its cost to a coordinate near an infinite end.
func (p *Polisher) beyondHorizon(problem Problem, far Solution) error {
	var found *Unbounded
	x := slices.Clone(far.Point)
	problem.Box = slices.Clone(problem.Box)
	for i, r := range p.Box {
		if math.IsInf(r.Low, 0) {
			problem.Box[i].Low = min(-horizon, r.High)
		}
		if math.IsInf(r.High, 0) {
			problem.Box[i].High = max(horizon, r.Low)
		}
		if x[i] = problem.Box[i].Clamp(x[i]); x[i] != far.Point[i] && found == nil {
			found = &Unbounded{i, math.Copysign(math.Inf(1), x[i])}
		}
	}
	if found == nil {
		return nil
	}
	near := NewPolisher(NewEvaluator(problem), p.over).Polish(x, FinalWork)
	forced := !Finite(near.Cost) && math.Abs(far.Point[found.Variable]) < MaxBound/2
	if forced || near.Cost <= far.Cost+stillFalling*unit(far.Cost) {
		return nil
	}
	return found
}

// pole returns an error if the goal is -Inf just beside the best point, or as good as that at it.
func (p *Polisher) pole(best Solution) error {
	x := slices.Clone(best.Point)
	for i, at := range best.Point {
		toward, _ := strconv.ParseFloat(strconv.FormatFloat(at, 'g', poleDigits, 64), 64)
		if math.Abs(at) < nearZero {
			toward = math.Copysign(0, at)
		} else if best.Cost < nearOverflow && !p.infiniteAt(x, i, toward) {
			toward = 2 * at
		}
		if p.infiniteAt(x, i, toward) {
			if math.Abs(toward) == 2*math.Abs(at) {
				toward = math.Copysign(math.Inf(1), at)
			}
			return &Unbounded{i, toward}
		}
	}
	if err := p.blurredPole(x); err != nil {
		return err
	}
	if best.Cost > poleCost {
		return nil
	}
	for i, at := range x {
		next, beside := p.keptShare(x, i, 2*roundoff), p.keptShare(x, i, besidePole)
		switch end := math.Copysign(math.Inf(1), at); {
		case math.Abs(next-1) <= poleError:
		case math.Abs(beside) < poleError:
			return &Unbounded{i, at} // no float64 need lie on the pole, as none does on that of tan
		case p.Box[i].Clamp(end) == end && at+1 == at:
			return &Unbounded{i, end} // the goal swings ever wider, as x*sin(x) does, and x has no digits left
		}
	}
	return nil
}

// keptShare returns the share of the goal that is left once coordinate i of x moves
// by a share of itself: toward 0, or away if its range or the goal's domain ends there.
func (p *Polisher) keptShare(x []float64, i int, step float64) float64 {
	p.Evaluate(x, p.outputs)
	goal, moved := p.outputs[p.goal], slices.Clone(x)
	for _, factor := range [...]float64{1 - step, 1 + step} {
		moved[i] = p.box[i].Clamp(x[i] * factor)
		if p.Evaluate(moved, p.outputs); moved[i] != x[i] && Finite(p.outputs[p.goal]) {
			return p.outputs[p.goal] / goal
		}
	}
	return 1
}

// infiniteAt reports whether the goal is -Inf within or on the constraints, once coordinate i of x has a value.
func (p *Polisher) infiniteAt(x []float64, i int, value float64) bool {
	old := x[i]
	x[i] = p.box[i].Clamp(value)
	p.Evaluate(x, p.outputs)
	infinite := math.IsInf(p.outputs[p.goal], -1) && p.holds(x, true)
	x[i] = old
	return infinite
}

// holds applies the feasibility rule to x. With border set, a strict constraint holds on its border too.
func (p *Polisher) holds(x []float64, border bool) bool {
	p.measure(x)
	for j, c := range p.Constraints {
		if c.Strict = c.Strict && !border; !c.Holds(p.outputs[j], p.sizes[j]) {
			return false
		}
	}
	return true
}
