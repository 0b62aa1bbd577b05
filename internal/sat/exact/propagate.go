package exact

import "anneal/internal/sat/clause"

// propagate assigns all that unit clauses imply. It returns a clause that is false, or nil.
func (s *Solver) propagate() []clause.Lit {
	for ; s.cost < s.bound; s.head++ {
		if s.head == len(s.trail) {
			return nil
		}
		if conflict := s.visit(s.trail[s.head].Not()); conflict != nil {
			return conflict
		}
	}
	return s.overspent()
}

// overspent returns the clause that one of the priced literals on the trail must go.
func (s *Solver) overspent() []clause.Lit {
	s.work += int64(len(s.trail))
	if s.spent == nil {
		s.spent = []clause.Lit{}
	}
	s.spent = s.spent[:0]
	for _, l := range s.trail {
		if s.price[l] > 0 {
			s.spent = append(s.spent, l.Not())
		}
	}
	return s.spent
}

// visit finds each clause that watches a literal just turned false another to
// watch, or else makes its other watched literal true.
func (s *Solver) visit(fallen clause.Lit) (conflict []clause.Lit) {
	watches, holds := s.watches[fallen], s.holds
	s.work += int64(len(watches)) + 1
	kept := watches[:0]
clauses:
	for i, w := range watches {
		if holds[w.blocker] {
			kept = append(kept, w)
			continue
		}
		lits := s.lits(w.clause)
		other := lits[0] ^ lits[1] ^ fallen
		if w.blocker = other; holds[other] {
			kept = append(kept, w)
			continue
		}
		lits[0], lits[1] = other, fallen
		s.work += int64(len(lits))/4 + 1
		for k := 2; k < len(lits); k++ {
			if l := lits[k]; !holds[l.Not()] {
				lits[1], lits[k] = l, fallen
				s.watches[l] = append(s.watches[l], w)
				continue clauses
			}
		}
		if holds[other.Not()] {
			kept, conflict = append(kept, watches[i:]...), lits
			break
		}
		kept = append(kept, w)
		s.assign(other, w.clause)
	}
	s.watches[fallen] = kept
	return conflict
}
