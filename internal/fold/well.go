package fold

import "anneal/internal/sa"

// wellDepth, over the chain's length, is how steeply the odds of a move fall as
// it spreads the H. The usual length keeps a short chain from being squeezed harder.
const wellDepth, usualLength = 2, 54

// well steers the drawing of moves in the plane: one that takes the H away from
// a fixed centre is dropped now and then, before it is priced. That spares the
// search the long and lobed cores, which are many and never the best. In space
// it does not pay, and the zero well drops nothing.
type well struct {
	squares []int32 // by slot: the squared distance from the centre
	reach   float64 // the mean of leeway
	leeway  int     // how much the next move may add to the sum of the H's squares
}

// newWell returns the well for n residues that lie in a square of the given width at the origin.
func newWell(l *lattice, n, width int) well {
	w := well{squares: make([]int32, len(l.core))}
	if l.z != 0 {
		return w
	}
	w.reach = float64(max(n, usualLength)) / wellDepth
	centre, half := origin+site(width/2)*(1+l.y), l.y&l.mask/2
	for x := -half; x < half; x++ {
		for y := -half; y < half; y++ {
			w.squares[(centre+x+y*l.y)&l.mask] = int32(x*x + y*y)
		}
	}
	return w
}

func (w *well) drawLeeway(rng *sa.Rand) { w.leeway = int(w.reach * rng.Exp()) }

// square returns the squared distance of s from the well's centre.
func (c *chain) square(s site) int { return int(c.well.squares[s&c.mask]) }
