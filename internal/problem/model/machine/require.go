package machine

import (
	"slices"

	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// A requirement is compiled as its shortfall: 0 where it is met, and else how far it is from that.
// These are the kinds of expression that only shortfalls have.
const (
	// opUnmet is 0 or 1 for the condition Args[0], which depends on data alone. Number is the truth that is wanted.
	opUnmet lang.Op = 100 + iota
	// opShortfall is that of a Relation of Args[0] to Args[1], where a gap up to Args[2] counts as none.
	// Number is the truth that is wanted.
	opShortfall
	// opEither is the lesser of two shortfalls. The second is not worked out if the first is 0.
	opEither
)

// roundingError is the share of its terms' size by which a comparison of real numbers may be missed.
// The scorer allows more, which a search would use up.
const roundingError = 1e-14

// undefinedShortfall is the most that a comparison of what is NaN or infinite is taken to be short.
const undefinedShortfall = 1e12

// require adds tables for a condition. What must hold in all its parts is split, so that each part has its own weight.
func (b *builder) require(origin int, loops []*lang.Loop, e *lang.Expr, want bool) {
	switch {
	case b.Err() != nil:
	case e.Op == lang.Not:
		b.require(origin, loops, e.Args[0], !want)
	case (e.Op == lang.And || e.Op == lang.Or) && interp.NeedsAll(e, want):
		b.require(origin, loops, e.Args[0], want)
		b.require(origin, loops, e.Args[1], want)
	case (e.Reduction == lang.Any || e.Reduction == lang.All) && interp.NeedsAll(e, want):
		b.require(origin, slices.Concat(loops, e.Loops), e.Args[0], want)
	default:
		t := &table{role: requirements, origin: origin}
		b.compile(t, guarded(loops, b.shortfall(e, want), 0))
		b.reserve(e.Offset, b.Begin(loops, e))
		b.Nest(loops, func() bool {
			shortfall, known := b.bindUnless(t, 0, e.Offset)
			b.impossible = b.impossible || (known && shortfall > 0)
			return true
		})
	}
}

func (b *builder) shortfall(e *lang.Expr, want bool) *lang.Expr {
	special := func(op lang.Op, args ...*lang.Expr) *lang.Expr {
		s := (&lang.Expr{Op: op, Args: args, Relation: e.Relation, Number: interp.Truth(want), Offset: e.Offset}).Finish()
		s.Varies = true // or it would go to the walker, which does not know it
		return s
	}
	part := func(i int) *lang.Expr { return b.shortfall(e.Args[i], want) }
	switch {
	case !e.Varies:
		return special(opUnmet, e)
	case e.Op == lang.Not:
		return b.shortfall(e.Args[0], !want)
	case e.Op == lang.Choice:
		return e.Derive(e.Args[0], part(1), part(2))
	case e.Op == lang.Compare:
		return special(opShortfall, e.Args[0], e.Args[1], b.allowance(e))
	case !e.IsCondition():
		return b.shortfall(lang.Comparison(e, lang.Unequal, lang.Constant(0)), want)
	case e.Op == lang.Reduce && interp.NeedsAll(e, want):
		return e.Over(lang.Sum, part(0))
	case e.Op == lang.Reduce && b.isFlat(e.Args[0]):
		// A count is cheaper to keep than the least of shortfalls that are all 0 or 1.
		return lang.Comparison(e, lang.Unequal, lang.Constant(interp.Truth(want)))
	case e.Op == lang.Reduce:
		return lang.Call(lang.Least, e.Over(lang.Min, part(0)), lang.Constant(undefinedShortfall))
	case interp.NeedsAll(e, want):
		return lang.Call(lang.Add, part(0), part(1))
	default:
		return special(opEither, part(0), part(1))
	}
}

// isFlat reports whether a condition has no nearness to go by, and no tolerance.
func (b *builder) isFlat(e *lang.Expr) bool {
	return !e.Contains(func(e *lang.Expr) bool {
		return e.Op == lang.Compare && e.Varies && (e.Relation == lang.Less || e.Relation == lang.LessEqual || !b.isWhole(e))
	})
}

func (b *builder) isWhole(comparison *lang.Expr) bool {
	return !comparison.Real && b.intervals.Of(comparison.Args[0]).Whole && b.intervals.Of(comparison.Args[1]).Whole
}

// allowance returns the gap within which the sides of a comparison are equal: the rounding error of fractions in the data. A search of
// real variables would use up any allowance, and so gets none. Their equalities are left to the polish.
func (b *builder) allowance(e *lang.Expr) *lang.Expr {
	if b.OnFreeReals(e) || b.isWhole(e) {
		return lang.Constant(0)
	}
	allowed := lang.Call(lang.Multiply, lang.Constant(roundingError), lang.Call(lang.Add, b.size(e.Args[0]), b.size(e.Args[1])))
	whole := func(e *lang.Expr) *lang.Expr { return lang.Comparison(lang.Call(lang.Floor, e), lang.Equal, e) }
	return lang.Combine(lang.Choice, lang.Combine(lang.And, whole(e.Args[0]), whole(e.Args[1])), lang.Constant(0), allowed)
}

// size returns what e would be if none of its terms cancelled another.
func (b *builder) size(e *lang.Expr) *lang.Expr {
	switch {
	case !b.mayCancel(e):
		return lang.Call(lang.Abs, e)
	case e.Op == lang.Element:
		sized := *e
		sized.Symbol = b.sizes(e.Symbol)
		return &sized
	case e.Op == lang.Choice:
		return e.Derive(e.Args[0], b.size(e.Args[1]), b.size(e.Args[2]))
	case e.Op == lang.Reduce:
		return e.Over(lang.Sum, b.size(e.Args[0]))
	case e.Is(lang.Negate, lang.Abs):
		return b.size(e.Args[0])
	case e.Is(lang.Multiply):
		return lang.Call(lang.Multiply, b.size(e.Args[0]), b.size(e.Args[1]))
	case e.Is(lang.Divide):
		return lang.Call(lang.Divide, b.size(e.Args[0]), lang.Call(lang.Abs, e.Args[1]))
	default:
		return lang.Call(lang.Add, b.size(e.Args[0]), b.size(e.Args[1]))
	}
}

// sizes returns a let of the same shape as s, that holds the size of each element.
func (b *builder) sizes(s *lang.Symbol) *lang.Symbol {
	if b.sized[s] == nil {
		b.sized[s] = new(*s)
		b.sized[s].Value = b.size(s.Value)
	}
	return b.sized[s]
}

// mayCancel reports whether e holds a difference that can be far smaller than its terms.
func (b *builder) mayCancel(e *lang.Expr) bool {
	negative := func(e *lang.Expr) bool { return b.intervals.Of(e).Low < 0 }
	switch {
	case !e.Varies || b.intervals.Of(e).Whole:
		return false
	case e.Op == lang.Element && e.Symbol.Kind == lang.Let:
		may, known := b.cancels[e.Symbol]
		if !known {
			b.cancels[e.Symbol] = false // for its own earlier elements, until it is known
			may = b.mayCancel(e.Symbol.Value)
			b.cancels[e.Symbol] = may
		}
		return may
	case e.Op == lang.Choice:
		return slices.ContainsFunc(e.Args[1:], b.mayCancel)
	case e.Reduction == lang.Sum:
		return negative(e.Args[0]) || b.mayCancel(e.Args[0])
	case e.Is(lang.Add):
		return slices.ContainsFunc(e.Args, negative) || slices.ContainsFunc(e.Args, b.mayCancel)
	default:
		return e.Is(lang.Subtract) || (e.Is(lang.Negate, lang.Abs, lang.Multiply, lang.Divide) && slices.ContainsFunc(e.Args, b.mayCancel))
	}
}
