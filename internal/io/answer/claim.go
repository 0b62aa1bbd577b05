package answer

import (
	"math"
	"slices"
)

// Kind is what a field holds.
type Kind int

// The kinds of field.
const (
	IntsKind Kind = iota
	RealsKind
	TextKind
	TextsKind // a list of names
	LinesKind // a list of lines, printed as one Text and read back as Texts
)

// Shape tells a reader of answers what to expect under a template name.
type Shape struct {
	Name  string
	Kind  Kind
	Count int // items in a right list; characters in a right text
	// Lines is set in place of Count for lists whose length depends on the solution. Each is a line.
	Lines    int
	Variable bool // as in Field
	// MayBeUndefined is set where a real may be printed as inf, -inf or nan.
	MayBeUndefined bool

	Texts []string // all that a list of TextsKind or LinesKind may hold
	Told  []string // the fields that tell apart two things of one name
}

// Claim is an Answer as read back from text. It holds only the fields that were
// printed, and nothing in it has been verified: a list may be short or long.
type Claim struct {
	Answer
	HasValue bool
	// NeedsSolution says that its form always has a whole solution.
	NeedsSolution bool
	// Decimals is how many the value was written with, less its exponent.
	Decimals int
	// Bound is what stood for {bound}, which may be infinite. Its side depends on the problem.
	Bound         *float64
	BoundDecimals int
	// RealError is the most that printing can have moved any item of Reals.
	RealError float64
	// Otherwise is how the -1 of None also reads: as a value, or as a solution such as a model of one false variable.
	Otherwise *Claim
	// Members stands in place of Front. Each has Values, if it HasValue, with the decimals of each.
	Members       []Claim
	ValueDecimals []int
	// Flaw is what makes a solution invalid, where only the reader of its file can tell.
	Flaw error
}

// RoundedWithin returns the claim with its reals taken as exact, if rounding can have moved one by more than limit.
func (c Claim) RoundedWithin(limit float64) Claim {
	if !slices.ContainsFunc(c.Fields, func(f Field) bool { return f.roundingError() > limit }) {
		return c
	}
	c.Fields = slices.Clone(c.Fields)
	for i := range c.Fields {
		c.Fields[i].Errors = nil
	}
	c.RealError = realError(c.Fields)
	return c
}

// realError returns the most that rounding, to decimals and to a float64, can have moved any of the fields' reals.
func realError(fields []Field) float64 {
	var largest, rounding float64
	for _, f := range fields {
		rounding = max(rounding, f.roundingError())
		for _, v := range f.Reals {
			if math.Abs(v) <= math.MaxFloat64 {
				largest = max(largest, math.Abs(v))
			}
		}
	}
	return rounding + largest*0x1p-52
}

func (f Field) roundingError() float64 {
	if len(f.Errors) == 0 {
		return 0
	}
	return slices.Max(f.Errors)
}

// Score is the value of a claimed solution, recomputed from the input.
type Score struct {
	Value float64
	Exact uint64 // as in Answer
	// Slack is the most that the claim's RealError can have moved Value.
	Slack float64
	// Nearest is set where Slack says too little, as beside a pole. It scores that one of the solutions that round
	// to the claim whose value comes nearest to v.
	Nearest func(v float64) Score
}

// Precision says how far float error can part two computations of one value.
// The zero Precision is that of whole costs, which are compared exactly.
type Precision struct {
	Relative, Absolute float64
	// Cancels says that terms can cancel, so that the error of a value near 0 is not relative to it.
	Cancels bool
}

// SumError is the relative error of a plain sum of a million distances.
const SumError = 1e-13

// Whole reports whether every value is a whole number.
func (p Precision) Whole() bool { return p == Precision{} }

// ReadingError returns how far a number of an input can be from the decimal that was written there.
func ReadingError(v float64) float64 {
	if v == math.Trunc(v) {
		return 0
	}
	return math.Abs(v) * 0x1p-53
}

// Scorer judges the solutions of one case. It shares no code with the search.
type Scorer interface {
	// Shapes describes the fields that a solution of this case has.
	Shapes() []Shape
	// ValuePrecision describes the values of this case.
	ValuePrecision() Precision
	// Score recomputes the value of the claim's solution. It returns nil if the
	// claim's fields make up no solution, and an error that says what is wrong
	// if they make up an invalid one.
	Score(claim Claim) (*Score, error)
}

// Goal is one of several.
type Goal struct {
	Scorer
	Maximize bool
}

// FrontScorer is a Scorer of cases that may have several goals.
type FrontScorer interface {
	// Front returns the goals, and the most solutions that an answer may have. With one goal it returns none.
	Front() (goals []Goal, size int)
}

// Locator is a Scorer whose solutions are coordinates, and whose cases are quick to solve with a proof.
type Locator interface {
	// Misplaced returns an error if no optimal solution rounds to the valid one of the claim.
	Misplaced(claim Claim, optimum Answer) error
}
