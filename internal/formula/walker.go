package formula

import (
	"math"
	"slices"

	"anneal/internal/sa"
)

const (
	// rememberedMinima is how many ends of earlier cycles the moves can draw on.
	rememberedMinima = 32
	// priceGrowth is the least by which the price of a constraint rises once it has proved too low.
	priceGrowth = 4
)

// walker is the annealer's state: a point, with every part of the formula worked out.
type walker struct {
	*landscape
	start    []float64 // a point at which all is defined
	polisher *polisher // nil under --anneal-only

	slots, trial []float64 // alike, except during a move
	current      float64   // the cost of slots
	prices       []float64 // by constraint
	kept         spot
	low          spot // the lowest of this cycle

	strides []float64 // by variable: the size of step that is taken about one time in three
	moved   []int     // the variables of the move being tried
	cycle   int
	minima  [][]float64
}

func newWalker(l *landscape, s survey, p *polisher, rng *sa.Rand) *walker {
	w := &walker{
		landscape: l, start: s.start, polisher: p, slots: l.newSlots(), trial: l.newSlots(),
		prices: slices.Clone(s.prices), kept: noSpot(), strides: make([]float64, len(l.variables)),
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
	w.current = w.cost(w.slots, w.prices)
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
	if w.polisher != nil {
		w.polisher.polish(minimum, w.prices, cycleWork)
		if w.polisher.work <= 0 {
			// A long valley takes more than one cycle's work, so the best point goes on along its own.
			w.polisher.polish(w.leadingPoint(), w.prices, cycleWork)
		}
	}
	w.raisePrices()
	if !w.borrows() {
		if len(w.minima) == rememberedMinima {
			w.minima = w.minima[1:]
		}
		w.minima = append(w.minima, minimum)
	}
	w.cycle++
	w.begin(rng)
}

// raisePrices makes the constraints that the cycle's lowest point breaks
// dearer, if breaking them paid: by enough that it would not have.
func (w *walker) raisePrices() {
	w.load(w.trial, w.low.point)
	gain, penalty := w.best.cost-w.sign*w.trial[w.objective], w.penalty(w.trial, w.prices)
	if gain <= penalty {
		return
	}
	factor := float64(priceGrowth)
	if finite(gain) {
		factor *= gain / penalty
	}
	for j, c := range w.limits {
		if math.Abs(c.breach(w.trial[c.slot])) > Tolerance {
			w.prices[j] = min(w.prices[j]*factor, maxPrice)
		}
	}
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
	cost := w.cost(w.trial, w.prices)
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
