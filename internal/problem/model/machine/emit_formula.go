package machine

import (
	"math"
	"slices"

	"anneal/internal/lang"
	"anneal/internal/lang/interp"
	w "anneal/internal/problem/model/wasm"
)

// formula writes the code that works out the record at an address.
type formula struct {
	*emitter
	record reference
	root   w.Int // the record of the stage, which differs inside an inline reduction
	stage  *table
	row    *row // of a recurrence, if the code is for one position in it
}

// reference is an address, as a fixed offset from another. Accesses from one base share their bounds check.
type reference struct {
	base   w.Int
	offset int
}

func (r reference) address() w.Int           { return r.base.Plus(r.offset) }
func (r reference) intAt(offset int) w.Int   { return r.base.IntAt(r.offset + offset) }
func (r reference) realAt(offset int) w.Real { return r.base.RealAt(r.offset + offset) }

func (f formula) value(n *node) w.Real {
	switch n.kind {
	case operand:
		if v, ok := f.fixed(n.column); ok {
			return f.noteFault(n, w.Number(v))
		}
		return f.noteFault(n, f.record.realAt(n.column.offset))
	case lookup:
		if value, ok := f.rowLookup(n); ok {
			return value
		}
		return f.lookup(n)
	case read, total:
		if n.kind == total && n.reduction.inline {
			return f.inline(n)
		}
		if value, ok := f.rowRead(n); ok {
			return value
		}
		if v, ok := f.fixed(n.column); ok {
			return f.noteFault(n, f.zero.RealAt(n.column.address(v)))
		}
		return f.noteFault(n, f.address(n.column).RealAt(0))
	}
	switch n.Op {
	case lang.Apply:
		return f.apply(n)
	case lang.Choice:
		if holds, known := f.decided(n.args[0]); known && holds {
			return f.value(n.args[1])
		} else if known {
			return f.value(n.args[2])
		}
		return f.truth(n.args[0]).Choose(f.value(n.args[1]), f.value(n.args[2]))
	case opShortfall:
		return f.shortfall(n)
	case opEither:
		first, set := f.Hold(f.value(n.args[0]))
		return first.Equal(w.Number(0)).Choose(first, first.Min(f.value(n.args[1]))).After(set)
	default:
		return f.truth(n).Real()
	}
}

func (n *node) isFixed() bool { return n.kind == operand && n.column.constant && !n.column.faulty }

// decided returns the truth of a condition, if it is the same whenever this code runs.
func (f formula) decided(n *node) (holds, known bool) {
	if n.kind != operand || n.column.faulty {
		return false, false
	}
	v, known := f.fixed(n.column)
	return v != 0, known
}

func (f formula) address(c *column) w.Int {
	if v, ok := f.fixed(c); ok {
		return w.Const(c.address(v))
	}
	return f.record.intAt(c.offset)
}

func (f formula) fault() w.Stmt { return f.zero.PutInt(faultSlot, w.Const(1)) }

// noteFault tells Go if a faulty operand is reached, which is NaN.
func (f formula) noteFault(n *node, value w.Real) w.Real {
	if !n.column.faulty {
		return value
	}
	v, set := f.Hold(value)
	return v.After(set, w.If(v.Unequal(v), f.fault()))
}

// truth returns 1 or 0.
func (f formula) truth(n *node) w.Int {
	switch holds, known := f.decided(n); {
	case known:
		return w.Const(int(interp.Truth(holds)))
	case n.kind != computed:
	case n.Op == lang.Compare:
		return compare(f.value(n.args[0]), n.Relation, f.value(n.args[1]))
	case n.Op == lang.Not:
		return f.truth(n.args[0]).IsZero()
	case n.Op == lang.And:
		return f.truth(n.args[0]).Pick(f.truth(n.args[1]), w.Const(0))
	case n.Op == lang.Or:
		return f.truth(n.args[0]).Pick(w.Const(1), f.truth(n.args[1]))
	}
	return f.value(n).Unequal(w.Number(0))
}

func compare(a w.Real, r lang.Relation, b w.Real) w.Int {
	switch r {
	case lang.Equal:
		return a.Equal(b)
	case lang.Unequal:
		return a.Unequal(b)
	case lang.Less:
		return a.Less(b)
	default:
		return a.LessEqual(b)
	}
}

// apply takes the cheap functions inline, where that gives the same bits as package lang. It hands the others to Go.
func (f formula) apply(n *node) w.Real {
	a := f.value(n.args[0])
	b := w.Number(0)
	if len(n.args) > 1 {
		b = f.value(n.args[1])
	}
	unary := map[string]func(w.Real) w.Real{
		lang.Negate: w.Real.Neg, lang.Abs: w.Real.Abs, lang.Root: w.Real.Sqrt, lang.Floor: w.Real.Floor, lang.Ceil: w.Real.Ceil,
	}
	binary := map[string]func(w.Real, w.Real) w.Real{
		lang.Add: w.Real.Add, lang.Subtract: w.Real.Sub, lang.Multiply: w.Real.Mul, lang.Divide: w.Real.Div,
	}
	name := n.Function.Name
	if unary[name] != nil {
		return unary[name](a)
	}
	if binary[name] != nil {
		return binary[name](a, b)
	}
	if name == lang.Least || name == lang.Greatest {
		return f.extreme(n, a, b)
	}
	x, setX := f.Hold(a)
	y, setY := f.Hold(b)
	inGo := w.Host(f.task(task{function: n.Function}), x, y).After(f.count(hostWork))
	result := inGo
	switch exact := f.interval(n.Args[0]).Exact() && f.interval(n.Args[len(n.Args)-1]).Exact() && f.interval(n.Expr).Finite(); {
	case name == lang.Square:
		result = x.Mul(x)
	case name == lang.FloorDivide && exact:
		result = x.Div(y).Floor()
	case name == lang.Modulo && exact:
		result = x.Sub(x.Div(y).Floor().Mul(y))
	case name == lang.Hypot:
		squares, set := f.Hold(x.Mul(x).Add(y.Mul(y)))
		safe := w.Number(lang.LeastSquares).Less(squares).And(squares.Less(w.Number(lang.GreatestSquares)))
		result = safe.Choose(squares.Sqrt(), inGo).After(set)
	}
	return result.After(setX, setY)
}

// extreme is min or max. Ties would mispredict a branch, so it takes none where it need not tell 0 from -0.
func (f formula) extreme(n *node, a, b w.Real) w.Real {
	left, right := f.interval(n.Args[0]), f.interval(n.Args[1])
	if math.Signbit(left.Low) {
		a, b, left, right = b, a, right, left
	}
	switch plain := !left.NaN && !right.NaN && !math.Signbit(left.Low); {
	case plain && n.Is(lang.Least):
		return b.Lesser(a)
	case plain:
		return a.Greater(b)
	case n.Is(lang.Least):
		return a.Min(b)
	default:
		return a.Max(b)
	}
}

func (f formula) shortfall(n *node) w.Real {
	a, setA := f.Hold(f.value(n.args[0]))
	b, setB := f.Hold(f.value(n.args[1]))
	want := n.Number != 0
	met := compare(a, n.Relation, b)
	if !want {
		met = met.IsZero()
	}
	left, right := f.interval(n.Args[0]), f.interval(n.Args[1])
	whole := left.Exact() && right.Exact()
	gap := a.Sub(b).Abs()
	_, relation, _ := interp.Wanted(n.Expr, want)
	strict := relation.Strict()
	if allowance := n.Args[2]; strict && allowance.Varies && !whole {
		met = met.And(gap.LessEqual(f.value(n.args[2]).Min(w.Number(math.MaxFloat64))).IsZero())
	}
	switch {
	case relation == lang.Unequal:
		return met.IsZero().Real().After(setA, setB)
	case n.Relation == lang.LessEqual && want && whole:
		// This is (d + |d|) / 2, the commonest shortfall without a branch.
		d, setD := f.Hold(a.Sub(b))
		return d.Add(d.Abs()).Mul(w.Number(0.5)).After(setA, setB, setD)
	case !strict:
	case whole:
		gap = gap.Add(w.Number(1))
	default:
		gap = gap.Add(a.Abs().Mul(w.Number(roundingError))).Add(w.Number(leastShortfall))
	}
	if !whole {
		held, set := f.Hold(gap)
		undefined := min(max(left.Magnitude()+right.Magnitude(), 1), undefinedShortfall)
		forgiven := held
		if !strict {
			forgiven = held.LessEqual(f.value(n.args[2])).Choose(w.Number(0), held)
		}
		gap = held.Less(w.Number(math.Inf(1))).Choose(forgiven, w.Number(undefined)).After(set)
	}
	return met.Choose(w.Number(0), gap).After(setA, setB)
}

// leastShortfall is that of 0 < 0.
const leastShortfall = 1e-300

// inline works a reduction out from all its terms.
func (f formula) inline(n *node) w.Real {
	r, t := n.reduction, n.reduction.terms
	at, end, out := f.Int(), f.Int(), f.Int()
	result := f.Real()
	term := formula{emitter: f.emitter, record: reference{base: at.Int}, root: f.root, stage: f.stage}.value(t.formula)
	var step w.Stmt
	value := result.Real
	switch r.Reduction {
	case lang.Sum:
		step = result.Set(result.Add(term))
	case lang.Product:
		step = result.Set(result.Mul(term))
	case lang.Min:
		step = result.Set(result.Min(term))
	case lang.Max:
		step = result.Set(result.Max(term))
	default:
		step = w.Do(out.PutReal(0, term), out.Advance(real8))
		rank := w.Number(0)
		if r.Reduction == lang.Kth {
			rank = f.value(n.args[0])
		}
		value = w.Host(f.task(task{gathered: t}), out.Real(), rank)
	}
	return value.After(
		at.Set(f.address(n.column)), end.Set(at.IntAt(word)), at.Set(at.IntAt(0)),
		out.Set(w.Const(t.scratch)), result.Set(w.Number(interp.Empty(r.Reduction))),
		w.While(at.Less(end.Int), at.Touch(t.stride), step, f.count(t.work()), at.Advance(t.stride)),
	)
}

// lookup reads an element whose indices depend on variables.
func (f formula) lookup(n *node) w.Real {
	source := n.column.of
	at, valid := f.Int(), f.Int()
	steps := []w.Stmt{valid.Set(w.Const(1))}
	check := func(condition w.Int) { steps = append(steps, valid.Set(valid.And(condition))) }
	// step checks an index against a row, and returns how far into the row it is.
	step := func(index *node, low, count w.Real) w.Int {
		x, set := f.Hold(f.value(index).Sub(low))
		steps = append(steps, set)
		check(w.Number(0).LessEqual(x).And(x.Less(count)).And(x.Floor().Equal(x)))
		return x.Whole()
	}
	address := f.address(n.column)
	if n.box != nil {
		stride := source.stride
		for level, row := range slices.Backward(n.box) {
			switch index := n.args[level]; {
			case index == nil:
			case f.interval(index.Expr).Within(row.Low, row.Low+row.Count-1):
				address = address.Add(f.value(index).WholeFrom(row.Low).Times(stride))
			default:
				address = address.Add(step(index, w.Number(float64(row.Low)), w.Number(float64(row.Count))).Times(stride))
			}
			stride *= row.Count
		}
	} else {
		levels := f.levels[n.shape]
		steps = append(steps, at.Set(w.Const(0)))
		for level, index := range n.args {
			row := at.Times(rowSize).Plus(levels[level])
			next := row.IntAt(real8 + word).Add(step(index, row.RealAt(0), row.IntAt(real8).Real()))
			steps = append(steps, at.Set(valid.Select(next, w.Const(0))))
		}
		check(at.Times(word).IntAt(levels[len(n.args)]).IsZero())
		address = address.Add(at.Times(source.stride))
	}
	steps = append(steps, at.Set(address))
	if n.column.faulty {
		check(f.address(n.column).Unequal(w.Const(faultCell)))
	}
	if source == f.stage {
		check(at.Less(f.root))
	}
	if unchecked := 2; len(steps) > unchecked {
		steps = append(steps, w.If(valid.IsZero(), f.fault(), at.Set(w.Const(faultCell))))
	}
	if i := slices.IndexFunc(f.stage.lookups, func(s *subscription) bool { return s.node == n && !s.broadcast }); i >= 0 {
		task := w.Const(f.task(task{subscription: f.stage.lookups[i]}))
		steps = append(steps, f.links.PutInt(2*word, at.Int), f.links.PutInt(word, f.root), f.links.PutInt(0, task), f.links.Advance(linkSize))
	}
	return at.RealAt(0).After(steps...)
}
