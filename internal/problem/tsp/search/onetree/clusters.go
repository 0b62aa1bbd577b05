package onetree

import (
	"cmp"
	"slices"

	"anneal/internal/problem/tsp/search/graph"
)

// clusters is the single-linkage hierarchy of the nodes: first the nodes
// themselves, then each merger of two clusters, nearest first.
//
// A far cluster gains or loses an outside edge only when the penalties of all its nodes
// move by about the width of its moat (Jünger and Pulleyblank, 1993). Plain subgradient
// steps take thousands of rounds for that; moving each cluster as one takes a few.
type clusters struct {
	parent []int32   // the last cluster holds all and is its own parent
	moat   []float64 // how much farther its nearest outsider is than its widest inner gap

	subgradient []int32
	steps       []float64
}

// newClusters builds the hierarchy from the latest 1-tree, in O(n log n).
func (r *Relaxation) newClusters() clusters {
	n := int32(r.g.N)
	tree := slices.Clone(r.chosen)
	slices.SortFunc(tree, func(a, b EdgeID) int { return cmp.Compare(r.Distances[a], r.Distances[b]) })
	c := clusters{
		parent:      make([]int32, 2*n-1),
		moat:        make([]float64, 2*n-1),
		subgradient: make([]int32, 2*n-1),
		steps:       make([]float64, 2*n-1),
	}
	sets := graph.NewSets(r.g.N)
	top := make([]int32, n) // by representative: the cluster that is its whole set
	for node := range n {
		top[node] = node
	}
	next := n
	for _, id := range tree {
		a, b := sets.Find(r.Edges[id].A), sets.Find(r.Edges[id].B)
		if !sets.Union(a, b) {
			continue
		}
		gap := float64(max(r.Distances[id], 0))
		if r.Distances[id] == graph.Missing {
			gap = 0
		}
		for _, half := range [2]int32{top[a], top[b]} {
			c.parent[half] = next
			c.moat[half] = max(c.moat[half]+gap, 0)
		}
		top[sets.Find(a)] = next
		c.moat[next] = -gap
		next++
	}
	root := next - 1
	c.parent[root] = root
	c.moat[root] = 0
	return c
}

// stepsFor returns, for each node, the sum of the moats of the clusters that hold
// it, each signed by whether that cluster has too many edges or too few. It takes O(n).
func (c clusters) stepsFor(subgradient []int32) []float64 {
	nodes := copy(c.subgradient, subgradient)
	clear(c.subgradient[nodes:])
	root := len(c.parent) - 1
	for i, parent := range c.parent[:root] {
		c.subgradient[parent] += c.subgradient[i]
	}
	for i := root - 1; i >= 0; i-- {
		sign := min(max(c.subgradient[i], -1), 1)
		c.steps[i] = c.steps[c.parent[i]] + c.moat[i]*float64(sign)
	}
	return c.steps
}
