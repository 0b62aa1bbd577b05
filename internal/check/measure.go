package check

import (
	"fmt"
	"math"
	"strconv"

	"anneal/internal/io/answer"
)

// measure is what is known of a value: it was computed, or only read.
type measure struct {
	value    float64
	exact    uint64                       // as in answer.Answer
	slack    float64                      // rounded coordinates can have moved it this far
	rounded  bool                         // it was read, and stands for any value that rounds to it
	decimals int                          // that it was rounded to
	nearest  func(v float64) answer.Score // as in answer.Score
}

// toward returns what m stands for in a comparison with v.
func (m measure) toward(v float64) measure {
	if m.nearest == nil {
		return m
	}
	score := m.nearest(v)
	return measure{value: score.Value, slack: score.Slack}
}

// unit returns the worth of the last decimal, or 0 for a value that was not rounded.
func (m measure) unit() float64 {
	if !m.rounded {
		return 0
	}
	return math.Pow10(-m.decimals)
}

// span returns the least and the greatest value that m can stand for.
func (m measure) span(rounding answer.Rounding) (low, high float64) {
	if m.nearest != nil {
		least, most := m.toward(-math.MaxFloat64), m.toward(math.MaxFloat64)
		return max(least.value-least.slack, -math.MaxFloat64), min(most.value+most.slack, math.MaxFloat64)
	}
	below := map[answer.Rounding]float64{answer.Floor: 0, answer.Nearest: 0.5, answer.Ceil: 1}[rounding] * m.unit()
	return m.value - m.slack - below, m.value + m.slack + (m.unit() - below)
}

// minus returns how far m lies above other. Past 2⁵³, whole values can differ where their floats do not.
func (m measure) minus(other measure) float64 {
	switch {
	case m.exact == 0 || other.exact == 0:
		return m.value - other.value
	case m.exact < other.exact:
		return -float64(other.exact - m.exact)
	default:
		return float64(m.exact - other.exact)
	}
}

func (m measure) String() string {
	if m.exact != 0 {
		return strconv.FormatUint(m.exact, 10)
	}
	digits := answer.AllDigits
	if m.rounded && answer.Round(m.value, m.decimals, answer.Nearest) == m.value {
		digits = m.decimals
	}
	return string(answer.AppendNumber(nil, m.value, digits, answer.Nearest))
}

// excess describes how far got lies from want.
func excess(got, want measure) string {
	side := "above"
	if got.minus(want) < 0 {
		side = "below"
	}
	share := 100 * math.Abs(got.minus(want)/want.value)
	if math.IsInf(share, 0) || math.IsNaN(share) {
		return side
	}
	const significant = 3
	return fmt.Sprintf("%v%% %s", measure{value: shortened(share, significant)}, side)
}

// shortened returns v to the given number of significant digits.
func shortened(v float64, significant int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', significant, 64), 64)
	return short
}
