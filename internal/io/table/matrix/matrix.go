// Package matrix reads square matrices of costs. An input is one of two kinds:
//
//	a contest's  a count n, and then n×n costs whatever their line breaks
//	a sheet      a row a line, perhaps with a title, labels, empty cells or only one triangle
//
// decideLayout, in layout.go, makes every decision, in this order:
//
//	question                                        file          answer
//	is there a count, above a contest's costs?      contest.go
//	are the words the cells?                        sample.go     sample
//	what is in the cells?                           readsheet.go  sheet
//	which lines are a title, or columns a margin?   frame.go      a smaller sheet
//	how much do its sides look like labels?         sides.go      sides
//	so where are the labels?                        placement.go  labels
//	is the rest a square or a triangle?             shape.go      costs
//
// costs.go then takes the costs from where the layout has them. ambiguous.go refuses
// a sheet that has a second reading, and explain.go names what spoils one.
package matrix

import "anneal/internal/io/table"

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
	return r.decideSheet(&l, 0) == nil && l.labels.count() > 2
}

func (r *reader) readMatrix() (Matrix, error) {
	l, err := r.decideLayout()
	switch {
	case err != nil:
		return Matrix{}, l.explain(err)
	case l.contest:
		return r.readSquare(l.costs.size)
	case !l.counted:
		if err := l.checkAmbiguity(r.form.NoEdge); err != nil {
			return Matrix{}, l.explain(err)
		}
	}
	m, err := l.matrix(r.form)
	return m, l.explain(err)
}

// readSquare reads n×n costs below their count.
func (r *reader) readSquare(n int) (Matrix, error) {
	// Five matrices of 2×2, each with its count, have as many numbers as one of 5×5.
	if ahead := r.Scanner; r.Cases == "" && n > 1 && ahead.Width() == 1 {
		if size, _ := ahead.TryNumber(); size >= 1 && float64(ahead.Width()) == size {
			return Matrix{}, table.WithHints(table.Ambiguousf(r.Line(), "%d may count rows or cases", n), table.HintNameCases)
		}
	}
	costs := table.CostColumn(0)
	costs.ReadOther = func(index int) (float64, error) { return Entry(&r.Scanner, r.form.NoEdge, index%(n+1) == 0) }
	l := table.Layout{Counted: true, Rows: n, Width: n, Columns: []table.Column{costs}}
	_, err := r.ReadRows(&l)
	values := l.Columns[0].Values
	for i := 0; i < len(values) && r.form.NoEdge.isNumber; i++ {
		values[i] = r.form.NoEdge.cost(values[i])
	}
	return Matrix{Size: n, Costs: values}, err
}
