package continuous

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// InMargin reports whether x may meet a strict constraint by that one's own rounding error, as 0.1 + 0.2 > 0.3 does.
func (p *Polisher) InMargin(x []float64) bool { return p.inMargin(x) >= 0 }

// inMargin returns such a constraint, or -1. One whose sides stay that close beyond x, as those of tanh(x) < 1 do, is left to Spurious.
func (p *Polisher) inMargin(x []float64) int {
	p.measure(x)
	for j, c := range p.Constraints {
		if !c.Strict || !p.withinRounding(j) {
			continue
		}
		fades := slices.Contains(p.flatAt(floats.ScaleTo(make([]float64, len(x)), 2, x)), j)
		if p.measure(x); !fades {
			return j
		}
	}
	return -1
}

// leaveMargin moves the best point out of such a margin, if it can. At a multiple root that is wide, and a Newton step overshoots it.
func (p *Polisher) leaveMargin() {
	x := slices.Clone(p.best.Point)
	switch j := p.inMargin(x); {
	case j < 0:
	case p.isMultipleRoot(j, x):
		p.Polish(p.Repair(x).Point, QuickWork)
	default:
		p.Repair(x)
	}
}
