package matrix

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atCount tells a count from a row: it is a number alone on its line, and not the tip of a triangle.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case width > 1:
		return r.OneLine && !r.form.Triangle
	case !numeric, r.cellValue(r.Peek()) == 0 && below.More():
		return false
	}
	belowText := r.Line() > r.Top.Line()
	rows := table.TriangleRows(r.Scanner)
	isTip := rows > 1 && r.form.allowsTriangle(rows, belowText)
	return !isTip || isWord(r.cellValue(below.Peek()))
}

// atSheet tells a sheet below the count n from a contest's costs: it has a row a line, and is not just n×n costs.
func (r *reader) atSheet(n int) bool {
	switch first := r.Scanner; {
	case r.form.Triangle:
		return true
	case !r.Single(), r.OneLine:
		return false
	case r.form.NoEdge.isEmptyCell(), first.More() && !isCost(r.cellValue(first.Peek())): // a label
		return true
	case r.beginsSquare(n):
		return false
	}
	lines := 0
	for s := r.Scanner; lines <= n+1 && s.More(); s.RestOfLine() {
		lines++
	}
	if lines != n && lines != n+1 {
		return lines > 1 && lines == n-1 && table.TriangleRows(r.Scanner) == lines
	}
	return countWords(r.Scanner) != n*n || r.hasEmptyCells()
}

// beginsSquare reports whether the next lines have n words and an even diagonal, which spares most inputs a look at the rest.
func (r *reader) beginsSquare(n int) bool {
	lines := r.Sample()
	return !slices.ContainsFunc(lines, func(line scan.Scanner) bool { return line.Width() != n }) && isEven(r.diagonalOfWords(lines))
}

func (r *reader) diagonalOfWords(lines []scan.Scanner) (cells []float64) {
	for row, line := range lines {
		cells = append(cells, r.cellValue(table.CellAt(line.LineCells(scan.AnySeparator), row)))
	}
	return cells
}

func countWords(s scan.Scanner) (words int) {
	for len(s.Word()) > 0 {
		words++
	}
	return words
}

// sheetDelimiter returns the usual one, unless n lines of n costs are left that mix or repeat their separators, as typed ones may.
func (r *reader) sheetDelimiter() byte {
	delimiter := r.UsualDelimiter()
	top := r.Rest()[:min(len(r.Rest()), table.MaxHeaderBytes)]
	top = bytes.ReplaceAll(top, []byte{delimiter, ' '}, []byte{delimiter})
	mixed := bytes.ContainsAny(top, strings.ReplaceAll(table.Delimiters, string(delimiter), ""))
	follows := func(c byte) bool { return bytes.Contains(top, []byte{c, delimiter}) }
	hasGaps := follows(delimiter) || follows('\n') || follows('\r')
	switch {
	case delimiter == scan.AnySeparator, !mixed && !hasGaps:
		return delimiter
	case hasGaps && r.form.NoEdge.isEmptyCell(), r.hasNames(), r.hasEmptyCells():
		return delimiter
	}
	s := r.Scanner
	if width, rows := s.SkipEvenRows(math.MaxInt); width == rows && rows > 1 && !s.More() {
		return scan.AnySeparator
	}
	return delimiter
}

// hasNames reports whether one of the next lines has a word that is no cost.
func (r *reader) hasNames() bool {
	isName := func(word []byte) bool { return isWord(r.cellValue(word)) }
	return slices.ContainsFunc(r.Sample(), func(line scan.Scanner) bool {
		return slices.ContainsFunc(line.LineCells(scan.AnySeparator), isName)
	})
}

// hasEmptyCells reports whether the gaps in the next lines are cells, and no padding. Those between commas or semicolons
// are if they move from line to line. Tabs also line up numbers, so theirs must be a diagonal that the numbers lack.
func (r *reader) hasEmptyCells() bool {
	lines := r.Sample()
	if slices.ContainsFunc(lines, func(line scan.Scanner) bool { return !slices.Equal(gaps(line), gaps(lines[0])) }) {
		return true
	}
	// Beside ids, the first line has its gap after one cell. Below ids, the third has.
	return !isEven(r.diagonalOfWords(lines)) && (tabsStepRight(lines) || tabsStepRight(lines[min(2, len(lines)):]))
}

// tabsStepRight reports whether tabs leave an empty cell after one cell of the first line, two of the second, and so on.
func tabsStepRight(lines []scan.Scanner) bool {
	for row, line := range lines {
		if cells := line.LineCells('\t'); len(cells) <= max(row, 1) || len(table.CellAt(cells, row+1)) > 0 {
			return false
		}
	}
	return len(lines) > 1
}

// gaps returns the places of the line's words that follow an empty cell.
func gaps(line scan.Scanner) (places []int) {
	for place := 0; line.MoreOnLine(); place++ {
		if line.AfterEmptyCell() {
			places = append(places, place)
		}
		line.Word()
	}
	return places
}
