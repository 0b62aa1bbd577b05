package table

import (
	"bytes"
	"slices"
	"strings"

	"anneal/internal/io/scan"
)

const (
	// MaxHeaderBytes keeps a whole input on one line from being searched for titles.
	MaxHeaderBytes = 1 << 16
	// maxTitleLines keeps rows with names from being searched to their end for a header or a count.
	maxTitleLines = 1000
)

// Vocabulary is what the titles of one kind of input mean.
type Vocabulary struct {
	// Roles returns the role of each title, or "" for one that it does not know. It returns nil if they make no header.
	Roles  func(titles []string) []string
	Pairs  [][2]string // of roles; a header has at least one pair
	Shared []string    // the roles that several columns may have
}

// Header is a line that names the columns.
type Header struct {
	Start, End scan.Scanner
	Commented  bool // it begins with #, as numpy writes it
	Delimiter  byte
	Titles     []string // as they are written
	Roles      []string
	words      *Vocabulary
}

// HasPair reports whether both roles of a pair are there.
func HasPair(roles []string, pair [2]string) bool {
	return slices.Contains(roles, pair[0]) && slices.Contains(roles, pair[1])
}

// FindHeader returns the header among the lines of text from s on, or nil. That is the first line of nothing but
// known titles, or else the last one above the rows that has a pair of them. A comment gives way to any other.
func FindHeader(s scan.Scanner, words *Vocabulary) (found *Header) {
	for texts, comments, more := 0, 0, true; more && texts < maxTitleLines; more = s.NextLine() {
		if s.AtComment() {
			if comments++; comments < maxTitleLines && (found == nil || found.Commented) {
				if h := ParseHeader(s, words); h != nil {
					found = h
				}
			}
			continue
		}
		if line := s; !line.MoreOnLine() {
			continue
		}
		if h := ParseHeader(s, words); h != nil {
			if found, s = h, h.End; !slices.Contains(h.Roles, "") {
				return h
			}
			continue
		}
		numbers, others := countWords(s)
		onlyNumbers := numbers > 0 && others == 0
		if onlyNumbers || (numbers > 1 && found != nil) {
			break
		}
		texts += min(others, 1)
	}
	if found == nil || found.isTitle(s) {
		return nil
	}
	return found
}

// countWords counts the words in the rest of the line.
func countWords(s scan.Scanner) (numbers, others int) {
	for start := s.Offset(); s.MoreOnLine() && s.Offset()-start < MaxHeaderBytes; {
		if s.IsNumber(s.Word()) {
			numbers++
		} else {
			others++
		}
	}
	return numbers, others
}

// isTitle reports whether a line only mentions a pair, given the first line of numbers below it.
func (h *Header) isTitle(numbers scan.Scanner) bool {
	if !h.AtCount(numbers) {
		return h.isSentence() && !h.fitsRow(h.End)
	}
	numbers.SkipRow()
	return h.Commented || (numbers.More() && !h.fitsRow(numbers))
}

// ParseHeader returns the line that begins at s as a header, if it has a pair of titles. A comment must fit the next row too.
func ParseHeader(s scan.Scanner, words *Vocabulary) *Header {
	start, commented := s, s.AtComment()
	if line := s; len(line.RestOfLine()) > MaxHeaderBytes {
		return nil
	} else if commented {
		s.SkipCommentMark()
	}
	for _, delimiter := range []byte(Delimiters) {
		h := &Header{Start: start, End: s, Commented: commented, Delimiter: delimiter, words: words}
		for _, cell := range h.End.Cells(nil, delimiter) {
			h.Titles = append(h.Titles, scan.CellText(cell))
		}
		h.End.RestOfLine()
		if h.Roles = words.Roles(h.Titles); h.Roles != nil && !h.isOnlyComment() {
			h.addRowNames()
			return h
		}
	}
	return nil
}

func (h *Header) isOnlyComment() bool {
	fits := h.fitsRow(h.End) && !h.isSentence() && h.Repeated() == ""
	return h.Commented && !fits
}

// addRowNames adds the column that R and pandas give no title. R puts its cells in quotes, and pandas indents the header past them.
func (h *Header) addRowNames() {
	row, first := h.End, h.Start.Rest()[0]
	name := row.Peek()
	byR, byPandas := first == '"' && bytes.HasPrefix(name, []byte{'"'}), first == ' ' && string(name) == "0"
	if (byR || byPandas) && len(row.LineCells(h.Delimiter)) == len(h.Roles)+1 {
		h.Titles, h.Roles = slices.Insert(h.Titles, 0, ""), slices.Insert(h.Roles, 0, "")
	}
}

// fitsRow reports whether the next row has a cell for each title. Unless spaces part them, it may end after the last known one.
func (h *Header) fitsRow(s scan.Scanner) bool {
	if !s.More() {
		return false
	}
	s.LineStart()
	cells := len(s.LineCells(h.Delimiter))
	if h.Delimiter == scan.AnySeparator || cells > len(h.Roles) {
		return cells == len(h.Roles)
	}
	cells = min(s.DelimitersOnLine(h.Delimiter)+1, len(h.Roles))
	return strings.Join(h.Roles[cells:], "") == ""
}

// isSentence reports whether words that spaces part have another within a pair, as "x and y" has.
func (h *Header) isSentence() bool {
	apart := func(pair [2]string) bool {
		gap := slices.Index(h.Roles, pair[0]) - slices.Index(h.Roles, pair[1])
		return HasPair(h.Roles, pair) && gap != 1 && gap != -1
	}
	return h.Delimiter == scan.AnySeparator && slices.Contains(h.Roles, "") && slices.ContainsFunc(h.words.Pairs, apart)
}

// Repeated returns a role that two columns have and must not, if there is one.
func (h *Header) Repeated() string {
	for i, role := range h.Roles {
		if role != "" && !slices.Contains(h.words.Shared, role) && slices.Contains(h.Roles[:i], role) {
			return role
		}
	}
	return ""
}

// AtCount reports whether the next line is a lone number. In the row "1,#3 Mill Rd,0,0" no comment follows the 1.
func (h *Header) AtCount(s scan.Scanner) bool {
	const idAndName = 2 // a row has coordinates too
	s.More()
	if numbers, others := countWords(s); numbers != 1 || others > 0 {
		return false
	}
	cells := s.LineCells(h.Delimiter)
	return len(cells) <= idAndName || !s.IsNumber(cells[0])
}

// RowAboveHeader returns the first line from top on that stands above the header, and would be a row below it.
func (r *Reader) RowAboveHeader(l *Layout, top scan.Scanner) (line scan.Scanner, found bool) {
	for line = top; line.Line() < l.Header.Start.Line(); line.NextLine() {
		if cells := line.LineCells(l.Delimiter); r.isRow(l, cells) && (!line.AtComment() || hasNumberSign(cells[0])) {
			return line, true
		}
	}
	return line, false
}
