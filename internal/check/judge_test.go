package check

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"anneal/internal/io"
)

// firstReal is a problem whose solution is its own value, and must not be 13.
type firstReal struct{}

func (firstReal) Shapes() []io.Shape { return nil }

func (firstReal) Score(c io.Claim) (*io.Score, error) {
	switch {
	case len(c.Fields) == 0:
		return nil, nil
	case c.Fields[0].Reals[0] == 13:
		return nil, errors.New("13 is not allowed")
	default:
		return &io.Score{Value: c.Fields[0].Reals[0], Slack: c.RealError}, nil
	}
}

var (
	none    = io.Claim{Answer: io.Answer{None: true}}
	unknown = io.Claim{Answer: io.Answer{Unknown: true}}
)

func rounded(v float64, mode io.Rounding) io.Claim {
	return io.Claim{Answer: io.Answer{Value: v}, HasValue: true, Printed: &io.Style{Rounding: mode}}
}

func value(v float64) io.Claim { return rounded(v, io.Nearest) }

func with(c io.Claim, solution float64) io.Claim {
	c.Fields = []io.Field{{Reals: []float64{solution}}}
	return c
}

func solution(v float64) io.Claim { return with(io.Claim{}, v) }

func changed(c io.Claim, change func(*io.Claim)) io.Claim {
	change(&c)
	return c
}

func TestAgainstAnswer(t *testing.T) {
	gap := Judge{Gap: new(2.0)}
	for _, c := range []struct {
		judge          Judge
		maximize       bool
		output, answer io.Claim
		want           string
	}{
		{Judge{}, false, value(100), value(100), "ok 100"},
		{Judge{}, false, value(101), value(100), "wrong answer 101 is 1% above the answer, 100"},
		{Judge{}, false, value(8400000003), value(8400000002), "wrong answer 8400000003 is 0.0000000119% above the answer, 8400000002"},
		{Judge{}, false, value(1), value(0), "wrong answer 1 is above the answer, 0"},
		{Judge{}, false, value(99), value(100), "wrong answer 99 is 1% below the answer, 100, with no solution to show for it"},
		{Judge{}, false, solution(99), value(100), "FAIL 99 is 1% below the answer, 100, and its solution is valid"},
		{Judge{}, true, solution(99), value(100), "wrong answer 99 is 1% below the answer, 100"},
		{Judge{}, true, solution(101), value(100), "FAIL 101 is 1% above the answer, 100, and its solution is valid"},
		{Judge{}, false, solution(100.4), value(100), "ok 100.4"},
		{Judge{}, false, with(value(100), 100.4), solution(100), "wrong answer 100.4 is 0.4% above the answer, 100"},
		{Judge{}, false, changed(solution(100.4), func(c *io.Claim) { c.RealError = 0.5 }), solution(100), "ok 100.4"},
		{Judge{}, false, with(value(100), 101), value(100), "wrong answer the value is given as 100, but the solution's is 101"},
		{Judge{}, false, solution(13), value(13), "wrong answer 13 is not allowed"},
		{Judge{}, false, value(13), solution(13), "FAIL ANSWER: 13 is not allowed"},
		{Judge{}, false, io.Claim{}, value(1), "FAIL " + errNothingToCheck.Error()},

		{Judge{}, false, rounded(100, io.Floor), solution(100.9), "ok 100"},
		{Judge{}, false, rounded(100, io.Ceil), solution(99), "wrong answer 100 is 1.01% above the answer, 99"},

		{Judge{Tolerance: 0.01}, false, value(101), value(100), "ok 101"},
		{Judge{Tolerance: 0.01}, false, solution(0.01), solution(0), "ok 0.01"},
		{Judge{Tolerance: 0.01}, false, value(102), value(100), "wrong answer 102 is 2% above the answer, 100"},
		{gap, false, solution(102), value(100), "ok 102 is 2% above the answer, 100"},
		{gap, false, solution(103), value(100), "wrong answer 103 is 3% above the answer, 100"},
		{gap, false, solution(-98), value(-100), "ok -98 is 2% above the answer, -100"},
		{gap, false, solution(50), value(100), "ok 50 is 50% below the answer, 100"},
		{gap, false, value(50), value(100), "wrong answer 50 is 50% below the answer, 100, with no solution to show for it"},
		{gap, false, changed(value(101), func(c *io.Claim) { c.Proved = true }), value(100), "wrong answer 101 is 1% above the answer, 100, yet is said to be proved"},
		{gap, false, changed(value(102), func(c *io.Claim) { c.Bound = new(101.0) }), value(100), "wrong answer the lower bound 101 is above the answer, 100"},
		{gap, true, changed(value(98), func(c *io.Claim) { c.Ceiling = new(99.0) }), value(100), "wrong answer the upper bound 99 is below the answer, 100"},

		{Judge{}, false, none, none, "ok no solution exists"},
		{Judge{}, false, none, value(5), "wrong answer the output has no solution, but the answer is 5"},
		{Judge{}, false, value(5), none, "wrong answer the value is given as 5, but no solution exists"},
		{Judge{}, false, solution(5), none, "FAIL the solution is valid, with the value 5, but none was said to exist"},
		{Judge{}, false, unknown, none, "wrong answer the output is undecided, but no solution exists"},
		{Judge{}, false, unknown, unknown, "ok no solution is known"},
		{Judge{}, false, solution(5), unknown, "ok 5, where no solution was known"},
		{Judge{}, false, none, unknown, "FAIL the output shows no solution, and none is known or ruled out to compare it with"},
	} {
		if got := c.judge.AgainstAnswer([]Case{{firstReal{}, c.maximize}}, []io.Claim{c.output}, []io.Claim{c.answer}); got.String() != c.want {
			t.Errorf("\n got %v\nwant %s", got, c.want)
		}
	}
}

func TestAgainstSolver(t *testing.T) {
	for _, c := range []struct {
		output io.Claim
		proved bool
		want   Kind
	}{
		{value(100), false, OK},
		{solution(99), false, OK},
		{solution(99), true, Fail},
		{value(99), false, WrongAnswer},
		{solution(101), false, WrongAnswer},
	} {
		solve := func(int) (io.Answer, error) { return io.Answer{Value: 100, Proved: c.proved}, nil }
		if got := (Judge{}).AgainstSolver([]Case{{Scorer: firstReal{}}}, []io.Claim{c.output}, solve); got.Kind != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestInvalidOutputNeedsNoSolve(t *testing.T) {
	cases := []Case{{Scorer: firstReal{}}, {Scorer: firstReal{}}}
	got := Judge{}.AgainstSolver(cases, []io.Claim{solution(1), solution(13)}, func(int) (io.Answer, error) {
		return io.Answer{}, errors.New("solved")
	})
	if want := "wrong answer case 2: 13 is not allowed"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// A value agrees with its own rounding, and not with the next one up or down.
func TestAgreeIsTight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		style := &io.Style{
			ValueDigits: rapid.IntRange(0, 4).Draw(t, "digits"),
			Rounding:    rapid.SampledFrom([]io.Rounding{io.Nearest, io.Floor, io.Ceil}).Draw(t, "mode"),
		}
		// Sevenths and whole numbers are never halfway between two roundings, where either is right.
		exact := measure{value: float64(rapid.IntRange(-1e6, 1e6).Draw(t, "sevenths")) / 7}
		right := measure{value: style.Round(exact.value), printed: style}
		for units := -1.0; units <= 1; units++ {
			got := measure{value: right.value + units*right.unit(), printed: style}
			for _, want := range []measure{exact, right} {
				if agree(got, want, 0) != (units == 0) || agree(want, got, 0) != (units == 0) {
					t.Fatalf("%v against %v", got, want)
				}
			}
		}
	})
}
