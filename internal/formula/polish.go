package formula

import (
	"math"

	"anneal/internal/sa"
)

const (
	// Work is counted in entries of the inverse Hessian, at about 1 ns each. A
	// polish may take cycleWork after a cycle, and finalWork at the end of the run.
	cycleWork, finalWork = 20_000_000, 1_000_000_000
	// slotWork is the work of computing and differentiating one slot.
	slotWork = 10

	// maxRounds bounds the updates of the multipliers, each of which should gain a digit or more.
	maxRounds = 30
	// firstStiffness, in prices, keeps the first round near the constraints.
	firstStiffness = 100
	// settled is the scaled shift of the multipliers below which only the repair is left to do.
	settled = 1e-11
	// maxRepairs bounds the Newton steps onto the constraints.
	maxRepairs = 60
)

// polisher takes a point to the nearest local minimum that meets the constraints.
type polisher struct {
	*landscape
	run    *sa.Run
	method *bfgs
	work   int // left

	slots, weights []float64
	multipliers    []float64 // by constraint, in units of stiffness
	stiffness      float64
}

func newPolisher(l *landscape, run *sa.Run) *polisher {
	return &polisher{
		landscape: l, run: run, method: newBFGS(l.variables),
		slots: l.newSlots(), weights: l.newSlots(), multipliers: make([]float64, len(l.limits)),
	}
}

// polish moves x by the augmented Lagrangian method (Nocedal and Wright, chapter
// 17), which without constraints is a single descent. The landscape notes the result.
func (p *polisher) polish(x []float64, price float64, work int) {
	p.work, p.stiffness = work, firstStiffness*price
	clear(p.multipliers)
	last := math.Inf(1)
	for range maxRounds {
		p.method.minimize(p, x)
		p.load(p.slots, x)
		shift := 0.0
		for j := range p.limits {
			pull := p.pull(j)
			shift, p.multipliers[j] = max(shift, math.Abs(pull-p.multipliers[j])), pull
		}
		if shift < settled || !p.spend(0) {
			break
		}
		if shift > last/10 {
			p.stiffness *= 10
			for j := range p.multipliers {
				p.multipliers[j] /= 10
			}
		}
		last = shift
	}
	p.repair(x, price)
}

// pull returns the force with which constraint j acts on the loaded point, in units of stiffness.
func (p *polisher) pull(j int) float64 {
	c := p.limits[j]
	return c.breach(p.slots[c.slot]*c.scale + p.multipliers[j])
}

// at returns the augmented Lagrangian.
func (p *polisher) at(x, gradient []float64) float64 {
	p.work -= slotWork * len(p.slots)
	p.load(p.slots, x)
	clear(p.weights)
	value := p.sign * p.slots[p.objective]
	p.weights[p.objective] = p.sign
	for j, c := range p.limits {
		pull := p.pull(j)
		value += p.stiffness / 2 * pull * pull
		p.weights[c.slot] += p.stiffness * pull * c.scale
	}
	if !finite(value) {
		return math.Inf(1)
	}
	copy(gradient, p.gradient())
	return value
}

// gradient returns the gradient of the weighted slots, with 0 for an undefined slope, as of a square root at 0.
func (p *polisher) gradient() []float64 {
	p.steps.differentiate(p.slots, p.weights)
	gradient := p.point(p.weights)
	for i, slope := range gradient {
		if !finite(slope) {
			gradient[i] = 0
		}
	}
	return gradient
}

func (p *polisher) spend(work int) bool {
	p.work -= work
	return p.work > 0 && !p.run.Over()
}

// repair closes the last gap between x and the constraints, by Newton steps onto the most broken one.
func (p *polisher) repair(x []float64, price float64) {
	for attempt := range maxRepairs {
		p.load(p.slots, x)
		p.cost(p.slots, price)
		worst, breach := limit{}, 0.0
		for _, c := range p.limits {
			if b := c.breach(p.slots[c.slot]); math.Abs(b) > math.Abs(breach) {
				worst, breach = c, b
			}
		}
		if math.Abs(breach) <= Tolerance/1e6 {
			return
		}
		if !worst.equal && attempt > maxRepairs/2 {
			// Rounding may leave no point on the border itself: aim ever further inside.
			breach *= float64(attempt - maxRepairs/2)
		}
		if !p.project(x, worst, breach) {
			return
		}
	}
}

// project takes the shortest step within the box that lowers c's excess by the
// given amount, to first order. It reports whether there is one.
func (p *polisher) project(x []float64, c limit, amount float64) bool {
	clear(p.weights)
	p.weights[c.slot] = math.Copysign(1, amount)
	gradient, norm := p.gradient(), 0.0
	for i, v := range p.variables {
		if v.blocks(x[i], gradient[i]) {
			gradient[i] = 0
		}
		norm += gradient[i] * gradient[i]
	}
	length := math.Abs(amount) / norm
	if !finite(length) {
		return false
	}
	for i, v := range p.variables {
		x[i] = v.clamp(x[i] - length*gradient[i])
	}
	return true
}
