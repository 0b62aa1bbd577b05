package kd

import (
	"math"

	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search/branchless"
)

// Quadrant is a direction from a point. Bits 0, 1 and 2 are set for greater X, Y and Z.
type Quadrant int

// Everywhere is all directions at once.
const Everywhere Quadrant = -1

// quadrantLeaves cuts a search by quadrant short. Seen from a point of a
// circle, thousands of boxes can be about as near as the best point.
const quadrantLeaves = 16

// QuadrantOf returns the direction from one point to another.
func QuadrantOf(from, to roads.Point) Quadrant {
	return branchless.Bit[Quadrant](to.X > from.X) | branchless.Bit[Quadrant](to.Y > from.Y)<<1 | branchless.Bit[Quadrant](to.Z > from.Z)<<2
}

// meets reports whether some of a box lies in the quadrant, as seen from a point.
func (q Quadrant) meets(from roads.Point, b *Box) bool {
	return QuadrantOf(from, b.High).includes(q) && q.includes(QuadrantOf(from, b.Low))
}

// includes reports whether q is greater along every axis along which other is.
func (q Quadrant) includes(other Quadrant) bool { return other&^q == 0 }

// Hit is a point that a search found.
type Hit struct {
	Index  int32 // in Tree.Points
	square float64
}

// Searcher looks for neighbours in a tree.
type Searcher struct {
	*Tree
	self     int32
	from     roads.Point
	quadrant Quadrant
	hits     []Hit // the nearest so far, in order; places not yet taken are infinitely far
	leaves   int   // that may still be scanned
}

// Nearest returns up to k points near the one at index i in a quadrant, nearest
// first, valid until the next call. For Everywhere they are exactly the nearest.
// The search is bottom-up, after Bentley (1990), and takes O(log n) on most inputs.
func (s *Searcher) Nearest(i int32, k int, quadrant Quadrant) []Hit {
	s.self = i
	s.from = s.Points[i]
	s.quadrant = quadrant
	s.leaves = quadrantLeaves
	if quadrant == Everywhere {
		s.leaves = math.MaxInt
	}
	s.hits = s.hits[:0]
	for range k {
		s.hits = append(s.hits, Hit{square: math.Inf(1)})
	}
	s.bottomUp(s.Root())
	for k > 0 && math.IsInf(s.hits[k-1].square, 1) {
		k--
	}
	return s.hits[:k]
}

// bottomUp searches the point's own leaf first, and then ever larger spans around it.
func (s *Searcher) bottomUp(span Span) {
	var others [32]Span
	depth := 0
	for ; !span.Leaf(); depth++ {
		own, other := span.Halves()
		if s.self >= other.From {
			own, other = other, own
		}
		span = own
		others[depth] = other
	}
	s.scan(span)
	for depth--; depth >= 0 && !s.within(span); depth-- {
		s.visit(others[depth], s.gap(others[depth]))
		span.Node /= 2
	}
}

// within reports whether no point outside a span that holds the query can be a hit.
func (s *Searcher) within(span Span) bool {
	b, all := &s.Boxes[span.Node], &s.Boxes[1]
	p := s.from
	worst := s.worst()
	inside := func(at, low, high float64) bool {
		below, above := (at-low)*s.Zoom, (high-at)*s.Zoom
		return below*below >= worst && above*above >= worst
	}
	return inside(p.X, b.Low.X, b.High.X) && inside(p.Y, b.Low.Y, b.High.Y) &&
		(all.Low.Z == all.High.Z || inside(p.Z, b.Low.Z, b.High.Z))
}

// worst returns the square of the farthest hit.
func (s *Searcher) worst() float64 { return s.hits[len(s.hits)-1].square }

func (s *Searcher) visit(span Span, gap float64) {
	if gap >= s.worst() || s.leaves <= 0 {
		return
	}
	if span.Leaf() {
		s.scan(span)
		return
	}
	near, far := span.Halves()
	nearGap, farGap := s.gap(near), s.gap(far)
	if farGap < nearGap {
		near, far = far, near
		nearGap, farGap = farGap, nearGap
	}
	s.visit(near, nearGap)
	s.visit(far, farGap)
}

// gap returns the squared distance to a span's box, or +Inf if it lies outside the quadrant.
func (s *Searcher) gap(span Span) float64 {
	b := &s.Boxes[span.Node]
	if s.quadrant != Everywhere && !s.quadrant.meets(s.from, b) {
		return math.Inf(1)
	}
	return s.Square(s.from, b.Nearest(s.from))
}

func (s *Searcher) scan(span Span) {
	s.leaves--
	hits := s.hits
	for i := span.From; i < span.To; i++ {
		d := s.Square(s.from, s.Points[i])
		at := len(hits) - 1
		if d >= hits[at].square || i == s.self || s.quadrant != Everywhere && QuadrantOf(s.from, s.Points[i]) != s.quadrant {
			continue
		}
		for ; at > 0 && hits[at-1].square > d; at-- {
			hits[at] = hits[at-1]
		}
		hits[at] = Hit{i, d}
	}
}

// Square returns the square of Zoom times the distance between two points.
func (t *Tree) Square(a, b roads.Point) float64 {
	x, y, z := (a.X-b.X)*t.Zoom, (a.Y-b.Y)*t.Zoom, (a.Z-b.Z)*t.Zoom
	return float64(x*x) + float64(y*y) + float64(z*z)
}
