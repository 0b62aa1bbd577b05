package model

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"anneal/internal/io/answer"
	"anneal/internal/io/table"
	"anneal/internal/plot"
	"anneal/internal/plot/plottest"
	"anneal/internal/problem/model/machine"
	"anneal/internal/sa"
)

func instance(tb testing.TB, text, input string) *Instance {
	tb.Helper()
	m, err := Parse("", []byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	cases, err := m.Read([]byte(input), table.Form{})
	if err != nil {
		tb.Fatal(err)
	}
	return cases[0]
}

// mixed has a multiset, a set of bits and a number to choose.
const mixed = `read a[1..4][1..4], most
var p[1..4] = shuffle(1 + i % 3 for i in 1..4)
var bit[1..3] = int(0, 1)
var k = int(-1, 2)
maximize sum(a[i][p[i]] * (1 + bit[p[i]]) for i in 1..4) / 2 - (k - a[1][1]) ^ 2
require sum(a[p[i]][i] for i in 1..4) + 3 * sum(bit[j] for j in 1..3) <= most + k`

// bruteForce solves mixed with no help from the language.
func bruteForce(a [4][4]float64, most float64) float64 {
	best := math.Inf(-1)
	for code := range 81 * 8 * 4 {
		p := [4]int{code % 3, code / 3 % 3, code / 9 % 3, code / 27 % 3}
		bits, k := code/81%8, float64(code/648-1)
		var counts [3]int
		gain, load := 0.0, 3*float64(bits&1+bits>>1&1+bits>>2)
		for i, v := range p {
			counts[v]++
			gain, load = gain+a[i][v]*float64(1+bits>>v&1), load+a[v][i]
		}
		if counts == [3]int{1, 2, 1} && load <= most+k {
			best = max(best, gain/2-(k-a[0][0])*(k-a[0][0]))
		}
	}
	return best
}

func TestSmallCasesEqualBruteForce(t *testing.T) {
	infeasible := 0
	for seed := range uint64(40) {
		rng := sa.NewRand(seed)
		var a [4][4]float64
		for i := range 16 {
			a[i/4][i%4] = float64(rng.IntN(10))
		}
		most := float64(5 + rng.IntN(20))
		in, want := instance(t, mixed, strings.NewReplacer("[", " ", "]", " ").Replace(fmt.Sprint(a, most))), bruteForce(a, most)
		for _, settings := range []sa.Settings{{}, {AnnealOnly: true, Steps: 20_000}} {
			got, _, err := in.Solve(sa.NewRun(t.Context(), settings))
			switch none := math.IsInf(want, -1); {
			case none && (got.None || (settings.AnnealOnly && errors.Is(err, sa.ErrNoSolution))):
				infeasible++
			case err != nil || got.None || got.Value != want || (!got.Proved && !settings.AnnealOnly):
				t.Fatalf("seed %d, %+v: got %+v, %v; want %v", seed, settings, got, err, want)
			default:
				if score, err := (Scorer{in}).Score(answer.Claim{Answer: got}); err != nil || score.Value != want {
					t.Fatalf("seed %d: the solution scores %+v, %v; want %v", seed, score, err, want)
				}
			}
		}
	}
	if infeasible == 0 || infeasible > 40 {
		t.Errorf("%d of the runs had no solution", infeasible)
	}
}

// The cost of a move is counted in the machine's work, so this times nothing.
func TestAMoveCostsTheTermsThatItChanges(t *testing.T) {
	const variables = "read n\nvar x[1..n] = int(1, n)\n"
	for name, text := range map[string]string{
		"a sum over edges": "minimize sum(x[1 + 7 * e % n] == x[1 + 11 * e % n] for e in 1..3 * n)",
		"totals by group":  "let total[g] = sum(i for i in 1..n if x[i] == g) for g in 1..n\nminimize sum(total[g]^2 for g in 1..n)",
		"counts by group":  "minimize sum(max(1, sum(1 / 3 if x[i] == g else 0 for i in 1..n)) for g in 1..n)",
		"a recurrence":     "let run[i] = 0 if i % 10 == 0 else run[i-1] + x[i] for i in 0..n\nminimize sum(run[i] for i in 1..n)",
		"the greatest":     "minimize max(x[i] * i for i in 1..n)",
		"different values": "minimize distinct(x[i] for i in 1..n)",
		"a variable index": "minimize sum(x[x[i]] for i in 1..n)",
		"a joined let": "let linked[i][j] = any(e % 50 == i and e // 50 == j for e in 1..n) for i in 0..n // 50 for j in 0..49\n" +
			"minimize sum(x[i] * linked[i // 50][i % 50] for i in 1..n)",
	} {
		work := func(n int) int64 {
			in := instance(t, variables+text, fmt.Sprint(n))
			m, err := machine.Compile(in.data, in.intervals, in.Value, in.Value)
			if err != nil {
				t.Fatal(err)
			}
			defer m.Close()
			rng := sa.NewRand(1)
			for cell := range n {
				m.Set(cell, float64(1+rng.IntN(n)))
			}
			m.Refresh()
			before := m.Work()
			for range 500 {
				m.Set(rng.IntN(n), float64(1+rng.IntN(n)))
				m.Propagate(math.Inf(1))
				m.Commit()
			}
			return m.Work() - before
		}
		if small, large := work(5000), work(100_000); small == 0 || large > 3*small/2 {
			t.Errorf("%s: the work grows from %d to %d with twenty times the data", name, small, large)
		}
	}
}

// A walk that followed every use of a let would take 2^50 steps.
func TestLetsThatShareLetsCompile(t *testing.T) {
	const depth = 50
	text := "var a0 = int(0, 1)\n"
	for i := range depth {
		text += fmt.Sprintf("let a%d = a%[2]d + a%[2]d\n", i+1, i)
	}
	in := instance(t, text+fmt.Sprint("minimize a", depth), "")
	m, err := machine.Compile(in.data, in.intervals, in.Value, in.Value)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	m.Set(0, 1)
	if m.Refresh(); m.Goal() != 1<<depth {
		t.Errorf("got %v, want 2^%d", m.Goal(), depth)
	}
}

func TestPicture(t *testing.T) {
	for _, text := range []string{mixed, "read a[1..17]\nvar x = real(0, 1)\nvar y = int(3, 3)\nminimize x", "read a[1..17]"} {
		in := instance(t, text, strings.Repeat("9 ", 16)+"99")
		found, _, err := in.Solve(sa.NewRun(t.Context(), sa.Settings{Steps: 100}))
		if err != nil {
			t.Fatal(err)
		}
		dots := plottest.Locate(plottest.Pixels(t, plottest.Figure(Picture(in), found.Value, found.Fields...)), plot.Blue)
		if dots.Empty() != (in.Variables == 0) {
			t.Errorf("%s\nhas its dots in %v", text, dots)
		}
	}
}

// FuzzSolve feeds models and inputs to all that lies behind the parser.
func FuzzSolve(f *testing.F) {
	f.Add(mixed, strings.Repeat("3 ", 17))
	f.Add("read n, s[i], t[i][1..s[i]] for i in 1..2", "1")
	f.Add("read a[1..]\nvar x[i] = real(0, a[i]) for i in 1..len(a) if a[i] > 1\nlet f[i] = 0 if i == 1 else f[i-1] + x[2] for i in 1..3\nmaximize f[3]", "1 2 3")
	f.Add("var p[1..3][1..2] = shuffle(0..5)\nrequire all(kth(p[1][1], (p[i][j] for j in 1..2)) > 0 for i in 1..3)\nlet l = list(p[i][1] for i in 1..3)", "")
	f.Fuzz(func(t *testing.T, text, input string) {
		m, err := Parse("", []byte(text))
		if err != nil || hasLongNumber(text+" "+input) {
			return
		}
		cases, err := m.Read([]byte(input), table.Form{})
		if err != nil {
			return
		}
		found, _, err := cases[0].Solve(sa.NewRun(t.Context(), sa.Settings{Steps: 50, AnnealOnly: true, Schedule: sa.Schedule{ST: 2, ET: 1}}))
		if err != nil || found.None {
			return
		}
		if score, err := (Scorer{cases[0]}).Score(answer.Claim{Answer: found}); err != nil || score.Value != found.Value {
			t.Errorf("%+v scores %+v, %v", found, score, err)
		}
	})
}

// hasLongNumber keeps the fuzzer from models that are merely large.
func hasLongNumber(text string) bool {
	return regexp.MustCompile(`\d[\d_eEx^*]{2}`).MatchString(text)
}

func TestLetsThatShareLetsAreGuidedOnce(t *testing.T) {
	const levels = 45
	text := "var x[1..2] = int(1, 9)\nlet a0 = max(x[i] for i in 1..2)\n"
	for i := range levels {
		text += fmt.Sprintf("let a%d = a%d + a%[2]d\n", i+1, i)
	}
	found, _, err := instance(t, text+fmt.Sprint("minimize a", levels), "").Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1}))
	if err != nil || found.Value != 1<<levels {
		t.Errorf("got %v, %v", found.Value, err)
	}
}

func TestWideWholeRangeEndsAtTheLastUnit(t *testing.T) {
	for seed := range uint64(3) {
		in := instance(t, "var x = int(0, 1e15)\nmaximize x\nrequire x * x <= 1e15", "")
		found, _, err := in.Solve(sa.NewRun(t.Context(), sa.Settings{Seed: seed}))
		if want := math.Floor(math.Sqrt(1e15)); err != nil || found.Value != want {
			t.Errorf("seed %d: got %v, %v; want %v", seed, found.Value, err, want)
		}
	}
}

// The roots of the equation are 0 for k = 0, which x > 0 rules out, and 0.193114 for k = 1.
const falseBorder = `var x = real(-1, 1)
var k = int(0, 3)
require x > 0
require 2^x == 3^x + k * (0.1 - x)
`

func TestWholeValuesOnAFalseBorderAreLeft(t *testing.T) {
	for model, want := range map[string]float64{
		falseBorder + "minimize x + k": 1.193114,
		falseBorder + "var j[1..4] = int(0, 9)\nminimize k + sum((j[i] - i) % 3 for i in 1..4)": 1,
		falseBorder: 0,
		// No border is false here, but the equation all but holds at the end of the range.
		strings.Replace(falseBorder, "-1", "1e-7", 1) + "minimize x + k": 1.193114,
	} {
		found, _, err := instance(t, model, "").Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1}))
		if k, _ := found.Field("k"); err != nil || math.Abs(found.Value-want) > 1e-6 || k.Reals[0] == 0 {
			t.Errorf("%s: got %+v, %v", model, found, err)
		}
	}
}

func TestAFrontHasNoSolutionOnAFalseBorder(t *testing.T) {
	found, _, err := instance(t, falseBorder+"minimize k\nminimize x", "").Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1, Steps: 300_000}))
	if err != nil || found.Front[0].Values[0] != 1 || math.Abs(found.Front[0].Values[1]-0.193114) > 1e-6 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestAStrictTripleRoot(t *testing.T) {
	in := instance(t, "var x = real(-9, 9)\nminimize x\nrequire x^3 - 3*x^2 + 3*x > 1", "")
	for seed := range uint64(8) {
		found, _, err := in.Solve(sa.NewRun(t.Context(), sa.Settings{Seed: seed, Steps: 20_000}))
		if err != nil || found.Value <= 1 || found.Value > 1+3e-7 {
			t.Errorf("seed %d: got %v, %v", seed, found.Value, err)
		}
	}
}

func TestRoundingErrorIsNoGain(t *testing.T) {
	const plane = "var x = real(-inf, inf)\nvar y = real(-inf, inf)\n"
	const fixed = "var x = real(0.1, 0.1)\nvar k = int(0, 9)\n"
	for model, want := range map[string]float64{
		plane + "minimize x^2 - 2*x*y + y^2":                                   0,
		"var x = real(-1, 1)\nmaximize (1 - cos(x)) / x^2":                     0.5,
		"var x = real(1, inf)\nmaximize (1 + 1/x)^x":                           math.E,
		"var x = real(0, inf)\nmaximize sqrt(x^2 + x) - x":                     0.5,
		"var n = int(1, 1e15)\nmaximize (1 + 1/n)^n":                           math.E,
		"var n = int(1, 15)\nmaximize (1 + 10^-n)^(10^n)":                      math.E,
		"var n = int(1, 1e15)\nvar x = real(0, 1)\nmaximize (1 + 1/n)^n - x":   math.E,
		"var n = int(2000, 1e9)\nminimize n^2 * (1 - cos(1/n))":                0.5,
		"var n = int(1, 9)\nminimize 4e15 * (n > 0) + n - 4e15 + (n == 1) * 2": 2,
		fixed + "minimize k\nrequire k * x > 0.3":                              4,
		fixed + "maximize k\nrequire k * x <= 0.3":                             3,
		fixed + "maximize k\nrequire k * x == 0.3":                             3,
		"var n = int(0, 99)\nminimize n\nrequire 0.1 * n > 0.3":                4,
		"var n = int(3, 99)\nminimize n\nrequire 0.1 * n - 0.3 != 0":           4,
		"var n = int(0, 99)\nmaximize n\nrequire not (0.7 * n >= 2.1)":         2,
		"var n = int(0, 99)\nmaximize n\nrequire 0.1 * n < inf":                99,
	} {
		found, _, err := instance(t, model, "").Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1, Steps: 50_000}))
		if err != nil || found.None || math.Abs(found.Value-want) > 3e-7 {
			t.Errorf("%s: got %v, %v", model, found.Value, err)
		}
	}
}

func TestAFrontOwesNothingToRoundingError(t *testing.T) {
	in := instance(t, "var x = real(0, 3)\nmaximize x\nmaximize (1 - cos(x)) / x^2", "")
	found, _, err := in.Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1}))
	if err != nil || len(found.Front) != DefaultFrontSize {
		t.Fatalf("got %d solutions, %v", len(found.Front), err)
	}
	for _, member := range found.Front {
		if x := member.Values[0]; math.Abs(member.Values[1]-2*math.Pow(math.Sin(x/2)/x, 2)) > 3e-7 {
			t.Errorf("got %v", member.Values)
		}
	}
}

func TestRoundingErrorMakesNoSolution(t *testing.T) {
	const plane = "var x = real(-inf, inf)\nvar y = real(-inf, inf)\n"
	for _, model := range []string{
		plane + "require x + y == 1\nrequire x + y == 1.001",
		plane + "require x >= y + 1\nrequire y >= x + 1",
		plane + "require x >= y + 1\nrequire y >= x + 1\nminimize x\nmaximize y",
		plane + "require tanh(x) == 1",
		"var x = real(0, 0.1)\nvar y = real(0, 0.2)\nrequire x + y > 0.3",
		"var x = real(0, 0.1)\nvar y = real(0, 0.2)\nrequire x + y > 0.3\nminimize x - y",
	} {
		found, _, err := instance(t, model, "").Solve(sa.NewRun(t.Context(), sa.Settings{Seed: 1, Steps: 50_000}))
		if !errors.Is(err, sa.ErrNoSolution) {
			t.Errorf("%s: got %+v, %v", model, found.Fields, err)
		}
	}
}
