package search

import (
	"math"
	"time"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/sa"
)

// The effort, in large steps: a kick and its local search each. For n nodes the default is min(2n², 60n, 16000 + n/2).
const (
	// defaultStepsPerNode find the optimum of most maps of a few hundred cities.
	defaultStepsPerNode = 60
	// baseSteps keep a run under a second up to a few thousand cities.
	baseSteps = 16000
	// directedBaseSteps do so on asymmetric costs, where a move takes longer.
	directedBaseSteps = 10000
	// exactStepsPerNode are enough to hand the exact search a tour to prune by.
	exactStepsPerNode = 1
	// pilotStepsPerCity are enough to find the shape of a good tour.
	pilotStepsPerCity = 2
	// plainMovesPerStep take the time of one large step.
	plainMovesPerStep = 200
	// stepTime is about what a large step takes. It only sizes the set-up of a timed run.
	stepTime = 20 * time.Microsecond
)

// The ascent.
const (
	// roundsPerStep of ascent, for each large step a node, give it a tenth of the time.
	roundsPerStep = 22.0
	// A run of under minAscentSteps a node has no time for one.
	minAscentSteps = 0.6
	// Fewer than minRounds mislead.
	minRounds = 32
	// More than maxRounds add little.
	maxRounds = 110.0
	// The shortest ascent, the new start and the descent take up to ascentTimeFactor
	// times as long as the first tour. An ascent that leaves no time to descend does harm.
	ascentTimeFactor = 5
	// maxAscentNodes keeps the ascent's edges within about 200 MB.
	maxAscentNodes = 150_000
	// maxTargetAscentNodes is lower: on a larger map, an easy target is met before an ascent would end.
	maxTargetAscentNodes = 50_000
)

// The sample of moves that sets the temperatures.
const (
	// minSamples give a median well enough, and small runs have no time for more.
	minSamples = 50
	// One more for every nodesPerSample nodes costs little beside the descent.
	nodesPerSample = 20
	// More than maxSamples hardly move the median.
	maxSamples = 400
	// plainSamplesFactor makes up for the many plain moves that are void.
	plainSamplesFactor = 10
)

// The temperatures of a lone tour, as shares of the median rise of a move.
const (
	// ST is startPerRoot times the root of the steps a node, as a short run cannot undo what a hot start does.
	startPerRoot = 1.0
	// Above maxStart, a run only loses the tour that it began with.
	maxStart = 2.5
	// At endShare, hardly a move goes uphill.
	endShare = 0.03
	// plainStart is the textbook's: where the tour melts.
	plainStart = 0.5
	// plainEnd is where it freezes.
	plainEnd = 0.02
)

// The population.
const (
	// For s steps a node it has membersFactor times s to the membersPower.
	membersFactor = 11
	// membersPower is below 1, because more members also need more crossovers each.
	membersPower = 0.8
	// A directed graph gets at most directedMembersFactor times the root of s, as its first tours have much further to go.
	directedMembersFactor = 30
	// A list of roads gets sparseMembersShare of them, as each first tour has gaps to close.
	sparseMembersShare = 0.5
	// With a budget for fewer than minMembers, one tour does better.
	minMembers = 12
	// More than maxMembers gain less than a slower cooling does.
	maxMembers = 2000
	// maxMemberNodes keeps all members within 240 MB.
	maxMemberNodes = 12_000_000
	// firstToursShare of the time is the most that the first tours may take. They mostly need half of that.
	firstToursShare = 0.3
	// Where that is under pilotShare of the budget, the start tour gets a pilot search first.
	pilotShare = 0.05
	// chainsPerCooling is the engine's default. A budget is rounded up to whole chains, as a printed schedule's is.
	chainsPerCooling = 100
)

// A run with a target is a row of coolings: first of one tour, and then of ever larger populations.
const (
	// The first takes targetFirstCycle steps a node, so that an easy target is met soon.
	targetFirstCycle = 0.5
	// targetGrowth is slow, since several populations find more than one of their joint size.
	targetGrowth = 1.5
)

// exactFollows reports whether an exact search will do the real work.
func (s *Solver) exactFollows() bool { return s.opt.Provable && !s.run.Settings().AnnealOnly }

// defaultSteps returns the default effort in large steps.
func (s *Solver) defaultSteps() int64 {
	n := int64(s.g.N)
	if s.exactFollows() {
		return exactStepsPerNode * n
	}
	steps := min(2*n*n, defaultStepsPerNode*n, baseSteps+n/2)
	if s.g.Directed() {
		return min(steps, directedBaseSteps+n/2)
	}
	return steps
}

// stepsPerNode estimates the length of the run. Of the run's settings it heeds only the
// deadline, so that a printed schedule gets the set-up of the run that it came from.
func (s *Solver) stepsPerNode() float64 {
	steps := float64(s.defaultSteps())
	if s.run.Timed() && !s.exactFollows() {
		steps = float64(s.run.TimeLeft() / stepTime)
	}
	return max(steps, 1) / float64(s.g.N)
}

// ascentRounds returns how long an ascent the run can afford, or 0 for none.
func (s *Solver) ascentRounds() int {
	steps := s.stepsPerNode()
	tooLarge := s.g.N > maxAscentNodes || s.run.Settings().Target != nil && s.g.N > maxTargetAscentNodes
	if steps < minAscentSteps || tooLarge || s.exactFollows() {
		return 0
	}
	return int(min(max(roundsPerStep*steps, minRounds), maxRounds))
}

// populationSize returns how many tours a cooling of so many large steps can afford.
func (s *Solver) populationSize(steps float64) int {
	if settings := s.run.Settings(); s.opt.Plain || s.exactFollows() || settings.Restarts > 0 || settings.Replicas > 1 {
		return 1
	}
	n := float64(s.g.N)
	size := membersFactor * math.Pow(steps/n, membersPower)
	if s.trip.Sparse() {
		size *= sparseMembersShare
	}
	if s.g.Directed() {
		size = min(size, directedMembersFactor*math.Sqrt(steps/n))
	}
	if size = min(size, maxMembers, maxMemberNodes/n); size < minMembers {
		return 1
	}
	return int(size)
}

// budget estimates the moves of the run, given those that the user's K and L make, or 0.
func (s *Solver) budget(scheduled int64) float64 {
	moves := math.Inf(1)
	for _, bound := range []int64{scheduled, s.run.Settings().Steps} {
		if bound != 0 {
			moves = min(moves, float64(bound))
		}
	}
	if s.run.Timed() || math.IsInf(moves, 1) {
		moves = min(moves, s.stepsPerNode()*float64(s.g.N))
	}
	return moves
}

// plan derives the schedule for a run that begins at the given state, and gives that a population if the budget allows.
// Where all tours tie, it is given their length.
func (s *Solver) plan(first *State, tied *float64) sa.Plan {
	edge := typicalEdge(s.g, first.order()) / s.g.Scale
	breeding := breedingOn(s.g)
	plan := sa.Plan{
		ST:         breeding.start * edge,
		ET:         breeding.end * edge,
		Moves:      s.defaultSteps(),
		Provable:   s.opt.Provable,
		FirstCycle: int64(targetFirstCycle * float64(s.g.N)),
		Growth:     targetGrowth,
		LowerBound: tied,
	}
	// A rounded cost that meets the bound is no proof.
	if s.lowerBound != nil && !s.g.Rounds() {
		plan.LowerBound = s.lowerBound
	}
	if plan.LowerBound != nil && first.Cost() <= *plan.LowerBound {
		return plan
	}
	scheduled := s.run.Settings().ScheduledMoves(plan)
	if s.run.Settings().Target != nil && scheduled == 0 && s.populationSize(math.MaxInt32) > 1 {
		first.cycleMoves = float64(plan.FirstCycle)
		return plan
	}
	first.Keep()
	moves := math.Ceil(s.budget(scheduled)/chainsPerCooling) * chainsPerCooling
	if pilot := pilotStepsPerCity * float64(s.g.N); s.populationSize(moves) > 1 && pilot < pilotShare*moves {
		// A population is good only once it is cold. This gives a run that is interrupted a good tour too.
		sa.Pilot(s.run.Child(pilotShare, int64(pilot)), plan, first)
	}
	if first.populate(moves); first.population == nil {
		s.planOneTour(&plan, first)
	}
	return plan
}

// planOneTour sets the temperatures of a lone tour, from a sample of its moves.
func (s *Solver) planOneTour(plan *sa.Plan, first *State) {
	n := float64(s.g.N)
	plan.ST = min(max(startPerRoot*math.Sqrt(s.budget(0)/n), 2*endShare), maxStart)
	plan.ET = endShare
	samples := int(min(minSamples+n/nodesPerSample, maxSamples))
	switch {
	case s.exactFollows():
		samples = 0
	case s.opt.Plain:
		plan.ST = plainStart
		plan.ET = plainEnd
		plan.Moves *= plainMovesPerStep
		plan.FirstCycle *= plainMovesPerStep
		samples *= plainSamplesFactor
	}
	rise := s.medianRise(first, samples)
	plan.ST *= rise
	plan.ET *= rise
}

// medianRise samples the moves of a state, taking only those that do not go uphill.
// Where none goes uphill, it returns the cost of a typical edge.
func (s *Solver) medianRise(at *State, samples int) float64 {
	rise := sa.SampleUphill(samples, func() float64 {
		if s.run.Over() {
			return 0
		}
		// A missing road is no measure of the real ones.
		if rise, _ := at.move(s.run.Rand(), 0); rise < graph.Missing/2 {
			return float64(rise)
		}
		return 0
	}).Quantile(0.5)
	if rise == 0 {
		rise = typicalEdge(s.g, at.order())
	}
	return rise / s.g.Scale
}
