package eax

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/tour"
)

// usualEdges is room for the edges of most nodes to higher ones, so that their lists lie side by side.
const usualEdges = 4

// edgeCounts says how many tours hold each edge. An edge is named by a port at each end.
type edgeCounts struct {
	lists [][]edgeCount // by an edge's lower node
	logs  []float64     // by count
}

type edgeCount struct {
	higher tour.Node
	count  int32
}

func newEdgeCounts(n tour.Node) edgeCounts {
	c := edgeCounts{lists: make([][]edgeCount, n), logs: []float64{0, 0}}
	all := make([]edgeCount, usualEdges*n)
	for node := range c.lists {
		c.lists[node] = all[usualEdges*node:][:0:usualEdges]
	}
	return c
}

// addTour counts the edges of one more tour, and returns the rise in crowding.
func (c *edgeCounts) addTour(links tour.Links) (crowding float64) {
	c.logs = append(c.logs, math.Log(float64(len(c.logs))))
	for port := range tour.Port(len(links)) {
		if mate := links[port].To(); port < mate {
			crowding += c.add(port, mate)
		}
	}
	return crowding
}

// of returns an edge's count.
func (c *edgeCounts) of(a, b tour.Port) int32 {
	higher := max(a, b).Node()
	for _, e := range c.lists[min(a, b).Node()] {
		if e.higher == higher {
			return e.count
		}
	}
	return 0
}

// add counts an edge once more, and returns the rise in crowding.
func (c *edgeCounts) add(a, b tour.Port) float64 { return c.logs[c.change(a, b, 1)] }

// remove counts an edge once less, and returns the rise in crowding.
func (c *edgeCounts) remove(a, b tour.Port) float64 { return -c.logs[c.change(a, b, -1)+1] }

// change adds to an edge's count and returns the sum. An edge that no tour holds takes no room.
func (c *edgeCounts) change(a, b tour.Port, by int32) int32 {
	higher := max(a, b).Node()
	list := &c.lists[min(a, b).Node()]
	for i, e := range *list {
		if e.higher != higher {
			continue
		}
		(*list)[i].count += by
		if last := len(*list) - 1; e.count+by == 0 {
			(*list)[i] = (*list)[last]
			*list = (*list)[:last]
		}
		return e.count + by
	}
	*list = append(*list, edgeCount{higher, by})
	return by
}

// swap counts a flip at the ports a and b, and returns the rise in crowding.
func (c *edgeCounts) swap(a, b, mateA, mateB tour.Port) float64 {
	return c.remove(a, mateA) + c.remove(b, mateB) + c.add(a, b) + c.add(mateA, mateB)
}

// follow counts the flips of a journal, and returns the rise in crowding.
func (c *edgeCounts) follow(journal []tour.Change) (crowding float64) {
	for _, flip := range journal {
		crowding += c.swap(flip.Ports[0], flip.Ports[1], flip.Links[0].To(), flip.Links[1].To())
	}
	return crowding
}

// unfollow takes follow back.
func (c *edgeCounts) unfollow(journal []tour.Change) {
	for _, flip := range slices.Backward(journal) {
		c.swap(flip.Ports[0], flip.Links[0].To(), flip.Ports[1], flip.Links[1].To())
	}
}

// rise returns what an E-set would add to the crowding.
func (c *edgeCounts) rise(e eSet) (crowding float64) {
	for _, cy := range e.cycles {
		last := cy[len(cy)-1].B
		for _, j := range cy {
			crowding += c.logs[c.of(j.A, j.B)+1] - c.logs[c.of(last, j.A)]
			last = j.B
		}
	}
	return crowding
}
