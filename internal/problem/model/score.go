package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"anneal/internal/continuous"
	"anneal/internal/continuous/rounded"
	"anneal/internal/io/answer"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// Scorer judges solutions by a plain walk of the model, which the search never makes.
type Scorer struct{ *Instance }

// Front returns a scorer for each of several goals.
func (s Scorer) Front() (goals []answer.Goal, size int) {
	if !s.HasFront() {
		return nil, 0
	}
	for _, goal := range s.Goals {
		one := *s.Model
		one.Value, one.Maximize = goal.Value, goal.Maximize
		goals = append(goals, answer.Goal{Scorer: Scorer{&Instance{&one, s.data, s.intervals}}, Maximize: goal.Maximize})
	}
	return goals, s.FrontSize
}

// Shapes describes the variables, and then the lets.
func (s Scorer) Shapes() (shapes []answer.Shape) {
	for _, symbol := range s.Printable {
		shape := answer.Shape{Name: symbol.Name, Kind: answer.RealsKind, Count: len(s.data.Shapes[symbol.ID].Elements()), Variable: true}
		shape.MayBeUndefined = !symbol.IsVariable()
		if symbol.Kind == lang.List {
			shape.Lines, shape.Count = shape.Count, 0
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// ValuePrecision is exact for a goal that is whole by its making.
func (s Scorer) ValuePrecision() answer.Precision {
	if s.intervals.Of(s.Value).Whole {
		return answer.Precision{}
	}
	return answer.Precision{Relative: answer.SumError, Cancels: true}
}

// Score returns the goal's value for the claimed variables, or why they are not allowed.
func (s Scorer) Score(claim answer.Claim) (*answer.Score, error) {
	claimed, reaches, complete := make(solution, len(s.Symbols)), make(solution, len(s.Symbols)), true
	for _, v := range s.Printable[:s.Variables] {
		field, ok := claim.Field(v.Name)
		if complete = complete && ok; ok {
			var err error
			if claimed[v.ID], reaches[v.ID], err = s.cells(v, field); err != nil {
				return nil, err
			}
		}
	}
	if !complete {
		return nil, nil
	}
	score, err := rounded.Score(s.data, s.Value, claimed, reaches)
	if err == nil {
		err = s.compareLets(claim, claimed, reaches)
	}
	if err != nil {
		return nil, oneLine(err)
	}
	return score, nil
}

// oneLine leaves out the excerpt, since a verdict is one line.
func oneLine(err error) error {
	if e, ok := errors.AsType[*lang.Error](err); ok {
		return errors.New(e.Summary())
	}
	return err
}

// cells returns those of a variable, and how far printing may have moved each.
func (s Scorer) cells(v *lang.Symbol, f answer.Field) (cells, reaches []float64, err error) {
	shape := s.data.Shapes[v.ID]
	elements := shape.Elements()
	if len(f.Reals) != len(elements) {
		return nil, nil, fmt.Errorf("expected %d values of %s, found %d", len(elements), v.Name, len(f.Reals))
	}
	cells, reaches = make([]float64, shape.Size), make([]float64, shape.Size)
	for i, cell := range elements {
		if cells[cell] = f.Reals[i]; f.Errors != nil {
			reaches[cell] = f.Errors[i]
		}
	}
	if v.Kind == lang.Shuffle {
		err = matchItems(v, f, slices.Sorted(slices.Values(s.data.Domains[v.ID].Items)), elements, cells)
	}
	return cells, reaches, err
}

// matchItems gives each element the item that its printed value stands for.
func matchItems(v *lang.Symbol, f answer.Field, sorted []float64, elements []int, cells []float64) error {
	order := make([]int, len(elements))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(f.Reals[a], f.Reals[b]) })
	for rank, i := range order {
		switch gap := f.Reals[i] - sorted[rank]; {
		case gap > roundingError(f, i):
			return fmt.Errorf("%s is no order of its list: it lacks a %s", v.Name, interp.Format(sorted[rank]))
		case -gap > roundingError(f, i):
			return fmt.Errorf("%s is no order of its list: it has a %s too many", v.Name, interp.Format(f.Reals[i]))
		}
		cells[elements[i]] = sorted[rank]
	}
	return nil
}

func roundingError(f answer.Field, i int) float64 {
	if f.Errors == nil {
		return 0
	}
	return f.Errors[i] + answer.SumError*math.Abs(f.Reals[i])
}

// compareLets returns an error if a let is printed with values that the variables do not give it, however those were rounded.
func (s Scorer) compareLets(claim answer.Claim, claimed, reaches solution) error {
	printed := slices.DeleteFunc(slices.Clone(s.Printable[s.Variables:]), func(let *lang.Symbol) bool {
		_, ok := claim.Field(let.Name)
		return !ok
	})
	if len(printed) == 0 {
		return nil
	}
	w, err := s.data.Solved(claimed)
	if err != nil {
		return err
	}
	for _, let := range printed {
		f, _ := claim.Field(let.Name)
		err := cmp.Or(compareLet(f, s.field(w, let)), w.TakeError())
		if err != nil && let.Real {
			if items, failed := rounded.Items(s.data, let, claimed, reaches); failed == nil && couldBe(f, items) {
				continue
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// couldBe reports whether the printed values fit the items in turn, if some optional ones are left out.
func couldBe(printed answer.Field, items []rounded.Item) bool {
	matched := []int{0} // how many values the items so far can stand for, in rising order
	for _, item := range items {
		var next []int
		for _, i := range matched {
			if item.Optional {
				next = append(next, i)
			}
			if i < len(printed.Reals) && isPrintedAs(item.Clamp(printed.Reals[i]), printed, i) {
				next = append(next, i+1)
			}
		}
		matched = slices.Compact(next)
	}
	return slices.Contains(matched, len(printed.Reals))
}

// isPrintedAs reports whether v rounds to value i of a field.
func isPrintedAs(v float64, f answer.Field, i int) bool {
	if !continuous.Finite(f.Reals[i]) {
		return scalar.Same(f.Reals[i], v)
	}
	return math.Abs(f.Reals[i]-v) <= roundingError(f, i)
}

func compareLet(printed, right answer.Field) error {
	if len(printed.Reals) != len(right.Reals) {
		return fmt.Errorf("%s has %d items, but the solution gives it %d", right.Name, len(printed.Reals), len(right.Reals))
	}
	for i, v := range right.Reals {
		if !isPrintedAs(v, printed, i) || (right.Whole && !scalar.Same(printed.Reals[i], v)) {
			return fmt.Errorf("item %d of %s is given as %v, but the solution's is %v", i+1, right.Name, printed.Reals[i], v)
		}
	}
	return nil
}
