package formula

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/lang"
	"anneal/internal/sa"
)

// landscape is an instance as the search sees it: compiled, and always to be minimised.
type landscape struct {
	*tape.Tape
	in        *Instance
	box       []continuous.Range // finite
	whole     []bool             // by variable
	programs  []tape.Program     // by variable
	updates   []tape.Update      // likewise
	evaluator *continuous.Evaluator

	allConstraints []int32
	constraintsOn  [][]int32 // by variable: those that read it
}

func newLandscape(in *Instance) *landscape {
	goal := in.Formula
	if in.Maximize {
		goal = lang.Call(lang.Subtract, lang.Constant(0), goal)
	}
	// A formula has no loops, so the limits of its text bound its tape.
	t := tape.NewTranslator(in.at(make([]float64, len(in.Variables))), tape.AllVariables, math.MaxInt)
	t.Translate(goal)
	l := &landscape{Tape: t.Tape, in: in, evaluator: continuous.NewEvaluator(tape.NewFunctions(t.Tape).Problem())}
	l.whole = l.evaluator.Whole
	for i, v := range l.Variables {
		l.box = append(l.box, v.Finite())
		l.programs = append(l.programs, l.Dependents(i))
		l.updates = append(l.updates, l.Update(i))
	}
	l.listConstraints()
	return l
}

func (l *landscape) listConstraints() {
	l.constraintsOn = make([][]int32, len(l.box))
	for j, c := range l.Constraints {
		l.allConstraints = append(l.allConstraints, int32(j))
		_, variables := l.Sources(c.Excess)
		for _, i := range variables {
			l.constraintsOn[i] = append(l.constraintsOn[i], int32(j))
		}
	}
}

func (l *landscape) newSlots() []float64 { return slices.Clone(l.Initial) }

func (l *landscape) point(slots []float64) []float64 { return slots[:len(l.box)] }

// load computes all slots for a point.
func (l *landscape) load(slots, point []float64) {
	copy(slots, point)
	l.Steps.Run(slots)
}

// windows returns a window of each variable's range.
func (l *landscape) windows(of func(i int, r continuous.Range) continuous.Range) []continuous.Range {
	windows := make([]continuous.Range, len(l.box))
	for i, r := range l.box {
		windows[i] = of(i, r)
	}
	return windows
}

// within returns the windows of one radius.
func (l *landscape) within(radius float64) []continuous.Range {
	return l.windows(func(_ int, r continuous.Range) continuous.Range { return r.Window(radius) })
}

// home returns the windows that suit a search near a point.
func (l *landscape) home(point []float64) []continuous.Range {
	return l.windows(func(i int, r continuous.Range) continuous.Range { return r.Home(point[i]) })
}

// findDefined loads a random point of the windows at which all is defined, and reports
// whether it found one within the tries. It redraws one variable at a time, and never
// adds to the undefined parts: 30 square roots need 60 draws, not a billion.
func (l *landscape) findDefined(slots []float64, windows []continuous.Range, rng *sa.Rand, tries int) bool {
	for i, r := range windows {
		slots[i] = l.nearest(i, r.Random(rng))
	}
	l.Steps.Run(slots)
	for undefined := countUndefined(slots); !l.defined(slots); tries-- {
		if tries <= 0 || len(windows) == 0 {
			return false
		}
		i := rng.IntN(len(windows))
		r, old := windows[i], slots[i]
		if tries%2 == 0 {
			// A narrow domain lies most often around 0, or at an end of the range.
			slots[i] = l.nearest(i, r.Clamp(continuous.Signed(rng)*continuous.RandomRadius(rng)))
		} else {
			slots[i] = l.nearest(i, r.Random(rng))
		}
		l.programs[i].Run(slots)
		if count := countUndefined(slots); count <= undefined {
			undefined = count
		} else {
			slots[i] = old
			l.programs[i].Run(slots)
		}
	}
	return true
}

// defined reports whether the objective and all constraints are finite.
func (l *landscape) defined(slots []float64) bool {
	return finite(slots[l.Goal]) && !slices.ContainsFunc(l.Constraints, func(c tape.Constraint) bool { return !finite(slots[c.Excess]) })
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
