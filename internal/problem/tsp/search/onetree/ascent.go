package onetree

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/sa"
)

// StepSizes is the plan of an ascent: they shrink geometrically from First to Last.
type StepSizes struct {
	Rounds      int
	First, Last float64
}

const (
	// LargeStep starts an ascent: half of a moat a round.
	LargeStep = 0.5
	// SmallStep ends one that is to choose candidates.
	SmallStep = 0.01

	// Only about a third of the edges are ever in a 1-tree. So after earlyRounds, a round keeps to those that have been.
	earlyRounds = 4
	// One round in roundsPerCheck, the last among them, looks at all edges again. Only those rounds give bounds.
	roundsPerCheck = 8

	// momentum is the weight of the earlier directions in the next, which damps zigzags.
	momentum = 0.6
	// nodeStepInSpace is the share of a typical edge by which each node also moves, since its moat may be 0.
	nodeStepInSpace = 0.2
	// nodeStepByCost is that share without coordinates, where moats say less and it is the main step.
	nodeStepByCost = 1.0
)

// Ascend raises the bound by subgradient steps on the graph's penalties (Held and Karp, 1971),
// each of which solves one 1-tree. It leaves them at the best values seen, and sets Frequency.
func (r *Relaxation) Ascend(run *sa.Run, sizes StepSizes) {
	nodeStep := nodeStepInSpace * r.typicalEdge
	if r.g.Tree == nil {
		nodeStep = nodeStepByCost * r.typicalEdge
	}
	penalties := r.g.Penalties
	best, bestPenalties := r.solve(), slices.Clone(penalties)
	clusters := r.newClusters()
	direction := make([]float64, len(penalties))
	r.Frequency = make([]float32, len(r.Edges))
	var used []EdgeID
	size := sizes.First
	shrink := math.Pow(sizes.Last/sizes.First, 1/float64(sizes.Rounds))
	for round := 1; round <= sizes.Rounds && !run.Over(); round++ {
		if r.isTour() {
			// A cheapest 1-tree that is a tour is the best tour.
			clear(r.Frequency)
			r.count(1)
			return
		}
		clusterSteps := clusters.stepsFor(r.subgradient)
		for node, excess := range r.subgradient {
			direction[node] = momentum*direction[node] + (1-momentum)*(nodeStep*float64(excess)+clusterSteps[node])
			penalties[node] = min(max(penalties[node]+int64(size*direction[node]), -graph.MaxPenalty), graph.MaxPenalty)
		}
		size *= shrink
		onAll := round <= earlyRounds || (sizes.Rounds-round)%roundsPerCheck == 0
		if !onAll {
			r.solveAmong(used)
		}
		// A tour among some of the edges proves nothing until all confirm it.
		if onAll || r.isTour() {
			if bound := r.solve(); bound > best {
				best = bound
				copy(bestPenalties, penalties)
			}
		}
		// Later 1-trees weigh more, and the weights add up to 1.
		r.count(float32(2*round) / float32(sizes.Rounds*(sizes.Rounds+1)))
		if onAll {
			used = r.appendUsed(used[:0])
		}
	}
	copy(penalties, bestPenalties)
}

// isTour reports whether the latest 1-tree is one.
func (r *Relaxation) isTour() bool {
	return !slices.ContainsFunc(r.subgradient, func(excess int32) bool { return excess != 0 })
}

// appendUsed appends the edges that a 1-tree of this ascent has held.
func (r *Relaxation) appendUsed(ids []EdgeID) []EdgeID {
	for id, frequency := range r.Frequency {
		if frequency > 0 {
			ids = append(ids, EdgeID(id))
		}
	}
	return ids
}

// count adds the latest 1-tree to Frequency.
func (r *Relaxation) count(weight float32) {
	for _, id := range r.chosen {
		r.Frequency[id] += weight
	}
}
