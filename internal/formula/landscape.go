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

	// aboveTarget is the least cost of an infeasible point, which must not end a run as if it met --target.
	aboveTarget float64
	// best is the best feasible point seen by any walker or polish: the answer.
	best spot
}

// limit is a compiled constraint.
type limit struct {
	slot  int32
	equal bool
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
	l := &landscape{tape: newTape(len(in.Variables)), variables: in.Variables, sign: 1, aboveTarget: math.Inf(-1), best: noSpot()}
	if in.Maximize {
		l.sign = -1
	}
	if target != nil {
		l.aboveTarget = l.sign**target + Tolerance*(1+math.Abs(*target))
	}
	l.objective = l.compile(in.Formula)
	for _, c := range in.Constraints {
		l.limits = append(l.limits, limit{slot: l.compile(c.Excess), equal: c.Equal})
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

// feasible reports whether every breach is within Tolerance.
func (l *landscape) feasible(slots []float64) bool {
	for _, c := range l.limits {
		if !(math.Abs(c.breach(slots[c.slot])) <= Tolerance) {
			return false
		}
	}
	return true
}

// penalty returns the sum of the breaches, each at its constraint's price.
func (l *landscape) penalty(slots, prices []float64) float64 {
	sum := 0.0
	for j, c := range l.limits {
		sum += prices[j] * math.Abs(c.breach(slots[c.slot]))
	}
	return sum
}

// cost returns the objective plus the penalty, or +Inf where anything is
// undefined. It notes a feasible point that is the best so far.
func (l *landscape) cost(slots, prices []float64) float64 {
	cost, penalty := l.sign*slots[l.objective], l.penalty(slots, prices)
	if !finite(cost + penalty) {
		return math.Inf(1)
	}
	if penalty > 0 && !l.feasible(slots) {
		return max(cost+penalty, l.aboveTarget)
	}
	if cost += penalty; cost < l.best.cost {
		l.best.set(l.point(slots), cost)
	}
	return cost
}
