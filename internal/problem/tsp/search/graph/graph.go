// Package graph turns any trip into the one problem that the search solves: a
// closed tour through an undirected graph with whole costs and some fixed edges.
//
// A path is closed through a dummy city, which is free to reach from everywhere. On a
// directed map, a city becomes an entry node and an exit node with a fixed edge
// between them, after Jonker and Volgenant (1983). Cities with coordinates are
// renumbered so that neighbours in space are neighbours in memory.
package graph

import (
	"math"
	"slices"

	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search/kd"
	"anneal/internal/problem/tsp/search/tour"
)

const (
	// Missing is the distance where there is no road.
	Missing = tour.MaxCost / 2
	// MaxPenalty bounds a node's penalty, so that penalised costs still fit a link.
	MaxPenalty = tour.MaxCost / 16
	// MaxRise is above the rise of any move, and keeps a huge limit within an int64.
	MaxRise = 1 << 60
	// maxDistance bounds that of a real road, well below Missing.
	maxDistance = tour.MaxCost / 16
)

// Graph is a trip as the search sees it. An edge's distance is the trip's cost
// in the graph's units, and its cost is that plus the penalties of its nodes.
type Graph struct {
	N     tour.Node // the number of nodes
	Scale float64   // the graph's units in a unit of the trip's; a power of two
	Dummy tour.Node // the last node of a path's graph, or None
	Fixed []Edge

	// Penalties holds what is added to the cost of each edge at a node. That moves
	// all tours alike, and good values (see package onetree) steer the search.
	Penalties []int64

	// Tree holds each node's point, the dummy aside, or is nil without coordinates.
	Tree *kd.Tree

	// LowResolution says that the cheap roads are too cheap, beside the dearest, for Scale to tell them apart.
	LowResolution bool
	// Crowded is about how many cities with coordinates are too near another for Scale to tell their edges apart.
	Crowded int

	trip      roads.Trip
	costLimit float64 // a dearer road of the trip counts as missing
	partners  []Pair  // each node's fixed neighbours, or nil if no edge is fixed

	// A distance is at least stretch times the root of the Tree's Square, less slack.
	stretch float64
	slack   float64
}

// New returns the graph of a trip. It takes O(n log n) with coordinates, and else looks at each road once.
func New(trip roads.Trip) *Graph { return NewBelow(trip, math.MaxFloat64) }

// NewBelow returns the graph of a trip without coordinates, less the roads that cost more than costLimit.
func NewBelow(trip roads.Trip, costLimit float64) *Graph {
	g := &Graph{N: tour.Node(trip.N), Dummy: tour.None, trip: trip, costLimit: costLimit}
	if trip.Open {
		g.N++
	}
	if trip.Directed {
		g.N *= 2
	}
	if trip.Open {
		g.Dummy = g.N - 1
	}
	g.Penalties = make([]int64, g.N)
	if trip.Points != nil {
		g.Tree = newTree(trip.Map)
	}
	g.chooseScale()
	if g.Tree != nil {
		stretch, slack := trip.Metric.LowerBound()
		g.stretch = stretch * (g.Scale / g.Tree.Zoom)
		g.slack = slack*g.Scale + 1
	}
	g.fixEdges()
	return g
}

func newTree(m *roads.Map) *kd.Tree {
	points := slices.Clone(m.Points)
	cities := make([]int32, m.N)
	for i := range points {
		cities[i] = int32(i)
		if m.Metric.OnGlobe() {
			points[i] = m.Metric.OnSphere(points[i])
		}
	}
	return kd.New(points, cities)
}

// OnShortestWays reports whether any two cities cost the shortest way between them, which no matrix holds.
func (g *Graph) OnShortestWays() bool { return g.trip.Complete() }

// AllNodes returns the nodes in order.
func (g *Graph) AllNodes() []tour.Node {
	nodes := make([]tour.Node, g.N)
	for node := range g.N {
		nodes[node] = node
	}
	return nodes
}

// tripCost returns the trip's cost between two points in the space of the Tree.
func (g *Graph) tripCost(a, b roads.Point) float64 {
	if metric := g.trip.Metric; metric.OnGlobe() {
		return metric.Arc(a, b)
	}
	return g.trip.Metric.Distance(a, b)
}

// Cost returns the cost of the edge between two nodes, with their penalties.
func (g *Graph) Cost(a, b tour.Node) int64 {
	return g.Distance(a, b) + g.Penalties[a] + g.Penalties[b]
}

// CostOf returns a function that gives the cost of each of some edges, by its index.
func (g *Graph) CostOf(edges []Edge) func(i int) int64 {
	return func(i int) int64 { return g.Cost(edges[i].A, edges[i].B) }
}

// Distance returns the cost of the edge between two nodes, without their penalties.
// It is rounded down, so a lower bound on the graph is one on the trip.
func (g *Graph) Distance(a, b tour.Node) int64 {
	if g.Tree != nil && a != g.Dummy && b != g.Dummy {
		return int64(g.tripCost(g.Tree.Points[a], g.Tree.Points[b]) * g.Scale)
	}
	from, to := int(a), int(b)
	if g.trip.Directed {
		if IsExit(a) == IsExit(b) {
			return Missing
		}
		if IsExit(b) {
			a, b = b, a
		}
		from, to = cityOf(a), cityOf(b)
	}
	if max(from, to) == g.trip.N {
		return 0
	}
	cost := g.trip.Cost(from, to)
	if cost > g.costLimit {
		return Missing
	}
	return int64(cost * g.Scale)
}

// DistanceAt returns the distance of a tour's edge at a port. A fixed edge's is far below 0.
func (g *Graph) DistanceAt(t *tour.Tour, port tour.Port) int64 {
	link := t.Links[port]
	return link.Cost() - g.Penalties[port.Node()] - g.Penalties[link.To().Node()]
}

// UsesMissing reports whether a tour uses a missing road.
func (g *Graph) UsesMissing(t *tour.Tour) bool {
	for port := tour.Port(0); g.Tree == nil && int(port) < len(t.Links); port++ {
		if g.DistanceAt(t, port) == Missing {
			return true
		}
	}
	return false
}

// MayCostLess reports whether the edge between two nodes may cost less than
// limit. It is quicker than Cost, as it takes no root, and mostly says no.
func (g *Graph) MayCostLess(a, b tour.Node, limit int64) bool {
	if g.Tree == nil || a == g.Dummy || b == g.Dummy {
		return !g.OnShortestWays() || g.wayCostsLess(a, b, limit)
	}
	radius := float64(limit-g.Penalties[a]-g.Penalties[b]) + g.slack
	return g.Tree.Square(g.Tree.Points[a], g.Tree.Points[b])*g.stretch*g.stretch < radius*radius
}

// wayCostsLess is MayCostLess on shortest ways.
func (g *Graph) wayCostsLess(a, b tour.Node, limit int64) bool {
	from, to := int(a), int(b)
	if g.Directed() {
		if IsExit(b) {
			a, b = b, a
		}
		from, to = cityOf(a), cityOf(b)
	}
	distance := limit - g.Penalties[a] - g.Penalties[b]
	return from == to || max(from, to) == g.trip.N || distance >= Missing || g.trip.CostsLess(from, to, float64(distance)/g.Scale)
}

// DistanceToBox returns a lower bound on the distance from a node to any in a box of the Tree.
func (g *Graph) DistanceToBox(node tour.Node, box *kd.Box) int64 {
	from := g.Tree.Points[node]
	to := box.Nearest(from)
	if g.trip.Metric.OnGlobe() {
		return int64(math.Sqrt(g.Tree.Square(from, to))*g.stretch - g.slack)
	}
	return int64(g.trip.Metric.Distance(from, to) * g.Scale)
}

// LinkCost is Cost, except that a fixed edge has [tour.FixedCost].
func (g *Graph) LinkCost(a, b tour.Node) int64 {
	if g.IsFixed(a, b) {
		return tour.FixedCost
	}
	return g.Cost(a, b)
}

// Length returns the sum of the distances along a tour.
func (g *Graph) Length(order []tour.Node) (length int64) {
	if len(order) == 1 {
		return 0 // GEO would charge for standing still
	}
	from := order[len(order)-1]
	for _, to := range order {
		length += g.Distance(from, to)
		from = to
	}
	return length
}
