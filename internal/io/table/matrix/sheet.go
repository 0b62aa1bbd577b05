package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// sheet is the cells of one matrix as they are written, a row a line, or a part of them.
type sheet struct {
	delimiter byte
	store     []float64 // the cells of all rows, one after another
	rows      []sheetRow
}

// sheetRow ends at its last cell that is not empty.
type sheetRow struct {
	start   scan.Scanner
	cells   []float64
	cropped int // cells at its left
}

// crop returns the sheet without its first rows and columns.
func (s sheet) crop(rows, columns int) sheet {
	s.rows = slices.Clone(s.rows[rows:])
	for i, row := range s.rows {
		s.rows[i] = row.crop(columns)
	}
	return s
}

func (row sheetRow) crop(cells int) sheetRow {
	return sheetRow{row.start, row.cells[min(cells, len(row.cells)):], row.cropped + cells}
}

// at returns a cell, which beyond the end of its row is empty.
func (s *sheet) at(row, column int) float64 {
	if cells := s.rows[row].cells; column < len(cells) {
		return cells[column]
	}
	return emptyCell
}

func (s sheet) line(row int) int { return s.rows[row].start.Line() }

func (s sheet) lastLine() int { return s.line(len(s.rows) - 1) }

// text returns a cell as it is written.
func (s sheet) text(row, column int) string {
	if isEmpty(s.at(row, column)) {
		return ""
	}
	return scan.CellText(s.rows[row].start.CellAt(s.rows[row].cropped+column, s.delimiter))
}

// texts returns the cells of a row as they are written.
func (s sheet) texts(row int) (texts []string) {
	start := s.rows[row].start
	cells := start.Cells(nil, s.delimiter)
	for i := range s.rows[row].cells {
		texts = append(texts, scan.CellText(table.CellAt(cells, s.rows[row].cropped+i)))
	}
	return texts
}

func (s sheet) column(column int) (cells []float64) {
	for row := range s.rows {
		cells = append(cells, s.at(row, column))
	}
	return cells
}

func (s sheet) diagonal() (cells []float64) {
	for row := range s.rows {
		cells = append(cells, s.at(row, row))
	}
	return cells
}

func (s sheet) widths(yield func(int) bool) {
	for _, row := range s.rows {
		if !yield(len(row.cells)) {
			return
		}
	}
}

// width returns that of the widest row.
func (s sheet) width() (width int) {
	for _, row := range s.rows {
		width = max(width, len(row.cells))
	}
	return width
}

func (row sheetRow) filled() int { return len(row.cells) - countIf(row.cells, isEmpty) }
