package matrix

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// placeLabels returns how many rows and columns hold labels: 0 or 1 each. Names are labels wherever they stand.
// Numbers are labels only where the costs leave room: beside a corner that is no cost, or in a row or a column too many.
func (s sheet) placeLabels() (top, left int) {
	rows, columns := len(s.rows), s.width()
	if rows == 1 {
		return 0, 0
	}
	namesAbove, namesBeside := areNames(s.rows[0].cells[1:]), areNames(s.column(0)[1:])
	switch {
	case namesAbove && namesBeside, s.hasFreeCorner(namesAbove || namesBeside):
		return 1, 1
	case namesAbove:
		return 1, 0
	case namesBeside:
		return 0, 1
	case rows == columns+1 && len(s.rows[0].cells) == columns:
		return 1, 0
	case columns == rows+1:
		return 0, 1
	}
	return 0, 0
}

// hasFreeCorner reports whether the first cell is neither a cost nor a label: it is empty, left out, or a title such as km.
func (s sheet) hasFreeCorner(hasNames bool) bool {
	if every(s.diagonal(), isEmpty) { // the corner may be the first cell of that
		return hasNames || s.hasIndexBeside()
	}
	return isEmpty(s.at(0, 0)) || s.lacksCorner() || s.hasTitledCorner()
}

// hasTitledCorner tells a title in the corner from the first label of a triangle, which has gaps or is narrower.
func (s sheet) hasTitledCorner() bool {
	above, beside := s.rows[0].cells, s.column(0)
	isFramed := len(above) == len(beside) && !slices.ContainsFunc(beside, isEmpty)
	return isWord(above[0]) && isFramed && (s.crop(1, 1).width() == len(above)-1 || slices.Equal(above, beside))
}

// hasIndexBeside reports whether the first column counts up below the corner, as no costs could.
func (s sheet) hasIndexBeside() bool {
	index := s.column(0)[1:]
	signs := signsOfIDs(index, costs{sheet: s, size: len(s.rows)}.from(1))
	return signs.countUp && (index[0] == 0 || (signs.noDistances && len(index) >= table.MinLabels))
}

// lacksCorner reports whether the first line is one cell short, as R writes it, and not because its last is empty.
func (s sheet) lacksCorner() bool {
	first, rows := s.rows[0], len(s.rows)
	endsEmpty := s.delimiter != scan.AnySeparator && bytes.HasSuffix(first.start.RestOfLine(), []byte{s.delimiter})
	isShort := len(first.cells) == rows-1 && s.width() == rows
	return isShort && rows > 2 && !endsEmpty
}
