// Package polish takes the real variables of a model's solution to the nearest local optimum, by descent on
// exact gradients, and at last to the best root of its equations. The whole variables keep their values.
package polish

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
	"anneal/internal/sa"
)

const (
	// maxTranslation bounds the work of making a tape, and so its memory to about 300 MB.
	maxTranslation = 400_000_000
	// maxThaws bounds how often a polish goes on from a new tape, where the last one froze something.
	maxThaws = 50
	// noticeable is the share of the goal, or of 1, that tidy decimals may cost.
	noticeable = 1e-12
)

// Polisher polishes the solutions of one model. A solution has the cells of each variable under the ID of its
// symbol, and is never changed. Work is counted, in units of about 1 ns.
type Polisher struct {
	// TrustsGoal leaves it to the caller to weigh the goal's rounding error, which saves a walk of each candidate.
	TrustsGoal bool
	// Incumbent, if set, is the caller's best cost. Quick leaves the rounding error out of a cost that is higher even so.
	Incumbent *float64

	data *interp.Data
	goal *lang.Expr
	over func() bool
	rng  *sa.Rand // its own, so that a polish changes none of the run's moves

	local *localProblem // the last that was made
	// refused is the most work that has proved too little for a tape.
	refused int
	spent   int // by the call under way, beside what local counts
	budget  int
	ceiling float64 // of that call: a higher cost is not worth weighing
}

// New returns a polisher that minimises a goal, and gives up as soon as over reports true.
func New(d *interp.Data, goal *lang.Expr, over func() bool) *Polisher {
	return &Polisher{data: d, goal: goal, over: over, rng: sa.NewRand(0)}
}

// candidate is a solution as the plain walker finds it.
type candidate struct {
	solution [][]float64
	walker   *interp.Walker // nil after an error in the model
	cost     float64        // +Inf unless it is feasible
	doubt    float64        // the part of that which stands for the goal's rounding error
	weighed  bool           // the doubt is worked out
}

// Quick returns a solution no worse than the given one, which need not be feasible, with its cost and the
// work that it took. The cost is +Inf unless the plain walker finds the solution feasible.
func (p *Polisher) Quick(solution [][]float64, work int) (better [][]float64, cost float64, spent int) {
	if p.begin(work); p.Incumbent != nil {
		p.ceiling = min(p.ceiling, *p.Incumbent)
	}
	found := p.descend(p.walk(solution), work, commonScale)
	if continuous.Shows(found.doubt, found.cost) && !p.exhausted() {
		// Annealing has followed rounding error, as it does far out on x^2 - 2*x*y + y^2. No slope leads back from there.
		if fresh := p.descend(p.walk(p.redrawn(solution)), work, commonScale); fresh.cost < found.cost {
			found = fresh
		}
	}
	best := p.review(found)
	if continuous.Finite(best.cost) {
		// The given solution must not seem as good as the one that the review has made of it.
		best.cost += math.Abs(best.cost - found.cost)
	}
	return best.solution, best.cost, p.used()
}

// redrawn returns a solution with random reals of everyday magnitudes.
func (p *Polisher) redrawn(solution [][]float64) [][]float64 {
	solution = slices.Clone(solution)
	for _, s := range p.data.Model.Symbols {
		if s.Kind != lang.RealVariable {
			continue
		}
		solution[s.ID] = slices.Clone(solution[s.ID])
		for _, cell := range p.data.Shapes[s.ID].Elements() {
			r := continuous.Range{Low: p.data.Domains[s.ID].Low[cell], High: p.data.Domains[s.ID].High[cell]}.Finite()
			solution[s.ID][cell] = r.Home(r.Origin()).Random(p.rng)
		}
	}
	return solution
}

// Finish is Quick to the last digits, of which it drops those that buy nothing.
// An error is a kind of [sa.ErrNoSolution], such as an [*UnboundedError].
func (p *Polisher) Finish(solution [][]float64, work int) (best [][]float64, cost float64, err error) {
	p.begin(work)
	found, err := p.finish(solution, work)
	c := p.review(found)
	switch {
	case err != nil || !continuous.Finite(found.cost):
	case !continuous.Finite(c.cost):
		err = continuous.ErrFalseBorder
	case p.local != nil && p.local.suits(c.solution):
		// The annealer may have gone further than any descent.
		x := p.local.point(c.solution)
		if err = p.local.Spurious(x); err != nil {
			break
		}
		if inside := p.local.EnterBlur(x); !slices.Equal(inside, x) {
			if next := p.judge(p.local.solution(c.solution, inside)); next.cost < c.cost {
				c = next
			}
		}
	}
	return c.solution, c.cost, p.explain(err)
}

// explain makes any error a kind of [sa.ErrNoSolution], in the model's names.
func (p *Polisher) explain(err error) error {
	if u, ok := errors.AsType[*continuous.Unbounded](err); ok {
		v := p.local.functions.Variables[u.Variable]
		maximized := len(p.data.Model.Goals) > 0 && p.data.Model.Goals[0].Maximize
		return &UnboundedError{u.Trend(p.data.ElementName(v.Symbol, v.Cell), maximized)}
	} else if err != nil {
		return fmt.Errorf("%w: %w", sa.ErrNoSolution, err)
	}
	return nil
}

func (p *Polisher) finish(solution [][]float64, work int) (candidate, error) {
	c := p.descend(p.walk(solution), work/2, commonScale)
	if p.local != nil && p.local.functions.HasCorners() {
		c = p.descend(c, work*3/4, ownScales)
	}
	if !p.prepare(c) {
		return c, nil
	}
	if root, found := p.local.SeekRoots(p.local.point(c.solution), sa.NewRand(0)); found {
		// The tape may not hold so far from where it was made.
		if next := p.judge(p.local.solution(c.solution, root)); next.cost < p.review(c).cost {
			c = next
		}
		if !p.prepare(c) {
			return c, nil
		}
	}
	x, rise := p.local.point(c.solution), 1.0
	if continuous.Finite(c.cost) {
		rise = cmp.Or(math.Abs(c.cost), 1)
	}
	found, err := p.local.Finish(x, x, rise, (work-p.used())/2)
	if last := p.judge(p.local.solution(c.solution, found.Point)); last.cost < c.cost+noticeable*max(1, rise) {
		c = last
	}
	return c, err
}

// UnboundedError is a kind of [sa.ErrNoSolution]: there is no best solution to print.
type UnboundedError struct{ trend string }

func (e *UnboundedError) Error() string { return "the goal is " + e.trend }

// Is implements that kinship.
func (e *UnboundedError) Is(target error) bool { return target == sa.ErrNoSolution }

func (p *Polisher) begin(work int) {
	p.budget, p.spent, p.ceiling = work, 0, math.MaxFloat64
	p.spent -= p.used()
}

// used returns the work of the call under way.
func (p *Polisher) used() int {
	if p.local == nil {
		return p.spent
	}
	return p.spent + p.local.Work()
}

func (p *Polisher) exhausted() bool { return p.used() > p.budget || p.over() }

// descend improves a candidate until the call has used some work.
func (p *Polisher) descend(c candidate, until int, scales scaling) candidate {
	for range maxThaws {
		if p.used() >= until || !p.prepare(c) {
			break
		}
		x := p.local.descend(p.local.point(c.solution), until-p.used(), scales)
		next := p.judge(p.local.solution(c.solution, x))
		if !(next.cost < c.cost) {
			c = p.weigh(c) // a candidate that is beaten without its doubt needs none
		}
		if next.cost > c.cost || next.walker == nil {
			break
		}
		gained := next.cost < c.cost
		if c = next; !gained || p.local.functions.Applies(x) {
			break
		}
	}
	return p.weigh(c)
}

func (p *Polisher) judge(solution [][]float64) candidate { return p.weigh(p.walk(solution)) }

// walk returns a candidate that is not yet weighed.
func (p *Polisher) walk(solution [][]float64) candidate {
	c := candidate{solution: solution, cost: math.Inf(1)}
	w, err := p.data.Solved(solution)
	if err == nil {
		broken, cost := w.Broken(), w.Value(p.goal)
		if w.Err() == nil {
			c.walker = w
			if broken == nil && continuous.Finite(cost) {
				c.cost = cost
			}
		}
	}
	p.spent += w.Work
	return c
}

// weigh adds a candidate's doubt to its cost, which takes about three times as long as its walk.
func (p *Polisher) weigh(c candidate) candidate {
	if !c.weighed && c.cost <= p.ceiling && !p.TrustsGoal {
		c.doubt, c.weighed = c.walker.Doubt(p.goal), true
		c.cost += c.doubt
	}
	return c
}

// prepare makes local the problem around a candidate, and reports whether there is anything to polish.
func (p *Polisher) prepare(c candidate) bool {
	// A tape is of use only with the work for some passes over it.
	return !p.exhausted() && p.translate(c, min((p.budget-p.used())/2, maxTranslation))
}

// translate is prepare, with the work that a new tape is allowed.
func (p *Polisher) translate(c candidate, allowed int) bool {
	isReal := func(s *lang.Symbol) bool { return s.Kind == lang.RealVariable }
	if c.walker == nil || !slices.ContainsFunc(p.data.Model.Symbols, isReal) {
		return false
	}
	if p.local == nil || !p.local.suits(c.solution) {
		if allowed <= p.refused {
			return false
		}
		t := tape.NewTranslator(c.walker, tape.Reals, allowed)
		t.Translate(p.goal)
		if p.spent += t.Work(); t.GaveUp() {
			p.refused = allowed
			return false
		}
		p.spent = p.used()
		p.local = newLocalProblem(t.Tape, p.data.Model, c.solution, p.exhausted)
	}
	return len(p.local.functions.Variables) > 0 && !p.local.functions.Infeasible()
}
