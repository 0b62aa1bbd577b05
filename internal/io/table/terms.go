package table

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"anneal/internal/io/scan"
)

// MinLabels is the fewest numbers that pass for labels by counting up. Small examples often have the costs 1 2 3.
const MinLabels = 4

// AtColumnLabels reports whether the line, after any id, is 0,1,… as pandas labels columns,
// or is in quotes above a line that is not, as R writes labels that are numbers.
func AtColumnLabels(s scan.Scanner, hasID bool) bool {
	// An id that is a number or a short name begins a row.
	corner := hasID && slices.Contains([]string{"", "id", "index", "name", "label", "city"}, strings.ToLower(scan.CellText(s.Peek())))
	if corner {
		s.Word()
	}
	countsUp, quoted, width := true, true, 0
	for ; s.MoreOnLine(); width++ {
		word := s.Word()
		countsUp = countsUp && string(scan.Unquote(word)) == strconv.Itoa(width)
		quoted = quoted && word[0] == '"'
	}
	if s.More(); corner {
		s.Word()
	}
	quotedAlone := quoted && !bytes.Contains(s.RestOfLine(), []byte{'"'})
	return width > 0 && (countsUp || quotedAlone)
}

// IsTotal reports whether a name is that of a spreadsheet's summary.
func IsTotal(name string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "all", "sum", "average", "mean"}, strings.TrimSuffix(strings.ToLower(name), ":"))
}

// IsFiller reports whether word is one that people put where a matrix has no cost.
func IsFiller(word []byte) bool {
	is := func(filler string) bool { return bytes.EqualFold(scan.Unquote(word), []byte(filler)) }
	return len(word) > 0 && slices.ContainsFunc([]string{"", "-", "x", "inf", "infinity", "∞", "nan", "na", "n/a", "null", "none", "–", "—"}, is)
}

// IsNumeral reports whether a text is a number.
func IsNumeral(text string) bool {
	_, ok := scan.ParseNumber(text)
	return ok
}
