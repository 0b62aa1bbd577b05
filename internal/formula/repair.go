package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// The first Newton steps of a repair aim at the corner of the constraints
	// that the polish found active. The rest only try to get inside.
	cornerSteps, repairSteps = 4, 16
	// parallel is the share of a gradient's length below which what is new in it is rounding error.
	parallel = 1e-9
)

// plane is the steps d with normal·d = distance. The normal has length 1.
type plane struct {
	normal   []float64
	distance float64
}

// repair closes the last gap between x and the constraints, which the
// multipliers would narrow only to the square root of the rounding error.
func (p *polisher) repair(x []float64) {
	for attempt := 0; ; attempt++ {
		p.load(p.slots, x)
		p.cost(p.slots, p.prices)
		if len(p.limits) == 0 || attempt == repairSteps || (attempt >= cornerSteps && p.feasible(p.slots)) {
			return
		}
		for _, plane := range p.linearize(attempt) {
			floats.AddScaled(x, plane.distance, plane.normal)
		}
		for i, v := range p.variables {
			x[i] = v.clamp(x[i])
		}
	}
}

// linearize returns the constraints that are to be met as planes at right
// angles, by Gram-Schmidt. The shortest step onto all is then the sum of those onto each.
func (p *polisher) linearize(attempt int) []plane {
	var planes []plane
	for j, c := range p.limits {
		excess, toCorner := p.slots[c.slot], attempt < cornerSteps
		if !c.equal && !(excess > 0 || (toCorner && p.multipliers[j] > 0)) {
			continue
		}
		if !c.equal && !toCorner {
			// Rounding may leave no point on the border itself, so aim ever further inside.
			excess *= float64(1 + attempt - cornerSteps)
		}
		normal := p.normal(c, toCorner)
		whole := floats.Norm(normal, 2)
		for _, earlier := range planes {
			shared := floats.Dot(normal, earlier.normal)
			floats.AddScaled(normal, -shared, earlier.normal)
			excess += shared * earlier.distance
		}
		if length := floats.Norm(normal, 2); length > parallel*whole && finite(excess/length) && finite(1/length) {
			floats.Scale(1/length, normal)
			planes = append(planes, plane{normal, -excess / length})
		}
		if p.run.Over() {
			break
		}
	}
	return planes
}

// normal returns the gradient of a constraint's excess in the variables that may
// move. One at an end of its range stays there if toCorner is set, and else may move inward.
func (p *polisher) normal(c limit, toCorner bool) []float64 {
	clear(p.weights)
	p.weights[c.slot] = 1
	normal := slices.Clone(p.gradient())
	for i, v := range p.variables {
		slope := math.Copysign(1, p.slots[c.slot]) * normal[i]
		if toCorner {
			slope = 0
		}
		if v.blocks(p.slots[i], slope) {
			normal[i] = 0
		}
	}
	return normal
}
