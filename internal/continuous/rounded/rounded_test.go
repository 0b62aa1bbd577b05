package rounded

import (
	"math"
	"strings"
	"testing"

	"anneal/internal/io/answer"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// score judges x[1] and x[2], each within a reach, and the whole k.
func score(t *testing.T, statements string, x1, x2, k, reach float64) (*answer.Score, error) {
	t.Helper()
	m, err := lang.ParseModel("", "var x[1..2] = real(0, inf)\nvar k = int(0, 1e15)\n"+statements+"\nminimize 0")
	if err != nil {
		t.Fatal(err)
	}
	d, err := interp.Read(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Score(d, m.Goals[0].Value, [][]float64{{x1, x2}, {k}}, [][]float64{{reach, reach}})
}

func TestVerdicts(t *testing.T) {
	const exact, broken = 0, "is broken"
	const circle = "let gap = sum(x[i]^2 for i in 1..2) - 1\nrequire gap == 0"
	const falseBorder, onlyZero = "only by rounding error", "require x[1] > 0\nrequire 2^x[1] == 3^x[1]"
	const finelySpaced = "require x[1] > 0\nrequire sin(1e6 * x[1]) == 0"
	for _, c := range []struct {
		statements       string
		x1, x2, k, reach float64
		want             string
	}{
		{circle, math.Cos(1), math.Sin(1) + 1e-11, 0, exact, ""},
		{circle, math.Cos(1), math.Sin(1) + 1e-8, 0, exact, broken},
		{circle, 0.540, 0.841, 0, exact, broken},
		{circle, 0.540, 0.841, 0, 5e-4, ""},
		{circle, 0.540, 0.843, 0, 5e-4, broken},
		{"let gap = x[1] - x[2] - 1\nrequire gap >= 0", 1e18, 1e18, 0, exact, broken},
		{"require x[i] > i for i in 1..2", 1, 2, 0, 5e-4, ""},
		{"require x[i] > i for i in 1..2", 1, 1.999, 0, 5e-4, "is broken for i = 2"},
		{"require x[1] != x[2]", 1, 1, 0, exact, broken},
		{"require x[1] != x[2]", 1, 1, 0, 5e-4, ""},
		{"require k > 5 or not (3 * x[1] < 1)", 0.333, 0, 0, 5e-4, ""},
		{"require k > 5 or not (3 * x[1] < 1)", 0.332, 0, 0, 5e-4, broken},
		{"require exp(-x[1]) == 0", 746, 0, 0, exact, broken},
		{"require exp(-x[1]) > 0", 746, 0, 0, exact, ""},
		{"let t[i] = i for i in 0..3\nrequire t[floor(x[1])] == 1", 2, 0, 0, 5e-4, ""},
		{"let t[i] = i for i in 0..3\nrequire t[floor(x[1])] == 1", 2.001, 0, 0, 5e-4, broken},
		{"require 0.1 * k > 0.3", 0, 0, 3, exact, broken},
		{"require 0.1 * k > 0.29999999999999", 0, 0, 3, exact, ""},
		{"require k <= 1e14", 0, 0, 1e14 + 1, 5e-4, broken},
		{"require sum(0.1 * k for i in 1..3) == 0.3", 0, 0, 1, exact, ""},
		{"let spare = sum(0.1 for i in 1..3) - 0.3\nrequire k * spare <= 0", 0, 0, 1, exact, ""},
		{"", -0.001, 0, 0, 5e-4, "x[1] = -0.001 is outside its range"},
		{"", 0, 0, 0.5, 5e-4, "k = 0.5 is no whole number"},
		{"minimize log(x[1])", 0, 0, 0, exact, "NaN or infinite"},
		{"minimize x[1] * log(x[1])", 0, 0, 0, 5e-4, ""},
		{"minimize log(x[2] - x[1])", 1, 1, 0, 5e-4, ""},
		{"require 1 / (x[1] - 1) == 1e12", 1, 0, 0, 5e-4, ""},
		{"require 1 / (x[1] - 1) == 5", 1, 0, 0, 5e-4, broken},
		{onlyZero, 1e-17, 0, 0, exact, falseBorder},
		{onlyZero, 1e-10, 0, 0, exact, falseBorder},
		{onlyZero, 0, 0, 0, 5e-4, falseBorder},
		{"require x[1] != 0\nrequire exp(x[1]) == 1 + 2*x[1]", 1e-17, 0, 0, exact, falseBorder},
		{"require x[1] > 0\nrequire sin(x[1]) == x[1]", 1e-5, 0, 0, exact, falseBorder},
		{"require x[1] > 2\nrequire x[1] <= 2", 2 + 1e-12, 0, 0, exact, falseBorder},
		{"require x[1] > 2\nrequire x[1] <= 2", 2, 0, 0, 5e-4, falseBorder},
		{"require x[1] > 0 and x[2] > 0\nrequire x[1] + x[2] + 1 <= 1", 1e-17, 1e-17, 0, exact, falseBorder},
		{"require x[1] > 0\nrequire x[1] + x[2] == 1", 1e-17, 1, 0, exact, ""},
		{"require x[1] > 0\nrequire x[1] + x[2] == 1", 0, 1, 0, 5e-4, ""},
		{"require x[1] > 0\nrequire 2^x[1] == 2^1e-8", 0, 0, 0, 5e-4, ""},
		{"require x[1] != 1\nrequire (x[1] - 1) * (x[1] - 1.0001) + 1 == 1", 1, 0, 0, 5e-4, ""},
		{"require x[1] != 1\nrequire (x[1] - 1) * (x[1] - 0.9999) + 1 == 1", 1, 0, 0, 5e-4, ""},
		{finelySpaced, math.Pi / 1e6, 0, 0, exact, ""},
		{finelySpaced, 0, 0, 0, 5e-4, ""},
	} {
		_, err := score(t, c.statements, c.x1, c.x2, c.k, c.reach)
		if (err == nil) != (c.want == "") || (err != nil && !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestSlack(t *testing.T) {
	for goal, want := range map[string]float64{
		"3 * x[1] - 2 * x[2] + k":                      0.05,
		"(x[1] - 1)^2":                                 0.0001,
		"sum(x[i] >= 1 for i in 1..2)":                 2,
		"kth(1, (1 + 9^i * (x[i] - 1) for i in 1..2))": 0.9,
		"k": 0,
	} {
		if got, err := score(t, "minimize "+goal, 1, 1, 7, 0.01); err != nil || !(math.Abs(got.Slack-want) < 1e-9) {
			t.Errorf("%s: %+v, %v, want a slack of %v", goal, got, err, want)
		}
	}
}

func TestValuesBesideAPole(t *testing.T) {
	for _, c := range []struct {
		goal      string
		x1, value float64
		taken     bool
	}{
		{"1 / x[1]", 0, 1e200, true},
		{"1 / x[1]", 0, 1, false},
		{"1 / x[1]", 0, -1e9, false},
		{"x[1]^-2", 0.01, 1, false},
		{"1 / (x[1] - 1)", 1, -1e12, true},
		{"1 / (x[1] - 1)", 1, 1e12, true},
		{"1 / (x[1] - 1)", 1, 2, false},
		{"1 / (x[1] - x[2])", 1, -1e9, true},
		{"1 / hypot(x[1] - 1.001, x[2] - 0.997)", 1, 1e9, true},
		{"tan(x[1])", 1.57, 1e15, true},
		{"log(x[1])", 0, -700, true},
		{"log(x[1])", 0, 0, false},
		{"x[1] * log(200 * x[1])", 0, -1e-9, true},
		{"sin(x[1]) / x[1]", 0, -0.2, false},
		{"max(1 / x[1], 1 / (x[2] - 0.99))", 0.01, 70, true},
	} {
		whole, err := score(t, "minimize "+c.goal, c.x1, 1, 0, 0.005)
		if err != nil || whole.Nearest == nil {
			t.Fatalf("%+v: %+v, %v", c, whole, err)
		}
		if got := whole.Nearest(c.value); (math.Abs(got.Value-c.value) <= got.Slack) != c.taken {
			t.Errorf("%+v: the nearest is %+v", c, got)
		}
	}
}
