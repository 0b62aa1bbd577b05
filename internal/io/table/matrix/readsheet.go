package matrix

import (
	"bytes"
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

func errTooManyColumns(line, most int) error {
	return scan.LineErrorf(line, "expected a matrix of at most %d columns, found more", most)
}

// maxFrame is the most rows, or columns, that titles, margins and labels add to a matrix.
const maxFrame = 100

// readSheet reads the rows of a case, given its count or 0.
func (r *reader) readSheet(delimiter byte, count int) (sheet, error) {
	s, most, last := sheet{delimiter: delimiter}, r.form.MaxSize+maxFrame, r.lastLineOfCase(count)
	if r.Single() {
		// Where any separator parts the cells, it need not be a space.
		s.store = make([]float64, 0, min(bytes.Count(r.Rest(), []byte{r.UsualDelimiter()})+most, r.Room(), most*most))
	}
	var above map[string]bool // the first row of several cells, once a # needs it
	for more := true; more && r.Line() <= last; more = r.NextLine() {
		if r.AtComment() {
			if above == nil {
				above = s.topTexts()
			}
			if !r.hashBeginsLabel(delimiter, above) {
				continue
			}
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

// lastLineOfCase returns where a case ends. One of several has n lines if one of those has n words, and else one fewer.
func (r *reader) lastLineOfCase(n int) int {
	if r.Single() {
		return math.MaxInt
	}
	last, widest := 0, 0
	for s, lines := r.Scanner, 1; lines <= n && s.More(); lines++ {
		line := s.Line()
		width, _ := s.SkipRow()
		if widest = max(widest, width); lines < n || widest >= n {
			last = line
		}
	}
	return last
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

// hashBeginsLabel reports whether a line that begins with # has a label there: one of those above, or such as "#3 Mill Rd".
func (r *reader) hashBeginsLabel(delimiter byte, above map[string]bool) bool {
	cells := r.LineCells(delimiter)
	isAddress := r.IsStreetNumber(cells[0]) && r.IsNumber(cells[len(cells)-1])
	return delimiter != scan.AnySeparator && (above[scan.CellText(cells[0])] || isAddress)
}

// topTexts returns those of the first row of several cells, or nil if there is none yet.
func (s sheet) topTexts() map[string]bool {
	top := slices.IndexFunc(s.rows, func(row sheetRow) bool { return len(row.cells) > 1 })
	if top < 0 {
		return nil
	}
	texts := map[string]bool{}
	for _, text := range s.texts(top) {
		texts[text] = true
	}
	return texts
}
