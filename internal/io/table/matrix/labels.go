package matrix

import (
	"cmp"
	"slices"
	"strings"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

func (l *layout) labelledSides() int { return l.top + l.left }

func (l *layout) labelled() bool { return l.labelledSides() > 0 }

func (l *layout) readLabels() {
	if l.top > 0 {
		l.above = l.texts(0)
	}
	if hasCorner := isEmpty(l.at(0, 0)) || len(l.above) >= len(l.rows); hasCorner && l.labelledSides() == 2 {
		l.above = l.above[1:]
	}
	for row := l.top; row < len(l.rows) && l.left > 0; row++ {
		l.beside = append(l.beside, l.text(row, 0))
	}
}

// matchLabels holds the labels to the size, and to each other.
func (l *layout) matchLabels() error {
	if l.labelsLackSupport() {
		return scan.LineErrorf(l.line(0), "the first row or column may hold labels, but they leave no diagonal of zeros; a row or a column is lost or extra")
	}
	if l.lacksDiagonal() {
		l.completeLabels()
	}
	for _, list := range [][]string{l.above, l.beside} {
		if list != nil && len(list) != l.size {
			return scan.LineErrorf(l.line(0), "expected %s for the matrix, found %d", table.Plural(l.size, "label"), len(list))
		}
	}
	if l.namesAreAbove() {
		return nil
	}
	return l.matchColumns()
}

// matchColumns finds the row that has each column's label. Labels that merely differ, as abbreviations do, go by their places.
func (l *layout) matchColumns() error {
	rowOf := make(map[string]int, l.size)
	for row, label := range l.beside {
		rowOf[strings.ToLower(label)] = row
	}
	var rows []int
	var moved string
	for column, label := range l.above {
		if row, found := rowOf[strings.ToLower(label)]; found {
			rows = append(rows, row)
			if !strings.EqualFold(label, l.beside[column]) {
				moved = cmp.Or(moved, label)
			}
		}
	}
	if moved == "" {
		return nil
	}
	// An even diagonal says that the costs are in order, and the labels are not.
	eachHasItsRow := len(slices.Compact(slices.Sorted(slices.Values(rows)))) == l.size
	if !eachHasItsRow || l.shape != square || isEven(l.costs.diagonal()) {
		return table.Ambiguousf(l.line(0), "%s labels a column and a row in different places, as if a column had moved; give the columns the labels and the order of the rows", scan.Quote([]byte(moved)))
	}
	l.cityOf = rows
	return nil
}

// labelsLackSupport reports whether nothing bears out labels that are numbers: not the corner, the other side or an even diagonal.
// They are then more likely the costs of a matrix that has lost a row or a column.
func (l *layout) labelsLackSupport() bool {
	f := l.facts
	numbersAbove := l.top > 0 && !f.above.names
	numbersBeside := l.left > 0 && !f.beside.names
	unsortedAbove := l.left == 0 && !f.above.hasWord && !f.above.rises
	switch {
	case !numbersAbove && !numbersBeside:
		return false
	case l.labelledSides() == 2 && (f.agree || isEmpty(l.at(0, 0))):
		return false
	case l.shape == upperTriangle && unsortedAbove:
		return true // as it is without its last column
	case l.lacksDiagonal():
		return !every(l.crop(l.top, l.left).diagonal(), isEmpty)
	}
	return !isEven(l.longSide())
}

// completeLabels adds those of the empty row and the empty column, which a triangle without its diagonal may leave out.
func (l *layout) completeLabels() {
	first, last := &l.beside, &l.above // the lists that may lack the first city, and the last
	if l.shape == upperTriangle {
		first, last = last, first
	}
	if len(*first) == l.size-1 && len(*last) > 0 {
		*first = slices.Insert(*first, 0, (*last)[0])
	}
	if len(*last) == l.size-1 && len(*first) > 0 {
		*last = append(*last, (*first)[len(*first)-1])
	}
}

// namesAreAbove reports whether the rows have no labels, or only an index such as pandas writes.
func (l *layout) namesAreAbove() bool {
	onlyAboveHasWords := l.facts.above.hasWord && !l.facts.beside.hasWord
	return l.left == 0 || (l.top > 0 && onlyAboveHasWords)
}

// names returns those of the cities, or nil.
func (l *layout) names() []string {
	if l.namesAreAbove() {
		return l.above
	}
	return l.beside
}
