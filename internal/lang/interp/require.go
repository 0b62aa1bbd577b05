package interp

import (
	"fmt"
	"math"
	"strings"

	"anneal/internal/continuous"
	"anneal/internal/lang"
)

// Meets reports whether a condition of a requirement comes out as wanted. Unlike Value, it has a tolerance.
func (w *Walker) Meets(e *lang.Expr, want bool) bool {
	switch {
	case e.Op == lang.Not:
		return w.Meets(e.Args[0], !want)
	case e.Op == lang.Choice:
		return w.Meets(w.Chosen(e), want)
	case (e.Op == lang.And || e.Op == lang.Or) && NeedsAll(e, want):
		return w.Meets(e.Args[0], want) && w.Meets(e.Args[1], want)
	case e.Op == lang.And || e.Op == lang.Or:
		return w.Meets(e.Args[0], want) || w.Meets(e.Args[1], want)
	case e.Reduction == lang.Any || e.Reduction == lang.All:
		all := NeedsAll(e, want)
		met := all
		w.Nest(e.Loops, func() bool {
			met = w.Meets(e.Args[0], want)
			return met == all
		})
		return met
	case e.Op == lang.Compare:
		return w.compares(e, want) || (w.Forgives != nil && w.err == nil && e.Real && w.Forgives(e, want))
	}
	return (w.Value(e) != 0) == want
}

// NeedsAll reports whether and, or, any or all comes out as wanted only if all its parts do, and not if just one does.
func NeedsAll(e *lang.Expr, want bool) bool {
	return (e.Op == lang.And || e.Reduction == lang.All) == want
}

// compares applies [continuous.Constraint.Holds] to a comparison, unless it is one of whole numbers.
func (w *Walker) compares(e *lang.Expr, want bool) bool {
	a, b := w.Value(e.Args[0]), w.Value(e.Args[1])
	w.gap = math.Abs(a - b)
	holds := e.Relation.Holds(a, b) == want
	_, relation, _ := Wanted(e, want)
	strict := relation.Strict()
	w.SawStrict = w.SawStrict || (strict && w.OnFreeReals(e))
	switch {
	case !e.Real && AreWhole(a, b):
		return holds
	case continuous.Tiny(a) && continuous.Tiny(b): // either may have underflowed
	case holds && strict && !w.OnFreeReals(e):
		// No search comes up to this border by small steps, so sides that close are the same number.
		return continuous.Apart(a-b, w.Size(e, want))
	case holds || strict:
		return holds
	}
	excess := w.excess(e, want)
	rule := w.Rule(e, want)
	return rule.Holds(excess.value, excess.size) || (relation == lang.Unequal && rule.Holds(-excess.value, -excess.size))
}

// AreWhole reports whether two numbers are.
func AreWhole(a, b float64) bool { return a == math.Floor(a) && b == math.Floor(b) }

// Wanted returns the comparison that holds where e comes out as wanted.
func Wanted(e *lang.Expr, want bool) (left *lang.Expr, r lang.Relation, right *lang.Expr) {
	switch {
	case want:
		return e.Args[0], e.Relation, e.Args[1]
	case e.Relation == lang.Equal:
		r = lang.Unequal
	case e.Relation == lang.Unequal:
		r = lang.Equal
	case e.Relation == lang.Less:
		r = lang.LessEqual
	default:
		r = lang.Less
	}
	return e.Args[1], r, e.Args[0]
}

// excess measures the left side of the Wanted comparison less the right.
func (w *Walker) excess(e *lang.Expr, want bool) measure {
	left, _, right := Wanted(e, want)
	a, b := w.measure(left), w.measure(right)
	if !e.Varies {
		a.size = max(a.size, math.Abs(a.value)) // 0.1+0.2 == 0.3 has no terms left to judge it by
	}
	subtract := lang.Named(lang.Subtract)
	m := applied(subtract, a, b)
	m.constant = constantOf(subtract, a.constant, b.constant)
	return m
}

// Rule returns the constraint on the excess of the Wanted comparison. That of != is for either side being the greater.
func (w *Walker) Rule(e *lang.Expr, want bool) continuous.Constraint {
	_, r, _ := Wanted(e, want)
	return continuous.Constraint{Equal: r == lang.Equal, Strict: r.Strict(), Constant: math.Abs(w.excess(e, want).constant)}
}

// Size returns the [continuous.Size] of that excess.
func (w *Walker) Size(e *lang.Expr, want bool) float64 { return w.excess(e, want).size }

// BrokenError is the cause of the error that Broken returns.
type BrokenError struct {
	Requirement int     // its index in the model
	Gap         float64 // between the sides of its last comparison
	where       string
}

func (e *BrokenError) Error() string { return "this requirement is broken" + e.where }

// Broken returns an error that names the first requirement that the solution does not meet, if there is one.
// Any other error is left in Err.
func (w *Walker) Broken() (broken error) {
	for i, r := range w.Model.Requirements {
		w.passes = 0
		w.Nest(r.Loops, func() bool {
			if !w.Meets(r.Condition, true) {
				broken = w.Model.Source.Errorf(r.Offset, "%w", &BrokenError{i, w.gap, w.where(r.Loops)})
			}
			return broken == nil
		})
		if broken != nil || w.err != nil {
			break
		}
	}
	return broken
}

func (w *Walker) where(loops []*lang.Loop) string {
	if len(loops) == 0 {
		return ""
	}
	var counters []string
	for _, l := range loops {
		counters = append(counters, fmt.Sprintf("%s = %s", l.Name, Format(w.Counters[l.Depth])))
	}
	return " for " + strings.Join(counters, ", ")
}
