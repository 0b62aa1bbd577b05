package table

import (
	"anneal/internal/io/scan"
)

// wordsRead is what readWords has found.
type wordsRead struct {
	words, lines int
	width        int  // of the first line
	even         bool // all lines are as wide
}

// readWords reads rows of words. After a count, line breaks are free.
func (r *Reader) readWords(l *Layout) (b Body, err error) {
	r.More()
	b.First = r.Scanner
	var firstEmpties uint64
	read := wordsRead{even: true}
	for total := l.Rows * l.Width; read.words < total && r.More(); read.lines++ {
		b.Last = r.Scanner
		width, empties, err := r.readLine(l.Columns, read.words, total)
		if read.lines == 0 {
			read.width, firstEmpties = width, empties
		}
		switch {
		case err != nil:
			return b, err
		case empties != firstEmpties:
			return b, scan.LineErrorf(r.Line(), "expected a number in every cell, found an empty cell here or on line %d", b.First.Line())
		case !l.Counted && width != l.Width:
			return b, ErrWidth(r.Line(), l.Width, width)
		}
		read.words += width
		read.even = read.even && width == read.width
		if l.KeepLines {
			b.Lines = append(b.Lines, r.LinesFrom(b.Last))
		}
	}
	if !read.even || read.width != l.Width {
		b.Lines = nil
	}
	return b, r.checkWords(l, b.First, read)
}

// checkWords refuses too many words or too few, and lines that all have one width that is not the layout's.
func (r *Reader) checkWords(l *Layout, first scan.Scanner, read wordsRead) error {
	hasLines := !r.OneLine && read.lines > 0
	leftOver := hasLines && r.MoreOnLine()
	if leftOver || (hasLines && read.width != l.Width) {
		rest := first
		width, rows := rest.SkipEvenRows(l.Rows)
		asCounted := rows == l.Rows && rows >= read.lines // the count may have been met part-way down the rows
		allAlike := read.even && read.lines > 1
		if width != l.Width && (allAlike || asCounted) {
			return ErrWidth(first.Line(), l.Width, width)
		}
	}
	switch {
	case leftOver:
		return r.Expected("no more than " + Plural(l.Rows, "row") + " of " + Plural(l.Width, "number"))
	case l.Counted && read.words < l.Rows*l.Width:
		return scan.LineErrorf(r.Line(), "expected %s of %d numbers, found the end of the input after %s",
			Plural(l.Rows, "row"), l.Width, Plural(read.words, "number"))
	case !l.Counted && read.lines == 0:
		return r.Expected("a row")
	case !l.Counted && r.More():
		return ErrTooManyRows(r.Line(), l.Rows)
	}
	return nil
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
