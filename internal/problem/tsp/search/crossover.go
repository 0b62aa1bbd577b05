package search

import (
	"slices"

	"anneal/internal/problem/tsp/search/tour"
)

// pairWindow is how many parts on each side a part is tried with. Parts that only
// close a tour together, as the halves of a double bridge do, lie close by.
const pairWindow = 24

// partitionCrossover is that of Whitley, Hains and Howe (2009). Where two tours
// differ, their edges fall into connected parts; a part can often be taken from
// one tour into the other on its own. This only holds scratch space.
type partitionCrossover struct {
	kOpt  tour.KOpt
	seen  []bool
	stack []tour.Node
	joins []tour.Join
	pair  []tour.Join
	parts []part
}

// part is a connected piece of the difference between two tours.
type part struct {
	from, to int // its range of the joins
	gain     int64
	taken    bool
}

// improve gives the tour kept, in place, the parts of other that are cheaper, and
// returns the gain. It takes O(n), and O(√n) for each edge that it takes over.
func (x *partitionCrossover) improve(kept, other tour.Links) (gain int64) {
	x.findParts(kept, other)
	if !slices.ContainsFunc(x.parts, func(p part) bool { return p.gain > 0 }) {
		return 0
	}
	child := tour.New(kept)
	for i := range x.parts {
		if p := &x.parts[i]; p.gain > 0 && x.kOpt.Apply(child, x.joins[p.from:p.to]) {
			p.taken = true
			gain += p.gain
		}
	}
	for i, p := range x.parts {
		if p.gain > 0 && !p.taken {
			gain += x.takeWithAnother(child, i)
		}
	}
	return gain
}

// takeWithAnother tries a part that leaves no tour on its own together with each nearby one, and returns the gain.
func (x *partitionCrossover) takeWithAnother(child *tour.Tour, i int) (gain int64) {
	p := &x.parts[i]
	for j := max(0, i-pairWindow); j < min(len(x.parts), i+pairWindow); j++ {
		q := &x.parts[j]
		if i == j || q.taken || p.gain+q.gain <= 0 {
			continue
		}
		x.pair = append(x.pair[:0], x.joins[p.from:p.to]...)
		x.pair = append(x.pair, x.joins[q.from:q.to]...)
		if x.kOpt.Apply(child, x.pair) {
			p.taken, q.taken = true, true
			return p.gain + q.gain
		}
	}
	return 0
}

// findParts lists the parts, each as the joins that would turn kept into other there.
func (x *partitionCrossover) findParts(kept, other tour.Links) {
	n := len(kept) / 2
	x.seen = slices.Grow(x.seen[:0], n)[:n]
	clear(x.seen)
	x.joins = x.joins[:0]
	x.parts = x.parts[:0]
	for start := range tour.Node(n) {
		if !x.seen[start] && (!holds(kept, other, start.Port(0)) || !holds(kept, other, start.Port(1))) {
			x.parts = append(x.parts, x.partAt(start, kept, other))
		}
	}
}

// partAt collects the part that holds a node, by depth-first search. Each edge counts at its lower port.
func (x *partitionCrossover) partAt(start tour.Node, kept, other tour.Links) part {
	p := part{from: len(x.joins)}
	for x.visit(start); len(x.stack) > 0; {
		node := x.stack[len(x.stack)-1]
		x.stack = x.stack[:len(x.stack)-1]
		for _, port := range node.Ports() {
			if link := kept[port]; !holds(other, kept, port) {
				x.visit(link.To().Node())
				if port < link.To() {
					p.gain += link.Cost()
				}
			}
			if link := other[port]; !holds(kept, other, port) {
				x.visit(link.To().Node())
				if port < link.To() {
					p.gain -= link.Cost()
					x.joins = append(x.joins, tour.Join{A: freed(kept, other, port), B: freed(kept, other, link.To()), Cost: link.Cost()})
				}
			}
		}
	}
	p.to = len(x.joins)
	return p
}

func (x *partitionCrossover) visit(node tour.Node) {
	if !x.seen[node] {
		x.seen[node] = true
		x.stack = append(x.stack, node)
	}
}

// holds reports whether tour a has the edge that tour b has at a port.
func holds(a, b tour.Links, port tour.Port) bool {
	node := b.Beyond(port)
	return a.Beyond(port) == node || a.Beyond(port.Other()) == node
}

// freed returns the port of kept that takes the edge which other has at a port.
func freed(kept, other tour.Links, port tour.Port) tour.Port {
	if holds(other, kept, port) {
		return port.Other()
	}
	return port
}
