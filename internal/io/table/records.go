package table

import (
	"fmt"

	"anneal/internal/io/scan"
)

// readRecords reads rows that are a line of cells each.
func (r *Reader) readRecords(l *Layout) (b Body, err error) {
	var cells [][]byte
	var hint Hint // for rows that fall short of their count
	rows := 0
	for more := true; more; more = (rows < l.Rows || !l.Counted) && r.NextLine() {
		if r.HasHash && r.AtComment() {
			if l.Counted {
				hint = "under a count, a line that begins with # is a comment; put such a name in quotes"
				continue
			}
			if isRow, err := r.hashBeginsRow(l); err != nil {
				return b, err
			} else if !isRow {
				continue
			}
		}
		here := r.Scanner
		if cells = r.Cells(cells, l.Delimiter); len(cells) == 0 {
			continue
		}
		if rows++; rows == 1 {
			b.First = here
		} else if rows > l.Rows {
			return b, ErrTooManyRows(here.Line(), l.Rows)
		}
		if err := r.readRecord(l, cells); err != nil {
			return b, scan.LineErrorf(here.Line(), "%w", err)
		}
		if b.Last = here; l.KeepLines {
			b.Lines = append(b.Lines, r.LinesFrom(here))
		}
	}
	switch {
	case l.Counted && rows < l.Rows:
		return b, WithHints(scan.LineErrorf(r.Line(), "expected %s, found the end of the input after %d", Plural(l.Rows, "row"), rows), hint)
	case rows == 0:
		return b, r.Expected("a row")
	}
	return b, nil
}

func (r *Reader) readRecord(l *Layout, cells [][]byte) error {
	if r.HasHash {
		cells = r.cutComment(l, cells)
	}
	if !l.fits(cells) {
		return fmt.Errorf("expected rows of %s, found %d", Plural(l.Width, "cell"), len(cells))
	}
	for i := range l.Columns {
		c := &l.Columns[i]
		cell := CellAt(cells, c.Cell)
		if c.TakeText != nil {
			if err := c.TakeText(cell); err != nil {
				return err
			}
			continue
		}
		v, ok := r.ParseCell(cell)
		if !ok || !c.allows(v) {
			return fmt.Errorf("expected %s, found %s", c.wanted(ok), describeCell(cell))
		}
		c.Values = append(c.Values, v)
	}
	return nil
}

// fits reports whether a row may have so many cells. A spreadsheet may leave
// out empty ones at the end, but spaces cannot show which cell is missing.
func (l *Layout) fits(cells [][]byte) bool {
	if l.Delimiter == scan.AnySeparator {
		return len(cells) == l.Width
	}
	return 1 < len(cells) && len(cells) <= l.Width
}

// isRow reports whether the cells fit the layout, with a number wherever it has one.
func (r *Reader) isRow(l *Layout, cells [][]byte) bool {
	cells = r.cutComment(l, cells)
	found, wanted := r.numbersIn(l, cells)
	return l.fits(cells) && found == wanted
}

func (r *Reader) numbersIn(l *Layout, cells [][]byte) (found, wanted int) {
	for _, c := range l.Columns {
		if c.TakeText == nil {
			wanted++
			if _, ok := r.ParseCell(CellAt(cells, c.Cell)); ok {
				found++
			}
		}
	}
	return found, wanted
}

// CellAt returns a cell of a row, which beyond its end is empty.
func CellAt(cells [][]byte, at int) []byte {
	if at < len(cells) {
		return cells[at]
	}
	return nil
}

func describeCell(cell []byte) string {
	if cell = scan.Unquote(cell); len(cell) > 0 {
		return scan.Quote(cell)
	}
	return "an empty cell"
}
