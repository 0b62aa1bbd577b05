// Package matrix reads square matrices of costs. An input is one of two kinds:
//
//	a contest's  a count n, and then n×n costs whatever their line breaks
//	a sheet      a row a line, perhaps with a title, labels, empty cells or only one triangle
//
// kind.go tells them apart. Labels and triangles show only in the whole, so a sheet is first read as cells:
//
//	readsheet.go  the text becomes a sheet (sheet.go) of cells (cell.go)
//	facts.go      describes its corner, its first row and its first column
//	layout.go     decides from those where the labels stand (labels.go), and then the shape of the costs (shape.go)
//	costs.go      takes the costs from where the layout has them
//	ambiguous.go  refuses a sheet that has a second reading
//	explain.go    names what spoils a sheet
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
	shared, err := table.NewReader(withoutIndices(text), form.Form, 1)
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
	s, err := r.readSheet(0)
	if err != nil {
		return false
	}
	l, err := decideLayout(s, r.form, 0)
	return err == nil && l.labelled() && l.size > 2
}

func (r *reader) readMatrix() (Matrix, error) {
	if !r.atCount() {
		r.Scanner = r.Top // what was skipped as a title may be labels
		return r.readSheetMatrix(0)
	}
	count, err := r.ReadCount("the count", 1, r.form.MaxSize)
	switch {
	case err != nil:
		return Matrix{}, err
	case r.atSheet(count):
		return r.readSheetMatrix(count)
	}
	return r.readSquare(count)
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

// readSheetMatrix reads a sheet, given its count or 0.
func (r *reader) readSheetMatrix(count int) (Matrix, error) {
	s, err := r.readSheet(count)
	if err != nil {
		return Matrix{}, err
	}
	l, err := decideLayout(s, r.form, count)
	if err == nil {
		err = l.checkAmbiguity()
	}
	if err != nil {
		return Matrix{}, l.explain(err)
	}
	m, err := l.matrix(r.form)
	return m, l.explain(err)
}
