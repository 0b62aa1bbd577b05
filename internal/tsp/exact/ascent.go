package exact

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// setsARound of the ascent keep it to a small share of the table that it may spare.
	setsARound = 256
	// fewRounds find no tolls worth their time, and may pass between two looks at the clock.
	fewRounds = 32
	// patience is the rounds without a better bound, after which the stride is halved.
	patience = 60
	// The stride is a share of the step that would close the gap if the bound were linear.
	firstStride, lastStride = 1.0, 0.01
	// momentum is the share of the last direction in the next, which damps zigzags.
	momentum = 0.7
	// sumError bounds the relative float error of a sum over all nodes.
	sumError = 0x1p-46
)

// ascend returns a bound whose tolls raise it toward the length of a known
// circuit, or nil if it shows that none is below limit. It is the subgradient
// ascent of Held and Karp (1971), with two tolls a node since roads have a direction.
func (c *circuit) ascend(known, limit float64, over func() bool) *treeBound {
	var now, best, direction tolls
	b := c.newTreeBound(now)
	rounds := (1 << c.anchor) / setsARound
	if rounds < fewRounds || math.IsInf(known, 1) {
		return b
	}
	highest, stride, idle := math.Inf(-1), firstStride, 0
	for ; rounds > 0 && stride > lastStride && (rounds%fewRounds != 0 || !over()); rounds-- {
		b.charge(c, now)
		bound, surplus := c.oneTree(b)
		if bound-c.slack(known, &now) >= limit {
			return nil
		}
		if idle++; bound > highest {
			highest, best, idle = bound, now, 0
		} else if idle == patience {
			stride, idle = stride/2, 0
		}
		floats.AddScaledTo(direction.leave[:], surplus.leave[:], momentum, direction.leave[:])
		floats.AddScaledTo(direction.reach[:], surplus.reach[:], momentum, direction.reach[:])
		if surplus == (tolls{}) { // the tree is a circuit, and so the best
			break
		}
		now.move(c.anchor, &direction, stride*(known-bound)/max(direction.squared(), surplus.squared()))
	}
	b.charge(c, best)
	b.floor, b.slack = min(highest, limit), c.slack(known, &best)
	return b
}

// slack returns what to take off a bound so that it holds exactly. Lengths that are not whole carry such errors anyway.
func (c *circuit) slack(length float64, t *tolls) float64 {
	if !c.whole {
		return 0
	}
	return sumError * (length + floats.Sum(t.leave[:]) + floats.Sum(t.reach[:]))
}

func (t *tolls) squared() float64 {
	return floats.Dot(t.leave[:], t.leave[:]) + floats.Dot(t.reach[:], t.reach[:])
}

// move takes a step for n nodes. A change to all tolls of a kind alters no bound, so the least is kept at 0.
func (t *tolls) move(n int, direction *tolls, step float64) {
	shift := func(tolls, by []float64) {
		floats.AddScaled(tolls, step, by)
		floats.AddConst(-slices.Min(tolls), tolls)
	}
	shift(t.leave[:n], direction.leave[:n])
	shift(t.reach[:n], direction.reach[:n])
}

// oneTree returns the bound on a whole circuit, and how much more often than once its roads leave and reach each node.
func (c *circuit) oneTree(b *treeBound) (bound float64, surplus tolls) {
	n := c.anchor
	var out, gaps [MaxCities]float64
	var parents [MaxCities]int
	var inTree [MaxCities]bool
	for node := range n {
		out[node], gaps[node] = c.cost[node][n]+b.reach[node], math.Inf(1)
		surplus.leave[node], surplus.reach[node] = -1, -1
		bound -= b.leave[node] + b.reach[node]
	}
	first, last := floats.MinIdx(out[:n]), floats.MinIdx(b.home[:n])
	bound += out[first] + b.home[last]
	surplus.reach[first]++
	surplus.leave[last]++
	for added, newest := 1, 0; added < n; added++ {
		inTree[newest] = true
		nearest := -1
		for node := range n {
			if inTree[node] {
				continue
			}
			if gap := b.either[newest][node]; gap < gaps[node] {
				gaps[node], parents[node] = gap, newest
			}
			if nearest < 0 || gaps[node] < gaps[nearest] {
				nearest = node
			}
		}
		from, to := parents[nearest], nearest
		if b.on(c, to, from) < b.on(c, from, to) {
			from, to = to, from
		}
		surplus.leave[from]++
		surplus.reach[to]++
		bound, newest = bound+gaps[nearest], nearest
	}
	return bound, surplus
}
