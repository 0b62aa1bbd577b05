package formula

import (
	"math"

	"anneal/internal/sa"
)

const (
	// fewVariables is the most that a move changes, unless it changes all.
	fewVariables = 3
	// finestScale is the most halvings of a range that mean anything in a float64.
	finestScale = 52
	// A stride grows when a step is taken and shrinks when not, which balances at one step in three.
	strideGrowth, strideDecay = 1.69, 1 / 1.3
)

// Of every 16 moves, this many are of each kind. The rest are jumps of one variable.
const (
	kinds     = 16
	stepKinds = 5
	pairKinds = 1
	leapKinds = 1
	loanKinds = 4
)

func (w *walker) Try(rng *sa.Rand, limit float64) (float64, bool) {
	if len(w.variables) == 0 {
		return 0, false
	}
	w.moved = w.moved[:0]
	i, kind := rng.IntN(len(w.variables)), rng.IntN(kinds)
	switch {
	case kind < stepKinds:
		return w.tryStep(rng, i, limit)
	case kind < stepKinds+pairKinds:
		w.jump(rng, i)
		w.jump(rng, rng.IntN(len(w.variables)))
	case kind < stepKinds+pairKinds+leapKinds && i < 2*fewVariables:
		// A leap costs as much as a step of every variable, so it grows rarer with their number.
		w.leap(rng)
	case kind >= kinds-loanKinds && w.borrows():
		w.borrow(rng)
	default:
		w.jump(rng, i)
	}
	taken := len(w.moved) > 0 && w.settle(limit)
	return w.current, taken
}

// move gives variable i of the trial point a new value, or the nearest in its range.
func (w *walker) move(i int, x float64) {
	if x = w.variables[i].clamp(x); x != w.trial[i] {
		w.trial[i] = x
		w.moved = append(w.moved, i)
	}
}

// tryStep moves one variable by about its stride, and adapts that (Corana and others, 1987).
func (w *walker) tryStep(rng *sa.Rand, i int, limit float64) (float64, bool) {
	w.move(i, w.trial[i]+w.strides[i]*signed(rng))
	taken := len(w.moved) > 0 && w.settle(limit)
	if width := w.variables[i].width(); taken {
		w.strides[i] = min(w.strides[i]*strideGrowth, width)
	} else {
		w.strides[i] = max(w.strides[i]*strideDecay, width/(1<<finestScale))
	}
	return w.current, taken
}

// jump redraws a variable, or moves it by a heavy-tailed step.
func (w *walker) jump(rng *sa.Rand, i int) {
	if rng.IntN(4) == 0 {
		w.move(i, w.variables[i].random(rng))
	} else {
		w.move(i, w.trial[i]+w.variables[i].width()*w.heavyTail(rng, i)*signed(rng))
	}
}

// heavyTail returns a share of variable i's range, each halving from the whole
// down to its stride as likely as any other. The next valley may be at any scale.
func (w *walker) heavyTail(rng *sa.Rand, i int) float64 {
	const mantissaBits = 52
	halvings := (math.Float64bits(w.variables[i].width()) - math.Float64bits(w.strides[i])) >> mantissaBits
	return 0.5 / float64(int64(1)<<rng.IntN(max(int(halvings), 1)))
}

// leap moves all variables: by the way from one remembered minimum to another,
// as differential evolution does, or else in a random direction.
func (w *walker) leap(rng *sa.Rand) {
	if w.borrows() {
		from, to := w.anyMinimum(rng), w.anyMinimum(rng)
		for i := range w.variables {
			w.move(i, w.trial[i]+to[i]-from[i])
		}
		return
	}
	share := w.heavyTail(rng, rng.IntN(len(w.variables)))
	for i, v := range w.variables {
		w.move(i, w.trial[i]+v.width()*share*signed(rng))
	}
}

// borrow copies a few coordinates from a remembered minimum. Where variables must
// change valleys together, random jumps would hardly ever land in both at once.
func (w *walker) borrow(rng *sa.Rand) {
	minimum := w.anyMinimum(rng)
	for range 2 + rng.IntN(fewVariables-1) {
		i := rng.IntN(len(minimum))
		w.move(i, minimum[i])
	}
}

func (w *walker) anyMinimum(rng *sa.Rand) []float64 { return w.minima[rng.IntN(len(w.minima))] }

// signed returns a number in [-1, 1).
func signed(rng *sa.Rand) float64 { return 2*rng.Float64() - 1 }
