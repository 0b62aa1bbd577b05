// Package model anneals a problem that the user has stated in the language of package lang.
//
// Package interp reads the input and scores solutions, machine compiles the model, search anneals and enumerates it,
// and polish finishes its real variables. Package pareto keeps the front of several goals.
package model

import (
	"slices"

	"anneal/internal/io/answer"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
	"anneal/internal/pareto"
	"anneal/internal/problem/model/interval"
)

// Model is a parsed model.
type Model struct {
	*lang.Model
	// Value is the first goal as it is written, and 0 if there is none.
	Value    *lang.Expr
	Maximize bool
	// FrontSize is the most solutions that answer a model with several goals.
	FrontSize int
	// Printable is the variables, and then the lets.
	Printable []*lang.Symbol
	Variables int
}

// Parse parses the text of a model. Its errors give the name of the file.
func Parse(name string, text []byte) (*Model, error) {
	parsed, err := lang.ParseModel(name, string(text))
	if err != nil {
		return nil, err
	}
	m := &Model{Model: parsed, Value: lang.Constant(0), FrontSize: DefaultFrontSize}
	if len(m.Statements)+len(m.Goals)+len(m.Requirements) == 0 {
		return nil, m.Source.Errorf(0, "expected a model, found no statement")
	}
	if len(m.Goals) > pareto.MaxGoals {
		return nil, m.Source.Errorf(m.Goals[pareto.MaxGoals].Offset, "a model has at most %d goals; weigh some in one sum, or make one a require", pareto.MaxGoals)
	}
	if len(m.Goals) > 0 {
		m.Value, m.Maximize = m.Goals[0].Value, m.Goals[0].Maximize
	}
	var lets []*lang.Symbol
	for _, s := range m.Symbols {
		if s.IsVariable() {
			m.Printable = append(m.Printable, s)
		} else if s.Kind == lang.Let || s.Kind == lang.List {
			lets = append(lets, s)
		}
	}
	m.Variables, m.Printable = len(m.Printable), append(m.Printable, lets...)
	return m, nil
}

// Reads reports whether the model takes an input.
func (m *Model) Reads() bool { return slices.ContainsFunc(m.Statements, lang.Statement.IsRead) }

// HasFront reports whether the model has several goals.
func (m *Model) HasFront() bool { return len(m.Goals) > 1 }

func (m *Model) hasRequirementOnReals() bool {
	return slices.ContainsFunc(m.Requirements, func(r lang.Requirement) bool { return r.Condition.Real })
}

// cost returns what is to be minimised, where there is one goal at most.
func (m *Model) cost() *lang.Expr { return costOf(lang.Goal{Value: m.Value, Maximize: m.Maximize}) }

func costOf(goal lang.Goal) *lang.Expr {
	if goal.Maximize {
		return lang.Call(lang.Negate, goal.Value)
	}
	return goal.Value
}

// Instance is a model with one case of its input.
type Instance struct {
	*Model
	data      *interp.Data
	intervals *interval.Analysis
}

// solution holds the cells of each variable, under its ID.
type solution = [][]float64

// field returns a variable or a let, as the walker has worked it out.
func (in *Instance) field(w *interp.Walker, s *lang.Symbol) answer.Field {
	f := answer.Field{Name: s.Name, Reals: []float64{}, Whole: in.intervals.OfSymbol(s).Whole, Variable: true, Derived: !s.IsVariable()}
	if s.Kind == lang.List {
		var lengths []int
		w.Begin(s.Loops, s.Value)
		w.Nest(s.Loops, func() bool {
			items := w.Terms(s.Value)
			f.Reals, lengths = append(f.Reals, items...), append(lengths, len(items))
			return true
		})
		f.Rows = [][]int{{len(lengths)}, lengths}
		return f
	}
	shape := in.data.Shapes[s.ID]
	f.Rows, f.Scalar = shape.Counts(), len(s.Loops) == 0
	for _, cell := range shape.Elements() {
		f.Reals = append(f.Reals, w.Cells(s)[cell]+0) // adding 0 turns -0 into 0
	}
	return f
}
