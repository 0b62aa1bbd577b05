// Package interp reads a model's input, and evaluates the model by a plain
// walk of its tree. That is how data is worked out and how solutions are scored.
package interp

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"anneal/internal/lang"
)

// nodeWork is about the ns that one node of a tree takes.
const nodeWork = 12

// Walker evaluates expressions. After an error all values are NaN, until TakeError is called.
type Walker struct {
	*Data
	// Counters holds the variable of the enclosing loop at each depth.
	Counters [lang.MaxLoops]float64
	// Work is about the ns that the walker has taken.
	Work int
	// Forgives, if set, is asked about a comparison of reals that Meets finds broken.
	Forgives func(comparison *lang.Expr, want bool) bool
	// SawStrict says that Meets has judged a strict comparison of reals.
	SawStrict bool

	values [][]float64 // by symbol: as many cells as are worked out
	solved bool        // the variables have values
	err    error
	passes float64 // of loops, in this statement
	gap    float64 // between the sides of the last comparison that Meets judged

	latest   Memo[float64]
	joins    map[joined]*join
	measures measures
}

// Walker returns a walker that knows the data and no variable.
func (d *Data) Walker() *Walker {
	return &Walker{
		Data: d, values: d.Values, latest: Memo[float64]{}, joins: map[joined]*join{},
		measures: newMeasures(false),
	}
}

// Err returns the first error since TakeError.
func (w *Walker) Err() error { return w.err }

// TakeError returns Err, and clears it.
func (w *Walker) TakeError() error {
	err := w.err
	w.err = nil
	return err
}

// Fail records an error at an offset of the model, unless there is one.
func (w *Walker) Fail(offset int, format string, args ...any) {
	if w.err == nil {
		w.err = w.Model.Source.Errorf(offset, format, args...)
	}
}

// Cells returns the values of a symbol.
func (w *Walker) Cells(s *lang.Symbol) []float64 { return w.values[s.ID] }

// Value returns the value of e for the current Counters.
func (w *Walker) Value(e *lang.Expr) float64 {
	w.Work += nodeWork
	switch e.Op {
	case lang.Number:
		return e.Number
	case lang.Counter:
		return w.Counters[e.Loop.Depth]
	case lang.Element:
		return w.element(e)
	case lang.Length:
		return w.length(e)
	case lang.Apply:
		if len(e.Args) == 1 {
			return e.Function.Value(w.Value(e.Args[0]), 0)
		}
		return e.Function.Value(w.Value(e.Args[0]), w.Value(e.Args[1]))
	case lang.Compare:
		return Truth(e.Relation.Holds(w.Value(e.Args[0]), w.Value(e.Args[1])))
	case lang.Not:
		return Truth(w.Value(e.Args[0]) == 0)
	case lang.And:
		return Truth(w.Value(e.Args[0]) != 0 && w.Value(e.Args[1]) != 0)
	case lang.Or:
		return Truth(w.Value(e.Args[0]) != 0 || w.Value(e.Args[1]) != 0)
	case lang.Choice:
		return w.Value(w.Chosen(e))
	default:
		return w.latest.Remember(w, e, w.reduce)
	}
}

// Chosen returns the side of a Choice that counts.
func (w *Walker) Chosen(e *lang.Expr) *lang.Expr {
	if w.Value(e.Args[0]) != 0 {
		return e.Args[1]
	}
	return e.Args[2]
}

// Truth returns what a condition is worth.
func Truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (w *Walker) element(e *lang.Expr) float64 {
	cell, values := w.Cell(e), w.values[e.Symbol.ID]
	if cell >= len(values) {
		w.Fail(e.Offset, "%s is not worked out yet: an array may use only its earlier elements", w.ElementName(e.Symbol, cell))
	}
	if w.err != nil {
		return math.NaN()
	}
	return values[cell]
}

// Cell returns the cell that an Element names.
func (w *Walker) Cell(e *lang.Expr) int {
	shape := w.Shapes[e.Symbol.ID]
	cell := w.descend(e, shape)
	if w.err == nil && shape.IsHole(cell) {
		w.Fail(e.Offset, `there is no %s: the "if" of its loop leaves it out`, w.ElementName(e.Symbol, cell))
	}
	return cell
}

// descend follows the indices of e down a shape, to a row or to a cell.
func (w *Walker) descend(e *lang.Expr, shape *Shape) (at int) {
	for level := range e.Args {
		arg := e.Args[shape.Order[level]]
		row, index := shape.Levels[level][at], w.Value(arg)
		step := int(index) - row.Low
		if float64(int(index)) != index || step < 0 || step >= row.Count {
			w.failIndex(e, index, row)
		}
		if w.err != nil {
			return 0
		}
		at = row.First + step
	}
	return at
}

func (w *Walker) failIndex(e *lang.Expr, index float64, row Row) {
	switch name := e.Symbol.Name; {
	case index != math.Trunc(index):
		w.Fail(e.Offset, "the index %s of %s is no whole number", Format(index), name)
	case row.Count == 0:
		w.Fail(e.Offset, "the index %s of %s is outside its range, which is empty", Format(index), name)
	default:
		w.Fail(e.Offset, "the index %s of %s is outside its range %d..%d", Format(index), name, row.Low, row.Low+row.Count-1)
	}
}

func (w *Walker) length(e *lang.Expr) float64 {
	shape := w.Shapes[e.Symbol.ID].inBracketOrder()
	at := w.descend(e, shape)
	if w.err != nil {
		return math.NaN()
	}
	return float64(shape.length(len(e.Args), shape.Levels[len(e.Args)][at]))
}

// Memo holds what each reduction last gave, and for which counters.
type Memo[T any] map[*lang.Expr]*reduced[T]

type reduced[T any] struct {
	counters [lang.MaxLoops]float64
	value    T
}

// Remember reduces e, unless the loops that it depends on stand where they did the last time.
func (m Memo[T]) Remember(w *Walker, e *lang.Expr, reduce func(*lang.Expr) T) T {
	if !isInvariant(e) {
		return reduce(e)
	}
	var counters [lang.MaxLoops]float64
	for depth := range e.Loops[0].Depth {
		if e.Free&(1<<depth) != 0 {
			counters[depth] = w.Counters[depth]
		}
	}
	if last := m[e]; last != nil && last.counters == counters {
		return last.value
	}
	value := reduce(e)
	if w.err == nil {
		m[e] = &reduced[T]{counters, value}
	}
	return value
}

// isInvariant reports whether a reduction stands in a loop whose variable it does not use.
func isInvariant(e *lang.Expr) bool {
	depth := e.Loops[0].Depth
	return depth > 0 && e.Free&(1<<(depth-1)) == 0
}

func (w *Walker) reduce(e *lang.Expr) float64 {
	if e.Reduction == lang.Distinct || e.Reduction == lang.Kth {
		terms := w.Terms(e)
		if e.Reduction == lang.Kth {
			return kth(terms, w.Value(e.Args[1]))
		}
		slices.Sort(terms)
		return float64(len(slices.CompactFunc(terms, func(a, b float64) bool { return a == b || (a != a && b != b) })))
	}
	result := Empty(e.Reduction)
	w.Each(e, func() bool {
		switch term := w.Value(e.Args[0]); e.Reduction {
		case lang.Sum:
			result += term
		case lang.Product:
			result *= term
		case lang.Min:
			result = min(result, term)
		case lang.Max:
			result = max(result, term)
		default:
			result = Truth(term != 0)
			return result == Empty(e.Reduction)
		}
		return true
	})
	return result
}

// Empty returns the value of a reduction of no terms.
func Empty(r lang.Reduction) float64 {
	switch r {
	case lang.Product, lang.All:
		return 1
	case lang.Min, lang.Kth:
		return math.Inf(1)
	case lang.Max:
		return math.Inf(-1)
	default:
		return 0
	}
}

// Terms returns those of a generator. They are held as an array's cells are, and have the same limit.
func (w *Walker) Terms(e *lang.Expr) []float64 {
	terms := []float64{}
	fits := func(count float64) bool {
		if count > MaxCells {
			w.Fail(e.Offset, "this generator has more items than the limit of %d cells", MaxCells)
		}
		return w.err == nil
	}
	if e.Loops[0].Depth == 0 && !fits(w.Foresee(e)) {
		return terms
	}
	w.Each(e, func() bool {
		terms = append(terms, w.Value(e.Args[0]))
		return fits(float64(len(terms)))
	})
	return terms
}

// kth returns the k-th least term, which is inf beyond the last.
func kth(terms []float64, k float64) float64 {
	switch {
	case k < 1 || k != math.Trunc(k) || slices.ContainsFunc(terms, math.IsNaN):
		return math.NaN()
	case k > float64(len(terms)):
		return math.Inf(1)
	}
	slices.Sort(terms)
	return terms[int(k)-1]
}

// ElementName returns a cell as a model would write it.
func (d *Data) ElementName(s *lang.Symbol, cell int) string {
	name := s.Name
	for _, index := range d.Shapes[s.ID].Indices(cell) {
		name += fmt.Sprintf("[%d]", index)
	}
	return name
}

// Format writes a number for a message.
func Format(v float64) string {
	if math.Abs(v) < 1e15 && v == math.Trunc(v) {
		return strconv.Itoa(int(v))
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}
