package check

import (
	"fmt"
	"math"

	"anneal/internal/io"
)

// reference is what an output is compared with.
type reference struct {
	entry
	name  string
	final bool // a better solution would show it to be wrong
}

func (r reference) String() string { return fmt.Sprintf("%s, %v", r.name, r.measure) }

// compare judges one case of an output that is valid in itself.
func (j Judge) compare(c Case, got entry, want reference) Verdict {
	if got.None || got.Unknown || want.None || want.Unknown {
		return compareExistence(got, want)
	}
	if err := j.bounds(got.Answer, want); err != nil {
		return WrongAnswer.Verdictf("%v", err)
	}
	if agree(got.measure, want.measure, j.Tolerance) {
		return OK.Verdictf("%v", got.measure)
	}
	difference := fmt.Sprintf("%v is %s %v", got.measure, excess(got.measure, want.measure), want)
	better := (got.value > want.value) == c.Maximize
	switch {
	case better && got.shown && want.final:
		return Fail.Verdictf("%s, and its solution is valid", difference)
	case better && got.shown:
		return OK.Verdictf("%s", difference)
	case better && (want.final || !j.withinGap(got.measure, want.measure)):
		return WrongAnswer.Verdictf("%s, with no solution to show for it", difference)
	case !j.withinGap(got.measure, want.measure):
		return WrongAnswer.Verdictf("%s", difference)
	case !better && got.Proved:
		return WrongAnswer.Verdictf("%s, yet is said to be proved", difference)
	default:
		return OK.Verdictf("%s", difference)
	}
}

// bounds returns an error if the reference refutes a bound that the answer gives.
func (j Judge) bounds(a io.Answer, want reference) error {
	apart := func(bound float64) bool { return !agree(measure{value: bound}, want.measure, j.Tolerance) }
	switch {
	case a.Bound != nil && *a.Bound > want.value && apart(*a.Bound):
		return fmt.Errorf("the lower bound %v is above %v", measure{value: *a.Bound}, want)
	case a.Ceiling != nil && *a.Ceiling < want.value && apart(*a.Ceiling):
		return fmt.Errorf("the upper bound %v is below %v", measure{value: *a.Ceiling}, want)
	default:
		return nil
	}
}

func (j Judge) withinGap(got, want measure) bool {
	if j.Gap == nil {
		return false
	}
	allowed := (*j.Gap/100+sumNoise)*math.Abs(want.value) + got.slack + want.slack
	return math.Abs(got.value-want.value) <= allowed
}

// compareExistence judges a case in which one side or both have no value.
func compareExistence(got entry, want reference) Verdict {
	switch {
	case got.None && want.None:
		return OK.Verdictf("no solution exists")
	case got.Unknown && want.Unknown:
		return OK.Verdictf("no solution is known")
	case got.Unknown && want.None:
		return WrongAnswer.Verdictf("the output is undecided, but no solution exists")
	case got.shown && want.Unknown:
		return OK.Verdictf("%v, where no solution was known", got.measure)
	case want.Unknown:
		return Fail.Verdictf("the output shows no solution, and none is known or ruled out to compare it with")
	case got.shown:
		return Fail.Verdictf("the solution is valid, with the value %v, but none was said to exist", got.measure)
	case want.None:
		return WrongAnswer.Verdictf("the value is given as %v, but no solution exists", got.measure)
	default:
		return WrongAnswer.Verdictf("the output has no solution, but %s is %v", want.name, want.measure)
	}
}
