package coords

import (
	"bytes"
	"cmp"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// decideLayout consumes all that stands above the rows of a case, and decides their layout:
//
//   - A count is a number alone on its line, or the first of an input on one line. Only a single case may lack one.
//   - Under a header, above the count or below it, the rows are records. The form overrules what it says.
//   - Without one, they are words in the order of the form's columns, unless ids need them to be records.
//
// It returns a letter for each column of the layout, and notes in the table what the lines above the rows say.
func (r *reader) decideLayout(t *Table, names *nameList) (l table.Layout, cols Cols, err error) {
	r.takeHeader()
	ahead := r.Scanner
	ahead.More()
	t.Line, t.Globe = ahead.Line(), r.form.Surface == Globe
	cols = cmp.Or(r.form.Cols, XY)
	l = table.Layout{Rows: r.form.MaxRows, Width: len(cols), KeepLines: r.form.Lines && !r.Listed && !r.OneLine}
	if l.Counted = r.form.needsCount() || r.atCount(cols); l.Counted {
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

func (f *Form) needsCount() bool { return f.Cases.Several() || len(f.Parameters) > 0 }

// atCount reports whether a count comes next.
func (r *reader) atCount(cols Cols) bool {
	if r.Header != nil {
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

// idDelimiter returns that of rows with ids and no header. They are records where an id
// is more than a word, as in "Old Oak,3,4", and where a line that begins with # could be a row.
func (r *reader) idDelimiter(l table.Layout) byte {
	s, delimiter := r.Scanner, r.UsualDelimiter()
	s.More()
	first := s.LineCells(delimiter)
	isRecord := len(first) == l.Width && r.IsNumber(first[1])
	if isRecord && !r.OneLine && delimiter != scan.AnySeparator {
		for rows := 0; rows < l.Rows && s.More(); rows++ {
			if bytes.ContainsAny(s.CellAt(0, delimiter), " ,;#") && len(s.LineCells(delimiter)) == l.Width {
				return delimiter
			}
			s.RestOfLine()
		}
	}
	for s, more := r.Top, r.HasHash && !l.Counted; more; more = s.NextLine() {
		if s.AtComment() && !bytes.HasPrefix(s.Rest(), []byte("# ")) {
			return delimiter
		}
	}
	return table.FreeWords
}
