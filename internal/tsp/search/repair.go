package search

import (
	"slices"

	"anneal/internal/tsp/search/graph"
)

// maxSearched bounds one repair, at several times the usual. Where roads are
// missing, a repair could otherwise chase a gap all round the tour.
const maxSearched = 300

// repairer applies exchanges until none gains. It searches only from edges that
// are new, since the others were already part of a local optimum.
type repairer struct {
	exchanger
	added   []graph.Edge // a queue of the edges to search from
	removed []graph.Edge // lower node first
}

// add queues the edge at a port.
func (r *repairer) add(port int32) {
	r.added = append(r.added, graph.Edge{A: port >> 1, B: r.tour.Mate(port) >> 1})
}

// remove notes that the edge at a port is about to go.
func (r *repairer) remove(port int32) {
	r.removed = append(r.removed, graph.Between(port>>1, r.tour.Mate(port)>>1))
}

// repair empties the queue and returns the gain. Most kicks are simply taken
// back, and then it stops at once.
func (r *repairer) repair() (gain int64) {
	for i := 0; i < len(r.added) && i < maxSearched; i++ {
		e := r.added[i]
		port := 2 * e.A
		if r.tour.Mate(port)>>1 != e.B {
			port++
		}
		if r.tour.Mate(port)>>1 != e.B || slices.Contains(r.removed, graph.Between(e.A, e.B)) {
			continue
		}
		if r.search(port) || r.search(r.tour.Mate(port)) {
			gain += r.gain
			if r.apply(); r.tour.Unchanged() {
				break
			}
		}
	}
	r.added, r.removed = r.added[:0], r.removed[:0]
	return gain
}

// apply carries out the exchange that search found.
func (r *repairer) apply() {
	t, anchor := r.tour, r.anchor
	r.remove(anchor)
	for i := 0; i < r.length; i++ {
		s := r.steps[i]
		r.remove(s.port)
		if !r.g.Directed() {
			t.Flip(anchor, t.Mate(s.port), r.closing, s.cost)
			continue
		}
		i++
		opening := r.steps[i]
		r.remove(opening.port)
		free, last := t.Mate(anchor), t.Mate(opening.port)
		t.Flip(anchor, s.port, 0, 0)
		t.Flip(anchor, last, r.closing, 0)
		t.Flip(free, s.port, s.cost, opening.cost)
	}
	r.add(anchor)
	for _, s := range r.steps[:r.length] {
		r.add(s.port)
	}
}
