package onetree

import (
	"cmp"
	"math"
	"slices"

	"anneal/internal/problem/tsp/search/tour"
)

// Alphas returns, for each of the m edges, how much dearer the cheapest 1-tree gets when it
// must hold that edge, in O(m log n). This is Helsgaun's α-nearness (2000): the edges
// of good tours have small values far more reliably than they are short.
func (r *Relaxation) Alphas() []int64 {
	r.solve()
	dearerSpecial := r.Cost(r.chosen[1])
	tree := r.chosen[2:]
	slices.SortFunc(tree, func(a, b EdgeID) int { return cmp.Compare(r.Cost(a), r.Cost(b)) })

	// Joining the tree's edges in order, by size and without path compression, gives a
	// shallow forest in which the last join between two nodes is the dearest edge on their path.
	type member struct {
		parent tour.Node
		size   int32
		joined int64 // the cost of the edge that gave it its parent
	}
	forest := slices.Repeat([]member{{size: 1, joined: math.MaxInt64}}, int(r.g.N))
	root := func(node tour.Node) tour.Node {
		for forest[node].joined != math.MaxInt64 {
			node = forest[node].parent
		}
		return node
	}
	for _, id := range tree {
		small, large := root(r.Edges[id].A), root(r.Edges[id].B)
		if forest[small].size > forest[large].size {
			small, large = large, small
		}
		forest[small].parent = large
		forest[small].joined = r.Cost(id)
		forest[large].size += forest[small].size
	}

	alphas := make([]int64, len(r.Edges))
	for i, e := range r.Edges {
		displaced := dearerSpecial
		for a, b := e.A, e.B; a != b && e.A != r.special && e.B != r.special; {
			if forest[a].joined > forest[b].joined {
				a, b = b, a
			}
			displaced = forest[a].joined
			a = forest[a].parent
		}
		alphas[i] = min(max(r.Cost(EdgeID(i))-displaced, 0), tour.MaxCost)
	}
	return alphas
}
