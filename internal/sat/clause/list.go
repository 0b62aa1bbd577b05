// Package clause holds formulas in the compact form that the searches share.
package clause

import "math"

// Lit is a literal: twice its variable, which counts from 0, plus 1 if it is negated.
type Lit uint32

// Of returns the literal that is true when variable v has the given value.
func Of(v int, value bool) Lit {
	if value {
		return Lit(2 * v)
	}
	return Lit(2*v + 1)
}

// Var returns the literal's variable.
func (l Lit) Var() int { return int(l >> 1) }

// Not returns the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Value returns the value of the variable that makes the literal true.
func (l Lit) Value() bool { return l&1 == 0 }

// Holds reports whether the literal is true under the values.
func (l Lit) Holds(values []bool) bool { return values[l.Var()] == l.Value() }

// List is a row of clauses in one block of memory. The zero List is empty.
type List struct {
	lits []Lit
	ends []uint32
}

// Add appends a copy of a clause.
func (l *List) Add(lits []Lit) {
	l.lits = append(l.lits, lits...)
	l.ends = append(l.ends, uint32(len(l.lits)))
}

// Len returns the number of clauses.
func (l *List) Len() int { return len(l.ends) }

// Lits returns the literals of all clauses, in order.
func (l *List) Lits() []Lit { return l.lits }

// At returns clause c.
func (l *List) At(c int) []Lit {
	if c == 0 {
		return l.lits[:l.ends[0]]
	}
	return l.lits[l.ends[c-1]:l.ends[c]]
}

// Width returns the length that all clauses have, or 0 if they differ.
func (l *List) Width() int {
	if l.Len() == 0 {
		return 0
	}
	for c, end := range l.ends {
		if int(end) != (c+1)*int(l.ends[0]) {
			return 0
		}
	}
	return int(l.ends[0])
}

// Shortest returns the least length of a clause, or math.MaxInt if there is none.
func (l *List) Shortest() int {
	least := math.MaxInt
	for c := range l.ends {
		least = min(least, len(l.At(c)))
	}
	return least
}
