package model

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"anneal/internal/io/answer"
	"anneal/internal/pareto"
	"anneal/internal/plot"
	"anneal/internal/plot/plottest"
	"anneal/internal/sa"
)

// solveFront returns an answer, and the costs of its members.
func solveFront(t *testing.T, in *Instance, settings sa.Settings) (found answer.Answer, costs [][]float64) {
	t.Helper()
	found, _, err := in.Solve(sa.NewRun(t.Context(), settings))
	if err != nil {
		t.Fatal(err)
	}
	for _, member := range found.Front {
		costs = append(costs, in.costsOf(member.Values))
	}
	return found, costs
}

// unbeaten is the front of some points, by comparing all pairs.
func unbeaten(points [][]float64) [][]float64 {
	front := slices.DeleteFunc(slices.Clone(points), func(p []float64) bool {
		return slices.ContainsFunc(points, func(q []float64) bool { return pareto.Covers(q, p) && !slices.Equal(p, q) })
	})
	slices.SortFunc(front, slices.Compare)
	return slices.CompactFunc(front, slices.Equal)
}

// The goals are sums, a greatest and a maximised one. The first is in tenths, whose sums differ in their last bits.
func TestSmallFrontsEqualBruteForce(t *testing.T) {
	const head = "read a[1..6][1..6], most\nvar p[1..3] = shuffle(1..3)\nvar bit[4..6] = int(0, 1)\nvar k = int(0, 3)\n" +
		"require sum(a[6][i] * bit[i] for i in 4..6) + a[6][p[1]] <= most + k\n"
	infeasible := 0
	for seed := range uint64(60) {
		rng, goals, text := sa.NewRand(seed), 2+int(seed%4), head
		var a [6][6]float64
		for i := range 36 {
			a[i/6][i%6] = float64(rng.IntN(10))
		}
		for g := range goals {
			sum := fmt.Sprintf("sum(a[%d][i] * bit[i] / %d for i in 4..6)", g+1, []int{10, 1}[min(g, 1)])
			text += []string{"minimize " + sum + " + k / 10\n", fmt.Sprintf("maximize %s + max(a[%d][p[i]] * i for i in 1..3)\n", sum, g+1)}[g%2]
		}
		most := float64(rng.IntN(20) - 5)
		var all [][]float64
		for code := range 6 * 8 * 4 {
			p, bits, k := [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}[code%6], code/6%8, float64(code/48)
			sum := func(g int) float64 {
				return a[g][3]*float64(bits&1) + a[g][4]*float64(bits>>1&1) + a[g][5]*float64(bits>>2)
			}
			costs := []float64{(sum(0) + k) / 10}
			for g := 1; g < goals; g++ {
				costs = append(costs, []float64{(10*sum(g) + k) / 10, -sum(g) - max(a[g][p[0]], 2*a[g][p[1]], 3*a[g][p[2]])}[g%2])
			}
			if sum(5)+a[5][p[0]] <= most+k {
				all = append(all, costs)
			}
		}
		in, want := instance(t, text, strings.NewReplacer("[", " ", "]", " ").Replace(fmt.Sprint(a, most))), unbeaten(all)
		for _, settings := range []sa.Settings{{}, {AnnealOnly: true, Steps: 10_000}} {
			if len(want) == 0 && settings.AnnealOnly {
				infeasible++
				continue
			}
			found, got := solveFront(t, in, settings)
			for _, costs := range got {
				for k := range costs {
					costs[k] = math.Round(10*costs[k]) / 10
				}
			}
			slices.SortFunc(got, slices.Compare)
			if !slices.EqualFunc(got, want, slices.Equal) || found.Proved == settings.AnnealOnly || found.None != (len(want) == 0) {
				t.Fatalf("seed %d, %+v: got %v, proved %t; want %v", seed, settings, got, found.Proved, want)
			}
		}
	}
	if infeasible == 0 || infeasible > 30 {
		t.Errorf("%d of the cases had no solution", infeasible)
	}
}

// The volumes are integrals under the true fronts, each of which spans 0 to 1 once it is divided by its scale.
func TestFrontsOfClosedForm(t *testing.T) {
	const shifted = "var y = real(0, 1)\nvar x[1..9] = real(-3, 7)\n"
	const sphere = "var u = real(0, pi / 2)\nvar v = real(0, pi / 2)\n" + shifted + "let r = 1 + sum((x[i] - i / 7)^2 for i in 1..9)\n"
	for name, c := range map[string]struct {
		text          string
		scale         []float64
		volume, share float64
	}{
		"concave, in unlike units": {
			shifted + "minimize y / 1e9\nmaximize 1e12 * (y^2 - 1 - sum(abs(x[i] - sin(i)) for i in 1..9))", []float64{1e-9, 1e12}, 0.21 + 1.0/3, 0.985,
		},
		"many local fronts": {
			shifted + "let g = 1 + sum(10 + (x[i] - i / 3)^2 - 10 * cos(4 * pi * (x[i] - i / 3)) for i in 1..9)\nminimize y\nminimize g - sqrt(y * g)",
			[]float64{1, 1}, 0.21 + 2.0/3, 0.99,
		},
		"in pieces": {"var y = real(0, 1)\nminimize y\nminimize 1 - y\nrequire y <= 0.1 or y >= 0.9", []float64{1, 1}, 0.21 + 0.5 - 0.32, 0.995},
		"on an equality": {
			"var x[1..2] = real(0, 2)\nminimize x[1]\nminimize x[2]\nrequire x[1]^2 + x[2]^2 == 1", []float64{1, 1}, 1.21 - math.Pi/4, 0.98,
		},
		"undefined in places, with no bounds": {
			"var y = real(-inf, inf)\nminimize y\nminimize (1 - sqrt(y))^2", []float64{1, 1}, 0.21 + 5.0/6, 0.995,
		},
		"three goals": {
			sphere + "minimize r * cos(u) * cos(v)\nminimize r * cos(u) * sin(v)\nminimize r * sin(u)", []float64{1, 1, 1}, 1.331 - math.Pi/6, 0.925,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, costs := solveFront(t, instance(t, c.text, ""), sa.Settings{Seed: 1, Steps: 100_000})
			share := pareto.Hypervolume(pareto.Scaled(costs, make([]float64, len(c.scale)), c.scale)) / c.volume
			if len(costs) != DefaultFrontSize || len(unbeaten(costs)) != len(costs) || share < c.share || share > 1 {
				t.Errorf("%d solutions have %v of the volume, want %v", len(costs), share, c.share)
			}
		})
	}
}

// 2^40 subsets are too many to try, but a table by weight gives their front.
func TestAnnealedKnapsackFrontEqualsTheTable(t *testing.T) {
	const items, capacity = 40, 150
	rng, input, profits := sa.NewRand(1), "", make([]float64, capacity+1)
	for range items {
		profit, weight := float64(1+rng.IntN(99)), 1+rng.IntN(30)
		input += fmt.Sprintln(profit, weight)
		for w := capacity; w >= weight; w-- {
			profits[w] = max(profits[w], profits[w-weight]+profit)
		}
	}
	var all [][]float64
	for w, profit := range profits {
		all = append(all, []float64{float64(w), -profit})
	}
	in := instance(t, fmt.Sprintf(`read p[i], w[i] for i in 1..%d
		var take[1..len(p)] = int(0, 1)
		let load = sum(w[i] * take[i] for i in 1..len(p))
		minimize load
		maximize sum(p[i] * take[i] for i in 1..len(p))
		require load <= %d`, items, capacity), input)
	in.FrontSize = capacity + 1
	if found, got := solveFront(t, in, sa.Settings{Steps: 500_000}); found.Proved || !slices.EqualFunc(got, unbeaten(all), slices.Equal) {
		t.Errorf("got %v\nwant %v", got, unbeaten(all))
	}
}

const curve = "var x[1..5] = real(0, 1)\nminimize x[1]\nminimize 1 - sqrt(x[1]) + sum((x[i] - 0.3)^2 for i in 2..5)\n"

func TestFrontFollowsItsSeedAndSchedule(t *testing.T) {
	run := func(s sa.Settings) [][]float64 {
		s.Steps = 5000
		_, costs := solveFront(t, instance(t, curve, ""), s)
		return costs
	}
	plain := run(sa.Settings{})
	if !reflect.DeepEqual(plain, run(sa.Settings{})) {
		t.Error("one seed gives two fronts")
	}
	for _, s := range []sa.Settings{
		{Seed: 1}, {Restarts: 2}, {AnnealOnly: true}, {Schedule: sa.Schedule{ST: 9}}, {Schedule: sa.Schedule{ET: 0.01}}, {Schedule: sa.Schedule{K: 0.5, L: 50}},
		{Variant: sa.Variant{Replicas: 3}}, {Variant: sa.Variant{Accept: sa.Threshold}}, {Variant: sa.Variant{Cooling: sa.Adaptive}},
	} {
		if got := run(s); reflect.DeepEqual(plain, got) || !reflect.DeepEqual(got, run(s)) {
			t.Errorf("%+v changes nothing, or does not repeat", s)
		}
	}
}

func TestInterruptLeavesTheFrontSoFar(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	trace := func(s sa.Sample) {
		if s.Steps > 20_000 {
			interrupt()
		}
	}
	found, result, err := instance(t, curve, "").Solve(sa.NewRun(ctx, sa.Settings{Steps: 1e15, Trace: trace}))
	if err != nil || result.Stop != sa.Interrupted || len(found.Front) < 10 || found.Proved {
		t.Errorf("%d solutions, %+v, %v", len(found.Front), result, err)
	}
}

func TestFrontPicture(t *testing.T) {
	for goals := 2; goals <= pareto.MaxGoals; goals++ {
		in := instance(t, "var x = int(0, 9)\nminimize x\n"+strings.Repeat("maximize x^2\n", goals-1), "")
		found, _ := solveFront(t, in, sa.Settings{})
		dots := plottest.Locate(plottest.Pixels(t, plot.Figure{Subject: Picture(in), Answer: &found}), plot.Blue)
		if dots.Dx() < 300 || dots.Dy() < 300 {
			t.Errorf("%d goals have their dots in %v", goals, dots)
		}
	}
}

// For each x one y beats the others, and annealing can miss it.
func TestFrontTooLargeToKeepIsProvedAndSpread(t *testing.T) {
	in := instance(t, "var y = int(0, 20)\nvar x = int(0, 4e4)\nminimize x\nmaximize x - (y != x % 21) / 2", "")
	found, costs := solveFront(t, in, sa.Settings{Steps: 100})
	volume := pareto.Hypervolume(pareto.Scaled(costs, []float64{0, -4e4}, []float64{4e4, 0}))
	if !found.Proved || len(costs) != DefaultFrontSize || volume < 0.99*0.71 {
		t.Errorf("%d solutions, proved %t, with the volume %v of 0.71", len(costs), found.Proved, volume)
	}
	if i := slices.IndexFunc(costs, func(c []float64) bool { return c[0] != -c[1] }); i >= 0 {
		t.Errorf("%v is beaten", costs[i])
	}
}

func TestOnlyFloatErrorMakesTies(t *testing.T) {
	for goals, want := range map[string]int{
		"minimize exp(x)\nmaximize x":                            61,
		"minimize 0.5^x\nminimize x":                             61,
		"minimize x / 10 + 1e13 * b\nmaximize x + 100 * b":       122,
		"minimize 0.3 if b else 0.1 + 0.2\nminimize b":           1,
		"minimize x + (0.1 + 0.2 * b - 0.3) * b\nmaximize x + b": 61,
	} {
		in := instance(t, "var x = int(0, 60)\nvar b = int(0, 1)\n"+goals, "")
		in.FrontSize = 200
		if found, costs := solveFront(t, in, sa.Settings{}); !found.Proved || len(costs) != want {
			t.Errorf("%d solutions, proved %t, want %d: %s", len(costs), found.Proved, want, goals)
		}
	}
}
