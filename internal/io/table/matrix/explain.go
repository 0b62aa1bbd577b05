package matrix

import (
	"bytes"
	"cmp"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// errAsContest returns a contest's error for costs below a count that show no sheet: no word, no empty cell and no triangle.
func (r *reader) errAsContest(l *layout) error {
	isTriangle := r.form.Triangle || (l.costs.shape != square && len(l.costs.rows) >= table.MinTriangleRows)
	if l.count == 0 || l.contest || isTriangle || !every(l.sheet.store, isCost) {
		return nil
	}
	r.Scanner = l.start
	_, err := r.readContest(l.count)
	return cmp.Or(err, r.End())
}

// explain returns the error for what has spoiled a sheet, or err if that does not show.
func (l *layout) explain(err error) error {
	switch s := l.sheet; {
	case err == nil, len(s.rows) == 0:
		return err
	case len(s.rows) == 1:
		return table.WithHints(err, "give each row its own line")
	case s.delimiter == scan.AnySeparator && slices.ContainsFunc(s.rows, sheetRow.hasPartedName):
		return table.WithHints(err, "put a name that has a space in double quotes, begin a title with #, or save the matrix as CSV")
	case s.isAllText(): // every row has a fault, so the last is no footer
		return err
	case l.labels.top == 0 && s.mayBeginWithTitle():
		return table.Settled(scan.LineErrorf(s.line(0), "expected a row of costs, found %s; if that is a title, begin it with #", s.rows[0].quote()))
	case s.isPadded():
		return table.WithHints(err, "a doubled tab is an empty cell; to line up columns, use spaces")
	}
	if cause := cmp.Or(l.sheet.checkFooter(), l.checkExtraColumn(), l.sheet.checkTextColumn()); cause != nil {
		return table.Settled(cause)
	}
	return err
}

func (l *layout) errLabelsMayBeCosts() error {
	s := l.sheet
	if areWords(s.rows[0].cells) {
		s = s.crop(1, 0)
	} else if areWords(s.column(0)) {
		s = s.crop(0, 1)
	}
	if len(s.rows) != s.width() {
		return s.errNotSquare()
	}
	return scan.LineErrorf(l.sheet.line(0), "the first row and column may hold labels or costs; begin each label with a letter, unless a row or a column is lost or extra")
}

func (row sheetRow) errWidth(want int) error {
	if row.cropped == 0 {
		err := table.ErrWidth(row.start.Line(), want, len(row.cells))
		if len(row.cells)+len(gaps(row.start)) == want {
			return table.WithHints(err, table.HintEmptyNoEdge)
		}
		return err
	}
	return scan.LineErrorf(row.start.Line(), "expected rows of %s, found %d", table.Plural(row.cropped+want, "cell"), row.cropped+len(row.cells))
}

func (s sheet) errNotSquare() error {
	err := scan.LineErrorf(s.lastLine(), "expected a square matrix, found %s and %s", table.Plural(len(s.rows), "row"), table.Plural(s.width(), "column"))
	return table.WithHints(err, "one is lost or extra; if it holds labels, begin each with a letter")
}

func (row sheetRow) quote() string {
	return scan.Quote(bytes.Trim(row.start.RestOfLine(), table.Delimiters))
}

func (row sheetRow) hasPartedName() bool {
	return len(row.cells) > 2 && every(row.cells[:2], isWord) && isNumber(row.cells[len(row.cells)-1])
}

func (s sheet) isAllText() bool {
	return !slices.ContainsFunc(s.rows, func(row sheetRow) bool { return !row.isText() })
}

// mayBeginWithTitle reports whether the first row is like "Distances 2024": short, and the only one to begin with a word.
func (s sheet) mayBeginWithTitle() bool {
	return isWord(s.at(0, 0)) && isNumber(s.at(1, 0)) && len(s.rows[0].cells) < len(s.rows[1].cells)
}

// isPadded reports whether rows with tabs differ in width only by their empty cells.
func (s sheet) isPadded() bool {
	last := s.rows[len(s.rows)-1]
	differs := func(row sheetRow) bool { return row.filled() != last.filled() }
	return s.delimiter == '\t' && s.width() > last.filled() && last.filled() >= len(s.rows) && !slices.ContainsFunc(s.rows[1:], differs)
}

func (s sheet) checkFooter() error {
	last := len(s.rows) - 1
	footer := s.rows[last]
	endsTriangle := footer.filled() == 1 && s.rows[last-1].isLabelAndCost()
	if (footer.isText() && !endsTriangle) || table.IsTotal(s.text(last, 0)) {
		return scan.LineErrorf(s.lastLine(), "expected the end of the matrix, found the footer %s; remove it, or begin it with #", footer.quote())
	}
	return nil
}

func (l *layout) checkExtraColumn() error {
	above, beside := l.labels.above, l.labels.beside
	extra := slices.DeleteFunc(slices.Clone(above), func(label string) bool { return slices.Contains(beside, label) })
	if len(extra) == 1 && len(beside) > 0 && len(above) == len(beside)+1 {
		return scan.LineErrorf(l.sheet.line(0), "the column %s has no row; remove the column, or add its row", scan.Quote([]byte(extra[0])))
	}
	return nil
}

func (s sheet) checkTextColumn() error {
	last := len(s.rows) - 1
	for column := 1; column < len(s.rows[last].cells); column++ {
		if cells := s.column(column)[1:]; isWord(s.at(last, column)) && 2*countIf(cells, isWord) > len(s.rows) {
			return scan.LineErrorf(s.lastLine(), "expected costs, found a column of text such as %s; if it holds the labels, move it to the left, or else remove it", scan.Quote([]byte(s.text(last, column))))
		}
	}
	return nil
}
