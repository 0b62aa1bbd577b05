package polish

import (
	"math"
	"slices"

	"anneal/internal/continuous"
)

// spuriousWork lets a tape be made, and a repair on it come to its end.
const spuriousWork = 4 * continuous.QuickWork

// Rejects reports whether a solution is none as it stands, or is one only by rounding error.
func (p *Polisher) Rejects(solution [][]float64) bool {
	p.begin(0)
	c := p.review(p.judge(solution))
	return !continuous.Finite(c.cost) || !slices.EqualFunc(c.solution, solution, slices.Equal) || p.Spurious(solution) != nil
}

// Spurious returns a kind of [sa.ErrNoSolution] if a solution meets the requirements only because it lies so far out.
func (p *Polisher) Spurious(solution [][]float64) error {
	p.begin(spuriousWork)
	if !p.prepareReview(p.judge(solution)) {
		return nil
	}
	return p.explain(p.local.Spurious(p.local.point(solution)))
}

// prepareReview makes local the problem around a candidate, and reports whether there is anything to review.
func (p *Polisher) prepareReview(c candidate) bool {
	return continuous.Finite(c.cost) && len(p.data.Model.Requirements) > 0 && p.translate(c, continuous.QuickWork)
}

// review returns a candidate as it would be without the rounding error of the requirements, even if the call has no work left.
func (p *Polisher) review(c candidate) candidate {
	if !p.prepareReview(c) {
		return c
	}
	x := p.local.point(c.solution)
	switch reviewed := p.local.Review(x); {
	case !continuous.Finite(reviewed.Cost) && (p.local.NearBorder(x) || p.local.InMargin(x)):
		c.cost = math.Inf(1)
	case continuous.Finite(reviewed.Cost) && !slices.Equal(reviewed.Point, x):
		return p.judge(p.local.solution(c.solution, reviewed.Point))
	}
	return c
}
