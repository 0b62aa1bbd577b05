package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"anneal/internal/sa"
)

const (
	// maxStretches is about one for each pixel of a curve's width.
	maxStretches = 512
	// logRatio is the spread of positive values beyond which a logarithmic axis shows them better.
	logRatio = 100
	// fewStretches are marked with a dot each.
	fewStretches = 20
)

// The quantities that a curve follows.
const (
	temperature = iota
	current
	best
	acceptance
	quantities
)

// Curve is the course of a run in bounded memory: as it fills up, neighbouring
// temperatures merge into stretches, which keep their means and their extremes.
type Curve struct {
	stretches []stretch
	merges    int // a full stretch holds 2^merges temperatures
}

type stretch struct {
	steps   int64 // at its end
	samples int64
	sum     [quantities]float64
	extent  [quantities]span
}

// Add records a temperature.
func (c *Curve) Add(s sa.Sample) {
	next := stretch{steps: s.Steps, samples: 1, sum: [...]float64{s.Temperature, s.Current, s.Best, 100 * s.Acceptance}}
	for q, v := range next.sum {
		next.extent[q] = emptySpan().with(v)
	}
	if n := len(c.stretches); n > 0 && c.stretches[n-1].samples < 1<<c.merges {
		c.stretches[n-1].absorb(&next)
		return
	}
	if len(c.stretches) == maxStretches {
		for i := range maxStretches / 2 {
			c.stretches[i] = c.stretches[2*i]
			c.stretches[i].absorb(&c.stretches[2*i+1])
		}
		c.stretches = c.stretches[:maxStretches/2]
		c.merges++
	}
	c.stretches = append(c.stretches, next)
}

func (s *stretch) absorb(later *stretch) {
	s.steps = later.steps
	s.samples += later.samples
	for q := range quantities {
		s.sum[q] += later.sum[q]
		s.extent[q] = s.extent[q].join(later.extent[q])
	}
}

// draw stacks the temperature, the costs and the acceptance rate over one axis of moves.
func (c *Curve) draw(page draw.Canvas) {
	if len(c.stretches) == 0 {
		page.FillText(lettering(labelSize, grey, draw.XCenter, draw.YCenter), page.Center(), "no moves were made")
		return
	}
	moves := axis{span: span{0, float64(c.stretches[len(c.stretches)-1].steps)}.padded(0), whole: true, label: "moves"}
	unnamed := axis{span: moves.span, whole: true, bare: true}
	rate := c.axis("accepted (%)", acceptance)
	rate.span, rate.log = c.extent(acceptance).with(0).with(1).padded(0.05), false
	charts := stack(page, []tier{
		{unnamed, c.axis("temperature", temperature), 0.26},
		{unnamed, c.axis("cost", current, best), 0.44},
		{moves, rate, 0.30},
	})
	c.trace(charts[0], temperature, orange)
	c.trace(charts[1], current, blue)
	c.trace(charts[1], best, ink)
	c.trace(charts[2], acceptance, green)

	corner := charts[1].Max
	charts[1].FillText(lettering(labelSize, ink, draw.XRight, draw.YBottom), corner, "best")
	charts[1].FillText(lettering(labelSize, blue, draw.XRight, draw.YBottom), corner.Sub(vg.Point{X: 3 * labelSize}), "current")
}

func (c *Curve) extent(of ...int) span {
	all := emptySpan()
	for _, s := range c.stretches {
		for _, q := range of {
			all = all.join(s.extent[q])
		}
	}
	return all
}

// axis returns an axis that holds the given quantities.
func (c *Curve) axis(label string, of ...int) axis {
	all := c.extent(of...)
	log := all.low > 0 && all.high > logRatio*all.low
	if log {
		all = span{math.Log10(all.low), math.Log10(all.high)}
	}
	return axis{span: all.padded(0.05), label: label, log: log}
}

// trace draws the means of a quantity, in a band that holds its extremes.
func (c *Curve) trace(on chart, q int, p paint) {
	var means, lows, highs []vg.Point
	for _, s := range c.stretches {
		mean, extent := s.sum[q]/float64(s.samples), s.extent[q]
		if !drawable(mean) || extent.low > extent.high {
			continue
		}
		at := func(v float64) vg.Point {
			if v = min(max(v, extent.low), extent.high); on.y.log {
				v = math.Log10(v)
			}
			return on.at(float64(s.steps), v)
		}
		means, lows, highs = append(means, at(mean)), append(lows, at(extent.low)), append(highs, at(extent.high))
	}
	if c.merges > 0 && q != best {
		slices.Reverse(highs)
		on.FillPolygon(p.mix(white, 0.8), append(lows, highs...))
	}
	strokePath(on.Canvas, pen(p, 1), means)
	if len(c.stretches) <= fewStretches {
		for _, point := range means {
			fill(on.Canvas, p, circle(point, 1.5))
		}
	}
}
