package points

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"anneal/internal/points/cloud"
)

const (
	// coincident is the squared distance, in a frame, within which two points are one.
	coincident = 1e-90
	// pairwiseBlock is how many terms are added in a row. Longer sums are
	// split in halves, so that their rounding error hardly grows with n.
	pairwiseBlock = 64
)

// survey describes the sum of distances around one place. The sum has a kink at
// every input point. The nearest one, the anchor, is therefore kept as the cone
// that it is, and only the others are expanded to second order.
//
// The place is an offset from the anchor, which keeps its direction from nearby
// points precise however far they all lie from the origin.
type survey struct {
	anchor, offset r3.Vec
	terms
}

// terms are sums over some of the points.
type terms struct {
	anchorWeight float64 // of the points at the anchor; the rest is of the others

	sum      float64
	gradient r3.Vec
	hessian  symmetric
	nearest  r3.Vec
	distance float64 // to the nearest
}

// surveyNear surveys the sum at base + offset.
func surveyNear(c *cloud.Cloud, base, offset r3.Vec) survey {
	from := func(anchor r3.Vec) survey {
		s := survey{anchor: anchor, offset: r3.Add(r3.Sub(base, anchor), offset)}
		s.terms = s.measure(c)
		return s
	}
	s := from(c.At(c.Nearest(r3.Add(base, offset))))
	// The kernel saw the place rounded, and so can pick the wrong one of very close points.
	if s.distance < length(s.offset) {
		return from(s.nearest)
	}
	return s
}

// measure sums the terms of all points of c.
func (s *survey) measure(c *cloud.Cloud) terms {
	if c.Len() <= pairwiseBlock {
		return s.measureBlock(c)
	}
	first, second := c.Slice(0, c.Len()/2), c.Slice(c.Len()/2, c.Len())
	a, b := s.measure(&first), s.measure(&second)
	if b.distance < a.distance {
		a.nearest, a.distance = b.nearest, b.distance
	}
	a.anchorWeight += b.anchorWeight
	a.sum += b.sum
	a.gradient = r3.Add(a.gradient, b.gradient)
	a.hessian = a.hessian.plus(b.hessian)
	return a
}

func (s *survey) measureBlock(c *cloud.Cloud) terms {
	// Sums in locals stay in registers, which makes this loop twice as fast.
	var anchorWeight, sum float64
	var gradient, squares, products r3.Vec
	nearest, least := 0, math.Inf(1)
	for i := range c.Len() {
		weight, fromAnchor := c.Weight(i), r3.Sub(s.anchor, c.At(i))
		if r3.Norm2(fromAnchor) <= coincident {
			anchorWeight += weight
			continue
		}
		d := r3.Add(fromAnchor, s.offset)
		square := r3.Norm2(d)
		if square < least {
			nearest, least = i, square
		}
		if square <= coincident {
			continue
		}
		distance, inverseSquare := math.Sqrt(square), 1/square
		sum += weight * distance
		pull := r3.Scale(weight*distance*inverseSquare, d)
		gradient = r3.Add(gradient, pull)
		e := r3.Scale(inverseSquare, d)
		squares = r3.Add(squares, r3.Vec{X: pull.X * e.X, Y: pull.Y * e.Y, Z: pull.Z * e.Z})
		products = r3.Add(products, r3.Vec{X: pull.Y * e.Z, Y: pull.X * e.Z, Z: pull.X * e.Y})
	}
	// The Hessian of a distance r = |d| is (r²I - ddᵀ)/r³.
	hessian := symmetric{
		xx: squares.Y + squares.Z, yy: squares.X + squares.Z, zz: squares.X + squares.Y,
		yz: -products.X, xz: -products.Y, xy: -products.Z,
	}
	return terms{anchorWeight, sum, gradient, hessian, c.At(nearest), math.Sqrt(least)}
}

// value returns the sum at the surveyed place.
func (s *survey) value() float64 { return s.sum + s.anchorWeight*length(s.offset) }

// floor returns a lower bound on the sum at p. The tangent plane would be one,
// since the sum is convex. This also has most of the curvature: a step d adds
// at least b²/2(r+|d|) to the tangent of a distance r, b being its part across.
func (s *survey) floor(p r3.Vec) float64 {
	offset := r3.Sub(p, s.anchor)
	d := r3.Sub(offset, s.offset)
	floor := s.sum + r3.Dot(s.gradient, d) + s.anchorWeight*length(offset)
	if s.distance > 0 {
		floor += r3.Dot(d, s.hessian.times(d)) / (2 + 2*length(d)/s.distance)
	}
	return floor
}

// slope returns the rate at which the sum changed on arriving here along step.
func (s *survey) slope(step r3.Vec) float64 {
	if away := length(s.offset); away > 0 {
		return r3.Dot(s.gradient, step) + s.anchorWeight*r3.Dot(s.offset, step)/away
	}
	return r3.Dot(s.gradient, step) - s.anchorWeight*length(step)
}

// imbalance returns the length of the shortest subgradient, which is 0 at the median alone.
func (s *survey) imbalance() float64 {
	if away := length(s.offset); away > 0 {
		return length(r3.Add(s.gradient, r3.Scale(s.anchorWeight/away, s.offset)))
	}
	return max(0, length(s.gradient)-s.anchorWeight)
}
