package exact

import (
	"math"
	"math/bits"
)

// tolls are charged for leaving and for reaching each node but the anchor. Every
// circuit pays them all once, while a tree pays more the less it is like a circuit. None is negative.
type tolls struct{ leave, reach [MaxCities]float64 }

// treeBound bounds the rest of a circuit by a spanning tree, with the tolls paid and then refunded.
type treeBound struct {
	tolls
	either matrix             // the cheaper direction of each road
	home   [MaxCities]float64 // the road to the anchor
	floor  float64            // no circuit is shorter; -Inf unless an ascent has found it
	slack  float64            // taken off the bound, for float error
}

// newTreeBound returns the bound under the given tolls.
func (c *circuit) newTreeBound(t tolls) *treeBound {
	b := &treeBound{floor: math.Inf(-1)}
	b.charge(c, t)
	return b
}

func (b *treeBound) charge(c *circuit, t tolls) {
	b.tolls = t
	for from := range c.anchor {
		b.home[from] = c.cost[c.anchor][from] + t.leave[from]
		for to := range from {
			cheaper := min(t.on(c, from, to), t.on(c, to, from))
			b.either[from][to], b.either[to][from] = cheaper, cheaper
		}
	}
}

// on returns the cost of a road with its tolls.
func (t *tolls) on(c *circuit, from, to int) float64 {
	return c.cost[to][from] + t.leave[from] + t.reach[to]
}

// through returns a lower bound on any way that visits all of the set and goes
// on to the anchor, less the toll for reaching its first node: a spanning tree
// of the set, by Prim's algorithm, and one road home.
func (b *treeBound) through(set uint32) float64 {
	var nodes [MaxCities]uint8
	var gaps [MaxCities]uint64
	count, home, refund := 0, uint64(math.MaxInt64), b.slack
	for ; set != 0; set &= set - 1 {
		node := bits.TrailingZeros32(set)
		nodes[count], gaps[count] = uint8(node), math.MaxInt64
		home = min(home, math.Float64bits(b.home[node]))
		refund += b.leave[node] + b.reach[node]
		count++
	}
	total := math.Float64frombits(home)
	for nearest := 0; count > 1; {
		from := &b.either[nodes[nearest]]
		count--
		nodes[nearest], gaps[nearest] = nodes[count], gaps[count]
		least := uint64(math.MaxUint64)
		for i, node := range nodes[:count] {
			gap := min(gaps[i], math.Float64bits(from[node]))
			if gaps[i] = gap; gap < least {
				least, nearest = gap, i
			}
		}
		total += math.Float64frombits(least)
	}
	return total - refund
}
