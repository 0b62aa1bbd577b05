package table

import (
	"bytes"
	"fmt"
	"math"

	"anneal/internal/io/scan"
)

// Absent stands for a cell that a row does not have.
const Absent = -1

// Layout is how the rows of one case are written.
type Layout struct {
	Counted   bool
	Rows      int     // as counted, or else the limit
	Header    *Header // or nil
	Delimiter byte
	Width     int      // of a row, in cells
	Columns   []Column // those that are read. Words fill them in turn; a matrix has only one
	KeepLines bool
}

// Column takes one cell of every row: as a number, unless it has TakeText.
type Column struct {
	Cell      int
	Name      string // with its article, for messages; empty if any text will do
	Low, High float64
	Whole     bool
	Hint      Hint // for a refused word
	Values    []float64

	TakeText func(cell []byte) error
	// ReadOther, if set, consumes the index-th word where that is no short number in range.
	ReadOther func(index int) (float64, error)
}

// Body is where the rows of a case stood.
type Body struct {
	First, Last scan.Scanner
	Lines       [][]byte // if the layout keeps them, and each row is a line
}

// ReadRows fills the layout's columns.
func (r *Reader) ReadRows(l *Layout) (Body, error) {
	size := r.LikelyRows(l)
	if len(l.Columns) == 1 {
		size = min(size*l.Width, r.Room())
	}
	for i := range l.Columns {
		if c := &l.Columns[i]; c.TakeText == nil {
			c.Values = make([]float64, 0, size)
		}
	}
	if l.Delimiter == FreeWords {
		return r.readWords(l)
	}
	return r.readRecords(l)
}

// LikelyRows sizes an allocation: by the count, but never beyond what the text can hold.
func (r *Reader) LikelyRows(l *Layout) int {
	if l.Counted {
		return min(l.Rows, r.Room()/len(l.Columns))
	}
	return min(l.Rows, r.Room()/len(l.Columns), bytes.Count(r.Rest(), []byte{'\n'})+1)
}

func (c *Column) allows(v float64) bool {
	if c.Whole && v != math.Trunc(v) {
		return false
	}
	return c.Low <= v && v <= c.High
}

// wanted describes what the column takes, in full if the word at hand is a number.
func (c *Column) wanted(isNumber bool) string {
	switch {
	case !isNumber:
		return c.Name
	case c.Whole:
		return fmt.Sprintf("%s (a whole number from %.0f to %.0f)", c.Name, c.Low, c.High)
	default:
		return fmt.Sprintf("%s from %g to %g", c.Name, c.Low, c.High)
	}
}

// CostColumn returns the column of the costs in a cell.
func CostColumn(cell int) Column { return Column{Cell: cell, Name: "a cost", High: MaxMagnitude} }
