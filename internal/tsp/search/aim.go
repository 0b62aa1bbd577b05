package search

import (
	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/tour"
)

const (
	// From walkSteps to twice as many random steps along candidates part the cuts of a local kick.
	walkSteps = 40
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
)

// aimer chooses the edges that a kick cuts.
type aimer struct {
	g    *graph.Graph
	near candidates
	tour *tour.Tour

	cursor int32 // where the last local kick started
	long   longEdges
}

func (a *aimer) aim(rng *sa.Rand) cuts {
	if rng.IntN(100) < coarsePercent {
		if c, ok := a.long.aim(rng); ok {
			return c
		}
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
		node = a.walk(rng, node, walkSteps+rng.IntN(walkSteps))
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
