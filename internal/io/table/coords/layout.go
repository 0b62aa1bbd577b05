package coords

import (
	"bytes"
	"cmp"
	"errors"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// decideLayout consumes all that stands above the rows of a case, and notes in the table what that says.
// It returns their layout, and a letter for each of its columns. Each part in brackets may be absent:
//
//	the input  [title] [header] [number of cases] cases
//	a case     [header] [count] [header] rows
//
// Under a header, the rows are records, and the form overrules what it says. The latest one holds.
// Without one, they are words in the order of the form's columns, unless ids need them to be records.
func (r *reader) decideLayout(t *Table, names *nameList) (l table.Layout, cols Cols, err error) {
	cols = cmp.Or(r.form.Cols, XY)
	l = table.Layout{Rows: r.form.MaxRows, Width: len(cols), KeepLines: r.form.Lines && !r.Listed && !r.OneLine}
	r.takeHeader()
	ahead := r.Scanner
	ahead.More()
	t.Line, t.Globe = ahead.Line(), r.form.Surface == Globe
	if l.Counted = r.atCount(cols); l.Counted {
		if l.Rows, err = r.readCountLine(t); err != nil {
			return l, cols, err
		}
		r.takeHeader()
	}
	cells := []int{0, 1, 2, 3}
	switch h := r.Header; {
	case h != nil:
		l.Header, l.Delimiter, l.Width = h, h.Delimiter, len(h.Roles)
		cols, cells, t.Globe, err = chooseColumns(h, r.form)
	case r.form.NameColumn != "":
		err = table.OptionError{Option: table.NameOption, Reason: "needs a header that names the columns"}
	case cols.Has('i'):
		l.Delimiter = r.idDelimiter(l)
	}
	takeName := func([]byte) error { return nil }
	if r.form.Names {
		takeName = names.add
	}
	l.Columns = columns(cols, cells, t.Globe, takeName)
	return l, cols, err
}

// takeFirstHeader consumes a header at the top of the input. Only there may it follow a title, or be a comment.
func (r *reader) takeFirstHeader() {
	if h := table.FindHeader(r.Top, r.words); h != nil && (!h.Commented || r.allowsCommented(h)) {
		r.Header, r.Scanner, r.OneLine = h, h.End, false
	}
}

// allowsCommented reports whether a comment may be the header: no count is needed, the form agrees, and no row stands above it.
func (r *reader) allowsCommented(h *table.Header) bool {
	cols, cells, _, err := chooseColumns(h, r.form)
	if r.form.needsCount() || errors.As(err, new(table.OptionError)) {
		return false
	}
	l := table.Layout{Header: h, Delimiter: h.Delimiter, Width: len(h.Roles), Columns: columns(cols, cells, false, new(nameList).add)}
	_, rowAbove := r.RowAboveHeader(&l, r.Top)
	return err != nil || !rowAbove
}

// takeHeader consumes the next line if it is a header.
func (r *reader) takeHeader() {
	s := r.Scanner
	if r.OneLine || !s.More() {
		return
	}
	if line := s; bytes.ContainsAny(line.RestOfLine(), "xXlL") { // x or lat, which spares most rows the parsing
		s.LineStart()
		if h := table.ParseHeader(s, r.words); h != nil {
			r.Header, r.Scanner = h, h.End
		}
	}
}

func (f *Form) needsCount() bool { return f.Cases.Several() || len(f.Parameters) > 0 }

// atCount tells a count from a row: it is a number alone on its line, or the first of an input on one line.
func (r *reader) atCount(cols Cols) bool {
	switch {
	case r.form.needsCount():
		return true
	case r.Header != nil:
		return r.Header.AtCount(r.Scanner)
	}
	width := r.Width()
	return width <= 1 || (r.OneLine && width != len(cols))
}

func (r *reader) readCountLine(t *Table) (rows int, err error) {
	if len(r.form.Parameters) > 0 {
		symbols := ""
		for _, p := range r.form.Parameters {
			symbols += p.Symbol + " "
		}
		if err := r.ExpectCountLine(symbols + "n"); err != nil {
			return 0, err
		}
	}
	for _, p := range r.form.Parameters {
		c := table.Column{Name: p.Name, High: table.MaxMagnitude}
		if err := r.ReadWord(&c); err != nil {
			return 0, err
		}
		t.Parameters = append(t.Parameters, c.Values[0])
	}
	return r.ReadCount("the count", 1, r.form.MaxRows)
}

// idDelimiter returns that of rows with ids and no header. They are words, unless an id needs a cell of its own.
func (r *reader) idDelimiter(l table.Layout) byte {
	if delimiter := r.UsualDelimiter(); r.hasPartedID(l, delimiter) || (!l.Counted && r.mayHaveHashID()) {
		return delimiter
	}
	return table.FreeWords
}

// hasPartedID reports whether an id is more than a word, as in "Old Oak,3,4".
func (r *reader) hasPartedID(l table.Layout, delimiter byte) bool {
	s := r.Scanner
	s.More()
	first := s.LineCells(delimiter)
	if r.OneLine || delimiter == scan.AnySeparator || len(first) != l.Width || !r.IsNumber(first[1]) {
		return false
	}
	for rows := 0; rows < l.Rows && s.More(); rows++ {
		if bytes.ContainsAny(s.CellAt(0, delimiter), " ,;#") && len(s.LineCells(delimiter)) == l.Width {
			return true
		}
		s.RestOfLine()
	}
	return false
}

// mayHaveHashID reports whether a line begins with a # that no space follows.
func (r *reader) mayHaveHashID() bool {
	for s, more := r.Top, r.HasHash; more; more = s.NextLine() {
		if s.AtComment() && !bytes.HasPrefix(s.Rest(), []byte("# ")) {
			return true
		}
	}
	return false
}

func columns(cols Cols, cells []int, globe bool, takeName func([]byte) error) []table.Column {
	columns := make([]table.Column, len(cols))
	for i, letter := range cols {
		switch {
		case letter == 'i':
			columns[i] = table.Column{TakeText: takeName}
		case letter == 'w':
			columns[i] = table.Column{Name: "a weight", High: table.MaxMagnitude}
		case globe && letter == 'x':
			columns[i] = table.Column{Name: "a latitude", Low: -table.MaxLatitude, High: table.MaxLatitude}
		case globe && letter == 'y':
			columns[i] = table.Column{Name: "a longitude", Low: -table.MaxLongitude, High: table.MaxLongitude}
		default:
			columns[i] = table.Column{Name: "a coordinate", Low: -table.MaxMagnitude, High: table.MaxMagnitude}
		}
		columns[i].Cell = cells[i]
	}
	return columns
}
