package exact

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat/combin"
)

const (
	// pollEvery sets take well under a millisecond, and a tiny case never looks at the clock.
	pollEvery = 1024
	// fewSets are always worth bounding: it holds all sets of up to five nodes, before which little is cut.
	fewSets = 16_000
	// The trial limits lie at growing shares of the way from the bound to the real limit.
	firstShare, shareGrowth = 1.0 / 256, 4
)

// table is the dynamic program of Bellman, and of Held and Karp (1962): the
// cheapest way from the anchor through a set of nodes to each of its members.
// It holds only the sets that some way below the limit reaches, and their
// costs only for two sizes at a time.
type table struct {
	*circuit
	limit    float64
	bound    *treeBound
	bounding bool // it pays to bound the rest of each way

	row    []int32 // by set: where its entries begin in before, or 0 if it has none
	before []uint8 // an entry for each member of a set: the node that precedes it
	layers [2]layer
}

// layer holds the sets of one size.
type layer struct {
	sets  []uint32
	costs []float64 // the entries of the sets, in their order
	base  int32     // where they begin in before
}

func (l *layer) reset(base int) { l.sets, l.costs, l.base = l.sets[:0], l.costs[:0], int32(base) }

// ends are the members of a set at which a way below the limit ends.
type ends struct {
	count int
	nodes [MaxCities]uint8
	costs [MaxCities]float64
}

// shortest returns the nodes of the best circuit below limit, from the anchor on, or nil if there is none.
// A limit far above the optimum spares little, so lower ones, near the bound, are tried first.
func (c *circuit) shortest(limit float64, bound *treeBound, over func() bool) (nodes []int, done bool) {
	if limit <= 0 {
		return nil, true
	}
	n := c.anchor
	t := &table{circuit: c, bound: bound, row: make([]int32, 1<<n), before: make([]uint8, 1, 1+n<<(n-1))}
	widest := combin.Binomial(n, n/2)
	for i := range t.layers {
		t.layers[i] = layer{sets: make([]uint32, 0, widest), costs: make([]float64, 0, widest*((n+1)/2))}
	}
	for share := firstShare; share < 1 && !math.IsInf(bound.floor, -1); share *= shareGrowth {
		if nodes, done = t.fill(bound.floor+share*(limit-bound.floor), over); nodes != nil || !done {
			return nodes, done
		}
		clear(t.row)
	}
	return t.fill(limit, over)
}

// fill is shortest under one limit, on a table whose rows are empty.
func (t *table) fill(limit float64, over func() bool) (nodes []int, done bool) {
	c, n := t.circuit, t.anchor
	current, next := &t.layers[0], &t.layers[1]
	t.limit, t.bounding, t.before = limit, false, t.before[:1]
	current.reset(1)
	t.extend(0, &ends{count: 1, nodes: [MaxCities]uint8{uint8(c.anchor)}}, current)
	var e ends
	largest := n
	if c.symmetric {
		largest = n/2 + 1
	}
	for size := 1; size < largest; size++ {
		next.reset(len(t.before))
		// The bound doubles the work on a set, so it is given up where it has spared few.
		t.bounding = !math.IsInf(limit, 1) && len(current.sets) <= max(fewSets, combin.Binomial(n, size)/2)
		for i, set := range current.sets {
			if i%pollEvery == pollEvery-1 && over() {
				return nil, false
			}
			e.gather(set, current.costs[i*size:][:size], limit)
			t.extend(set, &e, next)
		}
		current, next = next, current
	}
	switch {
	case !c.symmetric:
		return t.goHome(current), true
	case n%2 == 1:
		return t.meet(current, current), true
	default:
		return t.meet(current, next), true
	}
}

func (e *ends) gather(set uint32, costs []float64, limit float64) {
	count := 0
	for _, cost := range costs {
		e.nodes[count], e.costs[count] = uint8(bits.TrailingZeros32(set)), cost
		if math.Float64bits(cost) < math.Float64bits(limit) {
			count++
		}
		set &= set - 1
	}
	e.count = count
}

// cheapest returns the least cost of going on by one of the given roads, and
// the end that gives it. No cost is negative, so their bits compare as they do,
// and the compiler needs no branch for whole numbers.
func (e *ends) cheapest(from *[MaxCities + 1]float64) (float64, uint8) {
	least, where := uint64(math.MaxInt64), uint64(0)
	nodes := e.nodes[:e.count]
	for i, node := range nodes {
		if cost := math.Float64bits(e.costs[i] + from[node]); cost < least {
			least, where = cost, uint64(node)
		}
	}
	return math.Float64frombits(least), uint8(where)
}

// only returns the ends that are the whole of the given set.
func (e *ends) only(set uint32) (kept ends) {
	for i, node := range e.nodes[:e.count] {
		if set == 1<<node {
			kept.count, kept.nodes[0], kept.costs[0] = 1, node, e.costs[i]
		}
	}
	return kept
}

// extend goes on from a set to each node outside it.
func (t *table) extend(set uint32, e *ends, next *layer) {
	rest := ^set & (1<<t.anchor - 1)
	limit, reach := t.limit, &[MaxCities]float64{}
	if t.bounding {
		limit, reach = limit-t.bound.through(rest), &t.bound.reach
	}
	for ; rest != 0; rest &= rest - 1 {
		node := bits.TrailingZeros32(rest)
		var cost float64
		var from uint8
		// Of two nodes that are joined, the later must come straight after the earlier.
		if joined := t.joined[node] & set; joined != 0 {
			kept := e.only(joined)
			cost, from = kept.cheapest(&t.cost[node])
		} else {
			cost, from = e.cheapest(&t.cost[node])
		}
		if cost+reach[node] < limit {
			grown := set | 1<<node
			if t.row[grown] == 0 {
				t.add(grown, next)
			}
			entry := t.entry(grown, node)
			next.costs[entry-next.base], t.before[entry] = cost, from
		}
	}
}

func (t *table) add(set uint32, l *layer) {
	size := bits.OnesCount32(set)
	t.row[set], l.sets = int32(len(t.before)), append(l.sets, set)
	t.before = t.before[:len(t.before)+size]
	for range size {
		l.costs = append(l.costs, math.Inf(1))
	}
}

func (t *table) entry(set uint32, member int) int32 {
	return t.row[set] + int32(bits.OnesCount32(set&(1<<member-1)))
}
