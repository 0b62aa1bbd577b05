package table

import (
	"anneal/internal/io/scan"
)

// readWords reads rows of words. After a count, line breaks are free, unless all lines have one width that is not the layout's.
func (r *Reader) readWords(l *Layout) (b Body, err error) {
	r.More()
	b.First = r.Scanner
	total, read, lines := l.Rows*l.Width, 0, 0
	var firstWidth int
	var firstEmpties uint64
	even := true
	for ; read < total && r.More(); lines++ {
		b.Last = r.Scanner
		width, empties, err := r.readLine(l.Columns, read, total)
		if lines == 0 {
			firstWidth, firstEmpties = width, empties
		}
		switch {
		case err != nil:
			return b, err
		case empties != firstEmpties:
			return b, scan.LineErrorf(r.Line(), "expected a number in every cell, found an empty cell here or on line %d", b.First.Line())
		case !l.Counted && width != l.Width:
			return b, ErrWidth(r.Line(), l.Width, width)
		}
		read += width
		even = even && width == firstWidth
		if l.KeepLines {
			b.Lines = append(b.Lines, r.LinesFrom(b.Last))
		}
	}
	if !even || firstWidth != l.Width {
		b.Lines = nil
	}
	hasLines := !r.OneLine && lines > 0
	leftOver := hasLines && r.MoreOnLine()
	if leftOver || (hasLines && firstWidth != l.Width) {
		rest := b.First
		width, rows := rest.SkipEvenRows(l.Rows)
		asCounted := rows == l.Rows && rows >= lines // the count may have been met part-way down the rows
		allAlike := even && lines > 1
		if width != l.Width && (allAlike || asCounted) {
			return b, ErrWidth(b.First.Line(), l.Width, width)
		}
	}
	switch {
	case leftOver:
		return b, r.Expected("no more than " + Plural(l.Rows, "row") + " of " + Plural(l.Width, "number"))
	case l.Counted && read < total:
		return b, scan.LineErrorf(r.Line(), "expected %s of %d numbers, found the end of the input after %s",
			Plural(l.Rows, "row"), l.Width, Plural(read, "number"))
	case !l.Counted && lines == 0:
		return b, r.Expected("a row")
	case !l.Counted && r.More():
		return b, ErrTooManyRows(r.Line(), l.Rows)
	}
	return b, nil
}

// readLine reads the line's words, from the read-th of the case until there are total.
// It returns how many, and a bit for each that follows an empty cell.
func (r *Reader) readLine(columns []Column, read, total int) (width int, empties uint64, err error) {
	place := read % len(columns)
	for before := 0; read+width < total && r.MoreOnLine(); width++ {
		if (width == 0 || r.Offset()-before > 1) && r.AfterEmptyCell() {
			empties |= 1 << min(width, 63)
		}
		c := &columns[place]
		if v, length := r.PeekShortNumber(); length > 0 && c.TakeText == nil && c.allows(v) {
			c.Values = append(c.Values, v)
			r.Advance(length)
		} else if err := r.ReadWord(c); err != nil {
			return 0, 0, err
		}
		if place++; place == len(columns) {
			place = 0
		}
		before = r.Offset()
	}
	return width, empties, nil
}

// ReadWord reads the column's next word, whatever its notation.
func (r *Reader) ReadWord(c *Column) error {
	switch {
	case c.TakeText != nil:
		return c.TakeText(r.Word())
	case c.ReadOther != nil:
		v, err := c.ReadOther(len(c.Values))
		c.Values = append(c.Values, v)
		return err
	}
	word := r.Peek()
	v, ok := r.Parse(word)
	if !ok || !c.allows(v) {
		return WithHints(r.Expected(c.wanted(ok)), c.Hint)
	}
	c.Values = append(c.Values, v)
	r.Advance(len(word))
	return nil
}
