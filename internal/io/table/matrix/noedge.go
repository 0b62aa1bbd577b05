package matrix

import (
	"fmt"
	"math"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// NoEdge is the number or word that stands for a missing edge in a matrix. The zero value matches nothing.
type NoEdge struct {
	given    bool
	word     string // empty for an empty cell
	number   float64
	isNumber bool
}

// ParseNoEdge returns the NoEdge that is written as word.
func ParseNoEdge(word string) NoEdge {
	number, isNumber := scan.ParseNumber(word)
	return NoEdge{true, word, number, isNumber}
}

// String returns e as it was written.
func (e NoEdge) String() string { return e.word }

// Given reports whether e matches anything.
func (e NoEdge) Given() bool { return e.given }

func (e *NoEdge) isEmptyCell() bool { return e.given && e.word == "" }

func (e *NoEdge) matches(number float64) bool { return e.isNumber && number == e.number }

// cost returns +Inf for a number or an empty cell that e matches, and any other as it is.
func (e *NoEdge) cost(cell float64) float64 {
	if e.matches(cell) || (isEmpty(cell) && e.isEmptyCell()) {
		return math.Inf(1)
	}
	return cell
}

// Entry consumes a cost, and returns +Inf for noEdge. On the diagonal, any number or usual filler will do.
func Entry(s *scan.Scanner, noEdge NoEdge, diagonal bool) (float64, error) {
	s.More()
	before := *s
	v, ok := s.TryNumber()
	switch {
	case ok && noEdge.matches(v):
		return math.Inf(1), nil
	case !ok && noEdge.word != "" && s.Skip(noEdge.word):
		return math.Inf(1), nil
	case ok && (diagonal || inRange(v)):
		return v, nil
	case diagonal && table.IsFiller(s.Peek()):
		s.Word()
		return 0, nil
	}
	*s = before
	return 0, table.WithHints(s.Expected(wantedCost()), table.HintNoEdge)
}

func inRange(cost float64) bool { return 0 <= cost && cost <= table.MaxMagnitude }

func wantedCost() string { return fmt.Sprintf("a cost from 0 to %g", table.MaxMagnitude) }
