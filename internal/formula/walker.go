package formula

import (
	"slices"

	"anneal/internal/sa"
)

const (
	// rememberedMinima is how many ends of earlier cycles the moves can draw on.
	rememberedMinima = 32
	// A cycle that ends with more than grossBreach multiplies the price by priceGrowth, up to maxPrice times the first.
	grossBreach, priceGrowth, maxPrice = 1e-4, 4, 1e12
)

// walker is the annealer's state: a point, with every part of the formula worked out.
type walker struct {
	*landscape
	survey
	polisher *polisher // nil under --anneal-only

	slots, trial []float64 // alike, except during a move
	current      float64   // the cost of slots
	penalty      float64   // the price of a breach in this cycle
	kept         spot
	low          spot // the lowest of this cycle

	strides []float64 // by variable: the size of step that is taken about one time in three
	moved   []int     // the variables of the move being tried
	cycle   int
	minima  [][]float64
}

func newWalker(l *landscape, s survey, p *polisher, rng *sa.Rand) *walker {
	w := &walker{
		landscape: l, survey: s, polisher: p, slots: l.newSlots(), trial: l.newSlots(),
		penalty: s.price, kept: noSpot(), strides: make([]float64, len(l.variables)),
	}
	w.begin(rng)
	return w
}

// begin starts a cycle at a random point.
func (w *walker) begin(rng *sa.Rand) {
	if !w.findDefined(w.slots, rng, samples*len(w.variables)) {
		copy(w.slots, w.start)
	}
	w.goTo(w.point(w.slots))
	w.low.set(w.point(w.slots), w.current)
	for i, v := range w.variables {
		w.strides[i] = v.width() / 4
	}
}

func (w *walker) goTo(point []float64) {
	w.load(w.slots, point)
	copy(w.trial, w.slots)
	w.current = w.cost(w.slots, w.penalty)
}

func (w *walker) Cost() float64 { return w.current }

func (w *walker) Keep() { w.kept.set(w.point(w.slots), w.current) }

func (w *walker) Restore() { w.goTo(w.kept.point) }

// Refine tells the engine of what the polish has found.
func (w *walker) Refine() float64 {
	if w.best.cost < w.kept.cost {
		w.kept.set(w.best.point, w.best.cost)
	}
	return w.kept.cost
}

// Restart polishes the lowest point of the cycle that has ended, remembers it, and begins another.
func (w *walker) Restart(rng *sa.Rand) {
	minimum := slices.Clone(w.low.point)
	w.load(w.trial, minimum)
	breach, _ := w.breach(w.trial)
	if w.polisher != nil {
		w.polisher.polish(minimum, w.penalty, cycleWork)
	}
	if breach > grossBreach && w.penalty < maxPrice*w.price && finite(w.penalty*maxPrice) {
		w.penalty *= priceGrowth
	}
	if !w.borrows() {
		if len(w.minima) == rememberedMinima {
			w.minima = w.minima[1:]
		}
		w.minima = append(w.minima, minimum)
	}
	w.cycle++
	w.begin(rng)
}

// borrows reports whether this cycle draws on earlier ones. Every other cycle
// does not, so that the remembered minima stay independent of each other.
func (w *walker) borrows() bool { return w.cycle%2 == 1 }

// settle works out the trial point, and makes it the current one if it costs at most limit more.
func (w *walker) settle(limit float64) bool {
	if len(w.moved) > fewVariables {
		w.steps.run(w.trial)
	} else {
		for _, i := range w.moved {
			w.programs[i].run(w.trial)
		}
	}
	cost := w.cost(w.trial, w.penalty)
	if cost-w.current > limit || !finite(cost) {
		w.copyMove(w.trial, w.slots)
		return false
	}
	w.copyMove(w.slots, w.trial)
	if w.current = cost; cost < w.low.cost {
		w.low.set(w.point(w.slots), cost)
	}
	return true
}

// copyMove copies the slots that the move has changed.
func (w *walker) copyMove(dst, src []float64) {
	if len(w.moved) > fewVariables {
		copy(dst, src)
		return
	}
	for _, i := range w.moved {
		dst[i] = src[i]
		w.programs[i].copyResults(dst, src)
	}
}
