package continuous

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// borderReach is the share of the variables' scale beyond which no rounding error carries a point from a border.
	borderReach = 1.0 / 16
	// toleranceReach is the share of it by which Tolerance blurs a triple root.
	toleranceReach = 1e-3
	// farthestStart, in that scale, leaves more distant roots to the search.
	farthestStart = 64
	// metShare is the share of its size within which a probe has met a constraint.
	metShare = 4 * precision
	// faintShare is the most of its size by which a constraint is broken at twice the distance
	// at which rounding error still hid that, if its root is at most sixfold.
	faintShare = 64 * metShare
	// inwardShare of the way from a border to a root is no root of a periodic equation, since it is irrational.
	inwardShare = 1 / math.Phi
	// cellStarts is the distances, each half the last, from which a root is sought within a cell.
	cellStarts = 24
)

// ErrFalseBorder says that a point lies on a false border: that of a strict constraint, which the others
// let it leave only by their rounding error or their Tolerance. So it is with x > 0 beside 2^x = 3^x.
var ErrFalseBorder = errors.New("a strict inequality is met only by rounding error")

// OnFalseBorder reports whether x is shown to lie on one, by the search's own test. It stands for all points
// within a reach of each coordinate, and is cleared by any true solution among those.
func (p *Polisher) OnFalseBorder(x, reaches []float64) bool {
	p.begin(x, QuickWork)
	if p.measure(x); !p.usesTolerance() && floats.Norm(reaches, 1) == 0 {
		return false
	}
	for k, c := range p.Constraints {
		if !c.Strict || !p.spend(0) {
			continue
		}
		p.useUnitScales(x)
		p.measure(x)
		slack, slopes, spread := -p.outputs[k], slices.Clone(p.gradientOf(k, p.slopes)), 0.0
		for i, slope := range slopes {
			spread += math.Abs(slope) * reaches[i]
		}
		if slack-spread >= borderReach*p.slopeOf(k) {
			continue
		}
		p.clearances[k] = p.illusorySlack(x, k, precision*p.sizes[k])
		isNear := func(y []float64) bool {
			return math.Abs(floats.Dot(slopes, floats.SubTo(make([]float64, len(x)), y, x))) <= math.Abs(slack)/2+spread
		}
		if p.clearances[k] > 0 && !p.regainsWithin(x, k, spread, isNear) && !p.Exhausted() {
			return true
		}
	}
	return false
}

// regainsWithin looks for a feasible point that is near, from x and from points where the excess of constraint k differs by up to spread.
func (p *Polisher) regainsWithin(x []float64, k int, spread float64, isNear func([]float64) bool) bool {
	offsets := []float64{0}
	for i := 0; i < cellStarts && spread > 0; i++ {
		offsets = append(offsets, math.Ldexp(spread, -i), math.Ldexp(-spread, -i))
	}
	return slices.ContainsFunc(offsets, func(offset float64) bool {
		if p.best.Cost = math.Inf(1); p.spend(0) {
			p.evaluateScaled(x)
			p.regainAcross(x, gap{k, offset})
		}
		return Finite(p.best.Cost) && isNear(p.best.Point)
	})
}

// NearBorder reports whether x is so near the border of a strict constraint that it may
// owe its side of it to the Tolerance of another, which it uses.
func (p *Polisher) NearBorder(x []float64) bool {
	p.useUnitScales(x)
	p.measure(x)
	near := false
	for j, c := range p.Constraints {
		near = near || (c.Strict && -p.outputs[j] < toleranceReach*p.slopeOf(j))
	}
	return near && p.usesTolerance()
}

// usesTolerance reports whether the measured point breaks a constraint that is not strict, or may do so but for rounding error.
func (p *Polisher) usesTolerance() bool {
	for j, c := range p.Constraints {
		if !c.Strict && (c.Breach(p.outputs[j]) > 0 || p.isBlurred(j)) {
			return true
		}
	}
	return false
}

// leaveBorders drops the best point if a strict constraint holds there only by the rounding error of the others,
// as x > 0 does beside 2^x = 3^x. No later point may come so near to that border.
func (p *Polisher) leaveBorders() {
	for Finite(p.best.Cost) && p.widenClearances(p.best.Point) {
		p.best.Cost = math.Inf(1)
		p.regainBeyondBorders(slices.Clone(p.best.Point))
	}
}

// regainBeyondBorders looks for a feasible point near x, and then from ever further inside each strict constraint that has a clearance.
// A descent would lead back to the border, and so hide the root of exp(x) = 1 + 2*x that is not 0.
func (p *Polisher) regainBeyondBorders(x []float64) {
	p.regain(slices.Clone(x))
	for k, clearance := range p.clearances {
		for distance := borderReach; clearance > 0 && distance <= farthestStart && !Finite(p.best.Cost) && p.spend(0); distance *= 2 {
			p.evaluateScaled(x)
			p.regainAcross(x, gap{k, distance * p.slopeOf(k)})
		}
	}
}

// evaluateScaled evaluates x, and takes the scales from it.
func (p *Polisher) evaluateScaled(x []float64) {
	p.useUnitScales(x)
	p.Evaluate(x, p.outputs)
}

// regainAcross is regain from where a Newton step across a gap leads from x, the evaluated point.
func (p *Polisher) regainAcross(x []float64, g gap) {
	start := slices.Clone(x)
	p.closeGaps(start, []gap{g}, false)
	p.regain(start)
}

// widenClearances gives a clearance to each strict constraint that needs one at a feasible point, and reports whether any does.
func (p *Polisher) widenClearances(x []float64) (widened bool) {
	if !slices.ContainsFunc(p.Constraints, func(c Constraint) bool { return c.Strict }) || !p.mayRestOnRounding(x) {
		return false
	}
	p.useUnitScales(x)
	for k, c := range p.Constraints {
		if c.Strict && p.spend(0) {
			p.Evaluate(x, p.outputs)
			if slack := p.illusorySlack(x, k, -p.outputs[k]); slack > p.clearances[k] {
				p.clearances[k], widened = slack, true
			}
		}
	}
	return widened
}

// mayRestOnRounding measures x, and reports whether a constraint that is not strict may hold there by rounding error alone.
func (p *Polisher) mayRestOnRounding(x []float64) bool {
	p.measure(x)
	for j, c := range p.Constraints {
		if !c.Strict && p.isBlurred(j) {
			return true
		}
	}
	return false
}

// isBlurred reports whether constraint j is tight at the measured point, or underflows, as tan(x) = x does at 1e-320.
func (p *Polisher) isBlurred(j int) bool {
	return p.isWithin(j, precision) || (p.sizes[j] != 0 && Tiny(p.sizes[j]))
}

// illusorySlack follows the feasible points near x, the evaluated point, from a given slack of strict constraint k away from its border.
// If they end where another constraint merely emerges from its rounding error, it returns the slack there, and else 0.
func (p *Polisher) illusorySlack(x []float64, k int, met float64) float64 {
	met = max(met, leastNormal)
	reach := borderReach * p.slopeOf(k)
	if met >= reach {
		return 0
	}
	inward, missed := inwardShare*met, 2*met
	breach := p.breachAtSlack(x, k, missed)
	if breach <= metShare {
		missed, breach = reach, p.breachAtSlack(x, k, reach)
	}
	for breach > metShare && missed > 2*met {
		middle := math.Sqrt(met) * math.Sqrt(missed)
		if b := p.breachAtSlack(x, k, middle); b <= metShare {
			met = middle
		} else {
			missed, breach = middle, b
		}
	}
	// The blur of a root that lies apart, as the first of cos(1000*x) = 1 does, ends before the border.
	if metShare < breach && breach <= faintShare && p.breachAtSlack(x, k, inward) <= metShare && !p.Exhausted() {
		return missed
	}
	return 0
}

// breachAtSlack takes Newton steps from start toward a feasible point at which strict constraint k has the
// given slack. It returns the least share of their sizes by which the others are broken on the way.
func (p *Polisher) breachAtSlack(start []float64, k int, slack float64) float64 {
	x, least := slices.Clone(start), math.Inf(1)
	p.measure(x)
	for step := 0; step < patientSteps && least > metShare && p.spend(0); step++ {
		others := slices.DeleteFunc(p.gaps(cornerSteps), func(g gap) bool { return g.constraint == k })
		// Of gaps that contradict each other, the first is closed.
		p.closeGaps(x, slices.Insert(others, 0, gap{k, p.outputs[k] + slack}), false)
		if p.measure(x); p.outputs[k] <= -slack/2 {
			least = min(least, p.worstShare())
		}
	}
	return least
}

// worstShare returns the greatest share of its size by which the measured point breaks a constraint.
func (p *Polisher) worstShare() (worst float64) {
	for j, c := range p.Constraints {
		switch excess := p.outputs[j]; {
		case !Finite(excess), c.Strict && excess >= 0:
			return math.Inf(1)
		case c.Breach(excess) > 0:
			worst = max(worst, math.Abs(excess/p.sizes[j]))
		}
	}
	return worst
}
