package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atPlainCosts reports whether the words that are left are just n×n costs, so that any separators may part them.
// Only the first lines are searched for names and empty cells.
func (r *reader) atPlainCosts(n int) bool {
	lines := r.Sample()
	if len(lines) == 0 || r.form.NoEdge.isEmptyCell() || slices.ContainsFunc(lines, r.hasWord) || commasMove(lines) || !r.hasSquareOfWords(n) {
		return false
	}
	// Ids also make up n×n words with an empty diagonal, or with a triangle of 3 or 5 rows. The words then have no uniform diagonal.
	mayHoldIDs := (n > 2 && tabsMove(lines)) || ((n == 3 || n == 5) && endAsTriangle(lines))
	return !mayHoldIDs || isUniform(r.diagonalOfWords(n))
}

func (r *reader) hasWord(line scan.Scanner) (found bool) {
	for !found && line.MoreOnLine() {
		found = isWord(r.cellValue(line.Word()))
	}
	return found
}

// commasMove reports whether the lines differ in their doubled commas or semicolons. Those that all share are only padding.
func commasMove(lines []scan.Scanner) bool {
	padding := gaps(lines[0])
	return slices.ContainsFunc(lines, func(line scan.Scanner) bool { return !slices.Equal(gaps(line), padding) })
}

// gaps returns the places of a line's words that follow a doubled comma or semicolon.
func gaps(line scan.Scanner) (places []int) {
	for place := 0; line.MoreOnLine(); place++ {
		if line.AfterEmptyCell() {
			places = append(places, place)
		}
		line.Word()
	}
	return places
}

// tabsMove reports whether two lines that tabs part have them doubled in different places.
func tabsMove(lines []scan.Scanner) bool {
	var first []int
	for _, line := range lines {
		var empty []int
		line.LineStart()
		cells := line.LineCells('\t')
		for place, cell := range cells {
			if len(cell) == 0 {
				empty = append(empty, place)
			}
		}
		switch {
		case empty == nil, len(cells)-len(empty) != line.Width():
		case first == nil:
			first = empty
		case !slices.Equal(empty, first):
			return true
		}
	}
	return false
}

// endAsTriangle reports whether the last three of the lines grow or shrink by a word.
func endAsTriangle(lines []scan.Scanner) bool {
	if len(lines) < table.MinTriangleRows {
		return false
	}
	last := lines[len(lines)-table.MinTriangleRows:]
	step := last[1].Width() - last[0].Width()
	return (step == 1 || step == -1) && last[2].Width() == last[1].Width()+step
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

// hasSquareOfWords reports whether n×n words are left. Where n lines begin as full rows, that spares counting the rest.
func (r *reader) hasSquareOfWords(n int) bool {
	s, lines := r.Scanner, 0
	for ; lines < n && s.More() && (lines >= table.SampleLines || s.Width() == n); lines++ {
		s.RestOfLine()
	}
	if lines == n && !s.More() {
		return true
	}
	words := 0
	for s = r.Scanner; words <= n*n && s.More(); words++ {
		s.Word()
	}
	return words == n*n
}
