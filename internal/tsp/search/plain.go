package search

import (
	"anneal/internal/sa"
	"anneal/internal/tsp/search/tour"
)

// maxShifted is the most cities that an Or-opt move shifts.
const maxShifted = 3

// plainMove draws a textbook move that joins a node to one of its candidates, or
// now and then to any node. It returns the rise in cost, and makes the move if
// that is at most limit.
func (s *state) plainMove(rng *sa.Rand, limit int64) (rise int64, taken bool) {
	t := s.tour
	port := int32(rng.IntN(len(t.Links)))
	other := s.near.lists[port>>1][rng.IntN(maxCandidates)].To()
	if other == port>>1 {
		other = int32(rng.IntN(int(s.g.N)))
	}
	onto := 2*other + int32(rng.IntN(2))
	if !s.g.Joinable(port>>1, other) || t.Links[port].Cost() == tour.Locked || t.Links[onto].Cost() == tour.Locked {
		return 0, false
	}
	if s.g.Directed() || rng.IntN(2) == 0 {
		return s.orOpt(port, onto, 1+rng.IntN(maxShifted), limit)
	}
	return s.twoOpt(port, onto, limit)
}

// twoOpt joins two ports that face the same way, reversing what lies between.
func (s *state) twoOpt(a, b int32, limit int64) (rise int64, taken bool) {
	t := s.tour
	if (t.Place(a)^t.Place(b))&1 != 0 {
		b ^= 1
	}
	if t.Links[b].Cost() == tour.Locked || t.Mate(a)>>1 == b>>1 || t.Mate(b)>>1 == a>>1 {
		return 0, false
	}
	rise, cost, matesCost := s.priceFlip(a, b)
	if rise <= limit {
		t.Flip(a, b, cost, matesCost)
	}
	return rise, rise <= limit
}

// orOpt shifts the cities behind the port first into the edge at the port onto.
func (s *state) orOpt(first, onto int32, cities int, limit int64) (rise int64, taken bool) {
	t := s.tour
	if s.g.Directed() {
		cities *= 2
	}
	last, beyond := first^1, t.Mate(onto)
	for {
		if last>>1 == onto>>1 || last>>1 == beyond>>1 {
			return 0, false
		}
		if cities--; cities == 0 {
			break
		}
		last = t.Mate(last) ^ 1
	}
	if t.Links[last].Cost() == tour.Locked {
		return 0, false
	}
	wires := [3]tour.Wire{{A: first, B: onto}, {A: last, B: beyond}, {A: t.Mate(first), B: t.Mate(last)}}
	rise = -t.Links[first].Cost() - t.Links[last].Cost() - t.Links[onto].Cost()
	for i, w := range wires {
		wires[i].Cost = s.g.Cost(w.A>>1, w.B>>1)
		rise += wires[i].Cost
	}
	return rise, rise <= limit && s.rewirer.Rewire(t, wires[:])
}
