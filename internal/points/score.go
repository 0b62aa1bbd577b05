package points

import (
	"fmt"
	"math"

	"anneal/internal/io"
)

// Scorer judges claimed points. It works on the input as it was read, and shares no code with the search.
type Scorer struct{ in *Instance }

// NewScorer returns the scorer of a case.
func NewScorer(in *Instance) io.Scorer { return Scorer{in} }

// Shapes describes {point} and its coordinates.
func (s Scorer) Shapes() []io.Shape {
	shapes := []io.Shape{{Name: PointField, Kind: io.RealsKind, Count: s.in.Dimensions()}}
	for _, name := range s.axes() {
		shapes = append(shapes, io.Shape{Name: name, Kind: io.RealsKind, Count: 1})
	}
	return shapes
}

func (s Scorer) axes() []string { return Fields()[1 : 1+s.in.Dimensions()] }

// Score returns the goal's value at the claimed point.
func (s Scorer) Score(claim io.Claim) (*io.Score, error) {
	p, err := s.point(claim)
	if p == nil {
		return nil, err
	}
	// Even with all its digits, a coordinate is rounded to a float64.
	blur := make([]float64, len(p))
	for i, v := range p {
		blur[i] = claim.RealError + math.Abs(v)*0x1p-52
	}
	score := &io.Score{Value: s.value(p)}
	if math.IsInf(score.Value, 0) || math.IsNaN(score.Value) {
		return nil, fmt.Errorf("the point %v is too far away to measure", p)
	}
	if s.in.Goal != Far {
		score.Slack = s.greatestRise(p, blur, score.Value)
		return score, nil
	}
	if p[0] < -blur[0] || p[0] > s.in.Width+blur[0] || p[1] < -blur[1] || p[1] > s.in.Height+blur[1] {
		return nil, fmt.Errorf("the point (%v, %v) is outside the box of %v by %v", p[0], p[1], s.in.Width, s.in.Height)
	}
	score.Slack = math.Hypot(blur[0], blur[1])
	return score, nil
}

// point returns the claim's {point}, or else its {x}, {y} and {z}, or nil if it has neither.
func (s Scorer) point(claim io.Claim) ([]float64, error) {
	whole, hasWhole := claim.Field(PointField)
	if hasWhole && len(whole.Reals) != s.in.Dimensions() {
		return nil, fmt.Errorf("the point has %d coordinates, not %d", len(whole.Reals), s.in.Dimensions())
	}
	var parts []float64
	for i, name := range s.axes() {
		part, _ := claim.Field(name)
		if len(part.Reals) != 1 {
			continue
		}
		if hasWhole && part.Reals[0] != whole.Reals[i] {
			return nil, fmt.Errorf("%s is %v, but %v in the point", name, part.Reals[0], whole.Reals[i])
		}
		parts = append(parts, part.Reals[0])
	}
	if len(parts) == s.in.Dimensions() {
		return parts, nil
	}
	return whole.Reals, nil
}

// greatestRise returns how far a convex goal can change within blur of p. It
// rises most at a corner, and falls by no more than it rises on the opposite
// side. Near the median this is far less than the weight times the blur, which
// would let a point that is wrong in its last few digits pass.
func (s Scorer) greatestRise(p, blur []float64, value float64) float64 {
	var rise float64
	corner := make([]float64, len(p))
	for signs := range 1 << len(p) {
		for i := range p {
			corner[i] = p[i] + blur[i]*float64(signs>>i&1*2-1)
		}
		rise = max(rise, s.value(corner)-value)
	}
	return rise
}

// value is the goal at p. The sum is Kahan's.
func (s Scorer) value(p []float64) float64 {
	in := s.in
	var sum, lost, greatest float64
	least := math.Inf(1)
	for i := range in.X {
		d := math.Hypot(in.X[i]-p[0], in.Y[i]-p[1])
		if in.Z != nil {
			d = math.Hypot(d, in.Z[i]-p[2])
		}
		if in.Weights != nil {
			d *= in.Weights[i]
		}
		least, greatest = min(least, d), max(greatest, d)
		next := sum + (d - lost)
		sum, lost = next, (next-sum)-(d-lost)
	}
	switch in.Goal {
	case Max:
		return greatest
	case Far:
		return least
	default:
		return sum
	}
}
