package points

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	// leafSites is how few sites it takes for all their vertices to be tried.
	leafSites = 5
	// resolved is the relative gain in squared distance that is only rounding error.
	resolved = 8 * epsilon
	// handicap lowers the annealed point's claim, so that the exact vertex beside it replaces it.
	handicap = 1e-9
	// pollEvery is how many sites are handled between two looks at the clock.
	pollEvery = 1 << 15
)

// site is an input point of the plane.
type site struct{ x, y float64 }

func (s site) vec() r3.Vec { return r3.Vec{X: s.x, Y: s.y} }

// cell is a part of the box, with all the sites that can be nearest anywhere in it.
type cell struct {
	box   r3.Box
	sites []site
	limit float64 // no squared distance in the cell is greater
}

// gapSearch finds the largest empty circle by branch and bound, in about
// n log n steps. It halves the box again and again, and drops each cell that
// cannot beat the best point. A cell with few sites left is solved outright.
type gapSearch struct {
	box    r3.Box
	best   r3.Vec
	square float64 // of the best point's distance

	// Cells are searched depth first, which takes little memory, as long as
	// that sheds sites. The others wait here, so that no dive goes far before
	// the rest of the box has had its chance to raise the best point.
	waiting []cell
	spare   [][]site // lists to reuse

	over     func() bool
	unpolled int
	stopped  bool
}

// largestGap returns the point of the box farthest from all sites, starting from
// a good one. If it is cut short, open bounds the distances that it has not ruled out.
func largestGap(f *frame, from r3.Vec, over func() bool) (best r3.Vec, open float64) {
	least, _ := f.Extremes(from)
	g := gapSearch{box: f.box, best: from, square: least * (1 - handicap), over: over}
	// No point of the box is farther from a site than from is, plus the diagonal.
	reach := math.Sqrt(least) + length(f.box.Size())
	g.waiting = []cell{{f.box, g.distinctSites(f), reach * reach}}
	for len(g.waiting) > 0 && !g.stopped {
		c := g.waiting[0]
		g.waiting[0], g.waiting = cell{}, g.waiting[1:]
		g.search(c)
	}
	for _, c := range g.waiting {
		open = max(open, math.Sqrt(c.limit))
	}
	return g.best, open
}

// distinctSites drops repeated points, which no halving would ever part.
func (g *gapSearch) distinctSites(f *frame) []site {
	sites, seen := make([]site, 0, f.Len()), make(map[site]struct{}, f.Len())
	for i := 0; i < f.Len() && !g.spend(1); i++ {
		s := site{f.X[i], f.Y[i]}
		if seen[s] = struct{}{}; len(seen) > len(sites) {
			sites = append(sites, s)
		}
	}
	return sites
}

// spend counts work on some sites, and reports whether the search must stop.
func (g *gapSearch) spend(sites int) bool {
	if g.unpolled += sites; g.unpolled >= pollEvery {
		g.unpolled, g.stopped = 0, g.over()
	}
	return g.stopped
}

func (g *gapSearch) search(c cell) {
	switch {
	case g.beats(c.limit):
	case g.spend(len(c.sites)):
		g.waiting = append(g.waiting, cell{limit: c.limit})
	case len(c.sites) <= leafSites:
		g.tryVertices(c)
	default:
		if first, second, ok := halve(c.box); ok {
			g.searchPart(c, first)
			g.searchPart(c, second)
		}
	}
}

// beats reports whether the best point is as good as a squared distance.
func (g *gapSearch) beats(square float64) bool { return square <= g.square*(1+resolved) }

func (g *gapSearch) searchPart(whole cell, box r3.Box) {
	centre, half := box.Center(), r3.Scale(0.5, box.Size())
	nearest, square := nearestSite(whole.sites, centre)
	g.offer(centre, square)
	dx, dy := math.Abs(nearest.x-centre.X)+half.X, math.Abs(nearest.y-centre.Y)+half.Y
	part := cell{box: box, limit: min(dx*dx+dy*dy, whole.limit)}
	if g.beats(part.limit) {
		return
	}
	part.sites = rivals(g.list(len(whole.sites)), whole.sites, nearest, centre, half)
	if len(part.sites) > max(leafSites, len(whole.sites)*7/8) {
		g.waiting = append(g.waiting, cell{part.box, slices.Clone(part.sites), part.limit})
	} else {
		g.search(part)
	}
	g.spare = append(g.spare, part.sites)
}

func (g *gapSearch) offer(p r3.Vec, square float64) {
	if square > g.square {
		g.best, g.square = p, square
	}
}

// list returns room for n sites.
func (g *gapSearch) list(n int) []site {
	var list []site
	if last := len(g.spare) - 1; last >= 0 {
		list, g.spare = g.spare[last], g.spare[:last]
	}
	return slices.Grow(list[:0], n)[:n]
}

// halve cuts a box across its longer side, unless no float64 is left inside that.
func halve(box r3.Box) (first, second r3.Box, ok bool) {
	first, second = box, box
	if size, centre := box.Size(), box.Center(); size.X >= size.Y {
		first.Max.X, second.Min.X = centre.X, centre.X
	} else {
		first.Max.Y, second.Min.Y = centre.Y, centre.Y
	}
	return first, second, first != box && second != box
}

func nearestSite(sites []site, p r3.Vec) (nearest site, square float64) {
	square = math.Inf(1)
	for _, s := range sites {
		if dx, dy := s.x-p.X, s.y-p.Y; dx*dx+dy*dy < square {
			nearest, square = s, dx*dx+dy*dy
		}
	}
	return nearest, square
}

// rivals puts in room the leader and the sites that match it somewhere in a
// box. The rest can never be nearest there (Kanungo and others' filter, 2002).
func rivals(room, sites []site, leader site, centre, half r3.Vec) []site {
	ax, ay := 2*(leader.x-centre.X), 2*(leader.y-centre.Y)
	hx, hy := 2*half.X, 2*half.Y
	n := 0
	for _, s := range sites {
		ex, ey := s.x-leader.x, s.y-leader.y
		// Storing every site and counting some compiles to no branch, which would be mispredicted.
		room[n] = s
		if ex*(ex+ax)+ey*(ey+ay) <= math.Abs(ex)*hx+math.Abs(ey)*hy {
			n++
		}
	}
	return room[:n]
}
