package points

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// tryVertices solves a cell. The largest empty circle is centred on a corner of
// the box, or on its border and as far from two sites, or as far from three
// (Toussaint, 1983).
func (g *gapSearch) tryVertices(c cell) {
	low, high := g.box.Min, g.box.Max
	for _, corner := range [...]r3.Vec{low, {X: low.X, Y: high.Y}, {X: high.X, Y: low.Y}, high} {
		g.try(c, corner)
	}
	for i, a := range c.sites {
		for j, b := range c.sites[:i] {
			g.tryBorders(c, a.vec(), b.vec())
			for _, third := range c.sites[:j] {
				g.try(c, ballThrough(a.vec(), b.vec(), third.vec()).centre)
			}
		}
	}
}

// tryBorders tries where the bisector of a and b meets the borders that the cell touches.
func (g *gapSearch) tryBorders(c cell, a, b r3.Vec) {
	middle, d := r3.Scale(0.5, r3.Add(a, b)), r3.Sub(b, a)
	for _, x := range [...]float64{g.box.Min.X, g.box.Max.X} {
		if x == c.box.Min.X || x == c.box.Max.X {
			g.try(c, r3.Vec{X: x, Y: middle.Y - (x-middle.X)*d.X/d.Y})
		}
	}
	for _, y := range [...]float64{g.box.Min.Y, g.box.Max.Y} {
		if y == c.box.Min.Y || y == c.box.Max.Y {
			g.try(c, r3.Vec{X: middle.X - (y-middle.Y)*d.Y/d.X, Y: y})
		}
	}
}

// try offers the point of the cell nearest to p. Clamping, unlike a test for
// being inside, cannot lose a vertex that rounding has put just over the edge.
func (g *gapSearch) try(c cell, p r3.Vec) {
	if p = clamp(p, c.box); !math.IsNaN(p.X + p.Y + p.Z) {
		_, square := nearestSite(c.sites, p)
		g.offer(p, square)
	}
}
