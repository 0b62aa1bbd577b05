package coords

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// checkUncounted refuses coordinates whose top or last row may be something else.
func (r *reader) checkUncounted(l *table.Layout, b table.Body, t *Table) error {
	hasID := r.form.Cols.Has('i')
	switch {
	case l.Header != nil:
		if line, found := r.RowAboveHeader(l, r.Top); found {
			return table.ErrRowAboveHeader(line, l.Delimiter)
		}
	case r.Listed:
		return nil
	default:
		if err := cmp.Or(checkFirstRow(b.First, t, hasID), checkDegrees(r.form, t, b.First)); err != nil || !hasID {
			return err
		}
	}
	return checkTotal(t, b.Last, cmp.Or(l.Delimiter, scan.AnySeparator))
}

// checkFirstRow refuses a first row that could be a count, or the labels of the columns.
func checkFirstRow(top scan.Scanner, t *Table, hasID bool) error {
	const settle = "put the count alone on the first line, or name the columns in a header"
	below := len(t.X) - 1
	if below == 0 {
		return nil
	}
	ahead := top
	line := bytes.TrimSpace(ahead.RestOfLine())
	count, _ := top.Parse(top.CellAt(0, scan.AnySeparator))
	switch {
	case count == float64(below):
		return table.Ambiguousf(top.Line(), "%d may begin a row, or count the %s below it; %s", below, table.Plural(below, "row"), settle)
	case string(bytes.ReplaceAll(line, []byte{','}, nil)) == strconv.Itoa(below) && regexp.MustCompile(`^\d{1,3}(,\d{3})+$`).Match(line):
		return table.Ambiguousf(top.Line(), "%s may be a row, or a count with a thousands separator; %s", scan.Quote(line), settle)
	case top.Width() == 2 && isEdgeList(t.X, t.Y):
		return table.Ambiguousf(top.Line(), "%s may be a row, or count the nodes and edges of a graph; for a row, %s", scan.Quote(line), settle)
	case table.AtColumnLabels(top, hasID):
		return table.Ambiguousf(top.Line(), "%s may be a row, or label the columns; replace labels with a header such as x,y, or put that above a row", scan.Quote(line))
	}
	return nil
}

// isEdgeList reports whether rows of two numbers are "V E", and then E pairs of nodes that count from 0 or from 1.
func isEdgeList(from, to []float64) bool {
	nodes, edges := from[0], to[0]
	if edges != float64(len(to)-1) || edges < max(nodes-1, table.MinLabels-1) {
		return false
	}
	low, high := math.Inf(1), math.Inf(-1)
	for i := 1; i < len(from); i++ {
		if from[i] == to[i] || from[i] != math.Trunc(from[i]) || to[i] != math.Trunc(to[i]) {
			return false
		}
		low, high = min(low, from[i], to[i]), max(high, from[i], to[i])
	}
	return (low == 0 || low == 1) && high == low+nodes-1
}

// checkDegrees refuses rows that could be degrees, under comments that say so
// in some other way than a header, unless the form names the surface to match.
func checkDegrees(form *Form, t *Table, top scan.Scanner) error {
	comments := top.Passed()[max(0, top.Offset()-table.MaxHeaderBytes):]
	if form.Surface == Plane || !bytes.Contains(comments, []byte{'#'}) {
		return nil
	}
	const lat, lon = `lat(itude)?s?`, `(lon|long|longitude|lng)s?`
	mention := func(first, second string) bool {
		return regexp.MustCompile(`(?is)\PL` + first + `(\PL|\PL.*\PL)?` + second + `\PL`).Match(comments)
	}
	beyond := func(v float64) bool { return math.Abs(v) > table.MaxLongitude }
	doubtful := mention(lon, lat) || (!t.Globe && mention(lat, lon))
	if !doubtful || slices.ContainsFunc(t.X, beyond) || slices.ContainsFunc(t.Y, beyond) {
		return nil
	}
	const settle = "lat,lon or lon,lat for degrees, or x,y for a plane"
	return table.Ambiguousf(top.Line(), "a comment above this row speaks of latitude and longitude; name the columns in a header: %s", settle)
}

// checkTotal refuses a last row that looks like a spreadsheet's summary, by its name or by its numbers.
func checkTotal(t *Table, last scan.Scanner, delimiter byte) error {
	line := last.Line()
	for _, cell := range last.Cells(nil, delimiter) {
		if name := scan.CellText(cell); table.IsTotal(name) {
			return table.ErrTotal(line, name)
		}
	}
	if endsInSum(t.X) && endsInSum(t.Y) {
		return table.Ambiguousf(line, "this row is the sum of the others; remove it, or put the count above the rows")
	}
	return nil
}

// endsInSum reports whether the last value is the sum of the others, and far beyond each.
// The last corner of a rectangle is the sum of the others too, but not beyond them.
func endsInSum(values []float64) bool {
	const sumError = 1e-9
	last := values[len(values)-1]
	sum := 0.0
	for _, v := range values[:len(values)-1] {
		if 2*math.Abs(v) >= math.Abs(last) {
			return false
		}
		sum += v
	}
	return last != 0 && math.Abs(sum-last) <= sumError*math.Abs(last)
}
