package exact

import (
	"math"
	"math/bits"
)

// reduce takes from each road a price for leaving its one end and a price for
// reaching its other: those of the cheapest assignment of a successor to each
// node, by Kuhn's Hungarian method. Every tour loses the same and no road falls
// below 0, so a bad beginning shows itself much sooner. It reports whether there is any assignment.
func (c *circuit) reduce() bool {
	var left [MaxCities + 1]int // for each node, one more than the node that it succeeds
	for from := range c.cities {
		if !c.assign(from, &left) {
			return false
		}
	}
	for a := range c.cities {
		for b := range a {
			there, back := &c.cost[a][b], &c.cost[b][a]
			if c.symmetric { // the prices have tilted the roads
				*there = (*there + *back) / 2
				*back = *there
			}
			c.either[a][b], c.either[b][a] = min(*there, *back), min(*there, *back)
		}
	}
	return true
}

// assign finds a successor for one more node, by the shortest path of changes to the others.
func (c *circuit) assign(node int, left *[MaxCities + 1]int) bool {
	const none = -1
	var distance [MaxCities + 1]float64
	var previous [MaxCities + 1]int
	var settled [MaxCities + 1]bool
	for to := range c.cities {
		distance[to], previous[to] = c.cost[to][node], none
	}
	free := none
	for free == none || left[free] != 0 {
		last := free
		free = none
		for to := range c.cities {
			if settled[to] {
				continue
			}
			if last != none && distance[last]+c.cost[to][left[last]-1] < distance[to] {
				distance[to], previous[to] = distance[last]+c.cost[to][left[last]-1], last
			}
			if free == none || distance[to] < distance[free] {
				free = to
			}
		}
		if settled[free] = true; math.IsInf(distance[free], 1) {
			return false
		}
	}
	var leave, reach [MaxCities + 1]float64
	leave[node] = distance[free]
	for to := range c.cities {
		if settled[to] && to != free {
			leave[left[to]-1], reach[to] = distance[free]-distance[to], distance[to]-distance[free]
		}
	}
	for to := range c.cities {
		for from := range c.cities {
			c.cost[to][from] = max(0, c.cost[to][from]-(leave[from]+reach[to]))
		}
	}
	for ; previous[free] != none; free = previous[free] {
		left[free] = left[previous[free]]
	}
	left[free] = node + 1
	return true
}

// leastThrough returns a lower bound on any way that begins in the set, visits
// all of it and goes on to the anchor: a spanning tree of the set, by Prim's algorithm, and one road home.
func (c *circuit) leastThrough(set uint32) float64 {
	var nodes [MaxCities]uint8
	var gaps [MaxCities]uint64
	count, home := 0, uint64(math.MaxInt64)
	for ; set != 0; set &= set - 1 {
		node := bits.TrailingZeros32(set)
		nodes[count], gaps[count] = uint8(node), math.MaxInt64
		home = min(home, math.Float64bits(c.cost[c.anchor][node]))
		count++
	}
	total := math.Float64frombits(home)
	for nearest := 0; count > 1; {
		from := &c.either[nodes[nearest]]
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
	return total
}
