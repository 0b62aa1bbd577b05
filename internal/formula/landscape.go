package formula

import (
	"math"
	"slices"

	"anneal/internal/sa"
)

// landscape is an instance as the search sees it: compiled, always to be
// minimised, and with a price on breaking the constraints.
type landscape struct {
	*tape
	variables []Variable
	programs  []program // by variable
	objective int32     // its slot
	sign      float64   // turns a value into a cost
	limits    []limit

	// target is the cost at which the run ends. No infeasible point may seem to reach it.
	target float64
	// best is the best feasible point seen by any walker or polish: the answer.
	best spot
}

// limit is a compiled constraint.
type limit struct {
	slot  int32
	equal bool
	scale float64 // makes a typical breach about 1
}

// breach returns the part of an excess that breaks the constraint, with its sign.
func (c limit) breach(excess float64) float64 {
	if c.equal {
		return excess
	}
	return max(excess, 0)
}

// spot is a point with its cost, which is +Inf while there is none.
type spot struct {
	point []float64
	cost  float64
}

func noSpot() spot { return spot{cost: math.Inf(1)} }

func (s *spot) set(point []float64, cost float64) {
	s.point, s.cost = append(s.point[:0], point...), cost
}

func newLandscape(in *Instance, target *float64) *landscape {
	l := &landscape{tape: newTape(len(in.Variables)), variables: in.Variables, sign: 1, target: math.Inf(-1), best: noSpot()}
	if in.Maximize {
		l.sign = -1
	}
	if target != nil {
		l.target = l.sign * *target
	}
	l.objective = l.compile(in.Formula)
	for _, c := range in.Constraints {
		l.limits = append(l.limits, limit{slot: l.compile(c.Excess), equal: c.Equal, scale: 1})
	}
	l.programs = l.dependents(len(in.Variables))
	return l
}

func (l *landscape) newSlots() []float64 { return slices.Clone(l.initial) }

func (l *landscape) point(slots []float64) []float64 { return slots[:len(l.variables)] }

// load computes all slots for a point.
func (l *landscape) load(slots, point []float64) {
	copy(slots, point)
	l.steps.run(slots)
}

// loadRandom computes all slots for a random point of the box.
func (l *landscape) loadRandom(slots []float64, rng *sa.Rand) {
	for i, v := range l.variables {
		slots[i] = v.random(rng)
	}
	l.steps.run(slots)
}

func (v Variable) random(rng *sa.Rand) float64 { return v.clamp(v.Low + v.width()*rng.Float64()) }

// breach returns the sum of the scaled breaches, and whether each is within Tolerance.
func (l *landscape) breach(slots []float64) (sum float64, feasible bool) {
	feasible = true
	for _, c := range l.limits {
		b := math.Abs(c.breach(slots[c.slot]))
		sum += b * c.scale
		feasible = feasible && b <= Tolerance
	}
	return sum, feasible
}

// cost returns the objective plus the breach at the given price: an exact
// penalty. It is +Inf where anything is undefined. A feasible point is noted if it is the best.
func (l *landscape) cost(slots []float64, price float64) float64 {
	cost, feasible := l.sign*slots[l.objective], true
	if len(l.limits) > 0 && finite(cost) {
		var breach float64
		if breach, feasible = l.breach(slots); !feasible {
			// The engine forgives 1e-12 of a target.
			cost = max(cost, l.target+Tolerance*(1+math.Abs(max(l.target, cost))))
		}
		cost += price * breach
	}
	if !finite(cost) {
		return math.Inf(1)
	}
	if cost < l.best.cost && feasible {
		l.best.set(l.point(slots), cost)
	}
	return cost
}
