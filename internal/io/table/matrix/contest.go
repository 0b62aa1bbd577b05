package matrix

import (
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

// atContest tells a contest's costs below the count n from a sheet, which has a row a line and is not just n×n costs.
func (r *reader) atContest(n int) bool {
	if r.form.Triangle || !r.Single() || r.OneLine {
		return !r.form.Triangle
	}
	s := r.sample(n)
	beginsWell := s.square && s.evenDiagonal // this spares most inputs a look at the rest
	if s.onlyCosts && (beginsWell || wordsLeft(r.Scanner) == n*n) {
		return true
	}
	return !r.hasRowALine(n) // it then comes to a contest's error
}

// hasRowALine reports whether a label comes next, or the lines that are left could be the rows of n cities.
func (r *reader) hasRowALine(n int) bool {
	s, lines := r.Scanner, 0
	if s.More() && !isCost(r.cellValue(s.Peek())) {
		return true
	}
	for ; lines <= n+1 && s.More(); s.RestOfLine() {
		lines++
	}
	lacksDiagonal := lines > 1 && lines == n-1 && table.TriangleRows(r.Scanner) == lines
	return lines == n || lines == n+1 || lacksDiagonal
}

func wordsLeft(s scan.Scanner) (words int) {
	for len(s.Word()) > 0 {
		words++
	}
	return words
}
