package sa_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"anneal/internal/sa"
)

func TestGivenScheduleIsObeyedExactly(t *testing.T) {
	schedule := sa.Schedule{K: 0.99, ST: 1e6, ET: 1e-9, L: 100}
	plan := sa.Plan{ST: 5, ET: 1, Moves: 10, LowerBound: new(0.0), Provable: true, Cyclic: true}
	result, trace := anneal(t.Context(), sa.Settings{Schedule: schedule}, plan, newRing(1, 0, 2))
	if result.Schedule != schedule || result.Steps != 343_700 || len(trace) != 3437 || result.Stop != sa.Cold {
		t.Fatalf("%+v over %d temperatures", result, len(trace))
	}
	for i, want := 0, schedule.ST; i < len(trace); i, want = i+1, want*schedule.K {
		if trace[i].Temperature != want {
			t.Fatalf("temperature %d is %v, want %v", i, trace[i].Temperature, want)
		}
	}
}

func TestWhatIsNotGivenIsDerived(t *testing.T) {
	plan := sa.Plan{ST: 10, ET: 0.1, Moves: 10_000}
	for _, given := range []sa.Schedule{{}, {K: 0.5}, {L: 7}, {ST: 1e-3}, {ET: 1e3}, {ST: 50, L: 10_000}, {ST: 5e-318, ET: 5e-322}} {
		result, trace := anneal(t.Context(), sa.Settings{Schedule: given}, plan, newRing(1, 0, 2))
		got := result.Schedule
		obeyed := func(given, got float64) bool { return given == 0 || given == got }
		if !obeyed(given.K, got.K) || !obeyed(given.ST, got.ST) || !obeyed(given.ET, got.ET) || !obeyed(float64(given.L), float64(got.L)) {
			t.Errorf("given %+v, ran %+v", given, got)
		}
		if !(0 < got.K && got.K < 1 && 0 < got.ET && got.ET < got.ST) || math.Abs(float64(result.Steps-plan.Moves)) > float64(len(trace))+float64(got.L) {
			t.Errorf("given %+v, ran %+v", given, result)
		}
	}
}

func TestSubnormalTemperaturesEnd(t *testing.T) {
	settings := sa.Settings{Schedule: sa.Schedule{K: 0.99, ST: 1e-320, ET: 5e-324, L: 1}}
	if result, _ := anneal(t.Context(), settings, sa.Plan{}, slope(1)); result.Stop != sa.Cold || result.Steps > 1000 {
		t.Errorf("%+v", result)
	}
}

func TestBestStateIsReturned(t *testing.T) {
	r := newRing(5, 4, 0, 4, 6, 7)
	anneal(t.Context(), sa.Settings{Schedule: fixed(1e9, 1001)}, sa.Plan{}, r)
	if r.at != 2 {
		t.Errorf("ended in state %d, want the best, 2", r.at)
	}
}

func TestStops(t *testing.T) {
	plan := sa.Plan{ST: 10, ET: 1, Moves: 100_000}
	proving, maximizing := plan, plan
	proving.LowerBound, maximizing.Maximize = new(-3.0), true
	for name, c := range map[string]struct {
		settings  sa.Settings
		plan      sa.Plan
		state     sa.State
		want      sa.Stop
		low, high int64
	}{
		"steps":              {sa.Settings{Steps: 1234}, plan, slope(1), sa.OutOfSteps, 1234, 1234},
		"steps cut":          {sa.Settings{Steps: 10, Schedule: fixed(1, 100)}, plan, slope(1), sa.OutOfSteps, 10, 10},
		"stall":              {sa.Settings{Stall: 3}, plan, slope(1e9), sa.Stalled, 3000, 3000},
		"target":             {sa.Settings{Target: new(-2.0)}, plan, newRing(0, -2, -3, 1), sa.TargetMet, 1, 100},
		"target to beat":     {sa.Settings{Target: new(3.0)}, maximizing, newRing(0, -2, -3, 1), sa.TargetMet, 2, 100},
		"target all but met": {sa.Settings{Target: new(-2.0)}, plan, newRing(0, -2+1e-15, -3, 1), sa.TargetMet, 1, 100},
		"vast target missed": {sa.Settings{Target: new(-1e15)}, plan, newRing(0, 1-1e15), sa.Cold, 100_000, 101_000},
		"target missed":      {sa.Settings{Target: new(-4.0)}, plan, newRing(0, -2, -3, 1), sa.Cold, 100_000, 101_000},
		"proof":              {sa.Settings{}, proving, newRing(0, -2, -3, 1), sa.Proved, 2, 100},
		"deadline is past":   {sa.Settings{Deadline: time.Now()}, plan, slope(1), sa.OutOfTime, 0, 0},
	} {
		if result, _ := anneal(t.Context(), c.settings, c.plan, c.state); result.Stop != c.want || result.Steps < c.low || result.Steps > c.high {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestInterruptKeepsTheBest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := newRing(5, 0, 5)
	r.onTry = func() {
		if r.kept == 1 {
			cancel()
		}
	}
	if result, _ := anneal(ctx, sa.Settings{Schedule: fixed(100, 1<<50)}, sa.Plan{}, r); result.Stop != sa.Interrupted || r.at != 1 {
		t.Errorf("%+v in state %d", result, r.at)
	}
}

// cycleLengths returns the moves of each cooling in a trace.
func cycleLengths(trace []sa.Sample) (lengths []int64) {
	var begun int64
	for i, s := range trace {
		if i+1 == len(trace) || trace[i+1].Temperature > s.Temperature {
			lengths, begun = append(lengths, s.Steps-begun), s.Steps
		}
	}
	return lengths
}

func TestTargetRunsGrowingCycles(t *testing.T) {
	plan := sa.Plan{ST: 10, ET: 1, Moves: 15_000, FirstCycle: 1000}
	_, trace := anneal(t.Context(), sa.Settings{Target: new(-1.0)}, plan, slope(1))
	if got, want := cycleLengths(trace), []int64{1000, 2000, 4000, 8000}; !slices.Equal(got, want) {
		t.Errorf("cycles of %v, want %v", got, want)
	}
}

func TestRestartsReheatFromTheBest(t *testing.T) {
	r := newRing(5, 4, 0, 4, 6, 7)
	var starts []int
	r.onTry = func() {
		if r.restores > len(starts) {
			starts = append(starts, r.at)
		}
	}
	_, trace := anneal(t.Context(), sa.Settings{Restarts: 3, Steps: 4000}, sa.Plan{ST: 1e9, ET: 1e8}, r)
	if got := cycleLengths(trace); !slices.Equal(got, []int64{1000, 1000, 1000, 1000}) || !slices.Equal(starts, []int{2, 2, 2}) {
		t.Errorf("cycles of %v, reheated in the states %v", got, starts)
	}
}

// A two-level system with a gap of 1 varies most, relative to T, near T = 0.4.
func TestAdaptiveCoolingLingersWhereTheCostVaries(t *testing.T) {
	lingering := func(cooling sa.Cooling) (count int) {
		settings := sa.Settings{Steps: 100_000, Variant: sa.Variant{Cooling: cooling}}
		result, trace := anneal(t.Context(), settings, sa.Plan{ST: 100, ET: 0.01}, newRing(0, 1))
		if result.Steps != 100_000 || trace[len(trace)-1].Temperature > 0.02 {
			t.Errorf("%s: %+v ended at %+v", cooling, result, trace[len(trace)-1])
		}
		for _, s := range trace {
			if 0.2 < s.Temperature && s.Temperature < 2 {
				count++
			}
		}
		return count
	}
	if adaptive, geometric := lingering(sa.Adaptive), lingering(sa.Geometric); adaptive < 3*geometric/2 {
		t.Errorf("%d temperatures near the peak, against %d for geometric", adaptive, geometric)
	}
}

// Under synctest the clock is a fake one, so this measures no speed.
func TestDeadlineFitsTheCooling(t *testing.T) {
	for _, given := range []sa.Schedule{{}, {K: 0.9}, {L: 30}} {
		synctest.Test(t, func(t *testing.T) {
			r := newRing(0, 1)
			r.onTry = func() { time.Sleep(100 * time.Microsecond) }
			deadline := time.Now().Add(time.Second)
			result, trace := anneal(t.Context(), sa.Settings{Schedule: given, Deadline: deadline}, sa.Plan{ST: 100, ET: 1, Moves: 10}, r)
			middle, last := trace[len(trace)/2].Temperature, trace[len(trace)-1].Temperature
			if time.Until(deadline).Abs() > 5*time.Millisecond || result.Stop != sa.OutOfTime || last > 1.2 || math.Abs(middle-10) > 1 {
				t.Errorf("given %+v: %+v with %v left; T was %v halfway and %v at the end", given, result, time.Until(deadline), middle, last)
			}
		})
	}
}

func TestPlannedReplicasGiveWayToACooling(t *testing.T) {
	plan := sa.Plan{ST: 10, ET: 1, Moves: 1000, Replicas: 4}
	for _, c := range []struct {
		settings sa.Settings
		want     int
	}{
		{sa.Settings{}, 4},
		{sa.Settings{Steps: 100}, 4},
		{sa.Settings{Schedule: sa.Schedule{ET: 2}}, 1},
		{sa.Settings{Restarts: 1}, 1},
		{sa.Settings{Variant: sa.Variant{Cooling: sa.Adaptive}}, 1},
		{sa.Settings{Schedule: sa.Schedule{ET: 2}, Variant: sa.Variant{Replicas: 3}}, 3},
	} {
		if result, _ := anneal(t.Context(), c.settings, plan, slope(1)); result.Replicas != c.want {
			t.Errorf("%+v: %d replicas, want %d", c.settings, result.Replicas, c.want)
		}
	}
}

// bulky is a state that holds memory.
type bulky struct {
	slope
	bytes []byte
}

func TestReplicasPastTheMemoryLimitAreRefused(t *testing.T) {
	const eachMiB = 32
	for replicas, want := range map[int]error{3: nil, 65: sa.MemoryError{Replicas: 65, EachMiB: eachMiB}} {
		run := sa.NewRun(t.Context(), sa.Settings{Steps: 10, Variant: sa.Variant{Replicas: replicas}})
		built := 0
		_, result, err := sa.Solve(run, search(sa.Plan{}, func(replica int) sa.State {
			// The first was built beforehand, so only the second shows the size.
			if built++; replica == 0 {
				return &bulky{}
			}
			return &bulky{bytes: make([]byte, eachMiB<<20)}
		}))
		if !errors.Is(err, want) || (want != nil && (built != 2 || result.Steps != 0)) {
			t.Errorf("%d replicas: %v, after building %d and %d moves", replicas, err, built, result.Steps)
		}
	}
}

func TestUphillQuantilesIgnoreTheRest(t *testing.T) {
	deltas := []float64{-1, 3, 0, math.Inf(1), 1, math.NaN(), 1e300}
	uphill := sa.SampleUphill(len(deltas), func() (d float64) { d, deltas = deltas[0], deltas[1:]; return d })
	if got := uphill.Quantile(0.5); got != 3 || (sa.Uphill{}).Quantile(0.5) != 0 {
		t.Errorf("median %v of %v, want 3", got, uphill)
	}
}
