package points

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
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
