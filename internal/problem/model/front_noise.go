package model

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"anneal/internal/continuous"
	"anneal/internal/continuous/rounded"
	"anneal/internal/pareto"
	"anneal/internal/problem/model/search"
)

const (
	// lastBit is the most that the last bit of a float64 is worth, as a share of it.
	lastBit = 0x1p-52
	// mostNoise is the share of a goal's largest value beyond which a difference is taken as true, with no walk to tell.
	mostNoise = 1e-12
	// judgeWalks is how many plain walks of a solution it takes as long to judge.
	judgeWalks = 4
	// borderTime is what the test of its strict requirements adds to that.
	borderTime = 50 * time.Microsecond
)

// judge is the Judge of search.FrontOptions.
func (a *frontAttempt) judge(value func(cell int) float64) (costs []float64, misleads bool, took time.Duration) {
	w, err := a.data.Solved(a.solution(value))
	if err != nil || w.Broken() != nil || w.Err() != nil {
		return nil, false, time.Duration(w.Work) // the scorer will drop it or report it
	}
	for _, cost := range a.costs {
		v, doubt := w.Value(cost), 0.0
		if cost.Real {
			doubt = w.Doubt(cost)
		}
		costs, misleads = append(costs, v+doubt), misleads || continuous.Shows(doubt, v)
	}
	if took = judgeWalks * time.Duration(w.Work); w.SawStrict {
		took += borderTime
	}
	if rounded.OnFalseBorder(w) || !continuous.Finite(floats.Sum(costs)) {
		return nil, true, took
	}
	return costs, misleads, took
}

// withoutNoise drops the solutions that only float error keeps from being beaten, as where one has 0.3 and another 0.1+0.2.
func (a *frontAttempt) withoutNoise(archive *pareto.Archive[*search.Member]) *pareto.Archive[*search.Member] {
	var points [][]float64
	for _, p := range archive.Points() {
		points = append(points, slices.Clone(p))
	}
	merged := false
	for k, cost := range a.costs {
		if len(points) > 1 && !a.intervals.Of(cost).Whole && !cost.Real {
			merged = mergeTies(points, k, func(i int) float64 {
				w, _ := a.data.Solved(a.solution(archive.Item(i).Value))
				if w.Err() != nil {
					return 0 // the scorer will report it
				}
				return w.SizeOf(cost)
			}) || merged
		}
	}
	if !merged {
		return archive
	}
	clean := pareto.NewArchive[*search.Member](len(a.costs))
	for i, p := range points {
		clean.Offer(p, archive.Item(i))
	}
	return clean
}

// mergeTies makes the costs in goal k equal where they differ by float error, and reports whether any did.
// That error depends on the size of a solution's own terms, which takes a walk.
func mergeTies(points [][]float64, k int, size func(i int) float64) (merged bool) {
	order, costs := make([]int, len(points)), make([]float64, len(points))
	for i, p := range points {
		order[i], costs[i] = i, p[k]
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(costs[i], costs[j]) })
	largest := max(-slices.Min(costs), slices.Max(costs))
	for rank, i := range order[1:] {
		before := order[rank]
		gap := costs[i] - costs[before]
		if gap <= 2*lastBit*math.Abs(costs[i]) || (gap <= mostNoise*largest && gap <= lastBit*(size(i)+size(before))) {
			points[i][k], merged = points[before][k], merged || gap > 0
		}
	}
	return merged
}
