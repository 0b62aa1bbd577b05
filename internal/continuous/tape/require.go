package tape

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// onBorder is the breach of a strict constraint whose sides are equal.
const onBorder = 1e-300

var (
	// wholeGap is the excess of a comparison that reads no real. That of whole numbers has no size to forgive it.
	wholeGap = &lang.Function{
		Arity: 2,
		Value: func(a, b float64) float64 { return a - b },
		Slopes: func(a, b, _ float64) (float64, float64) {
			slope := interp.Truth(!interp.AreWhole(a, b))
			return slope, -slope
		},
	}
	// unequalGap is the excess of !=, from that of <. It is one constraint on both sides of a root, so that the root's middle can be found.
	unequalGap = &lang.Function{
		Arity:  1,
		Value:  func(gap, _ float64) float64 { return -math.Abs(gap) },
		Slopes: func(gap, _, _ float64) (float64, float64) { return 1 - 2*interp.Truth(gap > 0), 0 },
	}
	equalityBreach = breach(continuous.Constraint{Equal: true})
	strictBreach   = breach(continuous.Constraint{Strict: true})
	plainBreach    = breach(continuous.Constraint{})
)

// breach returns the function that says how far an excess is from meeting a constraint.
func breach(c continuous.Constraint) *lang.Function {
	return flat(func(excess, _ float64) float64 {
		switch {
		case !continuous.Finite(excess):
			return math.Inf(1)
		case c.Strict && excess == 0:
			return onBorder
		}
		return c.Breach(excess)
	})
}

// constraints returns those that hold where a condition comes out as wanted. It follows [interp.Walker.Meets].
func (t *Translator) constraints(e *lang.Expr, want bool) []Constraint {
	t.work += nodeWork
	part := func(i int) []Constraint { return t.constraints(e.Args[i], want) }
	switch {
	case !t.isFree(e.Uses):
		return t.settled(e, want)
	case e.Op == lang.Not:
		return t.constraints(e.Args[0], !want)
	case e.Op == lang.Choice && !t.isFree(e.Args[0].Uses):
		return t.constraints(t.chosen(e), want)
	case e.Op == lang.Choice:
		return t.branch(t.Value(e.Args[0]), part(1), part(2))
	case e.Op == lang.Compare:
		return t.compare(e, want)
	case !e.IsCondition():
		return t.compare(lang.Comparison(e, lang.Unequal, lang.Constant(0)), want)
	}
	all := interp.NeedsAll(e, want)
	var parts [][]Constraint
	switch {
	case e.Op != lang.Reduce:
		for _, operand := range e.Operands() {
			parts = append(parts, t.constraints(operand, want))
		}
	case all:
		t.each(e.Loops, func(passes Slot) { parts = append(parts, t.when(passes, part(0))) })
	default:
		t.each(e.Loops, func(passes Slot) { parts = append(parts, t.branch(passes, part(0), t.never())) })
	}
	if all {
		return slices.Concat(parts...)
	}
	return byHalves(append(parts, t.never()), t.nearer)
}

// settled returns the constraints for a condition that no free variable changes.
func (t *Translator) settled(e *lang.Expr, want bool) []Constraint {
	if met := t.walker.Meets(e, want); t.walker.TakeError() == nil && met {
		return nil
	}
	return t.never()
}

// never returns a constraint that no point meets.
func (t *Tape) never() []Constraint { return []Constraint{{Excess: t.number(1)}} }

// Infeasible reports whether some constraint is broken whatever the tape's variables are.
func (t *Tape) Infeasible() bool { return t.isNever(t.Constraints) }

func (t *Tape) isNever(list []Constraint) bool {
	return slices.ContainsFunc(list, func(c Constraint) bool { return t.origins[c.Excess] == isNumber })
}

func (t *Translator) compare(e *lang.Expr, want bool) []Constraint {
	list := t.Alternatives(e, want)
	for _, c := range list {
		if _, constant := t.constant(c.Excess); constant {
			return t.settled(e, want)
		}
	}
	if len(list) == 2 {
		list[0].Excess = t.apply(unequalGap, list[0].Excess, list[0].Excess)
	}
	return list[:1]
}

// Alternatives returns a constraint that holds where a comparison comes out as wanted. For != there are two, of which either will do.
func (t *Translator) Alternatives(e *lang.Expr, want bool) []Constraint {
	left, relation, right := interp.Wanted(e, want)
	a, b := t.Value(left), t.signed(right, true)
	if relation != lang.Equal && (t.is(a, math.Inf(-1)) || t.is(b, math.Inf(1))) {
		return []Constraint{{Excess: t.number(math.Inf(-1))}}
	}
	gap := lang.Named(lang.Subtract)
	if !e.Real {
		gap = wholeGap
	}
	rule := t.walker.Rule(e, want)
	_ = t.walker.TakeError() // as in held
	list := []Constraint{{rule, t.apply(gap, a, b)}}
	if relation == lang.Unequal {
		list = append(list, Constraint{rule, t.apply(gap, b, a)})
	}
	return list
}

// nearer returns constraints that hold where either list does. At each point, the one that is nearer to holding applies.
func (t *Translator) nearer(a, b []Constraint) []Constraint {
	switch {
	case len(a) == 0 || t.isNever(b):
		return a
	case len(b) == 0 || t.isNever(a):
		return b
	}
	return t.branch(t.apply(lessEqual, t.shortfall(a), t.shortfall(b)), a, b)
}

func (t *Translator) shortfall(list []Constraint) Slot {
	breaches := make([]Slot, len(list))
	for i, c := range list {
		f := plainBreach
		if c.Equal {
			f = equalityBreach
		} else if c.Strict {
			f = strictBreach
		}
		breaches[i] = t.apply(f, c.Excess, c.Excess)
	}
	return t.fold(lang.Named(lang.Add), breaches, 0)
}

// branch returns constraints that are a where a condition holds, and b elsewhere.
func (t *Translator) branch(condition Slot, a, b []Constraint) []Constraint {
	return append(t.when(condition, a), t.when(t.not(condition), b)...)
}

// when returns constraints that apply only where a condition holds.
func (t *Translator) when(condition Slot, list []Constraint) []Constraint {
	if v, constant := t.constant(condition); constant && v != 0 {
		return slices.Clip(list)
	} else if constant {
		return nil
	}
	gated := slices.Clone(list)
	for i, c := range gated {
		otherwise := orMinusOne
		if c.Equal {
			otherwise = orZero
		}
		gated[i].Excess = t.apply(otherwise, condition, c.Excess)
		t.work += nodeWork
	}
	return gated
}
