package search

import (
	"slices"

	"anneal/internal/tsp/search/tour"
)

// cuts holds up to four different edges that a kick removes, each by its forward port.
type cuts struct {
	ports [4]int32
	count int
}

func (c *cuts) full() bool { return c.count == len(c.ports) }

// add takes in the edge at a port, unless it is fixed or there already. The ports stay in tour order.
func (c *cuts) add(t *tour.Tour, port int32) {
	if t.Place(port)&1 == 0 {
		port = t.Mate(port)
	}
	if t.Links[port].Cost() == tour.Locked || slices.Contains(c.ports[:c.count], port) {
		return
	}
	at := c.count
	for c.count++; at > 0 && t.Place(c.ports[at-1]) > t.Place(port); at-- {
		c.ports[at] = c.ports[at-1]
	}
	c.ports[at] = port
}

// kick rejoins the tour at the cuts, queues the new edges and returns the rise in
// cost. Four cuts make a double bridge, which turns A B C D into A D C B: it
// keeps the direction of travel, and no single sequential exchange undoes it.
func (r *repairer) kick(c cuts) (rise int64) {
	t, ports := r.tour, c.ports
	if !c.full() {
		return r.flipKick(c)
	}
	var mates [4]int32
	for i, port := range ports {
		mates[i] = t.Mate(port)
		rise -= t.Links[port].Cost()
		r.remove(port)
	}
	var costs [4]int64
	for i, port := range ports {
		costs[i] = r.g.Cost(port>>1, mates[i^2]>>1)
		rise += costs[i]
	}
	t.Flip(ports[0], ports[2], 0, 0)
	t.Flip(mates[1], ports[3], costs[3], costs[1])
	t.Flip(ports[0], mates[2], costs[0], costs[2])
	for _, port := range ports {
		r.add(port)
	}
	return rise
}

// flipKick is the kick of fewer cuts: a 2-opt move.
func (r *repairer) flipKick(c cuts) (rise int64) {
	if c.count < 2 || r.g.Directed() {
		return 0
	}
	a, b := c.ports[0], c.ports[1]
	mate := r.tour.Mate(a)
	rise, cost, matesCost := r.priceFlip(a, b)
	r.tour.Flip(a, b, cost, matesCost)
	r.add(a)
	r.add(mate)
	return rise
}

// priceFlip returns the rise in cost of a flip, and the costs of its two new edges.
func (r *repairer) priceFlip(a, b int32) (rise, cost, matesCost int64) {
	linkA, linkB := r.tour.Links[a], r.tour.Links[b]
	cost, matesCost = r.g.Cost(a>>1, b>>1), r.g.Cost(linkA.To()>>1, linkB.To()>>1)
	return cost + matesCost - linkA.Cost() - linkB.Cost(), cost, matesCost
}
