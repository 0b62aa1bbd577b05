package table

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
)

// A # may begin a comment or a name. This file tells which, in rows that are records.

// cutComment ends a row at a # that follows a number. In a column of any text, a # is text too.
func (r *Reader) cutComment(l *Layout, cells [][]byte) [][]byte {
	for i, cell := range cells {
		number, _, found := bytes.Cut(cell, []byte{'#'})
		isRead := func(c Column) bool { return c.Cell == i && c.Name != "" }
		if number = bytes.TrimSpace(number); found && r.IsNumber(number) && slices.ContainsFunc(l.Columns, isRead) {
			return append(cells[:i], number)
		}
	}
	return cells
}

// withoutComment cuts a line at its first " #" that is not within a name such as "Store #3".
func withoutComment(line []byte) []byte {
	for at := 1; at < len(line); at++ {
		afterLetter := at > 1 && line[at-2] >= 'A'
		if line[at] == '#' && line[at-1] == ' ' && (!afterLetter || !hasNumberSign(line[at:])) {
			return line[:at-1]
		}
	}
	return line
}

// hashBeginsRow decides a line that begins with #, in a table without a count.
func (r *Reader) hashBeginsRow(l *Layout) (bool, error) {
	cells := r.LineCells(l.Delimiter)
	name := cells[0]
	found, wanted := r.numbersIn(l, cells)
	numberFirst := slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Cell == 0 && c.TakeText == nil })
	spaced := l.Delimiter == scan.AnySeparator
	// A row with a bad number must come to its error, and not vanish.
	hasCells := hasNumberSign(name) && r.DelimitersOnLine(l.Delimiter) >= min(l.Width-1, 2)
	isBadRow := !spaced && (found > 0 || hasCells)
	switch {
	case numberFirst, spaced && string(name) == "#", wanted == 0 && bytes.HasPrefix(name, []byte("# ")):
		return false, nil
	case !isBadRow && !r.isRow(l, cells):
		return false, nil
	case r.IsStreetNumber(name):
		return true, nil
	}
	return false, Ambiguousf(r.Line(), "%s may begin a row or a comment; put it in quotes, or remove the line", scan.Quote(name))
}

// IsStreetNumber reports whether a name is like "#3 Mill Rd", which no comment is.
func (r *Reader) IsStreetNumber(name []byte) bool {
	return hasNumberSign(name) && !r.IsNumber(name[1:])
}

func hasNumberSign(name []byte) bool { return len(name) > 1 && name[0] == '#' && name[1]-'0' <= 9 }
