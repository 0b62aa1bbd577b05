package check

import (
	"math"

	"anneal/internal/io"
)

// sumNoise is the relative difference between two sums of the same costs in
// different orders. It holds for a million terms with room to spare.
const sumNoise = 1e-12

// measure is what is known of a value: it was computed, or only read.
type measure struct {
	value   float64
	slack   float64   // rounded coordinates can have moved it this far
	printed *io.Style // how it was rounded; nil if it was not
}

// unit returns the worth of the last printed digit, or 0 for a value that was not rounded.
func (m measure) unit() float64 {
	if m.printed == nil {
		return 0
	}
	return math.Pow10(-m.printed.ValueDigits)
}

func (m measure) String() string {
	digits := io.AllDigits
	if m.printed != nil && m.printed.Round(m.value) == m.value {
		digits = m.printed.ValueDigits
	}
	return string(io.AppendNumber(nil, m.value, digits, io.Nearest))
}

// agree reports whether got is want, but for rounding or by a tolerance that is absolute or relative.
func agree(got, want measure, tolerance float64) bool {
	distance := math.Abs(got.value - want.value)
	slack := got.slack + want.slack
	allowed := slack + max(tolerance, sumNoise)*max(1, math.Abs(want.value))
	if got.printed == nil {
		got, want = want, got
	}
	switch {
	case distance <= allowed:
		return true
	case got.printed == nil:
		return false
	case want.printed != nil || got.printed.Rounding == io.Nearest:
		return distance <= allowed+got.unit()/2
	default:
		return got.printed.Round(want.value-slack) <= got.value && got.value <= got.printed.Round(want.value+slack)
	}
}
