package graph

import (
	"math"
	"slices"

	"anneal/internal/tsp/roads"
	"anneal/internal/tsp/search/kd"
)

// Reach says how many neighbours a node gets.
type Reach struct {
	Nearest int
	// PerQuadrant tops the nearest up until each direction has this many.
	// Without it, no edge would leave a cluster.
	PerQuadrant int
}

// Near calls found with each of the given nodes and its joinable neighbours
// among them, until found returns false. Nil stands for all nodes. With
// coordinates it takes O(n log n), ignores penalties and leaves out the hub.
func (g *Graph) Near(nodes []int32, reach Reach, found func(node int32, near []int32) bool) {
	switch {
	case g.Tree != nil:
		g.nearInSpace(nodes, reach, found)
	case nodes == nil:
		g.nearByCost(g.AllNodes(), reach.Nearest+2*reach.PerQuadrant, found)
	default:
		g.nearByCost(nodes, reach.Nearest+2*reach.PerQuadrant, found)
	}
}

// AllNodes returns the nodes in order.
func (g *Graph) AllNodes() []int32 {
	nodes := make([]int32, g.N)
	for i := range nodes {
		nodes[i] = int32(i)
	}
	return nodes
}

func (g *Graph) nearInSpace(nodes []int32, reach Reach, found func(int32, []int32) bool) {
	search := kd.Searcher{Tree: g.Tree}
	nodeAt := func(index int32) int32 { return index }
	if nodes != nil {
		if search.Tree = g.subtree(nodes); search.Tree == nil {
			return
		}
		nodeAt = func(index int32) int32 { return search.IDs[index] }
	}
	quadrants := kd.Quadrant(4)
	if all := search.Boxes[1]; all.Low.Z != all.High.Z {
		quadrants, reach.PerQuadrant = 8, (reach.PerQuadrant+1)/2
	}
	var near []int32
	for i, point := range search.Points {
		var seen [8]int
		index := int32(i)
		near = near[:0]
		for _, hit := range search.Nearest(index, reach.Nearest, kd.Everywhere) {
			near = append(near, nodeAt(hit.Index))
			seen[kd.QuadrantOf(point, search.Points[hit.Index])]++
		}
		for q := range quadrants {
			if seen[q] >= reach.PerQuadrant {
				continue
			}
			for _, hit := range search.Nearest(index, reach.PerQuadrant, q) {
				if node := nodeAt(hit.Index); !slices.Contains(near, node) {
					near = append(near, node)
				}
			}
		}
		node := nodeAt(index)
		if g.partners != nil {
			near = slices.DeleteFunc(near, func(other int32) bool { return !g.Joinable(node, other) })
		}
		if !found(node, near) {
			return
		}
	}
}

// subtree returns a tree of some nodes, or nil if none has a point.
func (g *Graph) subtree(nodes []int32) *kd.Tree {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(node int32) bool { return node == g.Hub })
	if len(nodes) == 0 {
		return nil
	}
	points := make([]roads.Point, len(nodes))
	for i, node := range nodes {
		points[i] = g.Tree.Points[node]
	}
	return kd.New(points, nodes)
}

func (g *Graph) nearByCost(nodes []int32, k int, found func(int32, []int32) bool) {
	roadsAt := g.Roads(nodes)
	near, costs := make([]int32, k), make([]int64, k)
	for i, node := range nodes {
		for j := range costs {
			costs[j] = math.MaxInt64
		}
		count := 0
		others := roadsAt(node)
		// Starting at a different place for each node spreads ties over the graph.
		start := (i + 1) % max(len(others), 1)
		for _, part := range [2][]int32{others[start:], others[:start]} {
			for _, other := range part {
				road := g.Road(node, other)
				cost := road + g.Penalty[other]
				if cost >= costs[k-1] || road == Missing || !g.Joinable(node, other) {
					continue
				}
				at := min(count, k-1)
				for count = at + 1; at > 0 && costs[at-1] > cost; at-- {
					near[at], costs[at] = near[at-1], costs[at-1]
				}
				near[at], costs[at] = other, cost
			}
		}
		if !found(node, near[:count]) {
			return
		}
	}
}

// Roads returns a function that lists those of the given nodes to which a node
// may have a road. Unless the map is sparse, that is all of them.
func (g *Graph) Roads(nodes []int32) func(node int32) []int32 {
	if !g.trip.Sparse() {
		return func(int32) []int32 { return nodes }
	}
	among, lists := make([]bool, g.N), make([][]int32, g.N)
	for _, node := range nodes {
		among[node] = true
	}
	add := func(from, to int32) {
		if among[from] && among[to] {
			if lists[from] = append(lists[from], to); g.Directed() {
				lists[to] = append(lists[to], from)
			}
		}
	}
	entries := g.entries()
	for city, entry := range entries[:g.trip.N] {
		for _, arc := range g.trip.Arcs(city) {
			add(g.exit(entry), entries[arc.To])
		}
		if hub := entries[g.trip.N]; g.trip.Open {
			add(g.exit(entry), hub)
			add(g.exit(hub), entry)
		}
	}
	return func(node int32) []int32 { return lists[node] }
}
