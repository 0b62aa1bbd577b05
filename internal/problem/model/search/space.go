// Package search anneals a compiled model. The moves come from the types of the variables, and their mix,
// the weights of broken requirements and the temperatures adapt to the model.
package search

import (
	"math"
	"slices"

	"anneal/internal/lang"
	"anneal/internal/lang/interp"
	"anneal/internal/problem/model/machine"
)

// block is cells that move alike: those of an array, or all scalars of a type.
type block struct {
	kind  lang.Kind
	cells []int32   // those that can change, in the order of the brackets
	items []float64 // of a shuffle, in rising order
	width int       // of a row, if the block is a full table; else 0
	span  float64   // the most that a cell's values differ
	// siblings are the other blocks of as many cells. Their cells at one place may describe one thing, as x[i] and y[i] do.
	siblings []*block
	index    int
}

// binary reports whether each cell has just two values.
func (b *block) binary() bool { return b.kind == lang.IntVariable && b.span == 1 }

// cell describes one of the machine's.
type cell struct {
	low, high float64
	block     *block // nil if it cannot change
	place     int32  // in the block
	coupled   bool   // it is whole, and a requirement on reals reads its variable
}

// Space is what the variables of a case may be.
type Space struct {
	cells  []cell
	blocks []*block
	free   int // cells that can change
}

// NewSpace returns the space of a compiled case.
func NewSpace(d *interp.Data, m *machine.Machine) *Space {
	s := &Space{cells: make([]cell, m.Cells())}
	scalars, coupled := map[lang.Kind]*block{}, coupledSymbols(d.Model)
	for _, v := range d.Model.Symbols {
		if !v.IsVariable() {
			continue
		}
		b := scalars[v.Kind]
		if b == nil || len(v.Loops) > 0 {
			b = &block{kind: v.Kind, items: slices.Sorted(slices.Values(d.Domains[v.ID].Items))}
			s.blocks = append(s.blocks, b)
		}
		if len(v.Loops) == 0 {
			scalars[v.Kind] = b
		}
		s.add(b, d.Shapes[v.ID], d.Domains[v.ID], m.First(v), coupled[v.ID] && !v.Real)
	}
	s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool { return len(b.cells) == 0 })
	for i, b := range s.blocks {
		b.index, s.free = i, s.free+len(b.cells)
		for _, other := range s.blocks {
			if other != b && len(other.cells) == len(b.cells) {
				b.siblings = append(b.siblings, other)
			}
		}
	}
	return s
}

func (s *Space) add(b *block, shape *interp.Shape, domain interp.Domain, first int, coupled bool) {
	var least, greatest float64
	if len(domain.Items) > 0 {
		least, greatest = slices.Min(domain.Items), slices.Max(domain.Items)
	}
	elements := shape.Elements()
	for _, element := range elements {
		c := cell{low: least, high: greatest, coupled: coupled}
		if b.kind != lang.Shuffle {
			c.low, c.high = domain.Low[element], domain.High[element]
		}
		if c.low < c.high {
			c.block, c.place = b, int32(len(b.cells))
			b.cells, b.span = append(b.cells, int32(first+element)), max(b.span, c.high-c.low)
		}
		s.cells[first+element] = c
	}
	if box := shape.Box(); len(box) > 1 && len(b.cells) == len(elements) {
		b.width = box[slices.Index(shape.Order, len(box)-1)].Count
	}
}

// HasReals reports whether a real variable can change.
func (s *Space) HasReals() bool {
	return slices.ContainsFunc(s.blocks, func(b *block) bool { return b.kind == lang.RealVariable })
}

func (s *Space) onlyReals() bool {
	return !slices.ContainsFunc(s.blocks, func(b *block) bool { return b.kind != lang.RealVariable })
}

// Solutions returns how many there are, which may be +Inf.
func (s *Space) Solutions() float64 {
	logarithm := 0.0
	logFactorial := func(n int) float64 {
		v, _ := math.Lgamma(float64(n + 1))
		return v
	}
	for _, b := range s.blocks {
		switch b.kind {
		case lang.RealVariable:
			return math.Inf(1)
		case lang.Shuffle:
			logarithm += logFactorial(len(b.items))
			for first := 0; first < len(b.items); {
				end := first + 1
				for end < len(b.items) && b.items[end] == b.items[first] {
					end++
				}
				logarithm, first = logarithm-logFactorial(end-first), end
			}
		default:
			for _, c := range b.cells {
				logarithm += math.Log(s.cells[c].high - s.cells[c].low + 1)
			}
		}
	}
	return math.Round(math.Exp(logarithm))
}

// movesPerCell returns about how many different plain moves a cell has.
func (b *block) movesPerCell() float64 {
	const realValues = 200 // a real counts as a whole number with so many values
	switch b.kind {
	case lang.Shuffle:
		return float64(len(b.cells)) / 2
	case lang.RealVariable:
		return realValues
	default:
		return min(b.span, realValues)
	}
}

// neighbourhood returns about how many different moves a solution has.
func (s *Space) neighbourhood() (moves float64) {
	for _, b := range s.blocks {
		n := float64(len(b.cells))
		if moves += n * b.movesPerCell(); b.kind == lang.IntVariable {
			moves += n * math.Sqrt(n) // some of the swaps
		}
	}
	return moves
}
