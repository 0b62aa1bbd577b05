package matrix

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// placement is the room that the labels of a sheet take. Each field is 0 or 1.
type placement struct {
	top, left int // rows and columns
	corner    int // cells before the labels in the top row
}

// placeLabels goes by the frame of a sheet. Names are labels wherever they stand. Numbers are labels only
// where the costs leave room: beside a corner that is no cost, or in a row or a column too many.
func (s sheet) placeLabels() placement {
	rows, columns := len(s.rows), s.width()
	if rows == 1 {
		return placement{}
	}
	above, beside := s.rows[0].cells, s.column(0)
	namesAbove, namesBeside := areNames(above[1:]), areNames(beside[1:])
	hasNames, hasBoth := namesAbove || namesBeside, namesAbove && namesBeside
	hasEmptyCorner := isEmpty(above[0]) && (hasNames || !every(s.diagonal(), isEmpty) || s.hasIndexBeside())
	hasRoomForCorner := hasBoth && len(above) >= rows
	switch {
	case hasEmptyCorner, hasRoomForCorner, s.hasTitledCorner():
		return placement{top: 1, left: 1, corner: 1}
	case s.lacksCorner(), hasBoth:
		return placement{top: 1, left: 1}
	case namesAbove:
		return placement{top: 1}
	case namesBeside, columns == rows+1:
		return placement{left: 1}
	case rows == columns+1 && len(above) == columns:
		return placement{top: 1}
	}
	return placement{}
}

// hasIndexBeside tells an empty corner from the first cell of an empty diagonal.
// A chart of evenly spaced cities counts up too, but in every column.
func (s sheet) hasIndexBeside() bool {
	index := s.column(0)[1:]
	return countsUp(index) && (index[0] == 0 || (len(index) >= table.MinLabels && !countsUp(s.column(1)[2:])))
}

// hasTitledCorner tells a title such as km from the first label of a triangle, which has gaps or is narrower.
func (s sheet) hasTitledCorner() bool {
	above, beside := s.rows[0].cells, s.column(0)
	isFramed := len(above) == len(beside) && !slices.ContainsFunc(beside, isEmpty)
	return isWord(above[0]) && isFramed && (s.crop(1, 1).width() == len(above)-1 || slices.Equal(above, beside))
}

// lacksCorner reports whether the first line is one cell short, as R writes it, and not because its last is empty.
func (s sheet) lacksCorner() bool {
	first, rows := s.rows[0], len(s.rows)
	endsEmpty := s.delimiter != scan.AnySeparator && bytes.HasSuffix(first.start.RestOfLine(), []byte{s.delimiter})
	isShort := len(first.cells) == rows-1 && s.width() == rows
	return isShort && rows > 2 && !endsEmpty && !isEmpty(first.cells[0])
}
