package continuous

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// noticeable is the share of the goal, or of 1, below which its rounding error is ignored.
	noticeable = 1e-12
	// visible is the share from which it shows in a printed value.
	visible = 1e-7
	// errorMargin multiplies the goal's rounding error, since that is an estimate.
	errorMargin = 2
	// breachMargin multiplies what the goal may gain from a constraint's rounding error, a rougher one.
	breachMargin = 100
	// largeCoordinate is the least at which that gain can reach the decimals that matter.
	largeCoordinate = 1e4
)

// Functions computes the outputs of a [Problem]: the excess of each
// constraint, then the goal, which is to be minimised, and then each edge.
type Functions interface {
	// Evaluate computes the outputs at x, which becomes the point of the other methods.
	Evaluate(x, outputs []float64)
	// Shift is Evaluate for the same point but for one variable, in a time that does not grow with their number.
	Shift(variable int, value float64, outputs []float64)
	// Sizes gives each output's [Size].
	Sizes(sizes []float64)
	// Gradient gives that of the sum of the outputs, each times its weight. It may hold NaN.
	Gradient(weights, gradient []float64)
	// GradientOf is Gradient for one output alone.
	GradientOf(output int, gradient []float64)
	// Focus leaves all other constraints out of Evaluate and Gradient, the only methods that may then be called. Nil ends that.
	Focus(constraints []int)
	// Work returns what all calls so far have taken, in about ns.
	Work() int
}

// Problem is a goal to be minimised over a box, under constraints.
type Problem struct {
	Functions
	Box         []Range // an end may be infinite
	Whole       []bool  // by variable; a polish holds such a one at its value
	Constraints []Constraint
	// Edges counts the outputs that must not be negative for the others to be defined, as the argument of a root.
	Edges int
}

// Evaluator judges the points of a problem.
type Evaluator struct {
	Problem
	box  []Range // finite
	goal int     // its place among the outputs
	// clearances gives, by strict constraint, the slack that the rounding error of the others has been found to feign.
	clearances []float64

	outputs, sizes, weights []float64
	goalSlopes, slopes      []float64
}

// NewEvaluator returns an evaluator of p.
func NewEvaluator(p Problem) *Evaluator {
	count := len(p.Constraints) + 1 + p.Edges
	e := &Evaluator{
		Problem: p, goal: len(p.Constraints), clearances: make([]float64, len(p.Constraints)),
		outputs: make([]float64, count), sizes: make([]float64, count), weights: make([]float64, count),
		goalSlopes: make([]float64, len(p.Box)), slopes: make([]float64, len(p.Box)),
	}
	for _, r := range p.Box {
		e.box = append(e.box, r.Finite())
	}
	return e
}

// Cost returns the goal at x, or +Inf if x is infeasible or anything is undefined there.
// Where rounding error could have lowered the goal noticeably, the error is added. Otherwise a
// search across magnitudes would find that x^2 - 2*x*y + y^2 is negative near 1e9.
func (e *Evaluator) Cost(x []float64) float64 { return e.costBelow(x, math.Inf(1)) }

// costBelow is Cost, but gives +Inf at once unless the goal is below limit.
func (e *Evaluator) costBelow(x []float64, limit float64) float64 {
	e.Evaluate(x, e.outputs)
	return e.evaluatedCost(x, limit)
}

// evaluatedCost is costBelow for the evaluated point.
func (e *Evaluator) evaluatedCost(x []float64, limit float64) float64 {
	goal := e.outputs[e.goal]
	if !Finite(goal) || goal >= limit {
		return math.Inf(1)
	}
	e.Sizes(e.sizes)
	for j, c := range e.Constraints {
		if !Finite(e.outputs[j]) || !c.surelyHolds(e.outputs[j], e.sizes[j]) || (c.Strict && e.outputs[j] > -e.clearances[j]) {
			return math.Inf(1)
		}
	}
	gain := 0.0
	if len(e.Constraints) > 0 && floats.Norm(x, math.Inf(1)) > largeCoordinate {
		gain = breachMargin * e.gainFromRounding()
	}
	return goal + Doubt(goal, e.sizes[e.goal], gain)
}

// Doubt returns the noticeable part of what a goal of some [Size] may owe to its own rounding error, and to another gain.
func Doubt(goal, size, gain float64) float64 {
	return max(0, errorMargin*roundoff*size+gain-noticeable*unit(goal))
}

// Shows reports whether such a doubt can show in the printed value of a goal.
func Shows(doubt, goal float64) bool { return doubt > visible*unit(goal) }

// measure works out the outputs at x, and their sizes.
func (e *Evaluator) measure(x []float64) {
	e.Evaluate(x, e.outputs)
	e.Sizes(e.sizes)
}

// tight measures x, and returns the constraints, other than strict ones, whose sides differ there by rounding error at most.
func (e *Evaluator) tight(x []float64) (tight []int) {
	e.measure(x)
	for j, c := range e.Constraints {
		if !c.Strict && e.isWithin(j, precision) {
			tight = append(tight, j)
		}
	}
	return tight
}

// isWithin reports whether the sides of constraint j differ by a share of its size at most, at the measured point.
func (e *Evaluator) isWithin(j int, share float64) bool {
	return math.Abs(e.outputs[j]) <= share*e.sizes[j] && !Tiny(e.sizes[j])
}

// gainFromRounding estimates what the goal owes to constraints that hold only
// within rounding error: that error, times the multiplier that each would have alone.
func (e *Evaluator) gainFromRounding() float64 {
	sum, known := 0.0, false
	for j, c := range e.Constraints {
		breach := c.Breach(e.outputs[j]) + roundoff*e.sizes[j]
		if breach == 0 || e.outputs[j] < -precision*e.sizes[j] {
			continue
		}
		if !known {
			e.gradientOf(e.goal, e.goalSlopes)
			known = true
		}
		length := floats.Norm(e.gradientOf(j, e.slopes), 2)
		if gain := math.Abs(floats.Dot(e.goalSlopes, e.slopes)) / length * (breach / length); Finite(gain) {
			sum += gain
		}
	}
	return sum
}

// gradientOf fills in and returns the gradient of one output.
func (e *Evaluator) gradientOf(output int, gradient []float64) []float64 {
	e.GradientOf(output, gradient)
	return defined(gradient)
}

// defined puts 0 in a gradient for an undefined slope, as of a root at 0.
func defined(gradient []float64) []float64 {
	for i, slope := range gradient {
		if !Finite(slope) {
			gradient[i] = 0
		}
	}
	return gradient
}

// Solution is a point with its cost, which is +Inf unless the point is feasible.
type Solution struct {
	Point []float64
	Cost  float64
}

// Set copies a point and its cost.
func (s *Solution) Set(point []float64, cost float64) {
	s.Point = append(s.Point[:0], point...)
	s.Cost = cost
}
