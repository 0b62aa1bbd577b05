package onetree

import (
	"cmp"
	"slices"

	"anneal/internal/tsp/search/graph"
)

// clusters is the single-linkage hierarchy of the nodes: first the nodes
// themselves, then each merger of two clusters, nearest first.
//
// A far cluster gains or loses an outside edge only when the penalties of all its
// nodes move by about the width of the gap around it. Plain subgradient steps take
// thousands of rounds for that; moving each cluster as one takes a few.
type clusters struct {
	parent []int32   // the last cluster holds all and is its own parent
	moat   []float64 // how much farther its nearest outsider is than its widest inner gap

	excess []int32
	push   []float64
}

// newClusters builds the hierarchy from the latest 1-tree.
func (r *Relaxation) newClusters() clusters {
	n := r.g.N
	tree := slices.Clone(r.chosen)
	slices.SortFunc(tree, func(a, b int32) int { return cmp.Compare(r.roads[a], r.roads[b]) })
	c := clusters{parent: make([]int32, 2*n-1), moat: make([]float64, 2*n-1), excess: make([]int32, 2*n-1), push: make([]float64, 2*n-1)}
	sets, top, next := make(graph.Sets, n).Reset(), r.g.AllNodes(), n
	for _, i := range tree {
		a, b := sets.Find(r.Edges[i].A), sets.Find(r.Edges[i].B)
		if !sets.Union(a, b) {
			continue
		}
		gap := float64(max(r.roads[i], 0))
		if r.roads[i] == graph.Missing {
			gap = 0
		}
		for _, half := range [2]int32{top[a], top[b]} {
			c.parent[half] = next
			c.moat[half] = max(c.moat[half]+gap, 0)
		}
		top[sets.Find(a)], c.moat[next] = next, -gap
		next++
	}
	c.parent[next-1], c.moat[next-1] = next-1, 0
	return c
}

// pushes returns, for each node, the sum of the moats of the clusters that hold
// it, each signed by whether that cluster has too many edges or too few.
func (c clusters) pushes(excess []int32) []float64 {
	clear(c.excess[copy(c.excess, excess):])
	all := len(c.parent) - 1
	for i, parent := range c.parent[:all] {
		c.excess[parent] += c.excess[i]
	}
	for i := all - 1; i >= 0; i-- {
		c.push[i] = c.push[c.parent[i]] + c.moat[i]*float64(min(max(c.excess[i], -1), 1))
	}
	return c.push
}
