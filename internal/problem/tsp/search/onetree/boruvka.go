package onetree

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/branchless"
	"anneal/internal/problem/tsp/search/tour"
)

const (
	// edgeBits leaves a key enough bits for a cost.
	edgeBits = 24
	maxEdges = 1 << edgeBits
)

// EdgeID is an index of a list of edges.
type EdgeID int32

// edgeKey orders edges by cost, and then by index, so that no two tie.
type edgeKey int64

const noEdge edgeKey = math.MaxInt64

func newEdgeKey(id EdgeID, cost int64) edgeKey { return edgeKey(cost<<edgeBits | int64(id)) }
func (k edgeKey) id() EdgeID                   { return EdgeID(k & (maxEdges - 1)) }
func (k edgeKey) withID(id EdgeID) edgeKey     { return k&^(maxEdges-1) | edgeKey(id) }

// keyedEdge joins two components, which at first are single nodes.
type keyedEdge struct {
	a, b tour.Node
	key  edgeKey
}

// boruvka finds minimum spanning trees by Borůvka's algorithm (1926), in O(m log n). It only holds
// scratch space. An ascent spends most of its time here, so the loops have no branch to mispredict.
type boruvka struct {
	edges []keyedEdge // between different components, in the order of their ids

	// By component:
	lightest []edgeKey // its lightest edge, by its index in edges
	parents  []tour.Node
	labels   []tour.Node
}

func newBoruvka(n tour.Node) boruvka {
	return boruvka{lightest: make([]edgeKey, n), parents: make([]tour.Node, n), labels: make([]tour.Node, n)}
}

// span appends the ids of the minimum spanning forest of b.edges, which it uses up, to tree.
func (b *boruvka) span(tree []EdgeID) []EdgeID {
	for components := len(b.labels); len(b.edges) > 0; b.contract() {
		b.findLightest(components)
		tree = b.hook(components, tree)
		components = b.relabel(components)
	}
	return tree
}

// contract gives the edges their ends' labels, and drops those within a component.
func (b *boruvka) contract() {
	edges, labels := b.edges, b.labels
	kept := 0
	for _, e := range edges {
		from, to := labels[e.a], labels[e.b]
		edges[kept] = keyedEdge{from, to, e.key}
		kept += branchless.Bit[int](from != to)
	}
	b.edges = edges[:kept]
}

// findLightest finds each component's lightest edge.
func (b *boruvka) findLightest(components int) {
	lightest := b.lightest[:components]
	for c := range lightest {
		lightest[c] = noEdge
	}
	for i, e := range b.edges {
		key := e.key.withID(EdgeID(i))
		lightest[e.a], lightest[e.b] = min(lightest[e.a], key), min(lightest[e.b], key)
	}
}

// hook makes each component a child of the one at the far end of its lightest edge, and appends
// those edges to tree. Of two components that have chosen each other, the lower is a root.
func (b *boruvka) hook(components int, tree []EdgeID) []EdgeID {
	lightest, size := b.lightest[:components], len(tree)
	tree = slices.Grow(tree, components)[:size+components]
	for c, key := range lightest {
		self := tour.Node(c)
		if key == noEdge {
			b.parents[c] = self
			continue
		}
		e := b.edges[key.id()]
		other := e.a ^ e.b ^ self // the end that is not self
		isChild := branchless.Bit[int](lightest[other] != key) | branchless.Bit[int](other < self)
		b.parents[c] = self + tour.Node(isChild)*(other-self)
		tree[size] = e.key.id()
		size += isChild
	}
	return tree[:size]
}

// relabel numbers the roots, gives each component its root's number, and returns how many roots there are.
func (b *boruvka) relabel(components int) (roots int) {
	parents, labels := b.parents[:components], b.labels[:components]
	for moved := tour.Node(1); moved != 0; { // pointer jumping
		moved = 0
		for c, parent := range parents {
			above := parents[parents[parent]]
			parents[c] = above
			moved |= above ^ parents[above]
		}
	}
	for c, parent := range parents {
		labels[c] = tour.Node(roots)
		roots += branchless.Bit[int](parent == tour.Node(c))
	}
	for c, root := range parents {
		labels[c] = labels[root]
	}
	return roots
}
