package tape

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/lang"
)

// poleWidths is how many times its own width a range must lie from a pole for tangents to describe it.
const poleWidths = 4

// AcrossWraps returns the values that a slot takes while the variables keep to narrow ranges, if it depends on a remainder
// and some division wraps round within them. Those values can lie far from the ones at any point that could be tried.
// The program is that of Sources.
func (t *Tape) AcrossWraps(slot Slot, p Program, rangeOf func(variable int) continuous.Range) (values continuous.Range, wraps bool) {
	isRemainder := func(s step) bool { return s.function.Name == lang.Modulo }
	if !slices.ContainsFunc(p, isRemainder) {
		return values, false
	}
	ranges := t.newRanges(rangeOf)
	for _, s := range p {
		b, r := ranges.of(s.b), ranges.atCorners(s, s.function)
		if isRemainder(s) && ranges.atCorners(s, lang.Named(lang.FloorDivide)).Width() > 0 {
			r, wraps = continuous.Range{Low: min(0, b.Low), High: max(0, b.High)}, true
		}
		wraps = wraps || (s.function.Name == lang.FloorDivide && r.Width() > 0)
		ranges.ofResult[s.out] = r
	}
	return ranges.of(slot), wraps
}

// NearPole reports whether some step of such a program has a pole within those ranges, or just beside them.
func (t *Tape) NearPole(p Program, rangeOf func(variable int) continuous.Range) bool {
	ranges := t.newRanges(rangeOf)
	for _, s := range p {
		if r := ranges.vanishing(s); math.Abs(r.Origin()) < poleWidths*r.Width() {
			return true
		}
		ranges.ofResult[s.out] = ranges.atCorners(s, s.function)
	}
	return false
}

// ranges holds those of a tape's slots.
type ranges struct {
	*Tape
	ofVariable func(int) continuous.Range
	ofResult   map[Slot]continuous.Range
}

func (t *Tape) newRanges(ofVariable func(int) continuous.Range) ranges {
	return ranges{t, ofVariable, map[Slot]continuous.Range{}}
}

func (r ranges) of(slot Slot) continuous.Range {
	switch r.origins[slot] {
	case isVariable:
		return r.ofVariable(int(slot))
	case isNumber:
		return continuous.Range{Low: r.Initial[slot], High: r.Initial[slot]}
	}
	return r.ofResult[slot]
}

// vanishing returns the range of what is 0 at a step's pole. It has no width if there is no pole.
func (r ranges) vanishing(s step) continuous.Range {
	switch s.function.Name {
	case lang.Divide, lang.FloorDivide:
		return r.of(s.b)
	case "log", "log2", "log10":
		return r.of(s.a)
	case "tan":
		return r.atCorners(s, lang.Named("cos"))
	case lang.Power:
		if r.of(s.b).Low < 0 {
			return r.of(s.a)
		}
	}
	return continuous.Range{}
}

// atCorners returns the range of a function's finite values at the ends of a step's operands, and of its value at the tape's point.
func (r ranges) atCorners(s step, f *lang.Function) continuous.Range {
	a, b, centre := r.of(s.a), r.of(s.b), f.Value(r.Initial[s.a], r.Initial[s.b])
	values := continuous.Range{Low: centre, High: centre}
	for _, x := range [...]float64{a.Low, a.High} {
		for _, y := range [...]float64{b.Low, b.High} {
			if v := f.Value(x, y); continuous.Finite(v) && (s.a != s.b || x == y) {
				values = continuous.Range{Low: min(values.Low, v), High: max(values.High, v)}
			}
		}
	}
	return values
}
