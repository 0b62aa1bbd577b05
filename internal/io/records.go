package io

import (
	"bytes"
	"errors"
)

// anySeparator stands for the delimiter of a header whose names are parted by spaces.
const anySeparator = ' '

// cells consumes the rest of the line and appends its cells, less the empty
// ones at its end. A cell in double quotes, which it keeps, may hold anything.
func (s *Scanner) cells(dst [][]byte, delimiter byte) [][]byte {
	filled := 0
	for delimiter != anySeparator || s.MoreOnLine() {
		for s.pos < len(s.text) && s.text[s.pos] == ' ' {
			s.pos++
		}
		start := s.pos
		s.skipQuoted()
		if delimiter == anySeparator {
			for s.pos < len(s.text) && !s.endsWord(s.text[s.pos]) {
				s.pos++
			}
		} else {
			for s.pos < len(s.text) && s.text[s.pos] != delimiter && !isLineEnd(s.text[s.pos]) {
				s.pos++
			}
		}
		cell := bytes.TrimSpace(s.text[start:s.pos])
		if len(dst) < maxHeaderBytes { // no header has more cells, and memory stays bounded
			dst = append(dst, cell)
		}
		if len(unquote(cell)) > 0 {
			filled = len(dst)
		}
		if s.pos == len(s.text) || s.text[s.pos] != delimiter && delimiter != anySeparator {
			break
		} else if delimiter != anySeparator {
			s.pos++
		}
	}
	return dst[:filled]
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
	rows := 0
	for (rows < b.rows || !b.counted) && r.nextLine() {
		line := r.line
		if r.atComment() {
			// Only a name in the first column can make a row look like a comment.
			ahead := r.Scanner
			ahead.text = ahead.text[:ahead.pos+len(r.RestOfLine())]
			if cells = ahead.cells(cells[:0], r.header.delimiter); r.looksLikeRecord(cells) {
				return ambiguousf(line, "%s may begin a row or a comment; put it in quotes, or remove the line", Quote(cells[0]))
			}
			continue
		}
		if cells = r.cells(cells[:0], r.header.delimiter); len(cells) == 0 {
			continue
		}
		if rows++; rows > b.rows {
			return LineErrorf(line, "expected at most %s, found more", plural(b.rows, "row"))
		}
		if err := r.readRecord(b.columns, cells); err != nil {
			return LineErrorf(line, "%w", err)
		}
	}
	if b.counted && rows < b.rows {
		return LineErrorf(r.line, "expected %s, found the end of the input after %d", plural(b.rows, "row"), rows)
	} else if rows == 0 {
		return r.Expected("a row under the header")
	}
	return nil
}

func (s *Scanner) atComment() bool {
	rest := bytes.TrimLeft(s.text[s.pos:], " \t")
	return len(rest) > 0 && rest[0] == '#'
}

func (r *reader) looksLikeRecord(cells [][]byte) bool {
	if len(cells) != len(r.header.names) || r.header.names[0] != "" {
		return false
	}
	_, ok := r.parse(cells[r.header.cells[0]])
	return ok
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
