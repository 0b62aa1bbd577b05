package search

import (
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
)

// cuts holds up to four different edges that a kick removes, each by its forward port.
type cuts struct {
	ports [4]tour.Port
	count int
}

func (c *cuts) full() bool { return c.count == len(c.ports) }

// add takes in the edge at a port, unless it is fixed or there already. The ports stay in tour order.
func (c *cuts) add(t *tour.Tour, port tour.Port) {
	if t.Place(port).Facing() == tour.Backward {
		port = t.Mate(port)
	}
	if t.Links[port].Fixed() || slices.Contains(c.ports[:c.count], port) {
		return
	}
	at := c.count
	for c.count++; at > 0 && t.Place(c.ports[at-1]) > t.Place(port); at-- {
		c.ports[at] = c.ports[at-1]
	}
	c.ports[at] = port
}

// evaluateBridge returns the rise in cost of the double bridge at four cuts, and the cost of each port's new edge.
func (c *cuts) evaluateBridge(g *graph.Graph, t *tour.Tour) (rise int64, costs [4]int64) {
	for i, port := range c.ports {
		opposite := c.ports[(i+2)%len(c.ports)]
		costs[i] = g.Cost(port.Node(), t.Links.Beyond(opposite))
		rise += costs[i] - t.Links[port].Cost()
	}
	return rise, costs
}

// kick rejoins the tour at the cuts in O(√n), queues the new edges and returns the rise in cost. Four cuts
// make the double bridge of Martin, Otto and Felten (1991), which turns A B C D into A D C B: it
// keeps the direction of travel, and no single sequential exchange undoes it.
func (lk *linKernighan) kick(c cuts) (rise int64) {
	if !c.full() {
		return lk.twoOptKick(c)
	}
	t, ports := lk.tour, c.ports
	var mates [4]tour.Port
	for i, port := range ports {
		mates[i] = t.Mate(port)
		lk.noteRemoved(port)
	}
	rise, costs := c.evaluateBridge(lk.g, t)
	t.Flip(ports[0], ports[2], 0, 0)
	t.Flip(mates[1], ports[3], costs[3], costs[1])
	t.Flip(ports[0], mates[2], costs[0], costs[2])
	for _, port := range ports {
		lk.enqueue(port)
	}
	return rise
}

// twoOptKick is the kick of fewer cuts.
func (lk *linKernighan) twoOptKick(c cuts) (rise int64) {
	if c.count < 2 || lk.g.Directed() {
		return 0
	}
	a, b := c.ports[0], c.ports[1]
	mate := lk.tour.Mate(a)
	rise, cost, matesCost := lk.evaluateFlip(a, b)
	lk.tour.Flip(a, b, cost, matesCost)
	lk.enqueue(a)
	lk.enqueue(mate)
	return rise
}

// evaluateFlip returns the rise in cost of a flip, and the costs of its two new edges.
func (lk *linKernighan) evaluateFlip(a, b tour.Port) (rise, cost, matesCost int64) {
	links := lk.tour.Links
	cost = lk.g.Cost(a.Node(), b.Node())
	matesCost = lk.g.Cost(links.Beyond(a), links.Beyond(b))
	return cost + matesCost - links[a].Cost() - links[b].Cost(), cost, matesCost
}
