package graph

import (
	"slices"

	"anneal/internal/tsp/roads"
)

// entries returns the node by which each city is entered. The hub is city N.
func (g *Graph) entries() []int32 {
	entries := make([]int32, g.trip.N+1)
	for city := range entries {
		if entries[city] = int32(city); g.Directed() {
			entries[city] *= 2
		}
	}
	if g.Tree != nil {
		for node, city := range g.Tree.IDs {
			entries[city] = int32(node)
		}
	}
	return entries
}

// exit returns the node by which a city is left, given its entry.
func (g *Graph) exit(entry int32) int32 {
	if g.Directed() {
		return entry + 1
	}
	return entry
}

// fixEdges collects the edges that every tour must hold.
func (g *Graph) fixEdges() {
	pairs, hub := slices.Clone(g.trip.Fixed), g.trip.N
	if g.trip.Open && g.trip.Start != roads.Anywhere {
		pairs = append(pairs, [2]int{hub, g.trip.Start})
	}
	if g.trip.Open && g.trip.End != roads.Anywhere {
		pairs = append(pairs, [2]int{g.trip.End, hub})
	}
	if len(pairs) == 0 && !g.Directed() {
		return
	}
	g.partners = slices.Repeat([][2]int32{{None, None}}, int(g.N))
	for entry := int32(0); g.Directed() && entry < g.N; entry += 2 {
		g.fix(entry, entry+1)
	}
	entries := g.entries()
	for _, pair := range pairs {
		g.fix(g.exit(entries[pair[0]]), entries[pair[1]])
	}
}

func (g *Graph) fix(a, b int32) {
	if !g.IsFixed(a, b) {
		g.Fixed = append(g.Fixed, Edge{a, b})
		g.partners[a] = [2]int32{b, g.partners[a][0]}
		g.partners[b] = [2]int32{a, g.partners[b][0]}
	}
}

// IsFixed reports whether every tour must hold the edge between two nodes.
func (g *Graph) IsFixed(a, b int32) bool {
	return g.partners != nil && (g.partners[a][0] == b || g.partners[a][1] == b)
}

// Joinable reports whether a move may add the edge between two nodes.
func (g *Graph) Joinable(a, b int32) bool {
	if a == b || g.Directed() && a&1 == b&1 {
		return false
	}
	return g.partners == nil || g.partners[a][1] == None && g.partners[b][1] == None && !g.IsFixed(a, b)
}

// Nodes returns the tour of the graph that stands for an order of the cities.
func (g *Graph) Nodes(cities []int) []int32 {
	entries := g.entries()
	if g.trip.Open {
		cities = append(slices.Clip(cities), g.trip.N)
	}
	nodes := make([]int32, 0, g.N)
	for _, city := range cities {
		if nodes = append(nodes, entries[city]); g.Directed() {
			nodes = append(nodes, entries[city]+1)
		}
	}
	return nodes
}

// Cities returns the order of the cities that a tour of the graph stands for.
func (g *Graph) Cities(nodes []int32) []int {
	cities := make([]int, 0, g.trip.N+1)
	for _, node := range nodes {
		switch {
		case g.Tree != nil && node != g.Hub:
			cities = append(cities, int(g.Tree.IDs[node]))
		case !g.Directed():
			cities = append(cities, int(node))
		case node&1 == 0:
			cities = append(cities, int(node>>1))
		}
	}
	if g.Directed() && nodes[(slices.Index(nodes, 0)+1)%len(nodes)] != 1 {
		slices.Reverse(cities)
	}
	if !g.trip.Open {
		return cities
	}
	hub := slices.Index(cities, g.trip.N)
	cities = slices.Concat(cities[hub+1:], cities[:hub])
	if len(cities) > 1 && (cities[0] == g.trip.End || cities[len(cities)-1] == g.trip.Start) {
		slices.Reverse(cities)
	}
	return cities
}
