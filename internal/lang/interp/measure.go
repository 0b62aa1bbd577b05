package interp

import (
	"math"

	"anneal/internal/continuous"
	"anneal/internal/lang"
)

// cancelled is the share of two constants below which what is left of their sum is rounding error.
const cancelled = 1e-15

// measure is what the feasibility rule needs to know of an expression.
type measure struct {
	value float64
	size  float64 // see [continuous.Size]
	// constant is what the data adds to the terms that vary: -6 for 2*(x-3). It is the same in every solution.
	constant float64
}

// measures remembers those of lets and of reductions.
type measures struct {
	lets       map[*lang.Symbol][]measure
	reductions Memo[measure]
	// exactWholes gives no size to whole arithmetic that a float64 does exactly.
	exactWholes bool
}

func newMeasures(exactWholes bool) measures {
	return measures{map[*lang.Symbol][]measure{}, Memo[measure]{}, exactWholes}
}

// SizeOf returns the [continuous.Size] of an expression that is in no loop.
func (w *Walker) SizeOf(e *lang.Expr) float64 { return w.measure(e).size }

// Doubt returns the [continuous.Doubt] of a goal: what its value may owe to rounding error.
func (w *Walker) Doubt(goal *lang.Expr) float64 {
	ofConstraints := w.measures
	w.measures = newMeasures(true)
	m := w.measure(goal)
	w.measures = ofConstraints
	return continuous.Doubt(m.value, m.size, 0)
}

// isExact reports whether a result counts as free of rounding error, given the size of its operands.
func (w *Walker) isExact(result, operandSize float64) bool {
	return w.measures.exactWholes && operandSize == 0 && AreWhole(result, 0) && math.Abs(result) < maxCounter
}

func (w *Walker) measure(e *lang.Expr) (m measure) {
	switch {
	case e.Op == lang.Number:
		m.value = e.Number
	case e.Op == lang.Apply:
		m = w.measureCall(e)
	case e.Op == lang.Choice:
		if m = w.measure(w.Chosen(e)); e.Args[0].Varies {
			m.constant = 0
		}
	case e.Op == lang.Element && e.Symbol.Kind == lang.Let:
		if m = w.measureLet(e); varies(e.Args) {
			m.constant = 0
		}
	case e.Op == lang.Reduce && !e.IsCondition() && e.Reduction != lang.Distinct:
		m = w.measures.reductions.Remember(w, e, w.measureReduction)
	default:
		if m.value = w.Value(e); (e.Op == lang.Element && e.Symbol.Real) || !AreWhole(m.value, 0) {
			m.size = math.Abs(m.value)
		}
	}
	if !e.Varies {
		m.constant = m.value
	}
	return m
}

func (w *Walker) measureCall(e *lang.Expr) measure {
	a := w.measure(e.Args[0])
	b := a
	if len(e.Args) == 2 {
		b = w.measure(e.Args[1])
	}
	m := applied(e.Function, a, b)
	if w.isExact(m.value, a.size+b.size) {
		m.size = 0
	}
	if isLinear(e) {
		m.constant = constantOf(e.Function, a.constant, b.constant)
	}
	return m
}

// isLinear reports whether a call is linear in its operands that vary.
func isLinear(e *lang.Expr) bool {
	switch e.Function.Name {
	case lang.Add, lang.Subtract, lang.Negate:
		return true
	case lang.Multiply:
		return !e.Args[0].Varies || !e.Args[1].Varies
	case lang.Divide:
		return !e.Args[1].Varies
	}
	return false
}

// applied returns the measure of f for a and b, with no constant.
func applied(f *lang.Function, a, b measure) measure {
	value := f.Value(a.value, b.value)
	return measure{value: value, size: continuous.Size(f, a.value, b.value, value, a.size, b.size)}
}

// constantOf returns the constant of a linear f, from those of its operands.
func constantOf(f *lang.Function, a, b float64) float64 {
	constant := f.Value(a, b)
	if math.Abs(constant) < cancelled*math.Abs(a) && (f.Name == lang.Add || f.Name == lang.Subtract) {
		return 0
	}
	return constant
}

func (w *Walker) measureLet(e *lang.Expr) measure {
	s := e.Symbol
	if w.measures.lets[s] == nil {
		cells := make([]measure, w.Shapes[s.ID].Size)
		w.measures.lets[s] = cells
		counters, passes := w.Counters, w.passes
		w.passes = 0
		w.EachCell(s, func(cell int) { cells[cell] = w.measure(s.Value) })
		w.Counters, w.passes = counters, passes
	}
	if cell := w.Cell(e); w.err == nil {
		m := w.measures.lets[s][cell]
		m.value = w.Value(e)
		return m
	}
	return measure{value: math.NaN()}
}

func (w *Walker) measureReduction(e *lang.Expr) measure {
	m := measure{value: Empty(e.Reduction)}
	if e.Reduction != lang.Sum && e.Reduction != lang.Product {
		m.value = w.Value(e)
	}
	add, constant, termSizes := lang.Named(lang.Add), 0.0, 0.0
	w.Each(e, func() bool {
		term := w.measure(e.Args[0])
		switch termSizes += term.size; {
		case e.Reduction == lang.Sum:
			// The partial sums are left out, or the size would grow with the square of the terms.
			m.value += term.value
			m.size += term.size + math.Abs(term.value)
			constant = constantOf(add, constant, term.constant)
		case e.Reduction == lang.Product:
			m = applied(lang.Named(lang.Multiply), m, term)
		case term.value == m.value:
			m.size = max(m.size, term.size+math.Abs(term.value))
		}
		return true
	})
	if w.isExact(m.value, termSizes) {
		m.size = 0
	}
	m.constant = constant
	for _, l := range e.Loops {
		if varies(l.Filters) {
			m.constant = 0
		}
	}
	return m
}
