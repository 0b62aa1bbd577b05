package check

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"anneal/internal/io/answer"
)

// entry is a claim that holds in itself. Unless it is None or Unknown, it has one measure or both, or a front.
type entry struct {
	answer.Claim
	written *measure // the value that it gives
	scored  *measure // the value of its solution
	orNone  bool     // it is a bare -1, which may also say that there is no solution
	// front stands in place of the measures where there are several goals. It has an entry for each solution and goal.
	front [][]entry
}

var errNothingToCheck = errors.New("the flags print neither the value nor a whole solution, so there is nothing to check")

// mostPrecise returns the measure that says most. Where coordinates were rounded coarsely, that is the written one.
func (e entry) mostPrecise() measure {
	switch {
	case e.scored != nil && (e.written == nil || (e.scored.nearest == nil && e.scored.slack <= e.written.unit()/2)):
		return *e.scored
	case e.written != nil:
		return *e.written
	default:
		return measure{}
	}
}

// partial reports whether the entry has fields that make up no solution.
func (e entry) partial() bool { return e.first().scored == nil && len(e.first().Fields) > 0 }

// recomputed returns the value of the entry's solution, or else the one that it gives, or else 0.
func (e entry) recomputed() float64 { return cmp.Or(e.scored, e.written, &measure{}).value }

// asWritten returns the measure of a number that was read with so many decimals.
func (j caseJudge) asWritten(v float64, decimals int) measure {
	return measure{value: v, rounded: !j.Whole() && !math.IsInf(v, 0), decimals: max(j.Digits, decimals)}
}

// validate scores a claim's solution and holds its written value to that score.
func (j caseJudge) validate(claim answer.Claim) (entry, error) {
	if claim.Members != nil {
		return j.validateFront(claim)
	}
	if claim.Otherwise != nil {
		if e, err := j.validate(*claim.Otherwise); err == nil && (e.first().scored != nil || !j.NonNegative) {
			e.orNone = e.first().scored == nil
			return e, nil
		}
	}
	if claim.Flaw != nil {
		return entry{}, claim.Flaw
	}
	if j.Tolerance != nil {
		claim = claim.RoundedWithin(j.Tolerance.Absolute)
	}
	e := entry{Claim: claim}
	if claim.None || claim.Unknown {
		return e, nil
	}
	if claim.HasValue {
		e.written = new(j.asWritten(claim.Value, claim.Decimals))
		if j.Whole() {
			e.written.exact = claim.Exact
		}
	}
	score, err := j.Score(claim)
	switch {
	case err != nil:
		return e, err
	case score == nil && claim.NeedsSolution:
		return e, errors.New("the solution is incomplete")
	case score == nil && claim.HasValue:
		return e, nil
	case score == nil:
		return e, errNothingToCheck
	case math.IsNaN(score.Value-score.Value) || math.IsNaN(score.Slack-score.Slack):
		return e, errors.New("the solution has no finite value")
	}
	e.scored = &measure{value: score.Value, exact: score.Exact, slack: score.Slack, nearest: score.Nearest}
	if e.written != nil && !j.forSolutions().agree(*e.written, *e.scored) {
		return e, fmt.Errorf("the value is given as %v, but the solution's is %v", e.written, e.scored)
	}
	return e, nil
}

// holdsExactly reports whether an entry's solution is valid and has its written value, with no help from rounding.
func (j caseJudge) holdsExactly(e entry) bool {
	exact := e.RoundedWithin(0)
	exact.RealError = 0
	_, err := j.validate(exact)
	return err == nil
}

// needsWritten reports whether an entry's written value has yet to be judged. It has
// not where it is known to be the rounding of a score that is good to the last digit.
func (j caseJudge) needsWritten(e entry) bool {
	return e.written != nil && (e.scored == nil || j.Tolerance != nil || !j.forSolutions().precise(*e.scored))
}
