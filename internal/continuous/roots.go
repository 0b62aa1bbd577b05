package continuous

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// multipleShare is the most of its size by which a constraint changes at a multiple root, to first order, when the variables double.
	multipleShare = 1e-6
	// clearShare is the share of its size at which a constraint's value has four digits that are not rounding error.
	clearShare = 1e3 * precision
	// centreError is the share of the way between two such points within which their middle is then known.
	centreError = 1e-4
	// centreBisections finds each of them to well within that.
	centreBisections = 20
	// firstShare of the way from that middle to the edge of the blur is beyond its error.
	firstShare = 1.0 / 512
	// shareGrowth tries many points near there, since rounding error lets only some of them meet a strict constraint.
	shareGrowth = 1.01
)

// centreRoots moves the best point to the middle of each multiple root that it lies on. Rounding error lets
// x^3 - 3*x^2 + 3*x = 1 hold up to 3e-5 either side of 1, and a descent ends at the side that the goal prefers.
func (p *Polisher) centreRoots() {
	tight := p.tight(p.best.Point)
	x := slices.Clone(p.best.Point)
	for _, j := range tight {
		if p.isMultipleRoot(j, x) && p.spend(len(x)) {
			p.centreRoot(x, j, slices.DeleteFunc(slices.Clone(tight), func(k int) bool { return k == j }))
			copy(x, p.best.Point)
			p.measure(x)
		}
	}
}

// isMultipleRoot reports whether constraint j, which is tight at x, the measured point, has next to no slope there.
func (p *Polisher) isMultipleRoot(j int, x []float64) bool {
	slopes := p.gradientOf(j, p.slopes)
	return floats.Norm(floats.MulTo(slopes, slopes, x), 1) <= multipleShare*p.sizes[j]
}

// EnterBlur returns a better point than x, if the margin that the search keeps to a strict constraint holds x far from a
// multiple root, and else x. So it is with x^3 - 3*x^2 + 3*x > 1. The point lies just on the same side of the root, where
// the constraint holds as it is computed too. Cost may be +Inf there, so nothing can follow this step.
func (p *Polisher) EnterBlur(x []float64) []float64 {
	best, given := x, slices.Clone(p.Constraints)
	defer copy(p.Constraints, given)
	for j, c := range given {
		if !c.Strict {
			continue
		}
		if p.measure(best); !p.withinRounding(j) || !p.isMultipleRoot(j, best) {
			continue
		}
		others := p.tight(best)
		p.Constraints[j].Strict = false
		edge := Solution{p.begin(best, 0), p.best.Cost}
		p.uninterrupted(QuickWork, func() { best = p.besideRoot(edge, j, others, given) })
	}
	return best
}

// besideRoot returns the first point on the way from the middle of constraint j's root back to
// the edge of its blur that is better than that, and at which all of the given strict constraints hold.
func (p *Polisher) besideRoot(edge Solution, j int, others []int, given []Constraint) []float64 {
	p.Constraints[j].Equal = true // a root counts even where both of its sides are feasible
	p.centreRoot(slices.Clone(edge.Point), j, others)
	p.Constraints[j].Equal = false
	centre := slices.Clone(p.best.Point)
	way := floats.SubTo(make([]float64, len(centre)), edge.Point, centre)
	for share := firstShare; share < 1 && p.best.Cost < edge.Cost && p.spend(0); share *= shareGrowth {
		x := floats.AddScaledTo(make([]float64, len(centre)), centre, share, way)
		holds := p.settleOn(x, others) < edge.Cost
		for k, c := range given {
			holds = holds && (!c.Strict || p.outputs[k] < 0)
		}
		if holds {
			return x
		}
	}
	return edge.Point
}

// settleOn takes Newton steps from x onto some constraints until it is feasible, and returns its cost.
func (p *Polisher) settleOn(x []float64, constraints []int) float64 {
	cost := p.Cost(x)
	for step := 1; step < cornerSteps && !Finite(cost); step++ {
		p.closeGaps(x, p.gapsOf(constraints), true)
		cost = p.Cost(x)
	}
	return cost
}

// centreRoot moves the best point to the middle of constraint j's root, along the others that are tight at x, the measured point.
func (p *Polisher) centreRoot(x []float64, j int, others []int) {
	p.useUnitScales(x)
	across := p.normal(x, j, 0, true)
	for _, plane := range p.linearize(x, p.gapsOf(others), true) {
		floats.AddScaled(across, -floats.Dot(across, plane.normal), plane.normal)
	}
	floats.Scale(1/floats.Norm(across, 2), across)
	floats.Mul(across, p.scales)

	level := clearShare * p.sizes[j]
	ahead, brokenAhead := p.distanceToLevel(x, across, j, level)
	back, brokenBack := p.distanceToLevel(x, floats.ScaleTo(make([]float64, len(x)), -1, across), j, level)
	if !Finite(ahead+back) || (!brokenAhead && !brokenBack) {
		return
	}
	// Where the constraint's value stands out on the way to the middle, the roots are distinct, however close.
	if p.measure(floats.AddScaledTo(make([]float64, len(x)), x, (ahead-back)/4, across)); !p.isWithin(j, precision) {
		return
	}
	for i, r := range p.box {
		if across[i] != 0 {
			x[i] = r.Clamp(shortest(x[i]+(ahead-back)/2*across[i], centreError*(ahead+back)*math.Abs(across[i])))
		}
	}
	if cost := p.settleOn(x, others); Finite(cost) {
		p.best.Set(x, cost)
	}
}

// distanceToLevel returns how far from x in a direction the sides of constraint j first differ by
// the given level, or +Inf if not nearby, and whether it is broken there.
func (p *Polisher) distanceToLevel(x, direction []float64, j int, level float64) (distance float64, broken bool) {
	moved := make([]float64, len(x))
	within := func(distance float64) bool {
		p.Evaluate(floats.AddScaledTo(moved, x, distance, direction), p.outputs)
		return math.Abs(p.outputs[j]) < level
	}
	near, far := 0.0, roundoff
	for ; within(far); near, far = far, 2*far {
		if far > borderReach {
			return math.Inf(1), false
		}
	}
	for range centreBisections {
		if middle := (near + far) / 2; within(middle) {
			near = middle
		} else {
			far = middle
		}
	}
	if within(far); !Finite(p.outputs[j]) {
		return math.Inf(1), false
	}
	return far, p.Constraints[j].Breach(p.outputs[j]) > 0
}

// shortest returns the number of fewest decimals within some error of x.
func shortest(x, within float64) float64 {
	for digits := range maxDigits {
		if rounded := round(x, digits); math.Abs(rounded-x) <= within {
			return rounded
		}
	}
	return x
}
