package search

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// A long-edge kick draws from the k longest edges. As clusters come in all sizes, k is spread evenly in log.
const (
	// minLong is the least k, which still leaves a choice of four.
	minLong = 10
	// minEnds are the ends of minLong edges.
	minEnds = 2 * minLong
	// One edge in longShare can be long; the rest are the local kicks' work.
	longShare = 8
	// maxLong keeps the list quick to sort.
	maxLong = 1000
	// Of longSample such edges, the kick cuts the first and those nearest to that, which need no spatial index to find.
	longSample = 20
	// If they are over maxSpread times its length away, no local search would pay for the kick.
	maxSpread = 20
	// twoOptPercent of these kicks cut two edges. The candidates at a long edge
	// seldom reach another, so the local search cannot make that 2-opt move itself.
	twoOptPercent = 25
	// Of bridgeDraws double bridges the cheapest is made. It is repaired in half the time of a dear one, and gains more often.
	bridgeDraws = 3
	// The list is sorted again after a draw for every entriesPerDraw entries, which spreads the cost of that.
	entriesPerDraw = 16
	// maxOverflow times its size, the list is sorted at once, which bounds its memory.
	maxOverflow = 4
	// A new list begins at the last one's threshold, less one part in thresholdFall, so that few edges are sorted in vain.
	thresholdFall = 16
)

// longEdges follows the longest edges of a tour that are not fixed, and draws kicks from them in amortised O(1).
type longEdges struct {
	g    *graph.Graph
	tour *tour.Tour

	ends      []tour.Neighbour // their nodes, at the negated distance
	sorted    int              // so many of the ends are in order, and the rest are newer
	threshold int64            // only a longer edge is listed

	drawsToSort    int
	drawsToRebuild int
}

// longer returns the port of a node's longer edge, and its distance.
func (l *longEdges) longer(node tour.Node) (port tour.Port, distance int64) {
	first, second := l.g.DistanceAt(l.tour, node.Port(0)), l.g.DistanceAt(l.tour, node.Port(1))
	if second > first {
		return node.Port(1), second
	}
	return node.Port(0), first
}

// note lists a node if it has a long edge.
func (l *longEdges) note(node tour.Node) {
	if _, distance := l.longer(node); distance > l.threshold {
		l.ends = append(l.ends, tour.NewNeighbour(node, -distance))
		if len(l.ends) > maxOverflow*l.size() {
			l.sort()
		}
	}
}

// size returns how many ends the list keeps: two an edge.
func (l *longEdges) size() int { return 2 * min(max(int(l.g.N)/longShare, minLong), maxLong) }

// sort brings the list up to date, and raises the threshold if it is full.
func (l *longEdges) sort() {
	for i, end := range l.ends {
		_, distance := l.longer(end.Node())
		l.ends[i] = tour.NewNeighbour(end.Node(), -max(distance, -1))
	}
	slices.Sort(l.ends)
	l.ends = slices.Compact(l.ends)
	if len(l.ends) > l.size() {
		l.threshold = -l.ends[l.size()].Cost()
		l.ends = l.ends[:l.size()]
	}
	l.sorted = len(l.ends)
	l.drawsToSort = len(l.ends) / entriesPerDraw
}

// invalidate has the list made anew, after the tour was replaced.
func (l *longEdges) invalidate() { l.drawsToRebuild = 0 }

// rebuild lists the long edges of the whole tour. The threshold falls a little, or all the way if the list was too short to draw from.
func (l *longEdges) rebuild() {
	threshold := int64(-1)
	if l.sorted >= minEnds {
		threshold = max(l.threshold-l.threshold/thresholdFall-1, -1)
	}
	*l = longEdges{g: l.g, tour: l.tour, ends: l.ends[:0], threshold: threshold, drawsToRebuild: int(l.g.N)}
	for node := range l.g.N {
		l.note(node)
	}
}

// drawCheap is draw, but returns the cheapest of a few double bridges.
func (l *longEdges) drawCheap(rng *sa.Rand) (c cuts, ok bool) {
	if c, ok = l.draw(rng); !c.full() {
		return c, ok
	}
	least, _ := c.evaluateBridge(l.g, l.tour)
	for range bridgeDraws - 1 {
		if other, _ := l.draw(rng); other.full() {
			if rise, _ := other.evaluateBridge(l.g, l.tour); rise < least {
				c, least = other, rise
			}
		}
	}
	return c, true
}

// draw returns cuts at long edges that are near each other for their length, if it finds such.
func (l *longEdges) draw(rng *sa.Rand) (c cuts, ok bool) {
	if l.drawsToRebuild--; l.drawsToRebuild < 0 {
		l.rebuild()
	}
	if l.drawsToSort--; l.drawsToSort < 0 && l.sorted != len(l.ends) {
		l.sort()
	}
	if l.sorted < minEnds || l.g.N < 2*minEnds {
		return c, false
	}
	k := int(minEnds * math.Pow(float64(l.sorted)/minEnds, rng.Float64()))
	origin := l.ends[rng.IntN(k)].Node()
	var sample [longSample]tour.Neighbour
	sample[0] = tour.NewNeighbour(origin, -1)
	for i := 1; i < len(sample); i++ {
		node := l.ends[rng.IntN(k)].Node()
		sample[i] = tour.NewNeighbour(node, l.g.Distance(origin, node))
	}
	wanted := len(c.ports)
	if !l.g.Directed() && rng.IntN(100) < twoOptPercent {
		wanted = 2
	}
	_, length := l.longer(origin)
	for left := sample[:]; len(left) > 0; {
		// Few are needed, so picking each is quicker than sorting all.
		near := slices.Min(left)
		left = slices.DeleteFunc(left, func(end tour.Neighbour) bool { return end == near })
		if near.Cost() > maxSpread*length {
			break
		}
		port, _ := l.longer(near.Node())
		c.add(l.tour, port)
		if c.count == wanted {
			return c, true
		}
	}
	return c, false
}
