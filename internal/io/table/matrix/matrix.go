// Package matrix reads square matrices of costs. An input is one of two kinds:
//
//	a contest's  a count n, and then n×n costs whatever their line breaks
//	a sheet      a row a line, perhaps with a title, labels, empty cells or only one triangle
//
// decideLayout, in layout.go, asks these questions in turn:
//
//	is there a count, above just n×n costs?         plain.go
//	what is in the cells?                           readsheet.go
//	which lines are a title, or columns a margin?   frame.go
//	where are the labels?                           placement.go
//	is the rest a square or a triangle, how large?  shape.go
//	do the labels fit it?                           labels.go
//
// ambiguous.go then refuses a layout that has a second reading, with ids.go where that lies in the numbers.
// read.go takes the costs from where the layout has them, and explain.go names what spoils a sheet.
package matrix

import (
	"cmp"

	"anneal/internal/io/table"
)

// Form describes an input of square matrices of costs.
type Form struct {
	table.Form
	MaxSize  int
	NoEdge   NoEdge
	Triangle bool // the matrix is symmetric, and either triangle may be absent, empty or zeros
}

// Matrix is one case of costs, row by row. Those that the input lacks are +Inf; the diagonal means nothing.
type Matrix struct {
	Size  int
	Costs []float64
	Names []string // nil without labels
}

// reader reads the cases of one input.
type reader struct {
	table.Reader
	form *Form
}

// Read reads every case of an input of matrices.
func Read(text []byte, form Form) ([]Matrix, error) {
	shared, err := table.NewReader(text, form.Form, 1)
	if err != nil {
		return nil, err
	}
	r := &reader{shared, &form}
	return table.ReadCases(&r.Reader, r.readMatrix)
}

// HasLabels reports whether an input is a matrix with labels. Two columns are more likely points.
func HasLabels(input table.Reader) bool {
	const maxTried = 1000 // columns; it keeps an error quick
	r := reader{input, &Form{MaxSize: maxTried}}
	var l layout
	return r.decideSheet(&l, r.UsualDelimiter()) == nil && l.labels.count() > 2 && !l.labelsMayBeCosts()
}

func (r *reader) readMatrix() (Matrix, error) {
	l, err := r.decideLayout()
	if err == nil {
		err = r.checkAmbiguity(&l)
	}
	switch {
	case err != nil:
		return Matrix{}, cmp.Or(r.errAsContest(&l), l.explain(err))
	case l.contest:
		return r.readContest(l.count)
	}
	m, err := l.matrix(r.form)
	return m, l.explain(err)
}
