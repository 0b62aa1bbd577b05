package search

import (
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

const (
	// From walkSteps to twice as many random steps part the cuts of a local kick: near enough for the local search to repair it.
	walkSteps = 40
	// A cut at a backbone edge walks on at most detours times, since cutting such an edge seldom gains.
	detours = 6
	// detourSteps are few, so that the cut stays near.
	detourSteps = 2
	// maxWalks ends the search for four cuts where nearly all edges are fixed.
	maxWalks = 12
	// A local kick starts at a backbone edge once in backboneOdds chances, since a few of those are wrong.
	backboneOdds = 24
	// nearbyKicks in a row, on average, start at nearby nodes, which keeps a large tour in the cache.
	nearbyKicks = 32
	// maxAdvance bounds the random step from one such node to the next, so that passes differ.
	maxAdvance = 3

	// longEdgePercent of a lone tour's kicks cut only long edges. They decide the order of
	// whole clusters, and are too few for a local kick to meet four at once.
	longEdgePercent = 25
	// Up to smallTourNodes, local kicks soon have little left to find, and the order of clusters is most of the excess.
	smallTourNodes = 2000
	// smallTourLongPercent then stands for longEdgePercent.
	smallTourLongPercent = 40
)

// kickSelector chooses the edges that a kick cuts, in expected O(1).
type kickSelector struct {
	g          *graph.Graph
	candidates candidates
	tour       *tour.Tour

	cursor tour.Node // where the last local kick started
	long   longEdges
}

func newKickSelector(g *graph.Graph, c candidates, t *tour.Tour) kickSelector {
	return kickSelector{g: g, candidates: c, tour: t, long: longEdges{g: g, tour: t, threshold: tour.MaxCost}}
}

// turnTo has the selector draw from another tour.
func (k *kickSelector) turnTo(t *tour.Tour) {
	k.tour, k.long.tour = t, t
	k.long.invalidate()
}

// lonePercent returns how many in a hundred of a lone tour's kicks cut long edges.
func (k *kickSelector) lonePercent() int {
	if k.g.N <= smallTourNodes {
		return smallTourLongPercent
	}
	return longEdgePercent
}

// draw returns the cuts of the next kick, which so many times in a hundred is one of long edges.
func (k *kickSelector) draw(rng *sa.Rand, longPercent int) cuts {
	if rng.IntN(100) < longPercent {
		if c, ok := k.long.drawCheap(rng); ok {
			return c
		}
	}
	return k.local(rng)
}

// local returns cuts that lie a short walk apart: the random-walk kick of Applegate, Cook and Rohe (2003).
func (k *kickSelector) local(rng *sa.Rand) (c cuts) {
	if rng.IntN(nearbyKicks) == 0 {
		k.cursor = tour.Node(rng.IntN(int(k.g.N)))
	}
	for {
		k.cursor = (k.cursor + 1 + tour.Node(rng.IntN(maxAdvance))) % k.g.N
		if _, backbone := k.edgeAt(k.cursor); !backbone || rng.IntN(backboneOdds) == 0 {
			break
		}
	}
	node := k.cursor
	for range maxWalks {
		port, backbone := k.edgeAt(node)
		for i := 0; i < detours && backbone && c.count > 0; i++ {
			node = k.walk(rng, node, detourSteps)
			port, backbone = k.edgeAt(node)
		}
		c.add(k.tour, port)
		if c.full() {
			break
		}
		node = k.walk(rng, node, walkSteps+rng.IntN(walkSteps))
	}
	return c
}

// edgeAt returns the port of the edge to cut at a node, and whether that edge is in the backbone.
func (k *kickSelector) edgeAt(node tour.Node) (port tour.Port, backbone bool) {
	port = k.tour.Forward(node)
	if k.tour.Links[port].Fixed() {
		port = port.Other()
	}
	return port, k.candidates.inBackbone(node, k.tour.Links.Beyond(port))
}

// walk takes random steps along candidates and, for an unused place in a list, along the tour.
func (k *kickSelector) walk(rng *sa.Rand, node tour.Node, steps int) tour.Node {
	// A step is one of 16: a candidate and a port. So one random word holds 16 steps.
	const (
		kinds        = 2 * tour.MaxCandidates
		stepsPerWord = 16
	)
	var word uint64
	for i := range steps {
		if i%stepsPerWord == 0 {
			word = rng.Uint64()
		}
		kind := word % kinds
		word /= kinds
		next := k.candidates.lists[node][kind%tour.MaxCandidates].Node()
		along := k.tour.Links.Beyond(node.Port(int(kind / tour.MaxCandidates)))
		if next == node {
			next = along
		}
		node = next
	}
	return node
}
