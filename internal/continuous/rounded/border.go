package rounded

import (
	"anneal/internal/continuous"
	"anneal/internal/continuous/tape"
	"anneal/internal/lang"
	"anneal/internal/lang/interp"
)

// OnFalseBorder reports whether [continuous.ErrFalseBorder] is true of a walker's solution, in which it has found no requirement broken.
func OnFalseBorder(w *interp.Walker) bool { return (&cell{}).onFalseBorder(w) }

// onFalseBorder is that for all points of the cell.
func (c *cell) onFalseBorder(w *interp.Walker) bool {
	if !w.SawStrict {
		return false
	}
	t := tape.NewTranslator(w, tape.Reals, continuous.QuickWork)
	if t.Translate(lang.Constant(0)); t.GaveUp() {
		return false
	}
	x, reaches := t.Initial[:len(t.Variables)], make([]float64, len(t.Variables))
	for i, v := range t.Variables {
		if c.wide {
			r := c.ranges[v.Symbol.ID][v.Cell]
			reaches[i] = max(x[i]-r.Low, r.High-x[i])
		}
	}
	evaluator := continuous.NewEvaluator(tape.NewFunctions(t.Tape).Problem())
	return continuous.NewPolisher(evaluator, func() bool { return false }).OnFalseBorder(x, reaches)
}
