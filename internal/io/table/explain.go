package table

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"anneal/internal/io/scan"
)

// The search for the cause of an error is bounded in lines, and in bytes of each.
const (
	maxSearchedLines = 8
	maxSearchedBytes = 1 << 12
)

// explain adds to an error in the case at start its likely causes.
func (r *Reader) explain(err error, start scan.Scanner) error {
	if errors.As(err, new(OptionError)) || errors.As(err, new(settledError)) {
		return err
	}
	if cause := r.numberCause(start); cause != "" || r.Header != nil {
		return WithHints(err, cause)
	}
	return WithHints(err, r.layoutCauses(start)...)
}

// linesToSearch returns the line of the error, and the first lines of the case that have a comma or a semicolon.
func (r *Reader) linesToSearch(start scan.Scanner) (lines [][]byte) {
	add := func(line []byte) {
		line, _, _ = bytes.Cut(line[:min(len(line), maxSearchedBytes)], []byte{'#'})
		lines = append(lines, line)
	}
	here := r.Scanner
	here.LineStart()
	add(here.RestOfLine())
	for len(lines) < maxSearchedLines && start.More() && start.Line() <= r.Line() {
		if line := start.RestOfLine(); bytes.ContainsAny(line, ",;") {
			add(line)
		}
	}
	return lines
}

// numberCause looks for numbers in another notation.
func (r *Reader) numberCause(start scan.Scanner) Hint {
	lines := r.linesToSearch(start)
	found := func(pattern string) bool { return slices.ContainsFunc(lines, regexp.MustCompile(pattern).Match) }
	// A comma between digits is suspect where something else parts the cells.
	const commaInCell = `\d,[\d.]+"?[ \t;]+"?[-+]?\d|\d"?[ \t;]+"?[-+]?[\d.]+,\d|["\t;][-+]?[\d.]+,\d`
	switch {
	case found(`\d\.\d{3}\.\d|\d['’_\x{a0}\x{202f}]\d{3}`), found(commaInCell) && found(`\d[,.]\d{3}[,.]\d`):
		return "write numbers without thousands separators"
	case found(`\x{2212}\d`):
		return "write the minus sign as -"
	case found(`\d\x{a0}|\x{a0}[-\d]`):
		return "replace the no-break spaces with plain ones"
	case r.DecimalComma && found(`\d\.\d`):
		return HintNoPoint
	case r.DecimalComma:
		return ""
	case found(commaInCell) && found(`\d,\d{3}\b`):
		return HintCommaOrThousands
	case found(commaInCell):
		return HintDecimalComma
	case r.Header == nil && found(`\d *[,;] *[,;] *[-+\d]`):
		return "a cell is empty"
	}
	return ""
}

// layoutCauses names the settings that would read rows of the shape that the case at s has.
func (r *Reader) layoutCauses(s scan.Scanner) []Hint {
	if r.OneLine {
		return []Hint{r.nameAltLayouts(oneLineFit(s))}
	}
	if hint := r.nameAltLayouts(r.showsLayout); hint != "" {
		return []Hint{hint}
	}
	if r.TopCause != nil {
		if hint := r.TopCause(s); hint != "" {
			return []Hint{hint}
		}
	}
	if r.Cases != CountedCases && r.atCaseCount(s) {
		s.SkipRow()
		return []Hint{HintCountedCases, r.nameAltLayouts(rowsFit(s))}
	}
	switch hint := r.nameAltLayouts(rowsFit(s)); {
	case hint != "":
		return []Hint{hint}
	case r.Single() && r.atCountLine(s):
		return []Hint{HintMoreCases}
	case r.Cases == CountedCases && s.Width() > r.countWidth:
		return []Hint{HintNoCaseCount}
	}
	return nil
}

// atCaseCount reports whether a lone number comes next, then a count line, then something else.
func (r *Reader) atCaseCount(s scan.Scanner) bool {
	if words, _ := s.SkipRow(); words != 1 || atTriangle(s) {
		return false
	}
	countLine := s
	_, numeric := countLine.SkipRow()
	countWidth, rows := s.SkipEvenRows(2)
	isCountLine := numeric && (countWidth == 1 || countWidth == r.countWidth)
	return isCountLine && rows == 1 && s.More()
}

// atCountLine reports whether the reader stopped at a line like the count line at start.
func (r *Reader) atCountLine(start scan.Scanner) bool {
	here := r.Scanner
	here.LineStart()
	words, numeric := here.SkipRow()
	isAlike := numeric && words == r.countWidth && start.Width() == r.countWidth
	return isAlike && r.More() && r.Line() > start.Line()+1
}
