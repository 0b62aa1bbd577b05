package onetree

import (
	"cmp"
	"math"
	"slices"

	"anneal/internal/tsp/search/tour"
)

// Alphas returns, for each edge, how much dearer the cheapest 1-tree gets when
// it must hold that edge. This is Helsgaun's α-nearness (2000): the edges of
// good tours have small values far more reliably than they are short.
func (r *Relaxation) Alphas() []int64 {
	r.solve()
	dearerSpecial := r.cost(int(r.chosen[1]))
	tree := r.chosen[2:]
	slices.SortFunc(tree, func(a, b int32) int { return cmp.Compare(r.cost(int(a)), r.cost(int(b))) })

	// Joining the tree's edges in order, by size and without shortcuts, gives a
	// shallow forest in which the last join between two nodes is the dearest edge on their path.
	type member struct {
		parent, size int32
		joined       int64
	}
	forest := slices.Repeat([]member{{size: 1, joined: math.MaxInt64}}, int(r.g.N))
	root := func(node int32) int32 {
		for forest[node].joined != math.MaxInt64 {
			node = forest[node].parent
		}
		return node
	}
	for _, i := range tree {
		small, large := root(r.Edges[i].A), root(r.Edges[i].B)
		if forest[small].size > forest[large].size {
			small, large = large, small
		}
		forest[small].parent, forest[small].joined = large, r.cost(int(i))
		forest[large].size += forest[small].size
	}

	alphas := make([]int64, len(r.Edges))
	for i, e := range r.Edges {
		displaced := dearerSpecial
		for a, b := e.A, e.B; a != b && e.A != r.special && e.B != r.special; {
			if forest[a].joined > forest[b].joined {
				a, b = b, a
			}
			a, displaced = forest[a].parent, forest[a].joined
		}
		alphas[i] = min(max(r.cost(i)-displaced, 0), tour.MaxCost)
	}
	return alphas
}
