package jobshop

import (
	"iter"
	"math"
	"os"
	"slices"
	"testing"

	"anneal/internal/io/answer"
	"anneal/internal/sa"
	"anneal/internal/sa/satest"
)

// randomShop draws durations from a range that is often narrow, so that ties and zeros abound.
func randomShop(rng *sa.Rand, jobs, machines int) *Instance {
	in, longest := &Instance{Jobs: jobs, Machines: machines, jobStart: []int{0}}, []int{1, 3, 20, 1000}[rng.IntN(4)]
	for range jobs {
		for _, machine := range rng.Perm(machines) {
			in.Operations = append(in.Operations, Operation{machine, rng.IntN(longest + 1)})
		}
		in.jobStart = append(in.jobStart, len(in.Operations))
	}
	return in
}

// raggedShop gives each job up to so many visits, each to any machine.
func raggedShop(rng *sa.Rand, jobs, machines, visits int) *Instance {
	in, longest := &Instance{Jobs: jobs, Machines: machines, jobStart: []int{0}}, []int{1, 3, 20, 1000}[rng.IntN(4)]
	for range jobs {
		for range 1 + rng.IntN(visits) {
			in.Operations = append(in.Operations, Operation{rng.IntN(machines), rng.IntN(longest + 1)})
		}
		in.jobStart = append(in.jobStart, len(in.Operations))
	}
	return in
}

// mixedShops yields classic and ragged shops in turn, with at least so many jobs and machines.
func mixedShops(rng *sa.Rand, count, least int) iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for i := range count {
			in := randomShop(rng, least+rng.IntN(9), least+rng.IntN(7))
			if i%2 == 1 {
				in = raggedShop(rng, in.Jobs, in.Machines, 10)
			}
			if !yield(in) {
				return
			}
		}
	}
}

func score(t *testing.T, in *Instance, starts []int) float64 {
	t.Helper()
	got, err := Scorer{in}.Score(answer.Claim{Answer: answer.Answer{Fields: []answer.Field{{Name: StartsField, Ints: starts}}}})
	if err != nil {
		t.Fatalf("%+v: %v", in, err)
	}
	return got.Value
}

// solve returns an answer whose schedule the scorer has accepted.
func solve(t *testing.T, in *Instance, settings sa.Settings) (answer.Answer, sa.Result) {
	t.Helper()
	ans, result, err := in.Solve(sa.NewRun(t.Context(), settings))
	if err != nil {
		t.Fatal(err)
	}
	if want := score(t, in, ans.Fields[0].Ints); ans.Value != want {
		t.Fatalf("%+v: value %v, but the schedule takes %v", in, ans.Value, want)
	}
	return ans, result
}

// bruteForce tries every order in which the operations can be started.
func bruteForce(in *Instance) int {
	done, jobFree, machineFree := make([]int, in.Jobs), make([]int, in.Jobs), make([]int, in.Machines)
	best := math.MaxInt
	var extend func(left, makespan int)
	extend = func(left, makespan int) {
		if left == 0 {
			best = min(best, makespan)
		}
		for j := range in.Jobs {
			if done[j] == len(in.Job(j)) || makespan >= best {
				continue
			}
			op := in.Job(j)[done[j]]
			job, machine := jobFree[j], machineFree[op.Machine]
			end := max(job, machine) + op.Duration
			done[j], jobFree[j], machineFree[op.Machine] = done[j]+1, end, end
			extend(left-1, max(makespan, end))
			done[j], jobFree[j], machineFree[op.Machine] = done[j]-1, job, machine
		}
	}
	extend(len(in.Operations), 0)
	return best
}

func TestSmallShopsEqualBruteForce(t *testing.T) {
	rng := sa.NewRand(1)
	for range 600 {
		jobs := 1 + rng.IntN(5)
		in := randomShop(rng, jobs, 1+rng.IntN(12/jobs))
		want := float64(bruteForce(in))
		if got, _ := solve(t, in, sa.Settings{}); got.Value != want || *got.LowerBound > want {
			t.Fatalf("%+v: makespan %v with bound %v, want %v", in, got.Value, *got.LowerBound, want)
		}
	}
}

func TestRaggedShopsEqualBruteForce(t *testing.T) {
	rng := sa.NewRand(6)
	for range 300 {
		jobs := 1 + rng.IntN(4)
		in := raggedShop(rng, jobs, 1+rng.IntN(4), 16/jobs)
		want := float64(bruteForce(in))
		if got, _ := solve(t, in, sa.Settings{}); got.Value != want || *got.LowerBound > want {
			t.Errorf("%+v: makespan %v with bound %v, want %v", in, got.Value, *got.LowerBound, want)
		}
	}
}

// Here every way to the optimum first lengthens the schedule by several operations.
func TestDeepValley(t *testing.T) {
	shops, err := Read([]byte("5 2\n1 4 0 5\n1 5 0 10\n1 11 0 16\n1 17 0 8\n1 6 0 13"))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		if got, _ := solve(t, shops[0], sa.Settings{Seed: seed}); got.Value != float64(bruteForce(shops[0])) {
			t.Errorf("seed %d: makespan %v", seed, got.Value)
		}
	}
}

// Temperatures that follow the many short operations leave the long ones where they start.
func TestShortOperationsDoNotFreezeTheLongOnes(t *testing.T) {
	rng := sa.NewRand(5)
	for _, longOneIn := range []int{3, 5, 8} {
		in := randomShop(rng, 20, 15)
		for i := range in.Operations {
			in.Operations[i].Duration = 1 + rng.IntN(3)
			if rng.IntN(longOneIn) == 0 {
				in.Operations[i].Duration = 50 + rng.IntN(50)
			}
		}
		if got, _ := solve(t, in, sa.Settings{Steps: 400_000}); got.Value > 1.2**got.LowerBound {
			t.Errorf("one in %d long: makespan %v, bound %v", longOneIn, got.Value, *got.LowerBound)
		}
	}
}

func TestRouteLikeness(t *testing.T) {
	for text, want := range map[string]float64{
		"2 3\n2 1 0 1 1 1\n2 1 0 1 1 1": 1,
		"2 3\n0 1 1 1 2 1\n2 1 1 1 0 1": 0,
		"2 3\n0 1 1 1 2 1\n0 1 2 1 1 1": 0.75,
		"2 4\n0 1 1 1 2 1\n2 1 1 1 0 1": 0,
		"2 3\n0 1 1 1\n0 1 1 1":         1,
		"2 1\n0 1\n0 1":                 0,
	} {
		shops, err := Read([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := shops[0].routeLikeness(); got != want {
			t.Errorf("%q: likeness %v, want %v", text, got, want)
		}
	}
}

func TestMoves(t *testing.T) {
	for in := range mixedShops(sa.NewRand(2), 200, 1) {
		s := newState(in, in.dispatch())
		satest.CheckMoves(t, s, func() float64 {
			// A graph built from nothing is the naive twin of one that shifts have mended.
			if fresh := newGraph(in, s.order); !sameNodes(fresh, s.graph) {
				t.Fatalf("%+v: the graph differs from one built afresh", in)
			}
			return score(t, in, s.starts())
		}, s.Cost()/10, 300)
	}
}

func TestMovesInWindows(t *testing.T) {
	rng := sa.NewRand(4)
	for in := range mixedShops(rng, 100, 4) {
		s := &windowedState{state: newState(in, in.dispatch()), width: 1 + int32(rng.IntN(len(in.Operations)))}
		satest.CheckMoves(t, s, func() float64 { return score(t, in, newGraph(in, s.order).starts()) }, s.Cost()/10, 600)
		if s.widen(); !sameNodes(newGraph(in, s.order), s.graph) {
			t.Fatalf("%+v: the graph differs from one built afresh", in)
		}
	}
}

func TestALargeShopIsShortenedInWindows(t *testing.T) {
	rng := sa.NewRand(5)
	in := randomShop(rng, 160, 160)
	for op := range in.Operations {
		in.Operations[op].Duration = 1 + rng.IntN(99)
	}
	start := newState(in, in.dispatch()).Cost()
	if got, _ := solve(t, in, sa.Settings{Steps: 20_000}); in.windowWidth() == len(in.Operations) || got.Value > 0.995*start {
		t.Errorf("from %v to %v, in windows of %d", start, got.Value, in.windowWidth())
	}
}

func TestLeastEstimateIsALowerBound(t *testing.T) {
	rng := sa.NewRand(7)
	for in := range mixedShops(rng, 100, 2) {
		s := &windowedState{state: newState(in, in.dispatch()), width: 1 + int32(rng.IntN(len(in.Operations)))}
		for range 100 {
			s.Try(rng, s.Cost()/10)
			s.listCandidates(rng)
			for _, c := range s.candidates {
				if least, estimate := s.leastEstimate(c.shift), s.estimate(c.shift); least > estimate {
					t.Fatalf("%+v: %+v has the bound %d and the estimate %d", in, c.shift, least, estimate)
				}
			}
		}
	}
}

// At the heat that suits a long run, these moves end no lower than they began.
func TestAShortRunShortensALargeFlowShop(t *testing.T) {
	rng := sa.NewRand(8)
	in := randomShop(rng, 300, 100)
	for op := range in.Operations {
		in.Operations[op] = Operation{op % in.Machines, 1 + rng.IntN(99)}
	}
	start := newState(in, in.dispatch()).Cost()
	if got, _ := solve(t, in, sa.Settings{Steps: 50_000}); got.Value > 0.998*start {
		t.Errorf("from %v to %v", start, got.Value)
	}
}

func sameNodes(a, b *graph) bool {
	return slices.Equal(a.nodes[forward][:a.none], b.nodes[forward][:b.none]) &&
		slices.Equal(a.nodes[backward][:a.none], b.nodes[backward][:b.none]) && slices.Equal(a.position, b.position)
}

// The preemptive makespan is the most, over all sets of tasks, of the first release, the work and the last tail.
func TestPreemptiveMakespan(t *testing.T) {
	rng := sa.NewRand(3)
	for range 1000 {
		tasks := make([]task, 1+rng.IntN(6))
		for i := range tasks {
			tasks[i] = task{rng.IntN(20), rng.IntN(10), rng.IntN(20)}
		}
		want := 0
		for set := 1; set < 1<<len(tasks); set++ {
			all := task{release: math.MaxInt, tail: math.MaxInt}
			for i, one := range tasks {
				if set>>i&1 == 1 {
					all = task{min(all.release, one.release), all.duration + one.duration, min(all.tail, one.tail)}
				}
			}
			want = max(want, all.release+all.duration+all.tail)
		}
		if got := preemptiveMakespan(tasks); got != want {
			t.Fatalf("%v: got %d, want %d", tasks, got, want)
		}
	}
}

func TestPublishedOptima(t *testing.T) {
	for name, want := range map[string]struct {
		makespan float64
		stop     sa.Stop
	}{
		"ft06": {55, sa.TargetMet}, "ft10": {930, sa.TargetMet}, "orb07": {397, sa.TargetMet},
		"la01": {666, sa.Proved}, "ta51": {2760, sa.Proved}, "ta71": {5464, sa.Proved},
	} {
		text, err := os.ReadFile(satest.Shared(t, "data", "jobshop", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		shops, err := Read(text)
		if err != nil {
			t.Fatal(err)
		}
		got, result := solve(t, shops[0], sa.Settings{Seed: 1, Steps: 1e8, Target: &want.makespan})
		if got.Value != want.makespan || result.Stop != want.stop {
			t.Errorf("%s: %v (%s), want %v", name, got.Value, result.Stop, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 2\n0 3 1 2\n1 4 0 1\n")
	f.Add("title\n2 2 1 1 9 0\nTimes\n3 2\n4 1\nMachines\n1 2\n2 1\n+++ EOF +++")
	f.Add("2 1\n0 1000000000\n0 1000000000\n1 1\n1 0")
	f.Add("3 3\n0 4 0 3 2 2 0 1\n2 5\n1 6 2 1\n")
	f.Add("3 2 0 8 8\nprocessing times :\n3 1 2\n2 4 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		shops, _ := Read([]byte(text))
		for _, in := range shops {
			if got, _ := solve(t, in, sa.Settings{Steps: 50}); got.Value < *got.LowerBound {
				t.Fatalf("makespan %v is below the bound %v", got.Value, *got.LowerBound)
			}
		}
	})
}
