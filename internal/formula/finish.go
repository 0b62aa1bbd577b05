package formula

import (
	"math"
	"slices"
	"strconv"

	"anneal/internal/sa"
)

const (
	// coarsestScale is the halvings of a range at which the compass search begins.
	coarsestScale = 8
	// maxSweeps bounds its passes at one scale, since a narrow valley would take them without end.
	maxSweeps = 4
	// offEdge is a share of the way across the domain that leaves its edge but not the valley.
	offEdge = 1e-6
	// maxDigits is the most decimals that tidying tries.
	maxDigits = 13
	// lastBits is the share of the value that a tidier point may cost.
	lastBits = 1e-15
)

// finish polishes the last cycle's lowest point and the best one to their last digits.
func (w *walker) finish(run *sa.Run) {
	w.polisher.polish(slices.Clone(w.low.point), w.prices, cycleWork)
	if w.polisher.metEdge && len(w.edges) > 0 {
		// A step toward a point well inside gives the barrier a slope to begin on.
		x := w.leadingPoint()
		for i := range x {
			x[i] += offEdge * (w.start[i] - x[i])
		}
		w.polisher.followEdges(x, w.prices)
	}
	w.polishBest()
	if finite(w.best.cost) {
		w.compass(run)
		w.tidy(run)
	}
}

// polishBest polishes the leading point, and then prices the constraints above
// their multipliers. Below them, a point could gain by using up the Tolerance.
func (w *walker) polishBest() {
	x := w.leadingPoint()
	w.polisher.polish(x, w.prices, finalWork)
	if w.goTo(x); !w.feasible(w.slots) || !finite(w.current) {
		return
	}
	for j := range w.prices {
		w.prices[j] = min(max(w.prices[j], 2*math.Abs(w.polisher.force(j, w.polisher.multipliers[j]))), maxPrice)
	}
	rival := w.best.point
	w.best = noSpot()
	w.goTo(x)
	w.goTo(rival)
}

// leadingPoint returns a copy of the best feasible point, or else of the one with the lowest cost.
func (w *walker) leadingPoint() []float64 {
	if finite(w.best.cost) {
		return slices.Clone(w.best.point)
	}
	return slices.Clone(w.kept.point)
}

// compass tries ever smaller steps along each axis. It needs no gradient, so it
// ends the job at jumps, at cusps and at the edge of the formula's domain.
func (w *walker) compass(run *sa.Run) {
	w.goTo(w.best.point)
	for halvings := coarsestScale; halvings <= finestScale+coarsestScale; halvings++ {
		for range maxSweeps {
			before := w.current
			for i, v := range w.variables {
				if run.Over() {
					return
				}
				stride := math.Ldexp(v.width(), -halvings)
				_ = w.tryValue(i, w.slots[i]+stride) || w.tryValue(i, w.slots[i]-stride)
			}
			if w.current == before {
				break
			}
		}
	}
}

// tryValue gives variable i the value x if that lowers the cost.
func (w *walker) tryValue(i int, x float64) bool {
	w.moved = w.moved[:0]
	w.move(i, x)
	return len(w.moved) > 0 && w.settle(-math.SmallestNonzeroFloat64)
}

// tidy drops the digits of the best point that buy nothing, so that 1 is not
// printed as 0.9999999993: first of all coordinates together, then of each alone.
func (w *walker) tidy(run *sa.Run) {
	allowed := w.best.cost + lastBits*math.Abs(w.best.cost)
	all := make([]int, len(w.variables))
	for i := range all {
		all[i] = i
	}
	w.goTo(w.best.point)
	for _, group := range append([][]int{all}, slices.Collect(slices.Chunk(all, 1))...) {
		for digits := 0; digits <= maxDigits && !run.Over(); digits++ {
			w.moved = w.moved[:0]
			for _, i := range group {
				w.move(i, roundCoordinate(w.slots[i], digits))
			}
			if !w.settle(allowed - w.current) {
				continue
			}
			if w.feasible(w.slots) {
				w.best.set(w.point(w.slots), w.current)
				break
			}
			w.goTo(w.best.point)
		}
	}
}

// roundCoordinate rounds x to some decimals.
func roundCoordinate(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
	if rounded == 0 {
		return 0 // not -0
	}
	return rounded
}
