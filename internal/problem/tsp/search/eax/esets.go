package eax

import (
	"cmp"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
)

// A cycle that alone would leave more than maxLoops subtours of two cities is tried only in its block, as their mergers seldom pay.
const maxLoops = 6

// eSet is the AB-cycles that a receiver trades at once.
type eSet struct {
	cycles []cycle
	joins  []tour.Join // of them all
}

// rise returns what the set would add to a tour's cost, if that still has all the edges that it removes.
func (e eSet) rise(links tour.Links) (rise int64, intact bool) {
	for _, c := range e.cycles {
		part, intact := c.rise(links)
		if !intact {
			return 0, false
		}
		rise += part
	}
	return rise, true
}

// hash is the same for the same edges, in whatever order and direction.
func (e eSet) hash() (sum uint64) {
	for _, j := range e.joins {
		sum += j.A.Hash() * j.B.Hash()
	}
	return sum
}

// eSetChooser lists the E-sets that are worth trying: each cycle alone and, on a directed graph, each block.
//
// Where the donor runs through a stretch the other way, its roads there fall by turns into two cycles. Either alone
// adds roads whose way back stays, and so leaves loops of two cities. A block is all the cycles that are tied
// together like that, and turns its stretches round whole, which no Or-opt move can.
type eSetChooser struct {
	directed bool
	sets     []eSet

	cycleAt []tour.Node // by node: the index of its cycle, if it has one
	blocks  graph.Sets  // of cycles
	loops   []int       // by cycle
	order   []tour.Node // the cycles, block by block
	cycles  []cycle     // in that order
	joins   []tour.Join // likewise
}

func newESetChooser(g *graph.Graph) eSetChooser {
	if !g.Directed() {
		return eSetChooser{}
	}
	return eSetChooser{directed: true, cycleAt: make([]tour.Node, g.N)}
}

// choose returns the E-sets of a receiver's cycles, in O(k log k) for k joins. They hold until the next call.
func (x *eSetChooser) choose(links tour.Links, cycles []cycle) []eSet {
	x.sets = x.sets[:0]
	if !x.directed {
		for i, c := range cycles {
			x.sets = append(x.sets, eSet{cycles[i : i+1], c})
		}
		return x.sets
	}
	x.findBlocks(links, cycles)
	x.cycles, x.joins = x.cycles[:0], x.joins[:0]
	firstCycle, firstJoin := 0, 0
	for at, i := range x.order {
		if x.loops[i] <= maxLoops {
			x.sets = append(x.sets, eSet{cycles[i : i+1], cycles[i]})
		}
		x.cycles, x.joins = append(x.cycles, cycles[i]), append(x.joins, cycles[i]...)
		if at+1 < len(x.order) && x.blocks.Find(x.order[at+1]) == x.blocks.Find(i) {
			continue
		}
		if at > firstCycle {
			x.sets = append(x.sets, eSet{x.cycles[firstCycle:], x.joins[firstJoin:]})
		}
		firstCycle, firstJoin = len(x.cycles), len(x.joins)
	}
	return x.sets
}

// findBlocks ties each cycle that adds a road to the one that removes the way back, and sets loops and order.
func (x *eSetChooser) findBlocks(links tour.Links, cycles []cycle) {
	x.order, x.loops = x.order[:0], x.loops[:0]
	for i, c := range cycles {
		x.order, x.loops = append(x.order, tour.Node(i)), append(x.loops, 0)
		for _, j := range c {
			x.cycleAt[j.A.Node()], x.cycleAt[j.B.Node()] = tour.Node(i), tour.Node(i)
		}
	}
	x.blocks = append(x.blocks[:0], x.order...)
	for _, i := range x.order {
		for _, j := range cycles[i] {
			a, b := graph.Twin(j.A.Node()), graph.Twin(j.B.Node())
			if wayBack := links.Beyond(a.Port(0)) == b || links.Beyond(a.Port(1)) == b; wayBack && x.cycleAt[a] != i {
				x.blocks.Union(i, x.cycleAt[a])
				x.loops[i]++
			}
		}
	}
	slices.SortStableFunc(x.order, func(i, j tour.Node) int { return cmp.Compare(x.blocks.Find(i), x.blocks.Find(j)) })
}
