package continuous

import (
	"math"
	"slices"
)

const (
	// lookRatio is that of each distance from which a pole is looked at to the one before.
	lookRatio = 4
	// clearError is the share of the goal's rounding error at the best point that is left at the first look.
	clearError = 1e-3
	// farthestLook is the share of a coordinate, or of 1, within which that must lie.
	farthestLook = 1e-3
	// looks end before the smooth part of a goal counts.
	looks = 5
	// steadyShare is the least of each fall that the next keeps up, toward a pole. Those toward a cusp fade.
	steadyShare = 0.95
	// blurShare is the least of the fall from the first look on that rounding error is worth, at a pole. With less, the goal has truly stopped falling.
	blurShare = 2e-3
)

// blurredPole returns an error if the goal falls steadily as a coordinate nears that of x, until rounding error
// stops it. So it is with log(cos(x)), which no float64 takes below -38, and with -1/(1 + cos(x)).
func (p *Polisher) blurredPole(x []float64) error {
	p.measure(x)
	blur := roundoff * p.sizes[p.goal]
	if blur < stillFalling*unit(p.outputs[p.goal]) {
		return nil
	}
	least, slopes := p.outputs[p.goal], slices.Clone(p.gradientOf(p.goal, p.slopes))
	for i, at := range x {
		if slopes[i] == 0 || p.over() {
			continue
		}
		moved := slices.Clone(x)
		look := func(distance float64) (goal, rounding float64) {
			moved[i] = p.box[i].Clamp(at + math.Copysign(distance, slopes[i])) // uphill
			p.measure(moved)
			return p.outputs[p.goal], roundoff * p.sizes[p.goal]
		}
		distance := max(roundoff*math.Abs(at), leastNormal)
		goal, rounding := least, blur
		for !(rounding <= clearError*blur) && distance < farthestLook*unit(at) {
			distance *= lookRatio
			goal, rounding = look(distance)
		}
		if rounding <= clearError*blur && blur >= blurShare*(goal-least) && fallsSteadily(look, distance) {
			return &Unbounded{i, shortest(at, distance)}
		}
	}
	return nil
}

// fallsSteadily reports whether the goal falls by no less from each look to the next, on the way in to a distance.
func fallsSteadily(look func(distance float64) (goal, rounding float64), distance float64) bool {
	goal, _ := look(distance)
	nextFall := math.Inf(1)
	for range looks {
		distance *= lookRatio
		further, _ := look(distance)
		fall := further - goal
		if !(fall > 0 && nextFall >= steadyShare*fall) {
			return false
		}
		goal, nextFall = further, fall
	}
	return true
}
