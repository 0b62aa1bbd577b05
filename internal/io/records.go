package io

import (
	"bytes"
	"errors"
	"strings"
)

// anySeparator stands for the delimiter of a header whose names are parted by spaces.
const anySeparator = ' '

// cells consumes the rest of the line and returns its cells in buffer, less the
// empty ones at its end. A cell in double quotes, which it keeps, may hold anything.
func (s *Scanner) cells(buffer [][]byte, delimiter byte) [][]byte {
	cells, filled := buffer[:0], 0
	for more := delimiter != anySeparator || s.MoreOnLine(); more; {
		var cell []byte
		cell, more = s.cell(delimiter)
		if len(cells) < maxHeaderBytes { // no header has more cells, and memory stays bounded
			cells = append(cells, cell)
		}
		if len(unquote(cell)) > 0 {
			filled = len(cells)
		}
	}
	return cells[:filled]
}

// cell consumes a cell and its delimiter, and reports whether another follows.
func (s *Scanner) cell(delimiter byte) (cell []byte, more bool) {
	text := s.text
	for s.pos < len(text) && text[s.pos] == ' ' {
		s.pos++
	}
	start := s.pos
	if start < len(text) && text[start] == '"' {
		s.skipQuoted()
	}
	if delimiter == anySeparator {
		s.pos = s.wordEnd(max(s.pos, start+1))
		return text[start:s.pos], s.MoreOnLine()
	}
	end := s.pos
	for end < len(text) && text[end] != delimiter && !isLineEnd(text[end]) {
		end++
	}
	if s.pos, more = end, end < len(text) && text[end] == delimiter; more {
		s.pos++
	}
	return bytes.TrimSpace(text[start:end]), more
}

// skipQuoted moves past a text in double quotes, as RFC 4180 has it, if a whole one begins here.
func (s *Scanner) skipQuoted() {
	end := s.pos
	for end < len(s.text) && s.text[end] == '"' {
		length := bytes.IndexByte(s.text[end+1:], '"')
		if length < 0 {
			return
		}
		end += length + 2
	}
	// A stray quote must not swallow the rows up to the next one.
	if end > s.pos && (end == len(s.text) || s.endsWord(s.text[end]) || s.text[end] == ',') {
		s.line += bytes.Count(s.text[s.pos:end], []byte{'\n'})
		s.pos = end
	}
}

// readRecords fills the block's columns from the rows under a header, a row a line.
func (r *reader) readRecords(b *block) error {
	r.reserve(b)
	var cells [][]byte
	var last Scanner // at the latest row
	rows := 0
	for (rows < b.rows || !b.counted) && r.nextLine() {
		here := r.Scanner
		if r.atComment() {
			if err := r.checkComment(); err != nil {
				return err
			}
			continue
		}
		if cells = r.cells(cells, r.header.delimiter); len(cells) == 0 {
			continue
		}
		if rows, last = rows+1, here; rows > b.rows {
			return errTooManyRows(here.line, b.rows)
		}
		if err := r.readRecord(b.columns, cells); err != nil {
			return LineErrorf(here.line, "%w", err)
		}
	}
	switch {
	case b.counted && rows < b.rows:
		return LineErrorf(r.line, "expected %s, found the end of the input after %d", plural(b.rows, "row"), rows)
	case rows == 0:
		return r.Expected("a row under the header")
	case !b.counted:
		return r.checkNoTotal(last)
	}
	return nil
}

func (s *Scanner) atComment() bool {
	start := s.pos
	for start < len(s.text) && (s.text[start] == ' ' || s.text[start] == '\t') {
		start++
	}
	return isComment(s.text[start:])
}

// checkComment consumes a comment, and refuses one that could be a row with a name such as #1 in its first column.
func (r *reader) checkComment() error {
	line := r.Scanner
	line.text = line.text[:line.pos+len(r.RestOfLine())]
	h := r.header
	if cells := line.cells(nil, h.delimiter); len(cells) == len(h.names) && h.names[0] == "" {
		if _, ok := r.parse(cells[h.cells[0]]); ok {
			return ambiguousf(r.line, "%s may begin a row or a comment; put it in quotes, or remove the line", Quote(cells[0]))
		}
	}
	return nil
}

// checkNoTotal refuses a last row that looks like a spreadsheet's summary.
func (r *reader) checkNoTotal(last Scanner) error {
	line := last.line
	for _, cell := range last.cells(nil, r.header.delimiter) {
		switch strings.TrimSuffix(strings.ToLower(string(unquote(cell))), ":") {
		case "total", "totals", "grand total", "sum", "average", "mean":
			return ambiguousf(line, "%s may name a point or sum up the others; remove the row, or put the count under the header", Quote(cell))
		}
	}
	return nil
}

func (r *reader) readRecord(columns []column, cells [][]byte) error {
	h := r.header
	// Spaces cannot show which cell is missing. A spreadsheet may leave out empty ones at the end.
	if len(cells) > len(h.names) || (len(cells) < len(h.names) && (h.delimiter == anySeparator || len(cells) == 1)) {
		return errors.New("expected " + plural(len(h.names), "cell") + " as in the header, found " + plural(len(cells), "cell"))
	}
	for i, at := range h.cells {
		var cell []byte
		if at < len(cells) {
			cell = cells[at]
		}
		c := &columns[i]
		v, ok := r.parse(cell)
		if !ok {
			cell, _, _ = bytes.Cut(cell, []byte(" #"))
			v, ok = r.parse(bytes.TrimSpace(unquote(cell)))
		}
		if !ok || !c.allows(v) {
			found := "an empty cell"
			if cell = unquote(cell); len(cell) > 0 {
				found = Quote(cell)
			}
			return errors.New("expected " + c.wanted(ok) + ", found " + found)
		}
		c.values = append(c.values, v)
	}
	return nil
}
