package table

import (
	"bytes"

	"anneal/internal/io/scan"
)

// Reader reads the cases of one input. Copy it to try a reading.
type Reader struct {
	scan.Scanner
	Form
	Top        scan.Scanner // at the start of the input
	countWidth int          // numbers on a count line
	HasHash    bool         // without a # in the input, no row is searched for a comment
	Listed     bool         // the input is a list of lists, and the text has those as lines
	OneLine    bool         // counts and rows share the only line

	// Header is the latest one of an input where it holds for the cases below it too.
	Header *Header
	// TopCause, if set, may know the cause of an error from the top of its case.
	TopCause func(start scan.Scanner) Hint
}

// NewReader returns a Reader of cases whose count lines have so many numbers. It stands where a contest's input
// would begin, below any title. A kind that finds a header or labels in that title goes back to Top.
func NewReader(text []byte, form Form, countWidth int) (Reader, error) {
	text, listed, err := listsAsRows(withoutIndices(text))
	if err != nil {
		return Reader{}, err
	}
	r := Reader{Scanner: *scan.NewScanner(text), Form: form, countWidth: countWidth, Listed: listed}
	if form.DecimalComma {
		r.UseDecimalComma()
	}
	r.Top = r.Scanner
	r.skipTitle()
	r.OneLine, r.HasHash = r.OnLastLine(), bytes.IndexByte(text, '#') >= 0
	return r, nil
}

// ReadCases reads the whole input, calling one for each case.
func ReadCases[T any](r *Reader, one func() (T, error)) ([]T, error) {
	start := r.Scanner
	count, err := r.caseCount()
	if err != nil {
		return nil, err
	}
	var cases []T
	for ended := false; len(cases) < count && !ended; ended = r.Cases == CasesToEOF && r.skipEndMark() {
		start = r.Scanner
		c, err := one()
		if err != nil {
			return nil, scan.CaseError(len(cases), count, r.explain(err, start))
		}
		cases = append(cases, c)
	}
	if len(cases) == MaxCases && r.Cases == CasesToEOF && r.More() {
		return nil, scan.LineErrorf(r.Line(), "there are more cases than the limit of %d", MaxCases)
	}
	if err := r.End(); err != nil {
		return nil, r.explain(err, start)
	}
	return cases, nil
}

// Single reports whether the input has one case.
func (r *Reader) Single() bool { return !r.Cases.Several() }

// skipTitle skips the lines of text above what may be a count. Above a row they stay, so that a mistyped first row never vanishes.
func (r *Reader) skipTitle() {
	s, above := r.Scanner, 0
	for range maxTitleLines {
		line := s
		words, numeric := s.SkipRow()
		if !numeric {
			above = words
			continue
		}
		if r.mayBeginInput(words, above, !s.More()) {
			r.Scanner = line
			r.More()
		}
		return
	}
}

// mayBeginInput reports whether a line of so many numbers may be a count line or, as the last, a whole input.
func (r *Reader) mayBeginInput(numbers, wordsAbove int, isLast bool) bool {
	const widestRow = 4 // of all but matrices, whose rows are as wide as each other
	if !isLast {
		return numbers == 1 || numbers == r.countWidth
	}
	return numbers > 1 && (numbers == r.countWidth || (numbers > widestRow && numbers != wordsAbove))
}

// caseCount returns the most cases that there are to read.
func (r *Reader) caseCount() (int, error) {
	switch r.Cases {
	case CountedCases:
		return r.ReadCount("the number of cases", 1, MaxCases)
	case CasesToEOF:
		return MaxCases, nil
	default:
		return 1, nil
	}
}

// ReadCount consumes a count that ends its line.
func (r *Reader) ReadCount(what string, least, most int) (int, error) {
	count, err := r.Int(what, least, most)
	if err != nil || r.OneLine {
		return count, err
	}
	if r.MoreOnLine() {
		return 0, r.Expected("the end of the line after the count")
	}
	r.RestOfLine()
	return count, nil
}

// ExpectCountLine returns an error unless the next line has a number for each of the symbols, such as "V E".
func (r *Reader) ExpectCountLine(symbols string) error {
	if r.More(); r.OneLine || r.Width() == r.countWidth {
		return nil
	}
	return scan.LineErrorf(r.Line(), "expected the %d numbers %q, found %d", r.countWidth, symbols, r.Width())
}

// skipEndMark reports whether the cases have ended, and consumes the count of 0 that may say so.
func (r *Reader) skipEndMark() bool {
	ahead := r.Scanner
	if !ahead.More() {
		return true
	}
	for i := 0; i < r.countWidth && ahead.MoreOnLine(); i++ {
		if v, ok := ahead.TryNumber(); !ok || v != 0 {
			return false
		}
	}
	if ahead.MoreOnLine() {
		return false // a row, whose count is missing
	}
	r.Scanner = ahead
	return true
}
