package continuous

import "math"

const (
	// Tolerance is the share of its size by which a constraint may be broken.
	Tolerance = 1e-9
	// constantShare is the most of its constant term by which it may be.
	constantShare = 1e-6
	// precision is the share of its size within which a float64 can surely meet it. The search keeps to this.
	precision = 1e-15
	// strictMargin is the share of its size by which the search keeps inside a
	// strict one. It exceeds what precision forgives, so that x <= 2 rules out x > 2.
	strictMargin = 4 * precision
	// roundoff is the relative error of one operation.
	roundoff = 0x1p-53
	// equalityShare is the most of its constant term that rounding may hide, where the search meets an equality.
	equalityShare = 1e-3
)

// Constraint says that a function, its excess, is at most 0.
type Constraint struct {
	Equal  bool // it is just 0
	Strict bool // it is below 0
	// Constant is the magnitude of the excess's constant term, as the 1 of x-y >= 1, or else 0.
	Constant float64
}

// Holds is the feasibility rule. The [Size] is about the sum of
// the magnitudes of the constraint's terms, so scaling it changes nothing.
//
// A strict constraint holds only as written. Any other may be broken by
// Tolerance of its size, but not by enough to lose its constant: x-y >= 1 fails
// at x = y, however large. An equality may always be off by its rounding error.
func (c Constraint) Holds(excess, size float64) bool {
	if excess = unvanished(excess, size); c.Strict {
		return excess < 0
	}
	allowed := Tolerance * size
	if c.Constant > 0 {
		allowed = min(allowed, constantShare*c.Constant)
	}
	if c.Equal {
		allowed = max(allowed, precision*size)
	}
	return Finite(excess) && c.Breach(excess) <= allowed
}

// Apart reports whether two sides of some size differ by more than rounding error, as 0.1*3 and 0.3 do not.
func Apart(gap, size float64) bool { return !Finite(gap) || math.Abs(gap) > precision*size }

// Breach returns by how much an excess breaks the constraint, or 0. It is finite only if the excess is.
func (c Constraint) Breach(excess float64) float64 {
	if c.Equal {
		return math.Abs(excess)
	}
	return (excess + math.Abs(excess)) / 2 // a branch would be mispredicted
}

// surelyHolds is the narrower rule of the search, which would use up any
// allowance. It forgives rounding error alone, and only while that is small
// beside the constant: at 1e18, x >= y+1 and y >= x+1 both seem true.
func (c Constraint) surelyHolds(excess, size float64) bool {
	switch {
	case !c.Holds(excess, size) || c.Breach(excess) > precision*size:
		return false
	case c.Strict:
		return unvanished(excess, size) < -strictMargin*size
	case c.Constant == 0:
		return true
	case c.Equal:
		return math.Abs(excess)+roundoff*size <= equalityShare*c.Constant
	}
	return excess+roundoff*size <= constantShare*c.Constant
}
