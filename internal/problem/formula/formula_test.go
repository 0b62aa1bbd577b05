package formula

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"anneal/internal/io/answer"
	"anneal/internal/sa"
	"anneal/internal/sa/satest"
)

// parse returns an instance in variables that are written NAME=LOW:HIGH, or NAME=LOW..HIGH if whole.
func parse(declarations, constraints []string, formula string, maximize bool) (*Instance, error) {
	variables := make([]Variable, len(declarations))
	for i, text := range declarations {
		v := &variables[i]
		v.Whole = strings.Contains(text, "..")
		_, err := fmt.Sscan(strings.NewReplacer("=", " ", ":", " ", "..", " ").Replace(text), &v.Name, &v.Low, &v.High)
		if err != nil || !(v.Low <= v.High) || v.Bounds().Finite().Width() < 0 {
			return nil, fmt.Errorf("%q is no range", text)
		}
	}
	d := NewDomain(variables)
	for _, text := range constraints {
		if err := d.Require(text); err != nil {
			return nil, err
		}
	}
	return d.Read([]byte(formula), maximize)
}

// cube returns an instance in the variables x1 to xn, all of one range.
func cube(n int, ends, formula string, constraints ...string) (*Instance, error) {
	var variables []string
	for i := range n {
		variables = append(variables, fmt.Sprintf("x%d=%s", i+1, ends))
	}
	return parse(variables, constraints, formula, false)
}

func mustCube(t *testing.T, n int, ends, formula string, constraints ...string) *Instance {
	t.Helper()
	in, err := cube(n, ends, formula, constraints...)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// excess returns that of the first constraint, which is A <= 1.
func (in *Instance) excess(point []float64) float64 {
	return in.at(point).Value(in.conditions[0].Args[0]) - 1
}

// each joins n terms, in which @ is a variable, & the next one and # its number.
func each(n int, operator, term string) string {
	var terms []string
	for i := 1; i <= n; i++ {
		terms = append(terms, strings.NewReplacer("@", fmt.Sprint("x", i), "&", fmt.Sprint("x", i+1), "#", fmt.Sprint(i)).Replace(term))
	}
	return "(" + strings.Join(terms, operator) + ")"
}

// randomFormula is in x1 to x5, and may be undefined in places.
func randomFormula(rng *sa.Rand, depth int) string {
	if depth == 0 {
		return []string{"x1", "x2", "x3", "x4", "x5", "2", "0.3"}[rng.IntN(7)]
	}
	forms := []string{"(@+&)", "(@-&)", "(@*&)", "(@/(1+&^2))", "sin(@)*cos(@-&)", "sqrt(@+2)", "hypot(@,&,1)", "(-@)", "tanh(@)^3"}
	return strings.NewReplacer("@", randomFormula(rng, depth-1), "&", randomFormula(rng, rng.IntN(depth))).Replace(forms[rng.IntN(len(forms))])
}

// solve returns the value, once the scorer has accepted the point, or NaN and why there is none.
func solve(t *testing.T, in *Instance, settings sa.Settings) (float64, error) {
	t.Helper()
	ans, _, err := in.Solve(sa.NewRun(t.Context(), settings))
	if errors.Is(err, sa.ErrNoSolution) {
		return math.NaN(), err
	}
	if score, err := (Scorer{in}).Score(answer.Claim{Answer: ans}); err != nil || score.Value != ans.Value {
		t.Fatalf("%+v scores %v, %v", ans, score, err)
	}
	for _, digits := range []int{1, 3, 6, 12} {
		point := answer.Field{Name: PointField}
		for _, x := range ans.Fields[0].Reals {
			point.Reals, point.Errors = append(point.Reals, answer.Round(x, digits, answer.Nearest)), append(point.Errors, math.Pow10(-digits)/2)
		}
		if _, err := (Scorer{in}).Score(answer.Claim{Answer: answer.Answer{Fields: []answer.Field{point}}}); err != nil {
			t.Errorf("%v, rounded to %v: %v", ans.Fields[0].Reals, point.Reals, err)
		}
	}
	return ans.Value, nil
}

// The tree, which is walked whole, is the naive twin of the tape, which is updated in part.
func TestMoves(t *testing.T) {
	rng := sa.NewRand(1)
	for range 100 {
		in := mustCube(t, 5, "-3:3", randomFormula(rng, 4), randomFormula(rng, 2)+"<=1")
		s, defined := newSearch(newLandscape(in), sa.NewRun(t.Context(), sa.Settings{AnnealOnly: true}))
		if !defined || !finite(s.incumbent) {
			continue
		}
		w := newWalker(s)
		for range 4 {
			satest.CheckMoves(t, w, func() float64 {
				point := w.point(w.slots)
				if breach := in.excess(point); in.at(point).Broken() != nil {
					return max(in.Value(point), w.incumbent) + w.weights[0]*breach
				}
				return in.Value(point)
			}, s.rise, 200)
			w.Restart(rng)
		}
	}
}

func TestGradientMatchesDifferences(t *testing.T) {
	const h = 1e-6
	rng := sa.NewRand(2)
	for range 200 {
		text := randomFormula(rng, 3)
		in := mustCube(t, 5, "0:0.5", text)
		l := newLandscape(in)
		slots, weights := l.newSlots(), make([]float64, len(l.Initial))
		l.findDefined(slots, l.box, rng, 0)
		weights[l.Goal] = 1
		l.Steps.Differentiate(slots, weights)
		point := l.point(slots)
		for i := range point {
			point[i] += h
			above := in.Value(point)
			point[i] -= 2 * h
			want := (above - in.Value(point)) / (2 * h)
			point[i] += h
			if finite(want) && !(math.Abs(weights[i]-want) < 1e-5*(1+math.Abs(want))) {
				t.Fatalf("%s: slope %v in x%d, want %v", text, weights[i], i+1, want)
			}
		}
	}
}

func TestNoPointOfAGridIsBetter(t *testing.T) {
	rng := sa.NewRand(3)
	twoVariables := strings.NewReplacer("x3", "x1", "x4", "x2", "x5", "(3*x1)")
	for range 40 {
		text, constraint := twoVariables.Replace(randomFormula(rng, 4)), twoVariables.Replace(randomFormula(rng, 2))+"<=1"
		in := mustCube(t, 2, "-2:2", text, constraint)
		want := math.Inf(1)
		for i := range 41 * 41 {
			point := []float64{float64(i/41)/10 - 2, float64(i%41)/10 - 2}
			if v := in.Value(point); v < want && in.excess(point) < 0 {
				want = v
			}
		}
		if got, _ := solve(t, in, sa.Settings{}); finite(want) && !(got <= want+1e-6) {
			t.Errorf("%s where %s: got %v, but the grid has %v", text, constraint, got, want)
		}
	}
}

func TestKnownMinima(t *testing.T) {
	rastrigin := each(5, "+", "(@-sin(#))^2-10*cos(2*pi*(@-sin(#)))+10")
	for name, c := range map[string]struct {
		in   *Instance
		want float64
	}{
		"Rastrigin in a wide box": {mustCube(t, 5, "-1e6:1e6", rastrigin), 0},
		"the widest box":          {mustCube(t, 2, "-1e100:1e100", "(x1-3)^2+(x2+x1)^2+1"), 1},
		"Griewank":                {mustCube(t, 10, "-600:600", "1+"+each(10, "+", "(@-#)^2")+"/4000-"+each(10, "*", "cos((@-#)/sqrt(#))")), 0},
		"Rosenbrock":              {mustCube(t, 20, "-30:30", each(19, "+", "100*(&-@^2)^2+(1-@)^2")), 0},
		"coupled kinks":           {mustCube(t, 8, "-30:30", "max"+each(8, ",", "abs(@+x1/2-sin(#))")), 0},
		"rarely defined":          {mustCube(t, 30, "-9:2", each(30, "+", "(sqrt(@)-1)^2")), 0},
		"a narrow domain":         {mustCube(t, 2, "-1e6:1e6", "-sqrt(1-x1^2-x2^2)"), -1},
		"entropy":                 {mustCube(t, 6, "0:1", each(6, "+", "@*log(@)"), each(6, "+", "@")+"=1"), -math.Log(6)},
		"a large product":         {mustCube(t, 2, "0:1e6", "x1+x2", "x1*x2>=1e10"), 2e5},
		"whole numbers":           {mustCube(t, 2, "0:10", "-5*floor(x1)-4*floor(x2)", "6*floor(x1)+4*floor(x2)<=24", "floor(x1)+2*floor(x2)<=6"), -20},
		"steep constraints": {
			mustCube(t, 2, "0:100", "(x1-10)^3+(x2-20)^3", "(x1-5)^2+(x2-5)^2>=100", "(x1-6)^2+(x2-5)^2<=82.81"),
			4.095*4.095*4.095 + math.Pow(-15-math.Sqrt(100-9.095*9.095), 3),
		},
	} {
		for seed := range uint64(2) {
			if got, _ := solve(t, c.in, sa.Settings{Seed: seed}); !(math.Abs(got-c.want) <= 1e-7) {
				t.Errorf("%s, seed %d: got %v, want %v", name, seed, got, c.want)
			}
		}
	}
}

// FuzzSolve holds that any texts are either refused or give a point that the scorer accepts.
func FuzzSolve(f *testing.F) {
	f.Add("-1:1", "-x1^2 + max(x2, 1e3)/sin(pi)", "x1+x2 <= 1")
	f.Add("0:1e100", "log(x1) % x2 # note\r\n - floor(x2)", "0 < sqrt(x1) = x2")
	f.Add("0:0", "1/x1", "1 ≥ 2")
	f.Fuzz(func(t *testing.T, ends, formula, constraint string) {
		in, err := cube(2, ends, formula, constraint)
		if err == nil {
			_, _ = solve(t, in, sa.Settings{Steps: 500})
		} else if strings.Contains(err.Error(), "\n") {
			t.Errorf("the error has several lines: %q", err)
		}
	})
}

// With many constraints the penalty is kept up by differences, and with many terms a move is priced before its sums are stored.
func TestMovesOnALongChain(t *testing.T) {
	const n = 20
	links := strings.Split(strings.Trim(each(n-1, ";", "@+&<=1"), "()"), ";")
	in := mustCube(t, n, "-3:3", each(n, "+", "(@-#/9)^2"), links...)
	s, _ := newSearch(newLandscape(in), sa.NewRun(t.Context(), sa.Settings{}))
	w := newWalker(s)
	w.Restart(sa.NewRand(3))
	satest.CheckMoves(t, w, func() float64 {
		point, penalty := w.point(w.slots), 0.0
		for j := range links {
			penalty += w.weights[j] * max(0, point[j]+point[j+1]-1)
		}
		return max(in.Value(point), w.incumbent) + penalty
	}, 10*s.rise, 5000)
}

// With many variables, most gains go without a look at their rounding error. None of those may be the answer.
func TestManySquaresThatCancel(t *testing.T) {
	in := mustCube(t, manyVariables, "-inf:inf", "1+"+each(manyVariables-1, "+", "(@^2-2*@*&+&^2)"))
	if got, err := solve(t, in, sa.Settings{Steps: 200_000}); err != nil || math.Abs(got-1) > 1e-9 {
		t.Errorf("got %v, %v", got, err)
	}
}
