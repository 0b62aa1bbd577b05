package table

import (
	"errors"
	"fmt"
	"slices"

	"anneal/internal/io/scan"
)

// Option names a setting of a reader or a problem.
type Option string

// The options of the forms.
const (
	ColsOption         Option = "Cols"
	CasesOption        Option = "Cases"
	DecimalCommaOption Option = "DecimalComma"
	NameOption         Option = "NameColumn"
	NoEdgeOption       Option = "NoEdge"
)

// OptionError is a setting that does not fit the input.
type OptionError struct {
	Option Option
	Reason string // reads on from the option's name
}

func (e OptionError) Error() string { return string(e.Option) + " " + e.Reason }

// Hint is a likely cause of an error, or a way out of it.
type Hint string

// The hints that a setting answers. Any other is complete as it stands.
const (
	HintDecimalComma     Hint = "that may be a decimal comma"
	HintCommaOrThousands Hint = "that may be a decimal comma or a thousands separator"
	HintNoPoint          Hint = "a decimal comma allows no point in a number"
	HintCountedCases     Hint = "the first number may count cases"
	HintMoreCases        Hint = "more cases may follow"
	HintNoCaseCount      Hint = "the number of cases may be missing"
	HintNameCases        Hint = "say whether there is one case"
	HintNameSurface      Hint = "choose a surface"
	HintNoEdge           Hint = "it may mean a missing edge"
	HintEmptyNoEdge      Hint = "an empty cell may mean a missing edge"
	HintOneWay           Hint = "or list each way that a road may be taken"
	HintCoordinates      Hint = "read it as coordinates"
	HintBase             Hint = "the nodes may count from another number"
	HintTriangle         Hint = "it may be a triangle to mirror"
)

// hintError leaves its hints out of its text, for the caller to word.
type hintError struct {
	error
	hints []Hint
}

func (e hintError) Unwrap() error { return e.error }

// WithHints adds to an error those of the hints that are not empty.
func WithHints(err error, hints ...Hint) error {
	hints = slices.DeleteFunc(slices.Concat(Hints(err), hints), func(h Hint) bool { return h == "" })
	return hintError{err, hints}
}

// Hints returns what a reader has to add to the text of its error.
func Hints(err error) []Hint {
	e, _ := errors.AsType[hintError](err)
	return e.hints
}

type settledError struct{ error }

// Settled marks an error that already says what settles it, so that no other cause is sought.
func Settled(err error) error { return settledError{err} }

// Ambiguousf returns the settled error for a line that has two readings.
func Ambiguousf(line int, format string, args ...any) error {
	return Settled(scan.LineErrorf(line, "ambiguous: "+format, args...))
}

// ErrTooManyRows returns the error for a row past the limit.
func ErrTooManyRows(line, most int) error {
	return scan.LineErrorf(line, "expected at most %s, found more", Plural(most, "row"))
}

// ErrWidth returns the error for a row of another width.
func ErrWidth(line, want, found int) error {
	return scan.LineErrorf(line, "expected rows of %s, found %d", Plural(want, "number"), found)
}

// Plural returns a number with its noun.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// ErrTotal returns the error for a row with a name that IsTotal knows.
func ErrTotal(line int, name string) error {
	return Ambiguousf(line, "%s may name a point or sum up the others; remove the row, or put the count above the rows", scan.Quote([]byte(name)))
}

// ErrRowAboveHeader returns the error for a line that RowAboveHeader has found.
func ErrRowAboveHeader(line scan.Scanner, delimiter byte) error {
	return Ambiguousf(line.Line(), "%s may begin a row or a title; move a row below the header, or remove a title", scan.Quote(line.CellAt(0, delimiter)))
}
