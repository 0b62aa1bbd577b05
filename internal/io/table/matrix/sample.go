package matrix

import (
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// sample is what the next few lines are like, if any separator parts their words.
type sample struct {
	onlyCosts    bool // there is no name, and no gap is an empty cell
	square       bool // they begin n rows of n words
	evenDiagonal bool
}

func (r *reader) sample(n int) sample {
	lines := r.Sample()
	s := sample{onlyCosts: !r.form.NoEdge.isEmptyCell(), square: n > 1 && len(lines) >= min(n, table.SampleLines)}
	var diagonal []float64
	var padding []int
	for row, line := range lines {
		places := gaps(line)
		if row == 0 {
			padding = places
		}
		words := line.LineCells(scan.AnySeparator)
		hasName := slices.ContainsFunc(words, func(word []byte) bool { return isWord(r.cellValue(word)) })
		s.onlyCosts = s.onlyCosts && !hasName && slices.Equal(places, padding)
		s.square = s.square && len(words) == n
		diagonal = append(diagonal, r.cellValue(table.CellAt(words, row)))
	}
	s.evenDiagonal = isEven(diagonal)
	// Tabs also line up numbers, so their gaps are cells only as a diagonal that the numbers lack. Ids beside it or above it shift that by a line.
	for skipped := range min(3, len(lines)) {
		s.onlyCosts = s.onlyCosts && (s.evenDiagonal || !tabsStepRight(lines[skipped:]))
	}
	return s
}

// gaps returns the places of the line's words that follow an empty cell. Gaps that all lines share are only padding.
func gaps(line scan.Scanner) (places []int) {
	for place := 0; line.MoreOnLine(); place++ {
		if line.AfterEmptyCell() {
			places = append(places, place)
		}
		line.Word()
	}
	return places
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
