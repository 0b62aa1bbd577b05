package formula

import (
	"cmp"
	"math"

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
)

// findDefined loads a random point at which all is defined, and reports whether
// it found one within the tries. It redraws one variable at a time, and never
// adds to the undefined parts: 30 square roots need 60 draws, not a billion.
func (l *landscape) findDefined(slots []float64, rng *sa.Rand, tries int) bool {
	l.loadRandom(slots, rng)
	undefined := countUndefined(slots)
	for ; !finite(l.cost(slots, 1)); tries-- {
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
	start []float64 // a point at which all is defined
	rise  float64   // the typical change of the objective when one variable is redrawn
	price float64   // of a breach, to begin with
}

// survey scales the constraints and measures the objective. It fails if it finds no defined point.
func (l *landscape) survey(run *sa.Run) (survey, bool) {
	slots := l.newSlots()
	if !l.findDefined(slots, run.Rand, findWork/len(slots)) {
		return survey{}, false
	}
	s := survey{start: l.point(slots)}
	if len(l.variables) == 0 {
		return s, true
	}
	trial := l.newSlots()
	excesses := make([][]float64, len(l.limits))
	s.rise = cmp.Or(sa.SampleUphill(samples, func() float64 {
		if run.Over() {
			return 0
		}
		if !l.findDefined(trial, run.Rand, len(l.variables)) {
			copy(trial, slots)
		}
		before, i := trial[l.objective], run.Rand.IntN(len(l.variables))
		trial[i] = l.variables[i].random(run.Rand)
		l.programs[i].run(trial)
		for j, c := range l.limits {
			excesses[j] = append(excesses[j], math.Abs(trial[c.slot]))
		}
		return math.Abs(trial[l.objective] - before)
	}).Quantile(0.5), 1)
	for j, list := range excesses {
		next := -1
		l.limits[j].scale = 1 / cmp.Or(sa.SampleUphill(len(list), func() float64 { next++; return list[next] }).Quantile(0.5), 1)
	}
	s.price = priceFactor * s.rise * float64(len(l.variables))
	return s, true
}
