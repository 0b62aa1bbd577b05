package formula

import (
	"errors"
	"math"
	"strings"
	"testing"

	"anneal/internal/sa"
)

// randomCondition is in x1 to x5.
func randomCondition(rng *sa.Rand, depth int) string {
	if depth == 0 {
		side := func() string { return []string{"x1", "x2+x3", "x4*x5", "2", "x1%2", "x3//2", "(x2>0)"}[rng.IntN(7)] }
		return side() + []string{"<", "<=", "==", "!=", ">", ">="}[rng.IntN(6)] + side()
	}
	form := []string{"(@ and &)", "(@ or &)", "(not @)", "(@ if & else x1<x2)"}[rng.IntN(4)]
	return strings.NewReplacer("@", randomCondition(rng, depth-1), "&", randomCondition(rng, rng.IntN(depth))).Replace(form)
}

// The plain walker tries each point here, and the tape does in the solver.
func TestSmallWholeProblemsAreProved(t *testing.T) {
	rng := sa.NewRand(6)
	for range 200 {
		text, constraint := randomFormula(rng, 3)+" if "+randomCondition(rng, 1)+" else x1", randomCondition(rng, 3)
		in := mustCube(t, 5, "-1..2", text, constraint)
		want := math.Inf(1)
		for code := range 1 << 10 {
			point := make([]float64, 5)
			for i := range point {
				point[i] = float64(code>>(2*i)&3 - 1)
			}
			if w := in.at(point); w.Value(in.conditions[0]) != 0 && w.Value(in.Formula) < want {
				want = w.Value(in.Formula)
			}
		}
		ans, _, err := in.Solve(sa.NewRun(t.Context(), sa.Settings{}))
		if errors.Is(err, sa.ErrNoSolution) != math.IsInf(want, 1) || (err == nil && (!ans.Proved || ans.Value != want)) {
			t.Errorf("%s where %s: got %+v, %v, want %v", text, constraint, ans, err, want)
		}
	}
}

func TestAProofOwesNothingToRoundingError(t *testing.T) {
	question{"max (1+10^-n)^(10^n)", "n=1..15", "", "2.718281828"}.ask(t, 1)
	// Whole arithmetic has none, however large its terms are.
	question{"4e15*(n>1)+n-4e15*(n>1)+1.5*(n==1)", "n=1..9", "", "2"}.ask(t, 1)
}

func TestManyWholeVariablesAreAnnealed(t *testing.T) {
	in := mustCube(t, 30, "-1000..1000", each(30, "+", "(@-100*sin(#))^2"), each(30, "+", "@")+"<=1e6")
	want := 0.0
	for i := 1.0; i <= 30; i++ {
		want += math.Pow(math.Remainder(100*math.Sin(i), 1), 2)
	}
	if got, _ := solve(t, in, sa.Settings{Steps: 200_000}); !(math.Abs(got-want) < 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}
