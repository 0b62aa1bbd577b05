package io

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// Square is the Width of a Rival whose rows make a matrix.
const Square = -1

// Rival is a layout that another flag would read.
type Rival struct {
	Flag  string
	Head  int // numbers on its count line
	Width int // numbers in a row, or Square
}

// The search for the cause of an error is bounded in lines, and in bytes of each.
const (
	maxSuspects     = 8
	maxSuspectBytes = 1 << 12
)

// ambiguity is an error that already says what settles it.
type ambiguity struct{ error }

func ambiguousf(line int, format string, args ...any) error {
	return ambiguity{LineErrorf(line, "ambiguous: "+format, args...)}
}

// explain adds to an error in the case at start its likely cause, and the flag that settles it.
func (r *reader) explain(err error, start Scanner) error {
	if errors.As(err, new(FlagError)) || errors.As(err, new(ambiguity)) {
		return err
	}
	cause := r.numberCause(start)
	if cause == "" && r.header == nil {
		cause = r.layoutCause(start)
	}
	if cause == "" {
		return err
	}
	return fmt.Errorf("%w; %s", err, cause)
}

// suspects returns the line of the error, and the first lines of the case that have a comma or a semicolon.
func (r *reader) suspects(start Scanner) (lines [][]byte) {
	add := func(line []byte) {
		line, _, _ = bytes.Cut(line[:min(len(line), maxSuspectBytes)], []byte{'#'})
		lines = append(lines, line)
	}
	here := r.Scanner
	here.lineStart()
	add(here.RestOfLine())
	for len(lines) < maxSuspects && start.More() && start.line <= r.line {
		if line := start.RestOfLine(); bytes.ContainsAny(line, ",;") {
			add(line)
		}
	}
	return lines
}

// numberCause looks for numbers in another notation.
func (r *reader) numberCause(start Scanner) string {
	lines := r.suspects(start)
	found := func(pattern string) bool { return slices.ContainsFunc(lines, regexp.MustCompile(pattern).Match) }
	// A comma between digits is suspect where something else parts the cells.
	const commaInCell = `\d,[\d.]+"?[ \t;]+"?[-+]?\d|\d"?[ \t;]+"?[-+]?[\d.]+,\d|"[-+]?[\d.]+,\d`
	switch {
	case found(`\d\.\d{3}\.\d|\d['’_\x{a0}\x{202f}]\d{3}`), found(commaInCell) && found(`\d[,.]\d{3}[,.]\d`):
		return "write numbers without thousands separators"
	case found(`\x{2212}\d`):
		return "write the minus sign as -"
	case found(`\d\x{a0}|\x{a0}[-\d]`):
		return "replace the no-break spaces with plain ones"
	case r.DecimalComma && found(`\d\.\d`):
		return "--decimal-comma allows no point in a number"
	case r.DecimalComma:
		return ""
	case found(commaInCell) && found(`\d,\d{3}\b`):
		return "if that is a decimal comma, add --decimal-comma; if it is a thousands separator, remove it"
	case found(commaInCell):
		return "if that is a decimal comma, add --decimal-comma"
	case r.header == nil && found(`\d *[,;] *[,;] *[-+\d]`):
		return "a cell is empty"
	}
	return ""
}

// layoutCause names the flags that would read rows of the shape that the case has.
func (r *reader) layoutCause(s Scanner) string {
	if r.oneLine {
		return r.oneLineCause(s)
	}
	if r.names != nil {
		first := s
		if words, numeric := first.skipRow(); !numeric && words > 1 && s.line == r.line {
			return "a header must name the columns x and y, and a title must stand above a count or a header"
		}
	}
	var causes []string
	if second := s; r.Cases != CountedCases && s.width() == 1 {
		// A lone number, then a count line, then something else.
		second.skipRow()
		countLine := second
		_, numeric := countLine.skipRow()
		if head, rows := second.skipEvenRows(2); numeric && rows == 1 && second.More() && (head == 1 || head == r.head) {
			s.skipRow()
			causes = append(causes, "if the first number counts cases, add --cases count")
		}
	}
	if flags := r.rivalsAt(s); len(flags) > 0 {
		causes = append(causes, "name the layout with "+strings.Join(flags, " or "))
	}
	switch {
	case len(causes) > 0:
		return strings.Join(causes, ", and ")
	case r.single() && r.atCountLine(s):
		return "if more cases follow, add --cases eof"
	case r.Cases == CountedCases && s.width() > r.head:
		return "under --cases count, the number of cases comes first, and each case has its own count"
	}
	return ""
}

// atCountLine reports whether the reader stopped at a line like the count line at start.
func (r *reader) atCountLine(start Scanner) bool {
	here := r.Scanner
	here.lineStart()
	words, numeric := here.skipRow()
	return r.More() && r.line > start.line+1 && numeric && words == r.head && start.width() == r.head
}

// rivalsAt returns the flags of the rivals that fit the count line at s and the rows below it.
func (r *reader) rivalsAt(s Scanner) (flags []string) {
	first := s
	count, _ := first.TryNumber()
	if s.atNames() {
		return nil
	}
	head, _ := s.skipRow()
	width, rows := s.skipEvenRows(math.MaxInt)
	for _, rival := range r.Rivals {
		counted := head == rival.Head && (rows > 1 || !s.More() || count == 1)
		bare := head == width && rival.Head == 1
		fits := width == rival.Width && (counted || bare)
		if rival.Width == Square {
			fits = width > 2 && ((counted && float64(width) == count) || (bare && width == rows+1))
		}
		if fits {
			flags = append(flags, rival.Flag)
		}
	}
	return flags
}

func (r *reader) oneLineCause(s Scanner) string {
	numbers := float64(s.width() - 1)
	count, _ := s.TryNumber()
	var flags []string
	for _, rival := range r.Rivals {
		width := float64(rival.Width)
		if rival.Width == Square {
			width = count
		}
		if rival.Head == 1 && count > 0 && count*width == numbers {
			flags = append(flags, rival.Flag)
		}
	}
	if len(flags) == 0 {
		return ""
	}
	return "name the layout with " + strings.Join(flags, " or ")
}
