package formula

import (
	"errors"
	"fmt"
	"slices"

	"anneal/internal/continuous/rounded"
	"anneal/internal/io/answer"
	"anneal/internal/io/scan"
	"anneal/internal/lang/interp"
)

// Scorer judges points by walking the formula's tree, which the search never does.
type Scorer struct{ *Instance }

// Shapes describes a point and its coordinates.
func (s Scorer) Shapes() []answer.Shape {
	var shapes []answer.Shape
	for _, name := range s.Fields() {
		shapes = append(shapes, answer.Shape{Name: name, Kind: answer.RealsKind, Count: 1})
	}
	shapes[0].Count = len(s.Variables)
	return shapes
}

// ValuePrecision allows for terms that cancel.
func (Scorer) ValuePrecision() answer.Precision {
	return answer.Precision{Relative: answer.SumError, Cancels: true}
}

// Score returns the formula's value at a claimed point, or why the point is not allowed.
// A rounded point stands for all the points of the box that round to it.
func (s Scorer) Score(claim answer.Claim) (*answer.Score, error) {
	point, err := s.point(claim)
	if point == nil {
		return nil, err
	}
	score, err := rounded.Score(s.data, s.Formula, solutionOf(point.Reals), solutionOf(point.Errors))
	if broken, ok := errors.AsType[*interp.BrokenError](err); ok {
		return nil, s.explain(broken)
	} else if errors.Is(err, rounded.ErrUndefined) {
		return nil, errors.New("the formula is NaN or infinite at the point")
	}
	return score, err
}

// point returns the claim's {point}, or the one that its variables make up, or else nil.
func (s Scorer) point(claim answer.Claim) (*answer.Field, error) {
	point, given := claim.Field(PointField)
	if given && len(point.Reals) != len(s.Variables) {
		return nil, fmt.Errorf("expected %d coordinates, found %d", len(s.Variables), len(point.Reals))
	}
	for i, v := range s.Variables {
		own, ok := claim.Field(v.Name)
		switch ok = ok && v.hasField(); {
		case ok && len(own.Reals) != 1:
			return nil, fmt.Errorf("expected one number for %s, found %d", v.Name, len(own.Reals))
		case ok && given && own.Reals[0] != point.Reals[i]:
			return nil, fmt.Errorf("%s is %v, but the point has %v", v.Name, own.Reals[0], point.Reals[i])
		case ok && !given:
			point.Reals, point.Errors = append(point.Reals, own.Reals[0]), append(point.Errors, slices.Max(append(own.Errors, 0)))
		case !given:
			return nil, nil
		}
	}
	return &point, nil
}

func (s Scorer) explain(broken *interp.BrokenError) error {
	text := scan.Quote([]byte(s.Constraints[broken.Requirement]))
	switch {
	case broken.Gap == 0:
		return fmt.Errorf("the point breaks %s: its sides are equal", text)
	case finite(broken.Gap):
		return fmt.Errorf("the point breaks %s by %.3g", text, broken.Gap)
	}
	return fmt.Errorf("the point breaks %s: a side is NaN or infinite", text)
}
