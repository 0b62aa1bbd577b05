package matrix

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

func errTooManyColumns(line, most int) error {
	return scan.LineErrorf(line, "expected a matrix of at most %d columns, found more", most)
}

// maxFrame is the most rows, or columns, that titles, margins and labels add to a matrix.
const maxFrame = 100

// readSheet reads rows to the end of the input or, of several cases, to the end of a triangle of the given size.
func (r *reader) readSheet(delimiter byte, size int) (sheet, error) {
	s, most := sheet{delimiter: delimiter}, r.form.MaxSize+maxFrame
	if r.Single() {
		// Where any separator parts the cells, it need not be a space.
		s.store = make([]float64, 0, min(bytes.Count(r.Rest(), []byte{r.UsualDelimiter()})+most, r.Room(), most*most))
	}
	for more := true; more && (r.Single() || !s.endsTriangle(size, r.Scanner)); more = r.NextLine() {
		if r.AtComment() && !r.hashBeginsLabel(s) {
			continue
		}
		start, before := r.Scanner, len(s.store)
		s.store = r.appendRow(s.store, delimiter, most)
		switch cells := s.store[before:]; {
		case len(cells) > most:
			return s, errTooManyColumns(start.Line(), r.form.MaxSize)
		case len(cells) > 0 && len(s.rows) == most:
			return s, table.ErrTooManyRows(start.Line(), r.form.MaxSize)
		case len(cells) > 0:
			s.rows = append(s.rows, sheetRow{start: start, cells: cells})
		}
	}
	if len(s.rows) == 0 {
		return s, r.Expected("a row of costs")
	}
	return s, nil
}

// appendRow appends the cells of the line, up to a # that follows a cost. It stops once there are more than most.
func (r *reader) appendRow(cells []float64, delimiter byte, most int) []float64 {
	start, end := len(cells), len(cells)
	for more := delimiter != scan.AnySeparator || r.MoreOnLine(); more && end-start <= most; {
		if v, ok := r.NumberCell(delimiter); ok {
			cells = append(cells, v)
			end = len(cells)
			continue
		}
		var text []byte
		text, more = r.Cell(delimiter)
		if before, _, found := bytes.Cut(text, []byte{'#'}); found && isCost(r.cellValue(before)) {
			text, more = before, false
		} else if bytes.HasPrefix(text, []byte("# ")) && end > start && isCost(cells[end-1]) {
			break
		}
		cell := r.cellValue(text)
		if !isEmpty(cell) || len(cells)-start <= most {
			cells = append(cells, cell)
		}
		if !isEmpty(cell) {
			end = len(cells)
		}
	}
	return cells[:end]
}

// endsTriangle reports whether the rows so far are all of a triangle, with its diagonal or without.
func (s sheet) endsTriangle(size int, next scan.Scanner) bool {
	if len(s.rows) == 0 || len(s.rows) != size-1 {
		return len(s.rows) == size
	}
	if first := s.rows[0].cells; len(first) > 1 {
		return len(first) < size || isEmpty(first[0]) // an upper triangle lacks the first cell
	}
	return next.Width() <= 1 // a lower one is followed by the next count
}

// hashBeginsLabel reports whether a line that begins with # has a label there: one of those above, or such as "#3 Mill Rd".
func (r *reader) hashBeginsLabel(s sheet) bool {
	cells := r.LineCells(s.delimiter)
	top := slices.IndexFunc(s.rows, func(row sheetRow) bool { return len(row.cells) > 1 })
	isAbove := top >= 0 && slices.Contains(s.texts(top), scan.CellText(cells[0]))
	isAddress := r.IsStreetNumber(cells[0]) && r.IsNumber(cells[len(cells)-1])
	return s.delimiter != scan.AnySeparator && (isAbove || isAddress)
}
