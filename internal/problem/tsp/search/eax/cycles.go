package eax

import (
	"anneal/internal/problem/tsp/search/branchless"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// The two parents of a crossover. An AB-cycle takes its edges from each in turn.
const (
	receiver = iota
	donor
)

// unused says which of a node's edges only one parent has, and no cycle yet: bit 2·parent + side for each.
type unused uint8

func portBit(parent int, port tour.Port) unused { return 1 << (2*parent + int(port&1)) }

// cycle is an AB-cycle, as the donor's edges between the receiver's ports. The receiver
// has an edge from the second port of each to the first of the next.
type cycle []tour.Join

// rise returns what the cycle would add to a tour's cost, if that still has all the edges that it removes.
func (c cycle) rise(links tour.Links) (rise int64, intact bool) {
	last := c[len(c)-1].B
	for _, j := range c {
		if links[last].To() != j.A {
			return 0, false
		}
		rise += j.Cost - links[last].Cost()
		last = j.B
	}
	return rise, true
}

// decomposition splits the edges in which two tours differ into AB-cycles.
type decomposition struct {
	cycles []cycle
	joins  []tour.Join // of all cycles

	parents [2]tour.Links
	unused  []unused    // by node
	starts  []tour.Node // the nodes at which the parents differ
	path    []tour.Port // by which the walk has left each node, in the receiver at even indices
	leftAt  [][2]int32  // by node and parent: its latest index in the path, which may be stale
}

func newDecomposition(n tour.Node) decomposition {
	return decomposition{
		joins:  make([]tour.Join, 0, n),
		unused: make([]unused, n),
		starts: make([]tour.Node, n),
		leftAt: make([][2]int32, n),
	}
}

// split returns the cycles, in O(n). Where a node has two edges of a parent to choose from, chance decides.
func (d *decomposition) split(a, b tour.Links, rng *sa.Rand) []cycle {
	d.parents = [2]tour.Links{a, b}
	d.cycles, d.joins = d.cycles[:0], d.joins[:0]
	for _, start := range d.compare(a, b) {
		for d.unused[start] != 0 {
			d.walk(start, rng)
		}
	}
	return d.cycles
}

// compare marks the edges that only one tour has, and returns their nodes.
func (d *decomposition) compare(a, b tour.Links) []tour.Node {
	count, starts := 0, d.starts
	b = b[:len(a)]
	for port := 1; port < len(a); port += 2 {
		// Two links along one edge have the same cost and node, and so differ at most in their last bit, the port.
		straight := uint64(a[port-1]^b[port-1]) | uint64(a[port]^b[port])
		crossed := uint64(a[port-1]^b[port]) | uint64(a[port]^b[port-1])
		starts[count] = tour.Node(port / 2)
		count += branchless.Bit[int](straight > 1) & branchless.Bit[int](crossed > 1)
	}
	for _, node := range d.starts[:count] {
		a0, a1 := a.Beyond(node.Port(0)), a.Beyond(node.Port(1))
		b0, b1 := b.Beyond(node.Port(0)), b.Beyond(node.Port(1))
		d.unused[node] = neither(a0, b0, b1) | neither(a1, b0, b1)<<1 | neither(b0, a0, a1)<<2 | neither(b1, a0, a1)<<3
	}
	return d.starts[:count]
}

// neither is 1 if a node is neither a nor b.
func neither(node, a, b tour.Node) unused {
	return branchless.Bit[unused](node != a) & branchless.Bit[unused](node != b)
}

// walk follows unused edges of the two parents in turn until it is back at its start.
// Whenever it is about to leave a node by the same parent as before, it cuts off a cycle.
func (d *decomposition) walk(node tour.Node, rng *sa.Rand) {
	path := d.path[:0]
	for {
		parent := len(path) & 1
		if at := int(d.leftAt[node][parent]); at < len(path) && at&1 == parent && path[at].Node() == node {
			d.addCycle(path[at:], parent)
			if path = path[:at]; at == 0 {
				d.path = path
				return
			}
		}
		d.leftAt[node][parent] = int32(len(path))
		sides := d.unused[node] >> (2 * parent) & 3
		side := int(sides >> 1)
		if sides == 3 {
			side = int(rng.Uint64() & 1)
		}
		port := node.Port(side)
		mate := d.parents[parent][port].To()
		d.unused[node] &^= portBit(parent, port)
		node = mate.Node()
		d.unused[node] &^= portBit(parent, mate)
		path = append(path, port)
	}
}

// addCycle records a closed walk that begins with an edge of the given parent.
func (d *decomposition) addCycle(ports []tour.Port, first int) {
	from := len(d.joins)
	previous := ports[len(ports)-1]
	for i := 1 - first; i < len(ports); i += 2 {
		if i > 0 {
			previous = ports[i-1]
		}
		next := ports[0]
		if i+1 < len(ports) {
			next = ports[i+1]
		}
		d.joins = append(d.joins, tour.Join{A: d.parents[receiver][previous].To(), B: next, Cost: d.parents[donor][ports[i]].Cost()})
	}
	d.cycles = append(d.cycles, d.joins[from:])
}
