package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/pareto"
	"anneal/internal/sa"
)

const (
	// spareMembers, beside twice the number that is wanted, leave the final choice room to place each.
	spareMembers = 1500
	// mostArchivedCells bounds the memory of the archive to 200 MB, where the number that is wanted allows.
	mostArchivedCells = 25_000_000
	// thinnedShare of a full archive is dropped at once.
	thinnedShare = 0.25

	// realFrontST is the first temperature of real variables, as a share of the front's extent.
	realFrontST = 0.1
	// realFrontET is their last, at which what is left to gain cannot be seen.
	realFrontET = 1e-6
	// frontCooling lowers the last temperature of whole variables, at which the archive's gaps are filled.
	frontCooling = 0.2
	// liquidCooling is the share of a cooling, in the logarithm, during which a solution can follow an aim that turns.
	liquidCooling = 0.6
)

// Member is a solution of a front.
type Member struct {
	Cells  []float64
	guides []float64
}

// Value returns that of a cell.
func (m *Member) Value(cell int) float64 { return m.Cells[cell] }

// FrontOptions is what the search of a front must know beside the Options.
type FrontOptions struct {
	// Goals is their number. The machine watches the cost of each, and then for each what guides the search.
	Goals int
	// Size is how many solutions are wanted.
	Size int
	// Polish, if set, brings the real variables of a solution nearer to an aim, in about the given time, as counted by
	// its work. It returns the cells of the result with their costs, or nil if that is infeasible.
	Polish func(value func(cell int) float64, aim Aim, d time.Duration) (cells, costs []float64, took time.Duration)
	// Judge, if set, returns the costs of a solution with their rounding error added, or nil if only such error makes it feasible.
	// It misleads if it is such a one, or if the error can show in a printed cost.
	Judge func(value func(cell int) float64) (costs []float64, misleads bool, took time.Duration)
}

// Front searches for the solutions that no other beats in every goal. While the engine cools, a state anneals toward one
// random Aim after another, each time from the nearest solution of an archive. The moves that it tries are offered to that.
type Front struct {
	*Search
	Archive *pareto.Archive[*Member]

	options  FrontOptions
	goals    int
	units    []float64 // by goal: what a typical move changes
	freezing float64   // the temperature below which aims no longer turn
	capacity int

	reviews uint
	misled  bool  // rounding error has been found to mislead the machine
	judging int64 // the work of the Judge
}

// NewFront returns the search of a front.
func (s *Search) NewFront(options FrontOptions) *Front {
	f := &Front{Search: s, Archive: pareto.NewArchive[*Member](options.Goals), options: options, goals: options.Goals}
	f.capacity = f.room(spareMembers)
	f.policy.burst = 0 // an aim lasts too few moves for bursts
	return f
}

// room returns a capacity of the archive at which thinning leaves as many members as are wanted.
func (f *Front) room(spare int) int {
	needed := int(float64(f.options.Size+f.goals)/(1-thinnedShare)) + 1
	return max(needed, min(2*f.options.Size+spare, mostArchivedCells/(len(f.cells)+1)))
}

// Plan finds the temperatures at which a sum of the goals anneals. The default effort is one cooling.
func (f *Front) Plan(run *sa.Run) sa.Plan {
	pilot := f.attach(f.randomState(f.rng))
	f.units = pilot.sampleUnits(run)
	pilot.aim = f.evenAim(pilot.definedPosition())
	pilot.m.SetAim(pilot)
	plan := f.Search.Plan(run)
	if !run.Over() {
		// The pilot leaves no trace, so that a run with the schedule that it finds is the same without it.
		f.Archive.Retain(func(int) bool { return false })
	}
	plan.ET *= frontCooling
	st, et := cmp.Or(run.Settings().ST, plan.ST), cmp.Or(run.Settings().ET, plan.ET)
	f.freezing = st * math.Pow(et/st, liquidCooling)
	if f.onlyReals() {
		plan.ST, plan.ET, f.freezing = realFrontST, realFrontET, math.Inf(1)
	}
	plan.Cyclic, plan.FirstCycle, plan.Growth = plan.Moves > 0, plan.Moves, 0
	return plan
}

func (f *Front) randomState(rng *sa.Rand) *State {
	state := f.newState(f.machines[0])
	state.begin(rng)
	return state
}

// AnySolution returns the cells of a random one, and takes nothing from the run's generator. Call it before Plan.
func (f *Front) AnySolution() func(cell int) float64 { return f.randomState(sa.NewRand(0)).m.Value }

// sampleUnits returns the median change of each goal in a random walk.
func (s *FrontState) sampleUnits(run *sa.Run) []float64 {
	const budget = defaultWork * pilotShare / 8
	changes, end := make([]sa.Uphill, s.front.goals), s.work()+budget
	for moves := 0; s.free > 0 && moves < samples && s.work() < end && !run.Over(); moves++ {
		from := s.position()
		s.propose(s.rng)
		s.commit()
		for k, to := range s.position() {
			if change := math.Abs(to - from[k]); change > tinyExtent && continuous.Finite(change) {
				changes[k] = append(changes[k], change)
			}
		}
	}
	units := make([]float64, len(changes))
	for k := range units {
		slices.Sort(changes[k])
		units[k] = cmp.Or(changes[k].Quantile(0.5), 1)
	}
	return units
}

// NewState returns a state with its first aim.
func (f *Front) NewState(replica int) *FrontState {
	s := f.attach(f.Search.NewState(replica))
	s.m.SetAim(s)
	s.m.SetUndefined(undefinedEnergy)
	s.drawAim(f.rng)
	s.commit()
	return s
}

// guides returns those of the archive's members.
func (f *Front) guides() [][]float64 {
	points := make([][]float64, f.Archive.Len())
	for i := range points {
		points[i] = f.Archive.Item(i).guides
	}
	return points
}

func (f *Front) add(costs []float64, member *Member) {
	if f.misled {
		if costs, _ = f.judge(member); costs == nil || f.Archive.Covers(costs) {
			return
		}
	}
	if f.Archive.Add(costs, member); f.Archive.Len() > f.capacity {
		f.Archive.Thin(max(1, int(thinnedShare*float64(f.capacity))))
	}
}

func (f *Front) judge(member *Member) (costs []float64, misleads bool) {
	costs, misleads, took := f.options.Judge(member.Value)
	f.judging += int64(workIn(took))
	return costs, misleads
}

// review has a member judged, ever more rarely. A false one could beat all true ones, so once one is found, all are judged.
func (f *Front) review(member *Member) {
	if f.reviews++; f.misled || f.options.Judge == nil || bits.OnesCount(f.reviews) > 2 {
		return
	}
	if _, f.misled = f.judge(member); f.misled {
		members := slices.Clone(f.Archive.Items())
		f.Archive.Retain(func(int) bool { return false })
		for _, member := range members {
			f.add(nil, member)
		}
	}
}
