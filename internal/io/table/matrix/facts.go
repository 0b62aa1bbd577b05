package matrix

import (
	"bytes"
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// facts are all that tells the labels of a sheet from its costs.
type facts struct {
	corner        corner
	above, beside side // the first row and the first column
	agree         bool // they hold the same numbers, or both count up
	spareRows     int  // how many more rows there are than columns
}

// corner is what the first cell of a sheet is.
type corner int

const (
	ordinaryCorner corner = iota // a cost, or a label of one side
	titledCorner                 // a word, or left out as R and pandas do
	emptyCorner                  // where the rest of the diagonal is not
	emptyDiagonal
)

// side is a first row or column, less any corner.
type side struct {
	cells       []float64
	names       bool
	hasWord     bool // as "Depot, 1, 2" has
	countsUp    bool
	rises       bool // in whole numbers
	noDistances bool // it has whole numbers that all differ, and break the triangle inequality
}

func (s side) isIndex() bool { return s.hasWord || s.countsUp }

func (s side) mayBeIDs() bool { return s.hasWord || s.rises || s.noDistances }

// isSurelyIndex rules out costs that count up by chance.
func (s side) isSurelyIndex() bool {
	if !s.countsUp {
		return s.hasWord
	}
	return s.cells[0] == 0 || (s.noDistances && len(s.cells) >= table.MinLabels)
}

func (s sheet) gatherFacts() facts {
	f := facts{corner: s.findCorner(), spareRows: len(s.rows) - s.width()}
	above, beside := s.rows[0].cells, s.column(0)
	if f.spareRows <= 0 && !s.lacksCorner() {
		above = above[1:]
	}
	if f.spareRows >= 0 {
		beside = beside[1:]
	}
	f.above, f.beside = s.describeSide(above), s.describeSide(beside)
	f.above.names = countIf(s.rows[0].cells[1:], isWord) > countIf(s.rows[0].cells[1:], isNumber)
	f.beside.names = areNames(s.column(0)[1:])
	f.agree = slices.Equal(sorted(above), sorted(beside)) || (f.above.countsUp && f.beside.countsUp)
	return f
}

func (s sheet) findCorner() corner {
	inner, rows := s.crop(1, 1), len(s.rows)
	// A word may also label the first row or column of a triangle, which then leaves a gap.
	isFramed := len(s.rows[0].cells) == rows && !slices.ContainsFunc(s.column(0), isEmpty)
	isFull := inner.width() == rows-1 || slices.Equal(s.rows[0].cells, s.column(0))
	switch cell := s.at(0, 0); {
	case every(s.diagonal(), isEmpty):
		return emptyDiagonal
	case isEmpty(cell):
		return emptyCorner
	case s.lacksCorner(), isWord(cell) && isFramed && isFull:
		return titledCorner
	}
	return ordinaryCorner
}

// lacksCorner reports whether the first line is one cell short, and not because its last is empty.
func (s sheet) lacksCorner() bool {
	first, rows := s.rows[0], len(s.rows)
	endsEmpty := s.delimiter != scan.AnySeparator && bytes.HasSuffix(first.start.RestOfLine(), []byte{s.delimiter})
	isShort := len(first.cells) == rows-1 && s.width() == rows
	return isShort && rows > 2 && !endsEmpty
}

func (s sheet) describeSide(cells []float64) side {
	return side{
		cells: cells, hasWord: slices.ContainsFunc(cells, isWord), countsUp: countsUp(cells), rises: rises(cells),
		noDistances: rises(sorted(cells)) && !s.mayBeDistances(cells),
	}
}

// mayBeDistances reports whether numbers keep the triangle inequality with the sheet's last rows and columns, as the costs from one more city would.
func (s sheet) mayBeDistances(numbers []float64) bool {
	costs := s.crop(max(0, len(s.rows)-len(numbers)), max(0, s.width()-len(numbers)))
	var legs []float64
	for i := 1; i < len(costs.rows); i++ {
		legs = append(legs, max(costs.at(i-1, i), costs.at(i, i-1)))
	}
	return keepTriangleInequality(numbers, legs)
}

// keepTriangleInequality reports whether the costs from one city to the others fit the legs between those, each to the next.
func keepTriangleInequality(costs, legs []float64) bool {
	const rounding = 1
	for i, leg := range legs {
		if a, b := costs[i], costs[i+1]; math.Abs(a-b) > leg+rounding || leg > a+b+rounding {
			return false
		}
	}
	return true
}
