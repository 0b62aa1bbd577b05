package search

import (
	"math"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// walkSteps random steps along candidates part the cuts of a local kick.
	walkSteps = 25
	// A cut at a settled edge walks on, at most this far, in search of a doubtful one.
	doubtSteps = 6
	// maxWalks ends the search for four cuts where few edges are free.
	maxWalks = 12
	// A local kick starts at a settled edge once in this many chances.
	settledOdds = 24
	// burst local kicks in a row start at nearby nodes, which keeps a large tour in the cache.
	burst = 32

	// coarsePercent of the kicks cut only long edges. They decide the order of
	// whole clusters, and are too few for a local kick to meet four at once.
	coarsePercent = 25
	// A coarse kick draws from the k longest edges, k being spread evenly in log
	// from fewestLong up to one edge in longShare, and at most mostLong.
	fewestLong = 10
	longShare  = 8
	mostLong   = 2000
	// Of coarseSample such edges, it cuts the first and the three nearest to that.
	coarseSample = 20
	// If those are over coarseReach times its length away, no repair would pay for the kick.
	coarseReach = 10
)

// aimer chooses the edges that a kick cuts.
type aimer struct {
	g    *graph.Graph
	near candidates
	tour *tour.Tour

	cursor int32   // where the last local kick started
	long   []int32 // the ends of the longest edges, longest first
	stale  int32   // kicks until long is listed anew
	keys   []tour.Link
}

func (a *aimer) aim(rng *sa.Rand) cuts {
	if a.stale--; a.g.N >= 4*fewestLong && rng.IntN(100) < coarsePercent {
		return a.coarse(rng)
	}
	return a.local(rng)
}

// local returns cuts that lie a short walk apart.
func (a *aimer) local(rng *sa.Rand) (c cuts) {
	if rng.IntN(burst) == 0 {
		a.cursor = int32(rng.IntN(int(a.g.N)))
	}
	for {
		a.cursor = (a.cursor + 1 + int32(rng.IntN(3))) % a.g.N
		if _, doubtful := a.edgeAt(a.cursor); doubtful || rng.IntN(settledOdds) == 0 {
			break
		}
	}
	node := a.cursor
	for range maxWalks {
		port, doubtful := a.edgeAt(node)
		for i := 0; i < doubtSteps && !doubtful && c.count > 0; i++ {
			node = a.walk(rng, node, 2)
			port, doubtful = a.edgeAt(node)
		}
		if c.add(a.tour, port); c.full() {
			break
		}
		node = a.walk(rng, node, walkSteps+c.count&1)
	}
	return c
}

// edgeAt returns the port of the edge to cut at a node, and whether that edge is in doubt.
func (a *aimer) edgeAt(node int32) (port int32, doubtful bool) {
	port = a.tour.Forward(node)
	if a.tour.Links[port].Cost() == tour.Locked {
		port ^= 1
	}
	return port, !a.near.isSettled(node, a.tour.Mate(port)>>1)
}

// walk takes random steps along candidates and, for an unused place in a list, along the tour.
func (a *aimer) walk(rng *sa.Rand, node int32, steps int) int32 {
	const bitsPerStep, stepsPerDraw = 4, 16
	var bits uint64
	for i := range steps {
		if i%stepsPerDraw == 0 {
			bits = rng.Uint64()
		}
		next, along := a.near.lists[node][bits%maxCandidates].To(), a.tour.Mate(2*node+int32(bits/maxCandidates&1))>>1
		if next == node {
			next = along
		}
		node, bits = next, bits>>bitsPerStep
	}
	return node
}

// coarse returns cuts at long edges that are near each other for their length.
func (a *aimer) coarse(rng *sa.Rand) (c cuts) {
	if a.stale <= 0 {
		a.listLong()
	}
	if len(a.long) < 2*fewestLong {
		return a.local(rng)
	}
	k := int(2 * fewestLong * math.Pow(float64(len(a.long))/(2*fewestLong), rng.Float64()))
	origin := a.long[rng.IntN(k)]
	var sample [coarseSample]tour.Link
	sample[0] = tour.NewLink(origin, -1)
	for i := 1; i < len(sample); i++ {
		node := a.long[rng.IntN(k)]
		sample[i] = tour.NewLink(node, a.g.Road(origin, node))
	}
	slices.Sort(sample[:])
	reach := int64(coarseReach) * a.road(a.longer(origin))
	for _, link := range sample {
		if link.Cost() > reach {
			break
		}
		if c.add(a.tour, a.longer(link.To())); c.full() {
			return c
		}
	}
	return a.local(rng)
}

// longer returns the port of a node's longer edge.
func (a *aimer) longer(node int32) int32 {
	if a.road(2*node+1) > a.road(2*node) {
		return 2*node + 1
	}
	return 2 * node
}

// listLong lists the longest free edges, and sets a time for the next list that pays for this one.
func (a *aimer) listLong() {
	a.stale = max(a.g.N/4, 50)
	count := min(max(int(a.g.N)/longShare, fewestLong), mostLong)
	// Whenever the keys fill up, the shorter half goes and sets the bar for the rest.
	keys, bar := a.keys[:0], int64(tour.Locked/2)
	for port := range 2 * a.g.N {
		if a.tour.Mate(port) < port || a.road(port) <= bar {
			continue
		}
		if keys = append(keys, tour.NewLink(port, -a.road(port))); len(keys) == 2*count {
			slices.Sort(keys)
			keys, bar = keys[:count], -keys[count].Cost()
		}
	}
	slices.Sort(keys)
	a.keys, a.long = keys, a.long[:0]
	for _, key := range keys[:min(count, len(keys))] {
		a.long = append(a.long, key.To()>>1, a.tour.Mate(key.To())>>1)
	}
}

// road returns the cost of the edge at a port without penalties. A fixed edge's is far below 0.
func (a *aimer) road(port int32) int64 {
	link := a.tour.Links[port]
	return link.Cost() - a.g.Penalty[port>>1] - a.g.Penalty[link.To()>>1]
}
