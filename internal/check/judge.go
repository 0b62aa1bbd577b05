package check

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"anneal/internal/io"
)

// Judge holds how strictly values are compared.
type Judge struct {
	Tolerance float64  // absolute or relative, beyond what rounding can cause
	Gap       *float64 // the percentage by which a solution may be worse than the answer
}

// Case is one case of an input.
type Case struct {
	io.Scorer
	Maximize bool
}

// entry is a claim that holds in itself.
type entry struct {
	io.Answer
	measure
	shown bool // a valid solution stands behind the value
}

var errNothingToCheck = errors.New("the flags print neither the value nor a whole solution, so there is nothing to check")

// AgainstAnswer judges an output by the jury's answer. Each has a claim for every case.
func (j Judge) AgainstAnswer(cases []Case, output, answer []io.Claim) Verdict {
	answers := make([]entry, len(cases))
	for i, c := range cases {
		var err error
		if answers[i], err = j.validate(c, answer[i]); err != nil {
			return Fail.Verdictf("ANSWER: %v", io.CaseError(i, len(cases), err))
		}
	}
	return j.each(cases, output, func(i int, got entry) Verdict {
		return j.compare(cases[i], got, reference{entry: answers[i], name: "the answer", final: j.Gap == nil})
	})
}

// AgainstSolver judges an output by what solve finds, which it calls for the cases in order.
func (j Judge) AgainstSolver(cases []Case, output []io.Claim, solve func(i int) (io.Answer, error)) Verdict {
	return j.each(cases, output, func(i int, got entry) Verdict {
		own, err := solve(i)
		if err != nil {
			return Fail.Verdictf("%v", err)
		}
		want := reference{entry: entry{Answer: own, measure: measure{value: own.Value}}, name: "the best found"}
		if own.Proved || own.None {
			want.name, want.final = "the proved optimum", true
		}
		return j.compare(cases[i], got, want)
	})
}

// each validates all of the output, which is quick, and then returns the first verdict of compare that is not OK.
func (j Judge) each(cases []Case, output []io.Claim, compare func(i int, got entry) Verdict) Verdict {
	inCase := func(i int, kind Kind, err error) Verdict {
		return kind.Verdictf("%v", io.CaseError(i, len(cases), err))
	}
	entries := make([]entry, len(cases))
	for i, c := range cases {
		var err error
		if entries[i], err = j.validate(c, output[i]); errors.Is(err, errNothingToCheck) {
			return inCase(i, Fail, err)
		} else if err != nil {
			return inCase(i, WrongAnswer, err)
		}
	}
	for i, got := range entries {
		if v := compare(i, got); v.Kind != OK || len(cases) == 1 {
			return inCase(i, v.Kind, errors.New(v.Reason))
		}
	}
	return OK.Verdictf("%d cases", len(cases))
}

// validate scores a claim's solution and holds its printed value to that score.
func (j Judge) validate(c Case, claim io.Claim) (entry, error) {
	if claim.Otherwise != nil {
		if e, err := j.validate(c, *claim.Otherwise); err == nil {
			return e, nil
		}
	}
	e := entry{Answer: claim.Answer, measure: measure{value: claim.Value, printed: claim.Printed}}
	if claim.None || claim.Unknown {
		return e, nil
	}
	score, err := c.Score(claim)
	switch {
	case err != nil:
		return e, err
	case score == nil && claim.HasValue:
		return e, nil
	case score == nil:
		return e, errNothingToCheck
	case math.IsNaN(score.Value-score.Value) || math.IsNaN(score.Slack-score.Slack):
		return e, errors.New("the solution has no finite value")
	}
	scored := measure{value: score.Value, slack: score.Slack}
	if claim.HasValue && !agree(e.measure, scored, j.Tolerance) {
		return e, fmt.Errorf("the value is given as %v, but the solution's is %v", e.measure, scored)
	}
	// Where coordinates were rounded coarsely, the printed value says more than their score.
	if !claim.HasValue || scored.slack <= e.unit()/2 {
		e.measure = scored
	}
	e.shown = true
	return e, nil
}

// excess describes how far got lies from want.
func excess(got, want measure) string {
	side := "above"
	if got.value < want.value {
		side = "below"
	}
	share := 100 * math.Abs((got.value-want.value)/want.value)
	if math.IsInf(share, 0) || math.IsNaN(share) {
		return side
	}
	const significant = 3
	share, _ = strconv.ParseFloat(strconv.FormatFloat(share, 'g', significant, 64), 64)
	return fmt.Sprintf("%v%% %s", measure{value: share}, side)
}
