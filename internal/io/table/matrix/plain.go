package matrix

import (
	"bytes"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atPlainCosts reports whether the words that are left are just n×n costs, so that any separators may part them.
// An even diagonal shows that they are in their places, whatever their line breaks and tabs. Only the first lines are searched.
func (r *reader) atPlainCosts(n int) bool {
	lines := r.Sample()
	if len(lines) == 0 || r.form.NoEdge.isEmptyCell() || slices.ContainsFunc(lines, r.hasWord) {
		return false
	}
	diagonal := r.diagonalOfWords(n)
	inPlace := every(diagonal, isBlank) || areAlike(diagonal)
	padding := gaps(lines[0], !inPlace) // gaps that all lines share are no cells
	for _, line := range lines {
		if !slices.Equal(gaps(line, !inPlace), padding) || (!inPlace && line.Width() != n) {
			return false
		}
	}
	return r.hasSquareOfWords(n)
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

// diagonalOfWords returns the start of the diagonal of n×n words.
func (r *reader) diagonalOfWords(n int) (cells []float64) {
	s := r.Scanner
	for i := 0; i < min(n, table.SampleLines)*n && s.More(); i++ {
		if word := s.Word(); i%(n+1) == 0 {
			cells = append(cells, r.cellValue(word))
		}
	}
	return cells
}

// gaps returns the places of a line's words that follow an empty cell, between commas, semicolons or perhaps tabs.
func gaps(line scan.Scanner, tabsToo bool) (places []int) {
	line.LineStart()
	for place, end := 0, line.Offset(); line.MoreOnLine(); place++ {
		spareTab := bytes.Count(line.Passed()[end:], []byte{'\t'}) > min(place, 1)
		if line.AfterEmptyCell() || (tabsToo && spareTab) {
			places = append(places, place)
		}
		line.Word()
		end = line.Offset()
	}
	return places
}
