package formula

import (
	"cmp"
	"math"
	"slices"

	"anneal/internal/sa"
)

const (
	// samples is how many points or moves go into an estimate of a scale.
	samples = 100
	// findWork is the steps of the tape spent on finding a first point at which
	// the formula is defined: some tens of milliseconds.
	findWork = 5_000_000
	// priceFactor sets the first price of a typical breach, in typical differences of the objective.
	priceFactor = 4
	// maxPrice keeps a penalty finite.
	maxPrice = 1e150
)

// findDefined loads a random point at which all is defined, and reports whether
// it found one within the tries. It redraws one variable at a time, and never
// adds to the undefined parts: 30 square roots need 60 draws, not a billion.
func (l *landscape) findDefined(slots []float64, rng *sa.Rand, tries int) bool {
	l.loadRandom(slots, rng)
	for undefined := countUndefined(slots); !l.defined(slots); tries-- {
		if tries == 0 || len(l.variables) == 0 {
			return false
		}
		i := rng.IntN(len(l.variables))
		v, old := l.variables[i], slots[i]
		slots[i] = v.random(rng)
		if tries%2 == 0 {
			// A narrow domain lies most often around 0, or at an end of the range.
			slots[i] = v.clamp(math.Ldexp(v.width()*(4*rng.Float64()-2), -rng.IntN(finestScale)))
		}
		l.programs[i].run(slots)
		if count := countUndefined(slots); count <= undefined {
			undefined = count
		} else {
			slots[i] = old
			l.programs[i].run(slots)
		}
	}
	return true
}

// defined reports whether the objective and all constraints are finite.
func (l *landscape) defined(slots []float64) bool {
	return finite(slots[l.objective]) && !slices.ContainsFunc(l.limits, func(c limit) bool { return !finite(slots[c.slot]) })
}

func countUndefined(slots []float64) int {
	count := 0
	for _, v := range slots {
		if !finite(v) {
			count++
		}
	}
	return count
}

// survey is what random points tell of a landscape.
type survey struct {
	start  []float64 // a point at which all is defined
	rise   float64   // the typical change of the objective when one variable is redrawn
	prices []float64 // of a unit of breach, by constraint, to begin with
}

// survey measures the objective and the constraints. It fails if it finds no defined point.
func (l *landscape) survey(run *sa.Run) (survey, bool) {
	slots := l.newSlots()
	if !l.findDefined(slots, run.Rand, findWork/len(slots)) {
		return survey{}, false
	}
	s := survey{start: slices.Clone(l.point(slots))}
	var rises []float64
	excesses := make([][]float64, len(l.limits))
	for len(l.variables) > 0 && len(rises) < samples && !run.Over() {
		if !l.findDefined(slots, run.Rand, min(len(l.variables), samples)) {
			l.load(slots, s.start)
		}
		before, i := slots[l.objective], run.Rand.IntN(len(l.variables))
		slots[i] = l.variables[i].random(run.Rand)
		l.programs[i].run(slots)
		rises = append(rises, slots[l.objective]-before)
		for j, c := range l.limits {
			excesses[j] = append(excesses[j], slots[c.slot])
		}
	}
	s.rise = typicalSize(rises)
	for _, list := range excesses {
		s.prices = append(s.prices, min(priceFactor*s.rise*float64(len(l.variables)+1)/typicalSize(list), maxPrice))
	}
	return s, true
}

// typicalSize returns the median magnitude of the finite values other than 0, or else 1.
func typicalSize(values []float64) float64 {
	next := -1
	return cmp.Or(sa.SampleUphill(len(values), func() float64 { next++; return math.Abs(values[next]) }).Quantile(0.5), 1)
}
