package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atPlainCosts reports whether the words that are left are just n×n costs, so that any separators may part them.
// Only the first lines are searched for what a sheet has: names, empty cells, and room for ids.
func (r *reader) atPlainCosts(n int) bool {
	lines := r.Sample()
	if len(lines) == 0 || r.form.NoEdge.isEmptyCell() {
		return false
	}
	padding := gaps(lines[0]) // those that all lines share are no cells
	hasEmptyCell := func(line scan.Scanner) bool { return !slices.Equal(gaps(line), padding) }
	if slices.ContainsFunc(lines, r.hasWord) || slices.ContainsFunc(lines, hasEmptyCell) || !r.hasSquareOfWords(n) {
		return false
	}
	// Two sheets with ids have n×n words too. Taken as costs, those would leave no uniform diagonal.
	mayHaveIDs := len(lines) >= table.MinTriangleRows && (endAsTriangle(lines) || r.tabsShowDiagonal(lines))
	return !mayHaveIDs || isUniform(r.diagonalOfWords(n))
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

// endAsTriangle reports whether the last three lines grow or shrink by a word.
func endAsTriangle(lines []scan.Scanner) bool {
	last := lines[len(lines)-table.MinTriangleRows:]
	step := last[1].Width() - last[0].Width()
	return (step == 1 || step == -1) && last[2].Width() == last[1].Width()+step
}

// tabsShowDiagonal reports whether the cells between tabs have a blank one, beside their first column or below their first row.
func (r reader) tabsShowDiagonal(lines []scan.Scanner) bool {
	if r.UsualDelimiter() != '\t' {
		return false
	}
	var top sheet
	for _, line := range lines {
		line.LineStart()
		r.Scanner = line
		top.rows = append(top.rows, sheetRow{cells: r.appendRow(nil, '\t', maxFrame)})
	}
	top = top.withoutMargin()
	return every(top.crop(0, 1).diagonal(), isBlank) || every(top.crop(1, 0).diagonal(), isBlank)
}

// diagonalOfWords returns the top of the diagonal, were the words n×n costs.
func (r *reader) diagonalOfWords(n int) (cells []float64) {
	for s, i := r.Scanner, 0; i < min(n, table.SampleLines)*n; i++ {
		if word := s.Word(); i%(n+1) == 0 {
			cells = append(cells, r.cellValue(word))
		}
	}
	return cells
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
