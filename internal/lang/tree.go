// Package lang is the language of models and of func's formulas. It turns a
// text into a tree whose names are resolved, and which can only compute numbers.
package lang

import "slices"

// Op is the kind of an expression.
type Op uint8

// The kinds of expression.
const (
	Number  Op = iota
	Counter    // the variable of Loop
	Element    // Symbol[Args[0]][Args[1]]…, or a scalar if there are no Args
	Length     // the length of that, where Args are too few to name an element
	Apply      // Function of one or two Args
	Compare    // Args[0] Relation Args[1]
	Not
	And
	Or
	Choice // Args[1] if Args[0] else Args[2]
	Reduce // Reduction of Args[0] over Loops; Args[1] is the k of kth

	// These two last only until names are resolved.
	name
	call
)

// Relation is a sign of comparison.
type Relation string

// The relations. The parser turns > and >= round.
const (
	Equal     Relation = "=="
	Unequal   Relation = "!="
	Less      Relation = "<"
	LessEqual Relation = "<="
)

// Holds compares two numbers exactly.
func (r Relation) Holds(a, b float64) bool {
	switch r {
	case Equal:
		return a == b
	case Unequal:
		return a != b
	case Less:
		return a < b
	default:
		return a <= b
	}
}

// Strict reports whether the relation fails where its sides are equal.
func (r Relation) Strict() bool { return r == Less || r == Unequal }

// Reduction is a function of a generator's terms.
type Reduction string

// The reductions.
const (
	Sum      Reduction = "sum"
	Product  Reduction = "prod"
	Min      Reduction = "min"
	Max      Reduction = "max"
	Any      Reduction = "any"
	All      Reduction = "all"
	Distinct Reduction = "distinct"
	Kth      Reduction = "kth"
)

func reductions() []Reduction { return []Reduction{Sum, Product, Min, Max, Any, All, Distinct, Kth} }

// Expr is an expression. Which of its first fields are set depends on Op. Trees share nodes, so none may be changed.
type Expr struct {
	Op        Op
	Args      []*Expr
	Number    float64
	Loop      *Loop
	Symbol    *Symbol
	Function  *Function
	Relation  Relation
	Reduction Reduction
	Loops     []*Loop

	Offset int // in the source
	Uses       // what the value depends on

	size int    // of the tree, with a shared node counted each time
	word string // of a name or a call
}

// Uses says what an expression depends on, directly or through a let.
type Uses struct {
	Free   LoopSet // the enclosing loops whose variables it reads
	Varies bool    // on any variable of the search, and not on data alone
	Real   bool    // on a real variable
}

func (u *Uses) add(other Uses) {
	u.Free |= other.Free
	u.Varies = u.Varies || other.Varies
	u.Real = u.Real || other.Real
}

// LoopSet is a set of nested loops, with a bit for each depth.
type LoopSet uint64

// Loop is "for Name in From..To", with the conditions that follow it.
type Loop struct {
	Name     string
	From, To *Expr   // To is nil in the open range of a read
	Filters  []*Expr // all must hold; a condition with "and" is split
	Depth    int     // how many loops enclose it
	Offset   int
}

// Set returns the set of this loop alone.
func (l *Loop) Set() LoopSet { return 1 << l.Depth }

// Outer returns the set of the loops that enclose this one.
func (l *Loop) Outer() LoopSet { return l.Set() - 1 }

// Derive returns a copy of e with other arguments.
func (e *Expr) Derive(args ...*Expr) *Expr {
	derived := *e
	derived.Args = args
	return derived.Finish()
}

// Over returns another reduction over the loops of e.
func (e *Expr) Over(r Reduction, term *Expr) *Expr {
	return (&Expr{Op: Reduce, Reduction: r, Loops: e.Loops, Args: []*Expr{term}, Offset: e.Offset}).Finish()
}

// Finish works out what e depends on from its parts, and returns e.
func (e *Expr) Finish() *Expr {
	e.Uses, e.size = Uses{}, 1
	for _, part := range e.Parts() {
		e.add(part.Uses)
		e.size = min(e.size+part.size, MaxNodes+1)
	}
	switch e.Op {
	case Counter:
		e.Free = e.Loop.Set()
	case Element:
		e.add(e.Symbol.Uses)
	case Reduce:
		e.Free &= e.Loops[0].Outer()
	}
	return e
}

// Parts returns the arguments of e, and the ends and conditions of its loops.
func (e *Expr) Parts() []*Expr {
	parts := slices.Clip(e.Args)
	for _, l := range e.Loops {
		parts = append(append(parts, l.From, l.To), l.Filters...)
	}
	return parts
}

// Contains reports whether test holds for e or for any expression within it.
func (e *Expr) Contains(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Parts(), func(part *Expr) bool { return part.Contains(test) })
}

// Is reports whether e applies one of the given functions.
func (e *Expr) Is(names ...string) bool {
	return e.Op == Apply && slices.Contains(names, e.Function.Name)
}

// IsCondition reports whether e is 1 or 0 by its form.
func (e *Expr) IsCondition() bool {
	return e.Op == Compare || e.Op == Not || e.Op == And || e.Op == Or || e.Reduction == Any || e.Reduction == All
}

// Conjuncts returns the conditions that "and" joins in e.
func (e *Expr) Conjuncts() []*Expr { return e.appendJoined(nil, And) }

// Operands returns all the conditions that an And or an Or joins with its own word.
func (e *Expr) Operands() []*Expr { return e.appendJoined(nil, e.Op) }

func (e *Expr) appendJoined(list []*Expr, op Op) []*Expr {
	if e.Op != op {
		return append(list, e)
	}
	return e.Args[1].appendJoined(e.Args[0].appendJoined(list, op), op)
}

// Constant returns the expression for a number.
func Constant(v float64) *Expr { return (&Expr{Op: Number, Number: v}).Finish() }

// Call returns the expression for a function of args, worked out at once if all are numbers.
func Call(function string, args ...*Expr) *Expr {
	f, a, b := functions()[function], args[0], args[len(args)-1]
	if a.Op == Number && b.Op == Number {
		return Constant(f.Value(a.Number, b.Number))
	}
	return (&Expr{Op: Apply, Function: f, Args: args, Offset: a.Offset}).Finish()
}

// Combine returns the expression for Not, And, Or or Choice.
func Combine(op Op, args ...*Expr) *Expr {
	return (&Expr{Op: op, Args: args, Offset: args[0].Offset}).Finish()
}

// Comparison returns the expression for a relation of a to b.
func Comparison(a *Expr, r Relation, b *Expr) *Expr {
	return (&Expr{Op: Compare, Relation: r, Args: []*Expr{a, b}, Offset: a.Offset}).Finish()
}
