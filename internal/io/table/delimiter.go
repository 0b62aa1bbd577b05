package table

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
)

const (
	// FreeWords is the delimiter of rows that are no records: any separator parts their words, and under a count so may a line end.
	FreeWords = 0
	// Delimiters are those that records may have, in the order that they are tried.
	Delimiters = "\t;," + string(scan.AnySeparator)
	// SampleLines at the top show how a table without a header is parted.
	SampleLines = 20
)

// Sample returns the next few lines that have a word, each at its first.
func (r *Reader) Sample() (lines []scan.Scanner) {
	for s := r.Scanner; len(lines) < SampleLines && s.More(); s.RestOfLine() {
		lines = append(lines, s)
	}
	return lines
}

// UsualDelimiter returns the one that half of the next lines have, or else AnySeparator.
func (r *Reader) UsualDelimiter() byte {
	var lines [][]byte
	for s, more := r.Scanner, true; more && len(lines) < SampleLines; more = s.NextLine() {
		comment := s.AtComment()
		line := withoutComment(s.RestOfLine())
		if len(bytes.TrimSpace(line)) > 0 && (!comment || hasNumberSign(line)) {
			lines = append(lines, line)
		}
	}
	for _, delimiter := range []byte(Delimiters) {
		having := slices.DeleteFunc(slices.Clone(lines), func(line []byte) bool { return !r.isPartedBy(delimiter, line) })
		if len(having) > 0 && 2*len(having) >= len(lines) {
			return delimiter
		}
	}
	return scan.AnySeparator
}

// isPartedBy reports whether the line has the delimiter outside quotes.
func (r *Reader) isPartedBy(delimiter byte, line []byte) bool {
	quoted := false
	for _, c := range line {
		if quoted = quoted != (c == '"'); c == delimiter && !quoted {
			// Where a comma parts cells, a decimal comma is in quotes.
			return delimiter != ',' || !r.DecimalComma || bytes.IndexByte(line, '"') >= 0
		}
	}
	return false
}
