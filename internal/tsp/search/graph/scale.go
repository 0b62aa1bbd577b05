package graph

import (
	"math"

	"anneal/internal/tsp/roads"
)

const (
	// missingRoom is how much of the scale is given up so that a missing road outweighs a long row of real ones.
	missingRoom = 256
	// fineUnits in the cheapest road are enough to rank the roads well.
	fineUnits = 1024
	// maxExponent keeps the scale and its square finite where all costs are 0.
	maxExponent = 400
)

// chooseScale sets the Scale, so that the dearest road uses the bits of a cost.
func (g *Graph) chooseScale() {
	var scale float64
	switch {
	case g.Tree != nil && g.trip.Metric.OnGlobe():
		scale = maxRoad / g.Span(roads.Point{X: -1}, roads.Point{X: 1})
	case g.Tree != nil:
		scale = maxRoad / g.Span(g.Tree.Boxes[1].Low, g.Tree.Boxes[1].High)
	default:
		cheapest, dearest, missing := g.costRange()
		if scale = maxRoad / dearest; missing {
			scale = min(scale, max(scale/missingRoom, fineUnits/cheapest))
		}
		g.Blurred = scale*cheapest < 2
	}
	g.Scale = math.Ldexp(1, min(math.Ilogb(scale), maxExponent))
}

// costRange returns the least cost above 0 and the greatest, and whether any road is missing.
func (g *Graph) costRange() (cheapest, dearest float64, missing bool) {
	m := g.trip.Map
	cheapest, missing = math.Inf(1), m.Sparse()
	note := func(cost float64) {
		if cost > g.ceiling {
			missing = true
			return
		}
		if cost > dearest {
			dearest = cost
		}
		if cost > 0 && cost < cheapest {
			cheapest = cost
		}
	}
	for _, cost := range m.Matrix {
		note(cost)
	}
	for city := 0; m.Sparse() && city < m.N; city++ {
		for _, arc := range m.Arcs(city) {
			note(arc.Cost)
		}
	}
	return cheapest, dearest, missing
}
