package formula

import (
	"math"

	"anneal/internal/sa"
)

const (
	// Work is counted in multiplications, at under 1 ns each. A
	// polish may take cycleWork after a cycle, and finalWork at the end of the run.
	cycleWork, finalWork = 5_000_000, 2_000_000_000
	// slotWork is the work of computing and differentiating one slot.
	slotWork = 10

	// maxRounds bounds the updates of the multipliers, each of which should gain a digit or more.
	maxRounds = 30
	// firstStiffness, in typical rises of the objective, keeps the first round near the constraints.
	firstStiffness = 10
	// settled is the scaled shift of the multipliers below which only the repair is left to do.
	settled = 1e-11
	// The barrier at the edge of the domain falls from firstBarrier typical rises, tenfold a round.
	firstBarrier, barrierRounds = 1e-2, 12
	// edgeMargin keeps the barrier finite on the edge itself.
	edgeMargin = 1e-18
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
	prices         []float64 // by constraint
	unit           float64   // a typical rise of the objective

	barrier float64 // the weight of the logarithms that keep off the edges of the domain
	metEdge bool    // some polish has stepped where the formula is undefined
}

func newPolisher(l *landscape, s survey, run *sa.Run) *polisher {
	return &polisher{
		landscape: l, run: run, unit: s.rise, method: newBFGS(l.variables),
		slots: l.newSlots(), weights: l.newSlots(), multipliers: make([]float64, len(l.limits)),
	}
}

// polish moves x by the augmented Lagrangian method (Nocedal and Wright, chapter
// 17), which without constraints is a single descent. The landscape notes the result.
func (p *polisher) polish(x []float64, prices []float64, work int) {
	p.work, p.prices, p.stiffness = work, prices, firstStiffness*p.unit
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
	p.repair(x)
}

// followEdges polishes behind a fading barrier. A plain descent sticks where it
// first meets a curved edge of the domain, as that of sqrt(1-x^2-y^2).
func (p *polisher) followEdges(x, prices []float64) {
	p.barrier = firstBarrier * p.unit
	for range barrierRounds {
		p.polish(x, prices, cycleWork)
		p.barrier /= 10
	}
	p.barrier = 0
}

// pull returns the force with which constraint j acts on the loaded point, in units of stiffness.
func (p *polisher) pull(j int) float64 {
	c := p.limits[j]
	return c.breach(p.slots[c.slot]*p.prices[j]/p.unit + p.multipliers[j])
}

// force turns a pull of constraint j into cost for each unit of its excess.
func (p *polisher) force(j int, pull float64) float64 {
	return p.stiffness * pull * p.prices[j] / p.unit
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
		p.weights[c.slot] += p.force(j, pull)
	}
	if p.barrier > 0 {
		for _, edge := range p.edges {
			value -= p.barrier * math.Log(p.slots[edge]+edgeMargin)
			p.weights[edge] -= p.barrier / (p.slots[edge] + edgeMargin)
		}
	}
	if !finite(value) {
		p.metEdge = true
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
