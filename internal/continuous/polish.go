package continuous

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// QuickWork is the work, in about ns, of a polish of which a run has many.
	QuickWork = 5_000_000
	// maxPasses lets a polish cross every magnitude up to MaxBound, at trustRadius a pass.
	maxPasses = 120
	// idlePasses is how many in a row may gain nothing: one with each kind of scale.
	idlePasses = 2
	// trustRadius is how many times its scale a variable may move in a pass
	// under constraints. Far enough out, a goal outgrows any penalty.
	trustRadius = 100
	// alikeRatio is the most by which scales may differ for another pass not to be worth its work.
	alikeRatio = 16
	// reviewShare is the part of its work that a polish may add, to see whether rounding error has misled it.
	reviewShare = 4
)

// Polisher takes a point to the nearest local minimum that meets the constraints.
type Polisher struct {
	*Evaluator
	over     func() bool
	overhead int // the work of all polishes so far, beside that of the Functions
	limit    int // the Work at which the polish under way ends

	best   Solution  // of the polish under way
	scales []float64 // by variable: the distance that counts as 1
	lagrangian
	crowd
	method *bfgs
}

// NewPolisher returns a polisher that gives up as soon as over reports true.
func NewPolisher(e *Evaluator, over func() bool) *Polisher {
	p := &Polisher{Evaluator: e, over: over, scales: make([]float64, len(e.Box))}
	p.method = newBFGS(p.scales)
	p.multipliers = make([]float64, len(e.Constraints))
	p.units = make([]float64, len(e.Constraints))
	p.spreads = make([]float64, len(e.Constraints))
	p.watchAll()
	return p
}

// Polish returns the best feasible point on the way down from start, or else
// the point where it gave up. It takes about the given work at most.
//
// The box says nothing of the variables' scales, so they come from the point:
// passes alternate between one scale for all variables and its own for each.
func (p *Polisher) Polish(start []float64, work int) Solution {
	x := p.begin(start, work)
	for pass, idle := 0, 0; pass < maxPasses && idle < idlePasses; pass++ {
		if changed := p.rescale(x, pass%2 == 1); pass > 0 && (!changed || !p.spend(0)) {
			break
		}
		before := p.best.Cost
		p.descend(x)
		p.repair(x)
		if Finite(p.best.Cost) {
			copy(x, p.best.Point)
		}
		p.ended = append(p.ended[:0], x...)
		if idle++; before-p.best.Cost > noticeable*math.Abs(p.best.Cost) {
			idle = 0
		} else if pass > 0 && len(p.Constraints) == 0 {
			break // both kinds of scale have been tried, and no trust region held either back
		}
	}
	if p.uninterrupted(work/reviewShare, p.leaveBorders); Finite(p.best.Cost) {
		copy(x, p.best.Point)
	}
	return Solution{x, p.best.Cost}
}

// Review returns x as it would be without the constraints' rounding error: in the middle of a
// multiple root, and at a cost of +Inf where nothing else lets it meet a strict constraint.
func (p *Polisher) Review(x []float64) Solution {
	if p.begin(x, 0); !Finite(p.best.Cost) {
		p.uninterrupted(QuickWork, p.leaveMargin)
	}
	if !Finite(p.best.Cost) && p.NearBorder(x) {
		p.uninterrupted(QuickWork, func() { p.regainBeyondBorders(x) })
	}
	if p.uninterrupted(QuickWork, p.leaveBorders); Finite(p.best.Cost) {
		p.uninterrupted(QuickWork, p.centreRoots)
	}
	return Solution{slices.Clone(p.best.Point), p.best.Cost}
}

// uninterrupted gives a stage some work of its own, which it may use even once the run is over: it keeps out wrong answers.
func (p *Polisher) uninterrupted(work int, stage func()) {
	limit, over := p.limit, p.over
	p.allow(work)
	p.over = p.Exhausted
	stage()
	p.limit, p.over = limit, over
}

// Exhausted reports whether the last polish ran out of work.
func (p *Polisher) Exhausted() bool { return p.Work() >= p.limit }

// Work returns what the polisher and its functions have taken so far, in about ns.
func (p *Polisher) Work() int { return p.Functions.Work() + p.overhead }

// allow sets the work that is left.
func (p *Polisher) allow(work int) { p.limit = p.Work() + work }

// begin starts a polish, and returns a copy of start for it to move.
func (p *Polisher) begin(start []float64, work int) []float64 {
	p.allow(work)
	for i, whole := range p.Whole {
		if whole {
			p.box[i] = Range{start[i], start[i]}
		}
	}
	p.best.Set(start, p.Cost(start))
	return slices.Clone(start)
}

// note keeps x if it is the best so far, and reports whether it is feasible.
func (p *Polisher) note(x []float64) bool {
	cost := p.Cost(x)
	if cost < p.best.Cost {
		p.best.Set(x, cost)
	}
	return Finite(cost)
}

// rescale takes the scales from the largest coordinate of x, or each from its
// own, and reports whether any has changed by much.
func (p *Polisher) rescale(x []float64, own bool) (changed bool) {
	largest := cmp.Or(floats.Norm(x, math.Inf(1)), 1)
	for i, r := range p.box {
		scale := largest
		if own {
			scale = cmp.Or(math.Abs(x[i]), largest)
		}
		scale = min(scale, r.Width())
		changed = changed || max(scale, p.scales[i]) > alikeRatio*min(scale, p.scales[i])
		p.scales[i] = scale
	}
	return changed
}

// useUnitScales takes each scale from its own coordinate of x, but none below 1, since a point may be near 0 by chance.
func (p *Polisher) useUnitScales(x []float64) {
	for i, r := range p.box {
		p.scales[i] = min(unit(x[i]), r.Width())
	}
}

func (p *Polisher) spend(work int) bool {
	p.overhead += work
	return !p.Exhausted() && !p.over()
}
