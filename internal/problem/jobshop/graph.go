package jobshop

// direction is a way through time. A schedule read backward is a schedule too,
// so all that follows is written once, for either direction.
type direction int8

const (
	forward direction = iota
	backward
)

func (d direction) opposite() direction { return d ^ 1 }

// step returns how positions in a topological order change in this direction.
func (d direction) step() int32 { return 1 - 2*int32(d) }

// node is an operation as seen in one direction.
type node struct {
	job, machine int32 // the operations just before it, in its job and on its machine
	duration     int32
	end          int32 // the longest path up to and including it: forward its head, backward its tail
}

// graph is a schedule as a disjunctive graph: the order on each machine, with
// the longest paths that follow from it. The last node stands for no operation.
type graph struct {
	nodes    [2][]node // by direction
	none     int32
	order    []int32 // topological
	position []int32 // in order
	jobStart []int   // as in the Instance
	makespan int32

	window
	entry int32 // where a critical path enters a window that is not the whole order, or none

	dependent []bool // scratch space of reorder and makesCycle
	deferred  []int32
}

func newGraph(in *Instance, order []int32) *graph {
	n := len(in.Operations)
	g := &graph{
		nodes: [2][]node{make([]node, n+1), make([]node, n+1)}, none: int32(n),
		order: make([]int32, n), position: make([]int32, n), jobStart: in.jobStart, dependent: make([]bool, n+1),
	}
	g.setOrder(in, order)
	return g
}

// setOrder makes every machine take its operations in the given order, which must agree with the jobs'.
func (g *graph) setOrder(in *Instance, order []int32) {
	copy(g.order, order)
	last := make([]int32, in.Machines)
	for m := range last {
		last[m] = g.none
	}
	for i, op := range order {
		g.position[op] = int32(i)
		o := in.Operations[op]
		g.nodes[forward][op] = node{job: op - 1, machine: g.none, duration: int32(o.Duration)}
		g.nodes[backward][op] = node{job: op + 1, machine: g.none, duration: int32(o.Duration)}
		g.link(forward, last[o.Machine], op)
		last[o.Machine] = op
	}
	for j := range in.Jobs {
		g.nodes[forward][g.jobStart[j]].job, g.nodes[backward][g.jobStart[j+1]-1].job = g.none, g.none
	}
	g.window = window{last: g.none - 1}
	g.updateLongestPaths(0, g.last)
}

// link puts b just after a on their machine, as seen in direction d. Either may be none.
func (g *graph) link(d direction, a, b int32) {
	g.nodes[d][b].machine, g.nodes[d.opposite()][a].machine = a, b
}

// updateLongestPaths recomputes the window's longest paths after a change between two positions of
// the order. Most of the run is spent here.
func (g *graph) updateLongestPaths(first, last int32) {
	heads, tails := g.nodes[forward], g.nodes[backward]
	for _, op := range g.order[first : g.last+1] {
		n := &heads[op]
		n.end = max(heads[n.job].end, heads[n.machine].end) + n.duration
	}
	order := g.order[g.first : last+1]
	for i := len(order) - 1; i >= 0; i-- {
		n := &tails[order[i]]
		n.end = max(tails[n.job].end, tails[n.machine].end) + n.duration
	}
	if g.isWindowed() {
		g.makespan, g.entry = g.longestThroughWindow()
		return
	}
	makespan := int32(0)
	for _, next := range g.jobStart[1:] {
		makespan = max(makespan, heads[next-1].end)
	}
	g.makespan = makespan
}

// starts returns the earliest start of each operation. The window must be the whole order.
func (g *graph) starts() []int {
	starts := make([]int, g.none)
	for op, n := range g.nodes[forward][:g.none] {
		starts[op] = int(n.end - n.duration)
	}
	return starts
}
