package search

import "anneal/internal/tsp/search/tour"

// path is the tour with one edge cut, as a search has rearranged it so far. The
// tour itself is untouched: each rearrangement is a reversal of a range of
// places, and a node is found by passing its place through them all.
type path struct {
	tour           *tour.Tour
	mirror, origin uint32 // turn the tour's places into ones that grow from the free end
	reversals      [maxReversals]reversal
	reversed       int
}

// maxReversals allows for the three that a pair of steps takes on a directed graph.
const maxReversals = 2 * maxDepth

type reversal struct{ low, span uint32 }

// open cuts the tour at a port, which becomes the path's free end, at place 0.
func (p *path) open(free int32) {
	place := p.tour.Place(free)
	p.mirror = -(place & 1)
	p.origin, p.reversed = place^p.mirror, 0
}

// follow turns a port's place in the tour into its place on the path, where an even one faces the free end.
func (p *path) follow(place uint32) uint32 {
	place = place ^ p.mirror - p.origin
	for _, r := range p.reversals[:p.reversed] {
		offset := place - r.low
		turned := r.low + r.span - offset
		if offset <= r.span {
			place = turned
		}
	}
	return place
}

// reverse turns the places from low, which is even, to high, which is odd.
func (p *path) reverse(low, high uint32) {
	p.reversals[p.reversed] = reversal{low, high - low}
	p.reversed++
}
