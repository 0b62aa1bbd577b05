package io

// Kind is what a field holds.
type Kind int

// The kinds of field.
const (
	IntsKind Kind = iota
	RealsKind
	TextKind
)

// Shape tells a reader of answers what to expect under a template name.
type Shape struct {
	Name  string
	Kind  Kind
	Count int // items in a right list; characters in a right text
}

// Claim is an Answer as read back from text. It holds only the fields that were
// printed, and nothing in it has been verified: a list may be short or long.
type Claim struct {
	Answer
	HasValue bool
	// Printed is how the value was rounded, or nil if it was not.
	Printed *Style
	// RealError is the most that printing can have moved an item of Reals.
	RealError float64
	// Otherwise is how the -1 of None also reads: as a solution, such as a model of one false variable.
	Otherwise *Claim
}

// Score is the value of a claimed solution, recomputed from the input.
type Score struct {
	Value float64
	// Slack is the most that the claim's RealError can have moved Value.
	Slack float64
}

// Scorer judges the solutions of one case. It shares no code with the search.
type Scorer interface {
	// Shapes describes the fields that a solution of this case has.
	Shapes() []Shape
	// Score recomputes the value of the claim's solution. It returns nil if the
	// claim's fields make up no solution, and an error that says what is wrong
	// if they make up an invalid one.
	Score(claim Claim) (*Score, error)
}
