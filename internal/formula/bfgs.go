package formula

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// The weak Wolfe conditions: a step must gain this much of what its slope
	// promised, and leave no more than this much of the slope.
	wolfeGain, wolfeSlope = 1e-4, 0.9
	// maxTrials lets a line search halve its step until nothing moves.
	maxTrials = 60
	// firstStep is a share of the box, small enough to stay in the valley. The line search can double it.
	firstStep = 1e-5
)

// smooth is a function with a gradient, and a budget for calling it.
type smooth interface {
	// at returns the value at x, or +Inf, and fills in the gradient.
	at(x, gradient []float64) float64
	// spend counts work other than calls, and reports whether any is left.
	spend(work int) bool
}

// bfgs minimises within a box. With a weak Wolfe line search the method also
// closes in on kinks, as of abs and max (Lewis and Overton, 2013). Gonum's
// has neither that search nor bounds.
type bfgs struct {
	box     []Variable
	inverse []float64 // the estimate of the inverse Hessian, by rows

	here, next, trial probe
	held              []bool // the variables that press against an end of their range
	direction         []float64
	s, y, hy          []float64 // a step, the change of the gradient along it, and inverse·y
}

// probe is a point with the function's value and gradient there.
type probe struct {
	x, gradient []float64
	value       float64
}

func newBFGS(box []Variable) *bfgs {
	vector := func() []float64 { return make([]float64, len(box)) }
	newProbe := func() probe { return probe{x: vector(), gradient: vector()} }
	return &bfgs{
		box: box, inverse: make([]float64, len(box)*len(box)), held: make([]bool, len(box)),
		here: newProbe(), next: newProbe(), trial: newProbe(),
		direction: vector(), s: vector(), y: vector(), hy: vector(),
	}
}

func (b *bfgs) row(i int) []float64 { return b.inverse[i*len(b.box) : (i+1)*len(b.box)] }

// minimize moves x downhill until no step gains anything, or the budget is spent.
func (b *bfgs) minimize(f smooth, x []float64) {
	copy(b.here.x, x)
	b.here.value = f.at(b.here.x, b.here.gradient)
	for learnt := 0; finite(b.here.value) && f.spend(len(b.inverse)); {
		if learnt == 0 {
			b.forget()
		}
		if b.aim() && b.lineSearch(f) {
			b.learn(learnt == 0)
			b.here, b.next = b.next, b.here
			learnt++
		} else if learnt > 1 {
			learnt = 0 // the estimate may be at fault
		} else {
			break
		}
	}
	copy(x, b.here.x)
}

// forget starts the estimate afresh, as steepest descent in a box scaled to a cube.
func (b *bfgs) forget() {
	b.hold()
	steepest := math.SmallestNonzeroFloat64
	for i, v := range b.box {
		steepest = max(steepest, math.Abs(b.y[i])*v.width())
	}
	clear(b.inverse)
	for i, v := range b.box {
		b.row(i)[i] = firstStep * v.width() * v.width() / steepest
	}
}

// hold finds the held variables, and leaves the gradient of the others in y.
func (b *bfgs) hold() {
	for i, v := range b.box {
		x, slope := b.here.x[i], b.here.gradient[i]
		b.held[i] = v.blocks(x, slope)
		if b.y[i] = slope; b.held[i] {
			b.y[i] = 0
		}
	}
}

// timesInverse multiplies v by the estimate for the variables that are not held.
func (b *bfgs) timesInverse(dst, v []float64) {
	for i := range dst {
		if dst[i] = 0; !b.held[i] {
			dst[i] = floats.Dot(b.row(i), v)
		}
	}
}

// aim sets the direction, and reports whether it leads downhill.
func (b *bfgs) aim() bool {
	b.hold()
	b.timesInverse(b.direction, b.y)
	floats.Scale(-1, b.direction)
	slope := floats.Dot(b.direction, b.y)
	return slope < 0 && finite(slope)
}

// lineSearch looks for the next point along the direction, bent to stay in the
// box, by doubling and bisection. It reports whether it found a lower one.
func (b *bfgs) lineSearch(f smooth) (found bool) {
	short, long, length := 0.0, math.Inf(1), 1.0
	for range maxTrials {
		for i, v := range b.box {
			b.trial.x[i] = v.clamp(b.here.x[i] + length*b.direction[i])
		}
		if floats.Equal(b.trial.x, b.here.x) || (found && floats.Equal(b.trial.x, b.next.x)) {
			break
		}
		b.trial.value = f.at(b.trial.x, b.trial.gradient)
		promise := floats.Dot(floats.SubTo(b.s, b.trial.x, b.here.x), b.here.gradient)
		if b.trial.value < b.here.value+wolfeGain*min(promise, 0) {
			b.next, b.trial, found, short = b.trial, b.next, true, length
			if floats.Dot(b.s, b.next.gradient) >= wolfeSlope*promise {
				break
			}
		} else if long = length; b.here.value+promise == b.here.value {
			break // a shorter step would gain less than the last digit
		}
		length = min(2*length, (short+long)/2)
	}
	return found
}

// learn updates the estimate with the step from here to next. The first step sets its scale too.
func (b *bfgs) learn(first bool) {
	floats.SubTo(b.s, b.next.x, b.here.x)
	for i, held := range b.held {
		if !held {
			b.y[i] = b.next.gradient[i] - b.here.gradient[i]
		}
	}
	b.timesInverse(b.hy, b.y)
	sy, yhy := floats.Dot(b.s, b.y), floats.Dot(b.y, b.hy)
	if !(sy > 0 && yhy > 0) {
		return
	}
	if first {
		floats.Scale(sy/yhy, b.inverse)
		floats.Scale(sy/yhy, b.hy)
		yhy = sy
	}
	for i := range b.box {
		floats.AddScaled(b.row(i), ((1+yhy/sy)*b.s[i]-b.hy[i])/sy, b.s)
		floats.AddScaled(b.row(i), -b.s[i]/sy, b.hy)
	}
}

// blocks reports whether an end of the range keeps x from going down the slope.
func (v Variable) blocks(x, slope float64) bool {
	return (x <= v.Low && slope >= 0) || (x >= v.High && slope <= 0)
}
