package search

import (
	"math"

	"anneal/internal/lang"
)

// nogoods are values of the coupled cells for which the reals have been found to have no solution. Where the
// requirements then all but hold, no penalty tells the search of that, and every cooling would end there.
type nogoods struct {
	rejected    map[uint64]bool // by hash
	coupledHash uint64          // of the solution, while any is rejected
}

// coupledSymbols returns, by ID, what the requirements on reals read.
func coupledSymbols(m *lang.Model) []bool {
	coupled := make([]bool, len(m.Symbols))
	var visit func(e *lang.Expr)
	visit = func(e *lang.Expr) {
		if !e.Varies {
			return
		}
		if s := e.Symbol; s != nil && !coupled[s.ID] {
			if coupled[s.ID] = true; s.Kind == lang.Let {
				visit(s.Value)
			}
		}
		for _, part := range e.Parts() {
			visit(part)
		}
	}
	for _, r := range m.Requirements {
		if !r.Condition.Real {
			continue
		}
		visit(r.Condition)
		for _, l := range r.Loops {
			for _, filter := range l.Filters {
				visit(filter)
			}
		}
	}
	return coupled
}

func (n *nogoods) isNogood() bool { return len(n.rejected) > 0 && n.rejected[n.coupledHash] }

// reject makes a nogood of the solution.
func (s *State) reject() {
	if s.rejected == nil {
		s.rejected = map[uint64]bool{}
	}
	s.rehashCoupled()
	s.rejected[s.coupledHash] = true
}

func (s *State) rehashCoupled() {
	s.coupledHash = 0
	for c := range s.cells {
		if s.cells[c].coupled {
			s.coupledHash ^= zobrist(c, s.m.Value(c))
		}
	}
}

// coupledChange is moveHash for the coupled cells.
func (s *State) coupledChange() (hash uint64) {
	for i, c := range s.moved {
		if s.cells[c].coupled {
			hash ^= s.cellChange(i)
		}
	}
	return hash
}

// tryAmongNogoods judges a move that changes a coupled cell. It may leave a nogood at any cost, and enter none but from another.
func (s *State) tryAmongNogoods(limit float64) (taken bool) {
	switch {
	case s.isNogood():
		limit = math.MaxFloat64
	case s.rejected[s.coupledHash^s.coupledChange()]:
		return false
	}
	_, taken = s.acceptIfWithin(limit)
	return taken
}

// noteEnd takes the polish's verdict on the solution at which a cooling has ended. A polish may fail by chance, so the nogoods
// last only until one succeeds, or until they leave the search no way out.
func (s *State) noteEnd(failed bool) {
	if failed && !s.isNogood() {
		s.reject()
	} else {
		clear(s.rejected)
	}
}

// isRejected reports whether the solution is a nogood, and makes it one if Rejects holds for it.
func (s *State) isRejected() bool {
	if !s.isNogood() && s.Rejects(s.m.Value) {
		s.reject()
	}
	return s.isNogood()
}
