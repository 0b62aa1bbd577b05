package search

import (
	"math"
	"time"

	"anneal/internal/sa"
	"anneal/internal/tsp/search/graph"
)

const (
	// The default effort, in large steps, is min(2n², 60n, 20000 + n/2) for n cities:
	// under a second up to a few thousand, and under a minute for a million.
	stepsPerCity, baseSteps = 60, 20000
	// provableStepsPerCity is enough to hand the exact finish a tour to prune by.
	provableStepsPerCity = 1
	// scoutStepsPerCity is enough to find the shape of a good tour.
	scoutStepsPerCity = 2
	// plainPerStep is how many plain moves take the time of one large step.
	plainPerStep = 200
	// stepTime is about what a large step takes. It only sizes the set-up of a timed run.
	stepTime = 20 * time.Microsecond

	// ascentShare is the rounds of ascent for each large step a node, which
	// gives the ascent a quarter of the time.
	ascentShare = 45.0
	// Fewer rounds than minRounds mislead, and more than maxRounds add little.
	minRounds = 20
	maxRounds = 110.0
	// maxAscentNodes keeps the ascent's edges within about 100 MB.
	maxAscentNodes = 250_000

	// The temperatures, as shares of the median rise of a move. A short run
	// cannot undo what a hot start does, so ST grows with the root of the steps a node.
	hotPerRoot = 1.0
	hottest    = 2.5
	coldest    = 0.03
	// A plain move is the textbook's: it starts where the tour melts.
	plainHottest, plainColdest = 0.5, 0.02

	// With a target, coolings begin at this many steps a node and grow slowly:
	// each ends in another valley, and merging the valleys is what finds the optimum.
	firstCycle  = 0.5
	cycleGrowth = 1.2
	// A timed run of over longRun steps a node is a row of about twenty coolings,
	// since one slow cooling stays in its valley. They are milder, or they would undo each other.
	longRun                    = 30.0
	longFirstShare, longGrowth = 1.0 / 60, 1.1
	longHottest                = 1.0
)

// brief reports whether an exact finish will do the real work.
func (s *solver) brief() bool { return s.opt.Provable && !s.run.AnnealOnly }

// defaultSteps returns the default effort in large steps.
func (s *solver) defaultSteps() int64 {
	n := int64(s.g.N)
	if s.brief() {
		return provableStepsPerCity * n
	}
	return min(2*n*n, stepsPerCity*n, baseSteps+n/2)
}

// stepsPerNode estimates the length of the run. It ignores flags other than
// --time, so that a printed schedule repeats the run that it came from.
func (s *solver) stepsPerNode() float64 {
	steps := float64(s.defaultSteps())
	if s.run.Timed() && !s.brief() {
		steps = float64(time.Until(s.run.Deadline) / stepTime)
	}
	return max(steps, 1) / float64(s.g.N)
}

// ascentRounds returns how long an ascent the run can afford, or 0 for none.
func (s *solver) ascentRounds() int {
	rounds := int(min(ascentShare*s.stepsPerNode(), maxRounds))
	if rounds < minRounds || s.g.N > maxAscentNodes || s.brief() {
		return 0
	}
	return rounds
}

// plan derives the schedule from some downhill moves of a state.
func (s *solver) plan(first *state) sa.Plan {
	plan := sa.Plan{
		Moves: s.defaultSteps(), Floor: s.bound, Provable: s.opt.Provable,
		FirstCycle: int64(firstCycle * float64(s.g.N)), Growth: cycleGrowth,
	}
	samples := min(plan.Moves, 50+int64(s.g.N)/20, 400)
	hot, cold := min(hottest, hotPerRoot*math.Sqrt(s.stepsPerNode())), coldest
	if s.run.Steps != 0 {
		hot = min(hottest, hotPerRoot*math.Sqrt(float64(s.run.Steps)/float64(s.g.N)))
	}
	if perNode := s.stepsPerNode(); s.run.Timed() && s.run.Target == nil && perNode > longRun {
		plan.Cyclic, plan.FirstCycle, plan.Growth = true, int64(longFirstShare*perNode*float64(s.g.N)), longGrowth
		hot = longHottest
	}
	hot = max(hot, 2*cold)
	if s.brief() {
		samples = 0
	}
	if s.opt.Plain {
		plan.Moves, plan.FirstCycle, samples = plainPerStep*plan.Moves, plainPerStep*plan.FirstCycle, 10*samples
		hot, cold = plainHottest, plainColdest
	}
	rise := sa.SampleUphill(int(samples), func() float64 {
		if s.run.Over() {
			return 0
		}
		// A missing road is no measure of the real ones.
		if rise, _ := first.move(s.run.Rand, 0); rise < graph.Missing/2 {
			return float64(rise) / s.g.Scale
		}
		return 0
	}).Quantile(0.5)
	if rise == 0 {
		rise = typicalEdge(s.g, first.order()) / s.g.Scale
	}
	plan.ST, plan.ET = hot*rise, cold*rise
	return plan
}
