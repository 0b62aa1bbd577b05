package plot

import (
	"cmp"
	"math"
	"strconv"
)

const (
	// ticksWanted is about how many numbers an axis shows.
	ticksWanted = 5
	// finest is the narrowest span, relative to its place, that a float64 can still divide into pixels.
	finest = 1e-12
	// largest leaves room to subtract and to pad the ends of a span.
	largest = 1e300
)

// span is a range of numbers.
type span struct{ low, high float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

func drawable(v float64) bool { return math.Abs(v) <= largest }

// with returns the span that also holds v, if v can be drawn.
func (s span) with(v float64) span {
	if !drawable(v) {
		return s
	}
	return span{min(s.low, v), max(s.high, v)}
}

func (s span) join(t span) span { return span{min(s.low, t.low), max(s.high, t.high)} }
func (s span) width() float64   { return s.high - s.low }
func (s span) middle() float64  { return s.low + s.width()/2 }

// share returns how far through the span v lies.
func (s span) share(v float64) float64 { return (v - s.low) / s.width() }

// at is the inverse of share.
func (s span) at(share float64) float64 { return s.low + share*s.width() }

func (s span) resized(width float64) span { return span{s.middle() - width/2, s.middle() + width/2} }

// padded returns a span that an axis can show, wider by a share of its width.
func (s span) padded(share float64) span {
	if s.low > s.high {
		return span{0, 1}
	}
	size := max(math.Abs(s.low), math.Abs(s.high))
	if s.width() <= max(size*finest, 1/largest) {
		return s.resized(max(2, size*finest*ticksWanted))
	}
	return s.resized(s.width() * (1 + share))
}

// axis is one side of a chart.
type axis struct {
	span
	label string
	ticks float64 // about how many numbers it shows, if not the usual
	whole bool    // it counts things, so its ticks are whole numbers
	log   bool    // the span holds logarithms to base 10
	bare  bool    // no numbers are written along it
}

// marks returns round numbers within the axis.
func (a axis) marks() []float64 {
	rough := a.width() / cmp.Or(a.ticks, ticksWanted)
	if a.whole || a.log {
		rough = max(rough, 1)
	}
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step*math.Sqrt(factor) >= rough {
			break
		}
		step *= factor
	}
	var marks []float64
	for i := math.Ceil(a.low / step); i*step <= a.high; i++ {
		marks = append(marks, i*step)
	}
	return marks
}

// number writes a tick's value, without the float error of its last digits.
func (a axis) number(v float64) string {
	const digits = 14
	switch {
	case a.bare:
		return ""
	case a.log:
		v = math.Pow(10, v)
	case v == 0:
		return "0"
	case a.whole && a.high >= 1e9:
		return strconv.FormatFloat(v/1e9, 'g', digits, 64) + "G"
	case a.whole && a.high >= 1e6:
		return strconv.FormatFloat(v/1e6, 'g', digits, 64) + "M"
	case a.whole && a.high >= 2e4:
		return strconv.FormatFloat(v/1e3, 'g', digits, 64) + "k"
	}
	if math.Abs(v) >= 1e9 && (a.log || a.width() > math.Abs(v)/100) {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	return strconv.FormatFloat(v, 'g', digits, 64)
}
