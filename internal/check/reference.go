package check

import (
	"fmt"

	"anneal/internal/io/answer"
)

// reference is what an output is compared with: the jury's answer, or our own.
type reference struct {
	entry
	measure  measure
	name     string
	final    bool // a better solution would show it to be wrong
	unproved bool // it is our own and unproved, so a better value may well be true
	optimum  bool // it is our own and proved, so its solution is optimal to the last digit
}

func (r reference) String() string { return fmt.Sprintf("%s, %v", r.name, r.measure) }

// ownReference returns the result of our own solve as a reference.
func ownReference(own answer.Answer) reference {
	r := reference{entry: entry{Claim: answer.Claim{Answer: own}, front: ownFront(own)}, measure: measure{value: own.Value, exact: own.Exact}}
	if own.Proved || own.None {
		r.name, r.final, r.optimum = "the proved optimum", true, true
	} else {
		r.name, r.unproved = "the best found", true
	}
	return r
}

// juryReference validates the jury's claim, which may be rounded more coarsely than a tolerance lets an output be.
func (j caseJudge) juryReference(claim answer.Claim) (reference, error) {
	byRounding := j
	byRounding.Tolerance = nil
	e, err := byRounding.validate(claim)
	if err != nil && j.Tolerance != nil {
		e, err = j.validate(claim)
	}
	r := reference{entry: e, measure: e.mostPrecise(), name: "the answer", final: j.Gap == nil}
	if j.Tolerance != nil {
		r.measure.slack, r.measure.nearest = 0, nil
	}
	return r, err
}

// refine returns our own result in place of the jury's, where that has too few
// digits to judge got by and ours agrees with it in those that it has.
func (j caseJudge) refine(jury reference, got entry, solve func() (answer.Answer, error)) reference {
	if j.Tolerance != nil || jury.None || jury.Unknown {
		return jury
	}
	// A Locator's problem is quick to prove, and no rounded answer pins down its optimum.
	_, locates := j.Scorer.(answer.Locator)
	undecided := j.needsWritten(got) && j.undecided(*got.written, jury.measure)
	if !undecided && (!locates || got.scored == nil) {
		return jury
	}
	own, err := solve()
	if err != nil || own.None || own.Unknown {
		return jury
	}
	ours := ownReference(own)
	// Without a proof, ours still tells on which side of a half the jury's value lies.
	decidesHalf := undecided && got.written.decimals < jury.measure.decimals
	agrees := j.forSolutions().agree(jury.measure, ours.measure) && j.misplaced(jury.entry, ours) == nil
	if !agrees || (!own.Proved && !decidesHalf) {
		return jury
	}
	ours.name, ours.final, ours.unproved = jury.name, jury.final, false
	return ours
}

// undecided reports whether the values that round to want have several roundings to got's decimals.
func (j caseJudge) undecided(got, want measure) bool {
	if !want.rounded || got.decimals >= want.decimals {
		return want.rounded && got.decimals > want.decimals
	}
	return j.round(want.value-want.unit()/2, got.decimals) != j.round(want.value+want.unit()/2, got.decimals)
}
