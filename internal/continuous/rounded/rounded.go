// Package rounded scores a solution whose reals were printed to some decimals.
// Such a solution stands for its cell: all the points within the ranges that round to it.
package rounded

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/io/answer"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
	"anneal/internal/sa"
)

const (
	// lastBit is the most that the last bit of a float64 is worth, as a share of it.
	lastBit = 0x1p-52
	// maxTranslation bounds the work of the tape, and so its memory to about 1 GB.
	maxTranslation = 1_500_000_000
	// innerPoints are tried where something is undefined. Each order of two variables is then almost sure to occur.
	innerPoints = 12
)

var (
	// ErrUndefined says that the goal is NaN or infinite.
	ErrUndefined = errors.New("the goal is NaN or infinite for this solution")
	// ErrTooLarge says that a verdict would need the effects of rounding, and that there are too many.
	ErrTooLarge = errors.New("the model is too large to judge rounded reals by; print them with all their digits")
)

// Score returns the value of a goal, and how far from it rounding may have put the true one, or else why
// the solution is not allowed. A solution has the cells of each variable under the ID of its symbol, and reaches
// has, in the same way, how far each may be from the true one. That, or any row of it, may be nil.
func Score(d *interp.Data, goal *lang.Expr, solution, reaches [][]float64) (*answer.Score, error) {
	c, point, err := newCell(d, solution, reaches)
	if err != nil {
		return nil, err
	}
	score, err := c.score(goal, point)
	if err == nil || !c.wide {
		return score, err
	}
	// Rounding may have led to the one point of the cell where something is undefined, as x*log(x) is at 0.
	score, inner := c.score(goal, c.inner(point, fixedShare))
	// Or it has made two variables equal, as in 1/(x-y).
	for i, rng := 0, sa.NewRand(0); i < innerPoints && isUndefined(inner); i++ {
		score, inner = c.score(goal, c.inner(point, rng.Float64))
	}
	if inner != nil {
		return nil, err
	}
	return score, nil
}

func isUndefined(err error) bool {
	broken, ok := errors.AsType[*interp.BrokenError](err)
	return errors.Is(err, ErrUndefined) || (ok && !continuous.Finite(broken.Gap))
}

// cell is the solutions that a printed one stands for.
type cell struct {
	data   *interp.Data
	ranges [][]continuous.Range // by symbol, for the reals
	wide   bool                 // it holds more than one
}

// newCell returns the cell of a solution, and its point that lies nearest to the solution.
func newCell(d *interp.Data, solution, reaches [][]float64) (c *cell, point [][]float64, err error) {
	c = &cell{data: d, ranges: make([][]continuous.Range, len(solution))}
	point = slices.Clone(solution)
	for _, s := range d.Model.Symbols {
		if s.Kind != lang.IntVariable && s.Kind != lang.RealVariable {
			continue
		}
		var reach []float64
		if s.ID < len(reaches) && s.Real {
			reach = reaches[s.ID]
		}
		if point[s.ID], err = c.admit(s, solution[s.ID], reach); err != nil {
			return nil, nil, err
		}
	}
	return c, point, nil
}

// admit checks the values of a variable against their ranges, and returns the nearest that lie within them.
func (c *cell) admit(s *lang.Symbol, values, reaches []float64) ([]float64, error) {
	values, domain := slices.Clone(values), c.data.Domains[s.ID]
	if s.Real {
		c.ranges[s.ID] = make([]continuous.Range, len(values))
	}
	for _, i := range c.data.Shapes[s.ID].Elements() {
		x, reach, r := values[i], 0.0, continuous.Range{Low: domain.Low[i], High: domain.High[i]}
		if reaches != nil {
			reach = reaches[i]
		}
		values[i] = r.Clamp(x)
		switch {
		case !(math.Abs(x-values[i]) <= reach+lastBit*math.Abs(x)):
			return nil, fmt.Errorf("%s = %s is outside its range from %s to %s",
				c.data.ElementName(s, i), interp.Format(x), interp.Format(r.Low), interp.Format(r.High))
		case s.Real:
			c.ranges[s.ID][i] = continuous.Range{Low: r.Clamp(x - reach), High: r.Clamp(x + reach)}
			c.wide = c.wide || c.ranges[s.ID][i].Width() > 0
		case x != math.Floor(x):
			return nil, fmt.Errorf("%s = %v is no whole number", c.data.ElementName(s, i), x)
		}
	}
	return values, nil
}

// fixedShare gives a point of a cell that is neither its centre nor on its border.
func fixedShare() float64 { return 0.25 }

// inner returns the point of the cell that lies some share of each range below its top.
func (c *cell) inner(point [][]float64, share func() float64) [][]float64 {
	point = slices.Clone(point)
	for id, ranges := range c.ranges {
		point[id] = slices.Clone(point[id])
		for i, r := range ranges {
			point[id][i] = r.High - share()*r.Width()
		}
	}
	return point
}

func (c *cell) score(goal *lang.Expr, point [][]float64) (*answer.Score, error) {
	w, err := c.data.Solved(point)
	if err != nil {
		return nil, err
	}
	var e *estimator
	if c.wide {
		e = c.newEstimator(point, w)
	}
	score, broken := &answer.Score{}, w.Broken()
	if broken == nil {
		score.Value = w.Value(goal)
	}
	switch {
	case w.Err() != nil:
		return nil, w.Err()
	case broken == nil && !continuous.Finite(score.Value):
		return nil, ErrUndefined
	case broken == nil && e != nil && goal.Real:
		slot, walk := e.Value(goal), func(w *interp.Walker) float64 { return w.Value(goal) }
		values := e.values(slot, walk)
		score.Slack = min(max(0, score.Value-values.Low, values.High-score.Value), math.MaxFloat64)
		score.Nearest = e.nearest(slot, walk)
	}
	switch {
	case e != nil && e.GaveUp():
		return nil, ErrTooLarge
	case broken != nil:
		return nil, broken
	case c.onFalseBorder(w):
		return nil, continuous.ErrFalseBorder
	}
	return score, nil
}
