package edges

import (
	"slices"
	"unicode"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// layout is how one list is written.
type layout struct {
	table.Layout
	nodes, edges int            // as "V E" has them; nodes is 0 without that
	names        *nodeNames     // takes the ends of the edges; nil in a numbered list
	titles       []scan.Scanner // the lines of text above a list without a header
}

func (l *layout) hasCount() bool { return l.nodes > 0 }

func (l *layout) hasCosts() bool { return len(l.Columns) == edgeWidth }

// decideLayout consumes all that stands above the rows of a list, and decides their layout:
//
//   - Under "V E", they are a contest's, unless the first shows names.
//   - Any others are records, with the columns that a header names, or else in the order u v cost.
func (r *reader) decideLayout() (l layout, err error) {
	if !r.atCount() {
		r.Scanner = r.Top // with no count below them, lines of text may be a header
	} else if l.nodes, l.edges, err = r.readCounts(); err != nil {
		return l, err
	}
	if l.hasCount() && !r.atNames(l.nodes) {
		r.layOutNumbers(&l)
		return l, nil
	}
	l.names = &nodeNames{form: r.form, index: map[string]int{}}
	if found, err := r.layOutByHeader(&l); found {
		return l, err
	}
	err = r.layOutByOrder(&l)
	return l, err
}

func (r *reader) readCounts() (nodes, edges int, err error) {
	if err := r.ExpectCountLine("V E"); err != nil {
		return 0, 0, err
	}
	if nodes, err = r.Int("the count V", 1, r.form.MaxNodes); err != nil {
		return 0, 0, err
	}
	edges, err = r.ReadCount("the count E", 0, r.form.MaxEdges)
	return nodes, edges, err
}

// layOutNumbers has rows of words: two nodes and perhaps a cost.
func (r *reader) layOutNumbers(l *layout) {
	node := table.Column{Name: r.form.NodeName, Low: float64(r.form.Base), High: float64(r.form.Base + l.nodes - 1), Whole: true, Hint: table.HintBase}
	columns := []table.Column{node, node, table.CostColumn(pairWidth)}
	if r.lacksCosts(r.Scanner, float64(l.edges)) {
		columns = columns[:pairWidth]
	}
	l.Layout = table.Layout{Counted: true, Rows: l.edges, Width: len(columns), Columns: columns}
}

// layOutByHeader reports whether there is a header: a line that names the two ends, with no row above it.
func (r *reader) layOutByHeader(l *layout) (found bool, err error) {
	h := table.FindHeader(r.Scanner, vocabulary)
	if h == nil {
		return false, nil
	}
	cost, err := chooseCost(h, r.form.TwoWay)
	rows := table.Layout{Rows: r.form.MaxEdges, Header: h, Delimiter: h.Delimiter, Width: len(h.Roles)}
	rows.Columns = l.names.columns(slices.Index(h.Roles, "from"), slices.Index(h.Roles, "to"), cost)
	switch line, hasRowAbove := r.RowAboveHeader(&rows, r.Scanner); {
	case hasRowAbove && (h.Commented || cost == table.Absent): // then it is a comment, or an edge
		return false, nil
	case hasRowAbove:
		return true, table.ErrRowAboveHeader(line, h.Delimiter)
	}
	l.Layout, r.Scanner = rows, h.End
	return true, err
}

// layOutByOrder has the two ends and then any cost, to the right of any empty columns. Lines above the first row are titles.
func (r *reader) layOutByOrder(l *layout) error {
	delimiter, lines := r.UsualDelimiter(), r.Sample()
	first, width := findFirstRow(lines, delimiter)
	if first < 0 {
		return table.WithHints(r.Expected("a row of two cities and perhaps a cost"), nameEdgeColumns)
	}
	row := lines[first]
	row.LineStart()
	margin := len(row.LineCells(delimiter)) - len(lines[first].LineCells(delimiter))
	if first > 0 {
		l.titles, r.Scanner = lines[:first], lines[first-1]
		r.RestOfLine()
	}
	columns := l.names.columns(margin, margin+1, margin+pairWidth)[:width]
	l.Layout = table.Layout{Rows: r.form.MaxEdges, Delimiter: delimiter, Width: margin + width, Columns: columns}
	return nil
}

// findFirstRow returns the first of the lines that has a cost, even a mistyped one, or else the first pair, or else -1.
func findFirstRow(lines []scan.Scanner, delimiter byte) (first, width int) {
	hasCost := func(s scan.Scanner) bool {
		third := scan.Unquote(table.CellAt(s.LineCells(delimiter), pairWidth))
		return s.IsNumber(third) || (len(third) > 0 && unicode.IsDigit(rune(third[0])))
	}
	if first = slices.IndexFunc(lines, hasCost); first >= 0 {
		return first, edgeWidth
	}
	return slices.IndexFunc(lines, func(s scan.Scanner) bool { return len(s.LineCells(delimiter)) == pairWidth }), pairWidth
}
