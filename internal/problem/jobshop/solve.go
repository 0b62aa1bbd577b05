package jobshop

import (
	"cmp"
	"math"
	"time"

	"anneal/internal/io/answer"
	"anneal/internal/sa"
)

const (
	// startShare is ST as a share of a typical duration: a shift costs about one operation's time. Hotter, nothing settles.
	startShare = 0.28
	// endShare is that share for ET. Colder, nothing moves.
	endShare = 0.17
	// Above largeShop operations, noise keeps a schedule further from its local
	// optimum, so ET falls with the fourth root of the size.
	largeShop = 100
	// minEndShare is the share at which that fall ends.
	minEndShare = 0.09
	// maxEndMeans is the most mean durations that ET is a share of: a few long operations must not keep the rest from settling.
	maxEndMeans = 2
	// freeLikeness is just above that of routes in two stages, within which jobs overtake freely. Heat there only doubles the moves that are taken.
	freeLikeness = 0.8
	// settlingMoves, for each operation, undo the noise of the plain temperatures. The most heat
	// that a run can undo goes with the fourth root of its moves.
	settlingMoves = 32
	// minScale is the least share of the plain temperatures. Colder, a large shop gains little however short the run.
	minScale = 0.75
	// thresholdScale makes up for the rare large rises that only the Metropolis rule takes.
	thresholdScale = 3

	// moveOverhead is the fixed cost of a move, in operations: its time is in proportion to those plus this.
	moveOverhead = 110
	// windowWeight is what each operation of a window counts for, where there is one. That includes moving it.
	windowWeight = 2.5
	// defaultWork, in those units, lasts about a second.
	defaultWork = 3e9
	// smallEffort·n² moves is plenty for a shop of n operations, up to a hundred or so.
	smallEffort = 1100

	// firstCycle·n⁴ moves make the first cooling: small shops do best with many, and large ones with a single slow one.
	firstCycle = 5e-4
	// cycleGrowth keeps the coolings of a small shop many, and still lengthens them in a long run.
	cycleGrowth = 1.03
	// longestCycle outlasts any run, and fits an int64.
	longestCycle = 1e18
	// firstTargetCycle is the longest first cooling toward a target, which may be easy.
	firstTargetCycle = 2e5
	// targetGrowth then soon reaches the slow cooling that a hard target needs.
	targetGrowth = 2

	// closingTime, for each operation, rebuilds and prints the best schedule.
	closingTime = 100 * time.Nanosecond
)

// schedule is a state, with windows or without.
type schedule interface {
	sa.State
	starts() []int
}

func (in *Instance) newSchedule(order []int32) schedule {
	s := newState(in, order)
	if width := in.windowWidth(); width < len(order) {
		return &windowedState{state: s, width: int32(width)}
	}
	return s
}

// Solve returns the shortest schedule that the run finds.
func (in *Instance) Solve(run *sa.Run) (answer.Answer, sa.Result, error) {
	var order []int32
	var bound float64
	best, result, err := sa.Solve(run, sa.Search[schedule]{
		SetUp: func(run *sa.Run) sa.Plan {
			order, bound = in.dispatch(), float64(in.lowerBound(run))
			return in.plan(run, bound)
		},
		NewState: func(int) schedule { return in.newSchedule(order) },
		Reserve:  sa.Reserve{Closing: time.Duration(len(in.Operations)) * closingTime},
	})
	if err != nil {
		return answer.Answer{}, result, err
	}
	return answer.Answer{
		Value: best.Cost(), Proved: result.Optimal, LowerBound: &bound,
		Fields: []answer.Field{{Name: StartsField, Ints: best.starts(), Rows: [][]int{{in.Jobs}, in.jobLengths()}}},
	}, result, nil
}

func (in *Instance) plan(run *sa.Run, bound float64) sa.Plan {
	settings, n := run.Settings(), float64(len(in.Operations))
	moveWork := min(n, windowWeight*float64(in.windowWidth())) + moveOverhead
	moves := min(defaultWork/moveWork, smallEffort*n*n)
	mean, typical := in.meanDurations()
	// Where the routes are alike, one job overtakes another only by a shift on each
	// machine in turn. That barrier takes up to twice the heat.
	scale := 1 + max(0, in.routeLikeness()-freeLikeness)/(1-freeLikeness)
	scale = min(scale, max(math.Pow(expectedMoves(run, moves, moveWork)/n/settlingMoves, 0.25), minScale))
	if settings.Accept == sa.Threshold {
		scale *= thresholdScale
	}
	st := scale * startShare * typical
	et := scale * min(max(endShare*math.Pow(largeShop/n, 0.25), minEndShare), endShare) * min(typical, maxEndMeans*mean)
	first := min(firstCycle*n*n*n*n, longestCycle)
	growth := cycleGrowth
	if settings.Target != nil && first > firstTargetCycle {
		first, growth = firstTargetCycle, targetGrowth
	}
	return sa.Plan{
		ST: st, ET: et, LowerBound: &bound,
		Moves:  int64(moves),
		Cyclic: true, FirstCycle: int64(max(first, smallEffort)), Growth: growth,
	}
}

// expectedMoves estimates those of a run, which are the default ones unless it has a budget.
func expectedMoves(run *sa.Run, byDefault, moveWork float64) float64 {
	steps := float64(run.Settings().Steps)
	if !run.Timed() {
		return cmp.Or(steps, byDefault)
	}
	inTime := run.TimeLeft().Seconds() * defaultWork / moveWork
	return min(inTime, cmp.Or(steps, inTime))
}

// meanDurations returns the plain mean, and the typical duration: the mean with each
// operation weighted by its part of the work, which many short ones do not lower.
func (in *Instance) meanDurations() (mean, typical float64) {
	var sum, squares float64
	for _, op := range in.Operations {
		d := float64(op.Duration)
		sum += d
		squares += d * d
	}
	return sum / float64(len(in.Operations)), squares / max(sum, 1)
}

// routeLikeness returns the share of the variance of an operation's place in its
// job that its machine explains: 1 in a flow shop, and about 1/Jobs for random routes.
func (in *Instance) routeLikeness() float64 {
	visits := make([]float64, in.Machines)
	for _, op := range in.Operations {
		visits[op.Machine]++
	}
	var explained, total float64
	offsets := make([]float64, in.Machines) // by machine: its mean place, from the middle
	for j := range in.Jobs {
		route := in.Job(j)
		// Stretching all routes to one length makes their places comparable.
		middle, stretch := float64(len(route)-1)/2, float64(in.Machines)/float64(len(route))
		for place, op := range route {
			offset := (float64(place) - middle) * stretch
			offsets[op.Machine] += offset / visits[op.Machine]
			total += offset * offset
		}
	}
	if total == 0 {
		return 0
	}
	jobs := float64(in.Jobs)
	for m, offset := range offsets {
		explained += visits[m] / jobs * offset * offset
	}
	return explained / (total / jobs)
}
