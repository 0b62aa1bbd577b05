package scan

import "bytes"

const (
	// AnySeparator stands for the delimiter of cells that are parted as words are.
	AnySeparator = ' '
	// maxCells bounds the memory for a line. Further cells are dropped.
	maxCells = 1 << 16
)

// Cells consumes the rest of the line and returns its cells in buffer, less the
// empty ones at its end. A cell in double quotes, which it keeps, may hold anything.
//
// This is not encoding/csv, which copies each record: on a million rows "id,x,y" that
// took 1.7 times as long, and 1.6 times with the ids in quotes. It also ends no line at a
// lone CR, and either refuses 6" tall or lets a stray quote swallow the rows below it.
func (s *Scanner) Cells(buffer [][]byte, delimiter byte) [][]byte {
	cells, filled := buffer[:0], 0
	for more := delimiter != AnySeparator || s.MoreOnLine() || s.AtComment(); more; {
		var cell []byte
		cell, more = s.Cell(delimiter)
		if len(cells) < maxCells {
			cells = append(cells, cell)
		}
		if len(Unquote(cell)) > 0 {
			filled = len(cells)
		}
	}
	return cells[:filled]
}

// LineCells returns the cells of the rest of the line, past which not even a quote reaches.
func (s Scanner) LineCells(delimiter byte) [][]byte {
	end := s
	end.RestOfLine()
	s.text = s.text[:end.pos]
	return s.Cells(nil, delimiter)
}

// Cell consumes a cell and its delimiter, and reports whether another follows.
func (s *Scanner) Cell(delimiter byte) (cell []byte, more bool) {
	text := s.text
	for s.pos < len(text) && text[s.pos] == ' ' {
		s.pos++
	}
	start := s.pos
	if start < len(text) && text[start] == '"' {
		s.skipQuoted()
	}
	if delimiter == AnySeparator {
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
	if cell = text[start:end]; len(cell) == 0 || !isGraphic(cell[0]) || !isGraphic(cell[len(cell)-1]) {
		cell = bytes.TrimSpace(cell)
	}
	return cell, more
}

// NumberCell is the fast path of Cell. It consumes a number in a usual notation, if its delimiter and a digit follow at once.
func (s *Scanner) NumberCell(delimiter byte) (float64, bool) {
	v, length := shortDecimal(s.text[s.pos:])
	next := s.pos + length + 1
	if length == 0 || next >= len(s.text) || s.text[next]-'0' > 9 || s.decimalComma() {
		return 0, false
	}
	if c := s.text[next-1]; c != delimiter && (delimiter != AnySeparator || !s.isSpace(c)) {
		return 0, false
	}
	s.pos = next
	return v, true
}

func isGraphic(c byte) bool { return ' ' < c && c <= '~' }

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

// DelimitersOnLine counts the delimiters in the rest of the line, in quotes or not.
func (s Scanner) DelimitersOnLine(delimiter byte) int {
	return bytes.Count(s.RestOfLine(), []byte{delimiter})
}

// AfterEmptyCell reports whether commas or semicolons show an empty cell just before the word that the Scanner stands on.
func (s *Scanner) AfterEmptyCell() bool {
	start, delimiters := s.pos, 0
	for ; start > 0 && s.isSpace(s.text[start-1]); start-- {
		if c := s.text[start-1]; c == ',' || c == ';' {
			delimiters++
		}
	}
	return delimiters > 1 || (delimiters == 1 && (start == 0 || isLineEnd(s.text[start-1])))
}

// Unquote returns a word or cell without the double quotes around it.
func Unquote(word []byte) []byte {
	if last := len(word) - 1; last > 0 && word[0] == '"' && word[last] == '"' {
		return word[1:last]
	}
	return word
}

// CellText returns what a cell says: without its quotes, and the spaces at its ends.
func CellText(cell []byte) string { return string(AppendCellText(nil, cell)) }

// AppendCellText appends the CellText.
func AppendCellText(dst, cell []byte) []byte {
	text := Unquote(cell)
	if len(text) < len(cell) && bytes.IndexByte(text, '"') >= 0 {
		text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return append(dst, bytes.TrimSpace(text)...)
}

// ParseCell is Parse for a cell, which may have spaces inside its quotes.
func (s *Scanner) ParseCell(cell []byte) (float64, bool) {
	if v, length := shortDecimal(cell); length == len(cell) && length > 0 && !s.decimalComma() {
		return v, true
	}
	return s.Parse(bytes.TrimSpace(Unquote(cell)))
}

// CellAt returns a cell of the rest of the line, which must have it, counted from 0.
func (s Scanner) CellAt(index int, delimiter byte) (cell []byte) {
	if delimiter == AnySeparator {
		s.MoreOnLine()
	}
	for range index + 1 {
		cell, _ = s.Cell(delimiter)
	}
	return cell
}
