package matrix

import (
	"cmp"
	"slices"
	"strings"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// labels are those of a sheet, as they are written. A side that has none is nil.
type labels struct {
	placement
	above, beside []string
	cells         [][]float64 // of each side that has labels
	columnOf      []int       // each city, where the columns are in another order than the rows
}

func (s sheet) readLabels(at placement) labels {
	l := labels{placement: at}
	if at.top > 0 {
		l.above, l.cells = s.texts(0)[at.corner:], append(l.cells, s.rows[0].cells[at.corner:])
	}
	if at.left > 0 {
		l.cells = append(l.cells, s.column(0)[at.top:])
		for row := at.top; row < len(s.rows); row++ {
			l.beside = append(l.beside, s.text(row, 0))
		}
	}
	return l
}

func (l labels) count() int { return max(len(l.above), len(l.beside)) }

// namesAreAbove reports whether the rows have no labels, or only an index such as pandas writes.
func (l labels) namesAreAbove() bool {
	return l.left == 0 || (hasName(l.above) && !hasName(l.beside))
}

func hasName(labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return !table.IsNumeral(label) })
}

// names returns those of the cities, or nil.
func (l labels) names() []string {
	if l.namesAreAbove() {
		return l.above
	}
	return l.beside
}

// match holds the labels on a line to the size of the costs, and to each other.
func (l *labels) match(c costs, line int) error {
	if c.lacksDiagonal() {
		l.addOmitted(c)
	}
	for _, list := range [][]string{l.above, l.beside} {
		if list != nil && len(list) != c.size {
			return scan.LineErrorf(line, "expected %s for the matrix, found %d", table.Plural(c.size, "label"), len(list))
		}
	}
	if l.namesAreAbove() {
		return nil
	}
	return l.matchColumns(c, line)
}

// addOmitted adds the labels of the empty row and the empty column, which a triangle without its diagonal may leave out.
func (l *labels) addOmitted(c costs) {
	first, last := &l.beside, &l.above // the lists that may lack the first city, and the last
	if c.shape == upperTriangle {
		first, last = last, first
	}
	if len(*first) == c.size-1 && len(*last) > 0 {
		*first = slices.Insert(*first, 0, (*last)[0])
	}
	if len(*last) == c.size-1 && len(*first) > 0 {
		*last = append(*last, (*first)[len(*first)-1])
	}
}

// matchColumns finds the row that has each column's label. Labels that merely differ, as abbreviations do, go by their places.
func (l *labels) matchColumns(c costs, line int) error {
	rowOf := make(map[string]int, c.size)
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
	// A uniform diagonal says that the costs are in order, and the labels are not.
	eachHasItsRow := len(slices.Compact(slices.Sorted(slices.Values(rows)))) == c.size
	if !eachHasItsRow || c.shape != square || isUniform(c.diagonal()) {
		return table.Ambiguousf(line, "%s labels a column and a row in different places, as if a column had moved; give the columns the labels and the order of the rows", scan.Quote([]byte(moved)))
	}
	l.columnOf = make([]int, c.size)
	for column, row := range rows {
		l.columnOf[row] = column
	}
	return nil
}
