package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atCount tells a count from a row: it is a number alone on its line that begins no triangle, or the first of an input on one line.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case width > 1:
		return r.OneLine && !r.form.Triangle
	case !numeric, isZero(r.nextCell(r.Scanner)) && below.More():
		return false
	}
	rows, belowText := table.TriangleRows(r.Scanner), r.Line() > r.Top.Line()
	isFirstRow := rows > 1 && r.form.allowsTriangle(rows, belowText) && isNumber(r.nextCell(below))
	return !isFirstRow
}

// atPlainCosts reports whether just n×n words are left, and their first lines show neither a name nor an empty cell.
func (r *reader) atPlainCosts(n int) bool {
	lines := table.Sample(r.Scanner)
	if len(lines) == 0 || r.form.NoEdge.isEmptyCell() {
		return false
	}
	padding := gaps(lines[0]) // those that all lines share are no cells
	hasEmptyCell := func(line scan.Scanner) bool { return !slices.Equal(gaps(line), padding) }
	return !slices.ContainsFunc(lines, r.hasWord) && !slices.ContainsFunc(lines, hasEmptyCell) && r.hasSquareOfWords(n)
}

// gaps returns the places of a line's words that follow an empty cell. Tabs show none, as they also line up columns.
func gaps(line scan.Scanner) (places []int) {
	for place := 0; line.MoreOnLine(); place++ {
		if line.AfterEmptyCell() {
			places = append(places, place)
		}
		line.Word()
	}
	return places
}

func (r *reader) hasWord(line scan.Scanner) (found bool) {
	for !found && line.MoreOnLine() {
		found = isWord(r.cellValue(line.Word()))
	}
	return found
}

// hasSquareOfWords reports whether n×n words are left. Lines that begin as n rows are taken to go on so, which spares counting them.
func (r *reader) hasSquareOfWords(n int) bool {
	lines, words := 0, 0
	for s := r.Scanner; words <= n*n && s.More(); lines++ {
		if lines >= table.SampleLines && words == lines*n {
			words += n
			s.RestOfLine()
		}
		for ; s.MoreOnLine(); words++ {
			s.Word()
		}
	}
	return words == n*n
}
