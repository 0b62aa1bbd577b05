package check

import (
	"math"

	"anneal/internal/io/answer"
)

const (
	// lastBits is the relative error of a few operations on float64.
	lastBits = 1e-15
	// maxExactWhole is the size up to which float error is too small to turn one whole value into another.
	maxExactWhole = 1e15
	// shortDigits are so few that float error hardly ever leads to a decimal of that length.
	shortDigits = 12
	// cancellation is what is left of terms near 1 that cancel, at the two best points of different searches.
	cancellation = 1e-12
)

// allowance says how far two values of one case may differ.
type allowance struct {
	Judge
	answer.Precision
}

// forSolutions returns the allowance for a value that comes with its solution.
func (a allowance) forSolutions() allowance {
	if a.Cancels {
		a.Absolute += min(cancellation, math.Pow10(-a.Digits)/2)
	}
	return a
}

// noise returns how far float error alone can part two computations of v.
func (a allowance) noise(v float64) float64 { return a.Absolute + a.Relative*math.Abs(v) }

// precise reports whether only float error parts m from the value that it stands for.
func (a allowance) precise(m measure) bool { return !m.rounded && m.slack <= a.noise(m.value) }

// agree reports whether got is want: within the tolerance if there is one, and else but for rounding.
func (a allowance) agree(got, want measure) bool {
	got = got.toward(want.value)
	want = want.toward(got.value)
	noise, slack := a.noise(want.value), got.slack+want.slack
	if isExactWhole(got.value) && isExactWhole(want.value) {
		noise = a.Absolute
	}
	distance := math.Abs(got.minus(want))
	if a.Tolerance != nil {
		return distance <= noise+max(slack, max(a.Tolerance.Absolute, a.Tolerance.Relative*math.Abs(want.value))*(1+lastBits))
	}
	switch {
	case distance <= noise+slack:
		return true
	case got.rounded && (!want.rounded || got.decimals <= want.decimals):
		return a.roundsTo(got, want.value, noise, slack)
	case !want.rounded:
		return false
	case a.Rounding == answer.Nearest:
		// 2.5 and 2 can both be right, as roundings of 2.47.
		slack += got.unit() / 2
	}
	return a.roundsTo(want, got.value, noise, slack)
}

// roundsTo reports whether m is the rounding of a value within noise and slack of v.
func (a allowance) roundsTo(m measure, v, noise, slack float64) bool {
	reach := noise + slack
	// A short decimal is meant exactly: 2.5 rounds to 3, whatever error its sum might have had.
	if slack <= noise && math.Abs(shortened(v, shortDigits)-v) <= lastBits*math.Abs(v) {
		reach = 0
	}
	return a.round(v-reach, m.decimals) <= m.value && m.value <= a.round(v+reach, m.decimals)
}

func (a allowance) round(v float64, decimals int) float64 {
	if math.IsInf(v, 0) {
		return v
	}
	return answer.Round(v, decimals, a.Rounding)
}

// withinGap reports whether got, which is worse than want, is so by no more than the gap.
func (a allowance) withinGap(got, want measure) bool {
	if a.Gap == nil {
		return false
	}
	gap := *a.Gap / 100 * math.Abs(want.value) * (1 + lastBits)
	if math.Abs(got.minus(want)) <= gap {
		return true
	}
	if a.Whole() {
		return false
	}
	return a.agree(got, measure{value: want.value + math.Copysign(gap, got.value-want.value), slack: want.slack})
}

func isExactWhole(v float64) bool { return v == math.Trunc(v) && math.Abs(v) <= maxExactWhole }
