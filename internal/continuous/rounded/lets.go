package rounded

import (
	"math"
	"slices"

	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// maxEstimating bounds the steps of the tape spent on the items of a let, to about a second.
const maxEstimating = 30_000_000

// Item is what rounding leaves open of one element of a let, or of one item of a list.
type Item struct {
	continuous.Range
	// Optional says that the conditions of a list may keep it or leave it out.
	Optional bool
}

// Items returns those of a let or a list, in the order in which they are printed. The other arguments are those of
// Score. An item that is undefined, near a pole, or beyond what can be estimated in a second, may be any number.
func Items(d *interp.Data, let *lang.Symbol, solution, reaches [][]float64) ([]Item, error) {
	c, point, err := newCell(d, solution, reaches)
	if err != nil {
		return nil, err
	}
	w, err := d.Solved(point)
	if err != nil {
		return nil, err
	}
	e := c.newEstimator(point, w)
	if let.Kind == lang.List {
		return e.listItems(let), nil
	}
	shape := d.Shapes[let.ID]
	byCell := make([]Item, shape.Size)
	w.EachCell(let, func(cell int) { byCell[cell].Range = e.itemRange(let.Value) })
	var items []Item
	for _, cell := range shape.Elements() {
		items = append(items, byCell[cell])
	}
	return items, nil
}

// listItems runs the loops of a list without their conditions on reals, and then asks how those can come out.
func (e *estimator) listItems(list *lang.Symbol) (items []Item) {
	loops, onReals := slices.Clone(list.Loops), []*lang.Expr(nil)
	for _, l := range list.Value.Loops {
		open := *l
		open.Filters = nil
		for _, filter := range l.Filters {
			if filter.Real || onReals != nil { // a later one may need it as a guard
				onReals = append(onReals, filter)
			} else {
				open.Filters = append(open.Filters, filter)
			}
		}
		loops = append(loops, &open)
	}
	e.walker.Nest(loops, func() bool {
		optional := false
		for _, filter := range onReals {
			mayHold, mayFail := e.walker.Meets(filter, true), e.walker.Meets(filter, false)
			if e.walker.TakeError() != nil || !mayHold {
				return true
			}
			optional = optional || mayFail
		}
		items = append(items, Item{e.itemRange(list.Value.Args[0]), optional})
		return true
	})
	return items
}

func (e *estimator) itemRange(item *lang.Expr) continuous.Range {
	if e.estimated <= maxEstimating {
		slot := e.Value(item)
		r := e.values(slot, func(w *interp.Walker) float64 { return w.Value(item) })
		if !e.GaveUp() && r.Low <= r.High && !e.isNearPole(slot) {
			return r
		}
	}
	return continuous.Range{Low: math.Inf(-1), High: math.Inf(1)}
}

func (e *estimator) isNearPole(slot tape.Slot) bool {
	program, _ := e.Sources(slot)
	return e.NearPole(program, e.rangeOf)
}
