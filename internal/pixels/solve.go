package pixels

import (
	"image/color"
	"slices"
	"time"

	"anneal/internal/io"
	"anneal/internal/sa"
)

const (
	// The default effort gives each pixel fullMoves, but past 256×256 only
	// what keeps the run short, down to the leastMoves that still form regions.
	fullMoves, leastMoves  = 300, 40
	minEffort, usualEffort = 200_000, fullMoves * 256 * 256
	maxEffort              = 200_000_000

	// samples of the rises settle their median to a few percent.
	samples = 2000
	// The temperatures, as shares of the median rise in a shuffled picture: from
	// where regions begin to form to where the shades within them have settled.
	hotShare, coldShare = 2.2, 0.02

	// finishTime is what a pixel takes to be scored and written after the search.
	finishTime = 150 * time.Nanosecond
)

// Solve anneals from the pixels in random order. The input's own order is no
// start: a photograph is so smooth that only a very slow cooling would beat it.
func (in *Instance) Solve(run *sa.Run) (io.Answer, sa.Result, error) {
	n := int64(len(in.colours))
	run.Reserve(time.Duration(n) * finishTime)
	if run.Over() {
		return in.untouched(run)
	}
	pixels, origins := in.ranked()
	if run.Over() {
		return in.untouched(run)
	}
	first := newCanvas(in.Width, pixels, run.Rand)
	best, result := sa.Anneal(run, first.plan(run), func() *canvas {
		if c := first; c != nil {
			first = nil
			return c
		}
		return newCanvas(in.Width, pixels, run.Rand)
	})

	order := make([]int, 0, n)
	for _, c := range best.cells {
		if c.rank != frame {
			order = append(order, int(origins[c.rank]))
		}
	}
	return answer(order, best.total()), result, nil
}

// plan derives the schedule from a shuffled canvas.
func (c *canvas) plan(run *sa.Run) sa.Plan {
	anywhere := func() int { return int(c.places[run.Rand.IntN(len(c.places))]) }
	rise := sa.SampleUphill(samples, func() float64 { return c.rise(anywhere(), anywhere()) }).Quantile(0.5)
	n := int64(len(c.places))
	plan := sa.Plan{
		ST: hotShare * rise, ET: coldShare * rise, Floor: new(0.0),
		Moves: max(minEffort, min(fullMoves*n, usualEffort), min(leastMoves*n, maxEffort)),
	}
	// Threshold accepting ends a little lower, but a user's temperatures are meant for the Metropolis rule.
	if run.ST == 0 && run.ET == 0 {
		plan.Accept = sa.Threshold
	}
	return plan
}

// untouched answers with the input as it is, for a run that is over before its first move.
func (in *Instance) untouched(run *sa.Run) (io.Answer, sa.Result, error) {
	order := make([]int, len(in.colours))
	for i := range order {
		order[i] = i
	}
	return answer(order, in.energy()), sa.Result{Stop: run.CutShort()}, nil
}

func answer(order []int, energy float64) io.Answer {
	return io.Answer{Value: energy, Proved: energy == 0, Fields: []io.Field{{Name: OrderField, Ints: order, Derived: true}}}
}

// ranked returns the colours along Morton's curve through their space, and the place of each in the input.
func (in *Instance) ranked() (pixels []color.NRGBA, origins []uint32) {
	keys := make([]uint64, len(in.colours))
	for i, wide := range in.colours {
		c := narrow(wide)
		keys[i] = (spread(c.A)<<3|spread(c.G)<<2|spread(c.R)<<1|spread(c.B))<<32 | uint64(i)
	}
	slices.Sort(keys)
	pixels, origins = make([]color.NRGBA, len(keys)), make([]uint32, len(keys))
	for rank, key := range keys {
		origins[rank] = uint32(key)
		pixels[rank] = narrow(in.colours[uint32(key)])
	}
	return pixels, origins
}

// spread moves bit i of a byte to bit 4i.
func spread(b uint8) uint64 {
	x := uint64(b)
	x = (x | x<<12) & 0x000f000f
	x = (x | x<<6) & 0x03030303
	return (x | x<<3) & 0x11111111
}
