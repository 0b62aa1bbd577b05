package onetree

import (
	"math"
	"slices"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
)

// Pace is the plan of an ascent: its steps shrink geometrically from First to Last.
type Pace struct {
	Rounds      int
	First, Last float64
}

const (
	// BoldStep starts an ascent: half of a moat a round.
	BoldStep = 0.5
	// FineStep ends one that is to guide a search.
	FineStep = 0.01

	// momentum is the weight of the earlier directions in the next, which damps zigzags.
	momentum = 0.6
	// Each node also moves by this share of a typical edge, since its moat may be 0.
	// Without coordinates, moats say less and this share is the main step.
	ownShareInSpace = 0.2
	ownShareByCost  = 1.0
)

// Ascend raises the bound by subgradient steps on the graph's penalties. It
// leaves them at the best values seen, and sets Usage.
func (r *Relaxation) Ascend(run *sa.Run, pace Pace) {
	penalty, own := r.g.Penalty, ownShareInSpace*r.typicalEdge
	if r.g.Tree == nil {
		own = ownShareByCost * r.typicalEdge
	}
	best, bestPenalty := r.solve(), slices.Clone(penalty)
	clusters := r.newClusters()
	direction := make([]float64, len(penalty))
	r.Usage = make([]float32, len(r.Edges))
	step, shrink := pace.First, math.Pow(pace.Last/pace.First, 1/float64(pace.Rounds))
	for round := 1; round <= pace.Rounds && !run.Over(); round++ {
		if slices.Max(r.excess) == 0 {
			// The 1-tree is a tour, and so the best one.
			clear(r.Usage)
			r.use(1)
			return
		}
		pushes := clusters.pushes(r.excess)
		for node, excess := range r.excess {
			direction[node] = momentum*direction[node] + (1-momentum)*(own*float64(excess)+pushes[node])
			penalty[node] = min(max(penalty[node]+int64(step*direction[node]), -graph.MaxPenalty), graph.MaxPenalty)
		}
		step *= shrink
		if bound := r.solve(); bound > best {
			best = bound
			copy(bestPenalty, penalty)
		}
		// Later 1-trees weigh more, and the weights add up to 1.
		r.use(float32(2*round) / float32(pace.Rounds*(pace.Rounds+1)))
	}
	copy(penalty, bestPenalty)
}

func (r *Relaxation) use(weight float32) {
	for _, edge := range r.chosen {
		r.Usage[edge] += weight
	}
}
