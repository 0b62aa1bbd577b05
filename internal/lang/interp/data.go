package interp

import (
	"math"
	"slices"

	"anneal/internal/lang"
)

const (
	// MaxCells bounds the elements of all arrays together, to 400 MB.
	MaxCells = 50_000_000
	// MaxVariables bounds those that are variables.
	MaxVariables = 5_000_000
)

// Words is the input of a model.
type Words interface {
	// More reports whether a word is left.
	More() bool
	// TryNumber consumes the next word if it is a number.
	TryNumber() (float64, bool)
	// Word consumes the next word.
	Word() []byte
	// Line returns the number of the line of the next word after More, and else of the last.
	Line() int
	// Expected returns the error for a next word that is not what it should be.
	Expected(what string) error
}

// Data is a model with one case of its input. Its slices are indexed by the ID of a symbol.
type Data struct {
	Model  *lang.Model
	Shapes []*Shape
	// Values holds the cells of what was read, and of each let that depends on that alone. A hole is NaN.
	Values [][]float64
	// Domains holds what the variables may be.
	Domains []Domain

	// Plain turns off the joins, for tests to hold them to the plain loops.
	Plain bool

	cells, variables int
	taken            int  // words of the input
	freeReals        bool // the range of some real is more than one number
}

// OnFreeReals reports whether an expression reads a real variable, in a case where any can move. Otherwise its reals are as data.
func (d *Data) OnFreeReals(e *lang.Expr) bool { return e.Real && d.freeReals }

// Domain is what the cells of a variable may be: each from Low to High, or together an order of Items.
type Domain struct{ Low, High, Items []float64 }

// Read takes one case from the input, and works out all that depends on it alone.
func Read(m *lang.Model, input Words) (*Data, error) {
	n := len(m.Symbols)
	d := &Data{Model: m, Shapes: make([]*Shape, n), Values: make([][]float64, n), Domains: make([]Domain, n)}
	w := d.Walker()
	for _, statement := range m.Statements {
		for _, s := range statement.Symbols {
			d.Shapes[s.ID] = newShape(s.Order)
		}
		if statement.IsRead() {
			w.read(statement, input)
		} else {
			w.define(statement.Symbols[0])
		}
		if w.err != nil {
			return nil, w.err
		}
	}
	return d, nil
}

func (w *Walker) read(statement lang.Statement, input Words) {
	last := statement.Symbols[len(statement.Symbols)-1]
	w.reserve(last, w.Begin(statement.Loops, nil))
	w.lay(statement.Loops, statement.Symbols, input, func() {
		for _, s := range statement.Symbols {
			w.lay(s.Loops[len(statement.Loops):], []*lang.Symbol{s}, input, func() { w.take(s, input) })
		}
	})
}

// take reads the last cell of a symbol.
func (w *Walker) take(s *lang.Symbol, input Words) {
	w.taken++
	if s.Kind == lang.Skip {
		if !input.More() {
			w.Fail(s.Offset, "in the input, %w", input.Expected("a word to skip"))
		}
		input.Word()
		return
	}
	cell := w.Shapes[s.ID].Size - 1
	v, ok := input.TryNumber()
	if !ok {
		w.Fail(s.Offset, "in the input, %w", input.Expected("a number for "+w.ElementName(s, cell)))
	}
	w.values[s.ID] = put(w.values[s.ID], cell, v)
}

// put appends the value of a cell, after NaN for any holes before it.
func put(values []float64, cell int, v float64) []float64 {
	for len(values) < cell {
		values = append(values, math.NaN())
	}
	return append(values, v)
}

// lay runs loops, adds each pass to the shapes of the symbols, and calls visit for each pass of the innermost.
func (w *Walker) lay(loops []*lang.Loop, symbols []*lang.Symbol, input Words, visit func()) {
	if w.err != nil {
		return
	}
	if len(loops) == 0 {
		visit()
		return
	}
	l := loops[0]
	pass := func() bool {
		for _, s := range symbols {
			if shape := w.Shapes[s.ID]; s.Kind != lang.Skip {
				before := shape.Size
				shape.extend(l.Depth, int(w.Counters[l.Depth]))
				w.cells += shape.Size - before
				w.reserve(s, 0)
			}
		}
		w.lay(loops[1:], symbols, input, visit)
		return w.err == nil
	}
	if l.To != nil {
		w.loop(l, nil, pass)
		return
	}
	from, _ := w.span(&lang.Loop{From: l.From, To: l.From})
	// With no count to show it up, a row that lacks a cell would shift all that follow.
	byLines := true
	for ; w.err == nil && input.More(); from++ {
		line, isFirst, taken := input.Line(), w.passes == 0, w.taken
		w.count(l, 1)
		w.pass(l, from, pass)
		if w.taken == taken && l.Filters == nil {
			w.Fail(l.Offset, "a pass of this loop reads nothing, so it cannot reach the end of the input")
		}
		if oneLine := input.Line() == line; isFirst {
			byLines = oneLine && input.More() && input.Line() > line
		} else if byLines && !oneLine {
			w.Fail(l.Offset, "in the input, line %d is short: the first line holds a whole pass of this loop, and that one does not", line)
		}
	}
}

// reserve refuses a symbol if some more cells would pass a limit.
func (w *Walker) reserve(s *lang.Symbol, cells float64) {
	switch {
	case s.IsVariable() && float64(w.variables+w.Shapes[s.ID].Size)+cells > MaxVariables:
		w.Fail(s.Offset, "with %s the model has more than the limit of %d variables", s.Name, MaxVariables)
	case float64(w.cells)+cells > MaxCells:
		w.Fail(s.Offset, "with %s the arrays have more than the limit of %d cells", s.Name, MaxCells)
	}
}

func (w *Walker) define(s *lang.Symbol) {
	w.reserve(s, w.Begin(s.Loops, s.Value))
	w.lay(s.Loops, []*lang.Symbol{s}, nil, func() {})
	if s.IsVariable() {
		w.variables += w.Shapes[s.ID].Size
	}
	w.passes = 0
	switch domain := &w.Domains[s.ID]; {
	case w.err != nil:
	case s.Kind == lang.Shuffle:
		w.shuffle(s, domain)
	case s.IsVariable():
		w.EachCell(s, func(cell int) { w.bound(s, cell, domain) })
	case s.Kind == lang.Let && !s.Varies:
		w.let(s)
	case s.Kind == lang.List:
		w.reserveItems(s)
	}
}

// reserveItems counts those that a list is sure to have as cells.
func (w *Walker) reserveItems(s *lang.Symbol) {
	w.Nest(s.Loops, func() bool {
		w.cells += int(w.Foresee(s.Value))
		w.reserve(s, 0)
		return true
	})
}

// EachCell runs the loops of an array, and calls visit with the cell of each pass.
func (w *Walker) EachCell(s *lang.Symbol, visit func(cell int)) {
	shape := w.Shapes[s.ID]
	w.Nest(s.Loops, func() bool {
		at := 0
		for level, rows := range shape.Levels {
			at = rows[at].First + int(w.Counters[level]) - rows[at].Low
		}
		visit(at)
		return true
	})
}

func (w *Walker) let(s *lang.Symbol) {
	w.values[s.ID] = make([]float64, 0, w.Shapes[s.ID].Size)
	w.EachCell(s, func(cell int) { w.values[s.ID] = put(w.values[s.ID], cell, w.Value(s.Value)) })
}

func (w *Walker) shuffle(s *lang.Symbol, domain *Domain) {
	if w.Foresee(s.Value) > MaxVariables {
		w.Fail(s.Value.Offset, "the list has more items than the limit of %d variables", MaxVariables)
		return
	}
	domain.Items = w.Terms(s.Value)
	switch cells := len(w.Shapes[s.ID].Elements()); {
	case len(domain.Items) != cells:
		w.Fail(s.Value.Offset, "the list has %d items, and %s has %d elements", len(domain.Items), s.Name, cells)
	case slices.ContainsFunc(domain.Items, func(v float64) bool { return math.IsNaN(v - v) }):
		w.Fail(s.Value.Offset, "an item of the list is NaN or infinite")
	}
}

func (w *Walker) bound(s *lang.Symbol, cell int, domain *Domain) {
	low, high := w.Value(s.Low), w.Value(s.High)
	fail := func(what string) {
		w.Fail(s.Low.Offset, "the range of %s, from %s to %s, %s", w.ElementName(s, cell), Format(low), Format(high), what)
	}
	first, last := low, high
	if s.Kind == lang.IntVariable {
		if first, last = math.Ceil(low), math.Floor(high); max(-first, last) >= maxCounter {
			fail("must lie between -2^53 and 2^53, without them, where a step of 1 is exact")
		}
	}
	if !(first <= last) || math.IsInf(first, 1) || math.IsInf(last, -1) {
		fail("is empty")
	}
	w.freeReals = w.freeReals || (s.Real && first < last)
	domain.Low, domain.High = put(domain.Low, cell, first), put(domain.High, cell, last)
}

// Solved returns a walker for a solution, which has the cells of each variable under its ID.
func (d *Data) Solved(solution [][]float64) (*Walker, error) {
	w := d.Walker()
	w.values, w.solved = slices.Clone(d.Values), true
	for _, s := range d.Model.Symbols {
		if s.IsVariable() {
			w.values[s.ID] = solution[s.ID]
		} else if s.Kind == lang.Let && s.Varies && w.err == nil {
			w.passes = 0
			w.let(s)
		}
	}
	return w, w.err
}
