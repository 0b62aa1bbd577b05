package formula

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/sa"
)

const (
	// enumerationWork bounds the steps of the tape for trying every point, to about a second.
	enumerationWork = 200_000_000
	// pointWork is what a point costs beside its steps.
	pointWork = 4
	// pollPeriod is the points between two looks at the clock.
	pollPeriod = 4096
	// stillFalling is the share of the cost, or of 1, that a whole variable must gain by doubling for the formula to be called unbounded.
	stillFalling = 1e-6
)

// nearest returns the value nearest to x that variable i can take.
func (l *landscape) nearest(i int, x float64) float64 {
	if l.whole[i] {
		x = math.Round(x) + 0 // not -0
	}
	return l.box[i].Clamp(x)
}

// odometer returns the variables that are not fixed, those with the shortest programs first,
// and reports whether they are whole and have few enough points for all to be tried.
func (l *landscape) odometer() (digits []int, small bool) {
	for i, r := range l.box {
		if r.Width() > 0 && !l.whole[i] {
			return nil, false
		} else if r.Width() > 0 {
			digits = append(digits, i)
		}
	}
	slices.SortStableFunc(digits, func(i, j int) int { return len(l.programs[i]) - len(l.programs[j]) })
	changes, work := 1.0, 0.0
	for _, i := range slices.Backward(digits) {
		changes *= l.box[i].Width() + 1
		work += changes * float64(pointWork+len(l.programs[i]))
	}
	return digits, work+changes*float64(len(l.Constraints)) <= enumerationWork
}

// enumerate returns the best point by trying all, and reports whether it could.
func (l *landscape) enumerate(run *sa.Run) (best continuous.Solution, complete bool) {
	best.Cost = math.Inf(1)
	digits, small := l.odometer()
	if !small {
		return best, false
	}
	slots := l.newSlots()
	for i, r := range l.box {
		slots[i] = r.Low
	}
	l.Steps.Run(slots)
	for tried := 1; tried%pollPeriod != 0 || !run.Over(); tried++ {
		if goal := slots[l.Goal]; goal < best.Cost && l.mayHold(slots) {
			if cost := l.wholeCost(l.point(slots), goal); cost < best.Cost {
				best.Set(l.point(slots), cost)
			}
		}
		if !l.advance(slots, digits) {
			return best, true
		}
	}
	return best, false
}

// wholeCost returns the goal at a point, with its rounding error where that can show, or +Inf if the point is infeasible.
func (l *landscape) wholeCost(point []float64, goal float64) float64 {
	cost := l.evaluator.Cost(point)
	if !finite(cost) {
		return cost
	}
	// The evaluator also doubts whole arithmetic, which is exact. The slower walker does not.
	if continuous.Shows(cost-goal, goal) {
		return goal + l.in.at(point).Doubt(l.in.Formula)
	}
	return goal
}

// mayHold is a quick test that every feasible point passes. It needs no sizes, since a constant bounds what is forgiven.
func (l *landscape) mayHold(slots []float64) bool {
	for _, c := range l.Constraints {
		if c.Constant > 0 && c.Breach(slots[c.Excess]) > c.Constant/1000 {
			return false
		}
	}
	return true
}

// advance moves to the next point, and reports whether there is one.
func (l *landscape) advance(slots []float64, digits []int) bool {
	for _, i := range digits {
		carries := slots[i] == l.box[i].High
		if slots[i]++; carries {
			slots[i] = l.box[i].Low
		}
		if l.programs[i].Run(slots); !carries {
			return true
		}
	}
	return false
}

// wholeUnbounded returns an error if a solution owes its cost to a whole variable far toward an infinite end.
func (s *search) wholeUnbounded(in *Instance, best continuous.Solution) error {
	halfway, further := slices.Clone(best.Point), slices.Clone(best.Point)
	var found *continuous.Unbounded
	for i, x := range best.Point {
		if v, end := in.Variables[i], math.Copysign(math.Inf(1), x); v.Whole && v.Clamp(end) == end && math.Abs(x) > MaxWhole/1000 {
			halfway[i], further[i] = s.nearest(i, x/2), s.nearest(i, 2*x)
			found = &continuous.Unbounded{Variable: i, Toward: end}
		}
	}
	worse := best.Cost + stillFalling*max(1, math.Abs(best.Cost))
	if found == nil || s.improve(halfway).Cost <= worse || s.improve(further).Cost > worse {
		return nil
	}
	return found
}
