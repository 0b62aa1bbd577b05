package search

import (
	"slices"

	"anneal/internal/tsp/search/tour"
)

// merger is partition crossover (Whitley, Hains and Howe, 2009). Where two tours
// differ, their edges fall into connected parts; a part can often be taken from
// one tour into the other on its own. The merger only holds scratch space.
type merger struct {
	tour    *tour.Tour
	rewirer tour.Rewirer
	seen    []bool
	nodes   []int32
	wires   []tour.Wire
	pair    []tour.Wire
	parts   []part
}

// part is a connected piece of the difference between two tours.
type part struct {
	from, to int // its range in merger.wires
	gain     int64
	taken    bool
}

// pairWindow is how many later parts each one is tried with. Parts that only
// close a tour together, as the halves of a double bridge do, lie close by.
const pairWindow = 24

// merge improves the tour kept with the parts of other that are cheaper, and returns the gain.
func (m *merger) merge(kept, other []tour.Link) (gain int64) {
	m.findParts(kept, other)
	if !slices.ContainsFunc(m.parts, func(p part) bool { return p.gain > 0 }) {
		return 0
	}
	if m.tour == nil {
		m.tour = tour.New(slices.Clone(kept))
	} else {
		m.tour.Load(kept)
	}
	for i := range m.parts {
		if p := &m.parts[i]; p.gain > 0 && m.rewirer.Rewire(m.tour, m.wires[p.from:p.to]) {
			p.taken, gain = true, gain+p.gain
		}
	}
	for i := range m.parts {
		p := &m.parts[i]
		for j := max(0, i-pairWindow); j < min(len(m.parts), i+pairWindow) && p.gain > 0 && !p.taken; j++ {
			q := &m.parts[j]
			if i == j || q.taken || p.gain+q.gain <= 0 {
				continue
			}
			m.pair = append(append(m.pair[:0], m.wires[p.from:p.to]...), m.wires[q.from:q.to]...)
			if m.rewirer.Rewire(m.tour, m.pair) {
				p.taken, q.taken, gain = true, true, gain+p.gain+q.gain
			}
		}
	}
	copy(kept, m.tour.Links)
	return gain
}

// findParts lists the parts, each as the wires that would turn kept into other there.
func (m *merger) findParts(kept, other []tour.Link) {
	m.seen = slices.Grow(m.seen[:0], len(kept)/2)[:len(kept)/2]
	clear(m.seen)
	m.wires, m.parts = m.wires[:0], m.parts[:0]
	for start := range int32(len(m.seen)) {
		if m.seen[start] || holds(kept, other, 2*start) && holds(kept, other, 2*start+1) {
			continue
		}
		p := part{from: len(m.wires)}
		m.nodes, m.seen[start] = append(m.nodes[:0], start), true
		for len(m.nodes) > 0 {
			node := m.nodes[len(m.nodes)-1]
			m.nodes = m.nodes[:len(m.nodes)-1]
			for port := 2 * node; port < 2*node+2; port++ {
				if link := kept[port]; !holds(other, kept, port) && m.reach(link) > port {
					p.gain += link.Cost()
				}
				if link := other[port]; !holds(kept, other, port) && m.reach(link) > port {
					p.gain -= link.Cost()
					m.wires = append(m.wires, tour.Wire{A: freed(kept, other, port), B: freed(kept, other, link.To()), Cost: link.Cost()})
				}
			}
		}
		p.to = len(m.wires)
		m.parts = append(m.parts, p)
	}
}

// reach adds the node that a link leads to to the part, and returns the link's port.
func (m *merger) reach(link tour.Link) int32 {
	if node := link.To() >> 1; !m.seen[node] {
		m.seen[node] = true
		m.nodes = append(m.nodes, node)
	}
	return link.To()
}

// holds reports whether tour a has the edge that tour b has at a port.
func holds(a, b []tour.Link, port int32) bool {
	node := b[port].To() >> 1
	return a[port].To()>>1 == node || a[port^1].To()>>1 == node
}

// freed returns the port of kept that takes the edge which other has at a port.
func freed(kept, other []tour.Link, port int32) int32 {
	if holds(other, kept, port) {
		return port ^ 1
	}
	return port
}
