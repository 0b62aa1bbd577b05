package search

import (
	"math"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// A coarse kick draws from the k longest edges, k being spread evenly in log
	// from fewestLong up to one edge in longShare, and at most mostLong.
	fewestLong = 10
	longShare  = 8
	mostLong   = 1000
	// Of coarseSample such edges, it cuts the first and those nearest to that.
	coarseSample = 20
	// If they are over coarseReach times its length away, no repair would pay for the kick.
	coarseReach = 20
	// flipPercent of coarse kicks cut two edges. The candidates at a long edge
	// seldom reach another, so a repair cannot make that 2-opt move itself.
	flipPercent = 25
	// The list is sorted again after as many coarse kicks as one in sortShare of its entries.
	sortShare = 16
)

// longEdges follows the longest free edges of a tour, and aims coarse kicks at them.
type longEdges struct {
	g    *graph.Graph
	tour *tour.Tour

	// ends leads to their nodes, at the negated cost. The first sorted are in order, and the rest are newer.
	ends   []tour.Link
	sorted int
	bar    int64 // only a dearer edge is listed
	due    int   // kicks until the next sorting
	sweeps int32 // kicks until the next sweep of the whole tour
}

// road returns the cost of the edge at a port without penalties. A fixed edge's is far below 0.
func road(g *graph.Graph, t *tour.Tour, port int32) int64 {
	link := t.Links[port]
	return link.Cost() - g.Penalty[port>>1] - g.Penalty[link.To()>>1]
}

// longer returns the port of a node's longer edge, and its cost.
func (l *longEdges) longer(node int32) (port int32, cost int64) {
	first, second := road(l.g, l.tour, 2*node), road(l.g, l.tour, 2*node+1)
	if second > first {
		return 2*node + 1, second
	}
	return 2 * node, first
}

// note lists a node if it has a long edge.
func (l *longEdges) note(node int32) {
	if _, cost := l.longer(node); cost > l.bar {
		if l.ends = append(l.ends, tour.NewLink(node, -cost)); len(l.ends) > 4*l.size() {
			l.sort()
		}
	}
}

func (l *longEdges) size() int { return 2 * min(max(int(l.g.N)/longShare, fewestLong), mostLong) }

// sort brings the list up to date, and raises the bar if it is full.
func (l *longEdges) sort() {
	for i, end := range l.ends {
		_, cost := l.longer(end.To())
		l.ends[i] = tour.NewLink(end.To(), -max(cost, -1))
	}
	slices.Sort(l.ends)
	if l.ends = slices.Compact(l.ends); len(l.ends) > l.size() {
		l.ends, l.bar = l.ends[:l.size()], -l.ends[l.size()].Cost()
	}
	l.sorted, l.due = len(l.ends), len(l.ends)/sortShare
}

// forget has the list made anew, after the tour was replaced.
func (l *longEdges) forget() { l.sweeps = 0 }

// aim returns cuts at long edges that are near each other for their length, if it finds such.
func (l *longEdges) aim(rng *sa.Rand) (c cuts, ok bool) {
	if l.sweeps--; l.sweeps < 0 {
		l.ends, l.sorted, l.bar, l.due, l.sweeps = l.ends[:0], 0, -1, 0, l.g.N
		for node := range l.g.N {
			l.note(node)
		}
	}
	if l.due--; l.due < 0 && l.sorted != len(l.ends) {
		l.sort()
	}
	if l.sorted < 2*fewestLong || l.g.N < 4*fewestLong {
		return c, false
	}
	k := int(2 * fewestLong * math.Pow(float64(l.sorted)/(2*fewestLong), rng.Float64()))
	origin := l.ends[rng.IntN(k)].To()
	var sample [coarseSample]tour.Link
	sample[0] = tour.NewLink(origin, -1)
	for i := 1; i < len(sample); i++ {
		node := l.ends[rng.IntN(k)].To()
		sample[i] = tour.NewLink(node, l.g.Road(origin, node))
	}
	slices.Sort(sample[:])
	wanted := len(c.ports)
	if !l.g.Directed() && rng.IntN(100) < flipPercent {
		wanted = 2
	}
	_, length := l.longer(origin)
	for _, link := range sample {
		if link.Cost() > int64(coarseReach)*length {
			break
		}
		port, _ := l.longer(link.To())
		if c.add(l.tour, port); c.count == wanted {
			return c, true
		}
	}
	return c, false
}
