package onetree

import (
	"math"

	"anneal/internal/tsp/search/graph"
	"anneal/internal/tsp/search/kd"
)

// box sums up the nodes in a span of the k-d tree, so that a search for an exit can skip them.
type box struct {
	penalty   int64 // the lowest
	component int32 // the one that they all belong to, or None
}

func (b box) with(other box) box {
	if b.component != other.component {
		b.component = graph.None
	}
	return box{min(b.penalty, other.penalty), b.component}
}

func (f *forest) summarise(span kd.Span) box {
	if f.boxes == nil {
		f.boxes = make([]box, len(f.g.Tree.Boxes))
	}
	b := box{math.MaxInt64, f.component[span.From]}
	if span.Leaf() {
		for node := span.From; node < span.To; node++ {
			b = b.with(box{f.g.Penalty[node], f.component[node]})
		}
	} else {
		first, second := span.Halves()
		b = f.summarise(first).with(f.summarise(second))
	}
	f.boxes[span.Node] = b
	return b
}

// visit looks for a cheaper exit from a node into a span, where none costs less than floor.
func (f *forest) visit(node int32, span kd.Span, floor int64, cheapest *exit) {
	if floor >= cheapest.cost {
		return
	}
	if span.Leaf() {
		for other := span.From; other < span.To; other++ {
			f.consider(node, other, cheapest)
		}
		return
	}
	near, far := span.Halves()
	nearFloor, farFloor := f.floorInto(node, near), f.floorInto(node, far)
	if farFloor < nearFloor {
		near, far, nearFloor, farFloor = far, near, farFloor, nearFloor
	}
	f.visit(node, near, nearFloor, cheapest)
	f.visit(node, far, farFloor, cheapest)
}

// floorInto returns a cost that no exit from a node into a span is below.
func (f *forest) floorInto(node int32, span kd.Span) int64 {
	b := f.boxes[span.Node]
	if b.component == f.component[node] {
		return math.MaxInt64
	}
	return f.g.RoadInto(node, &f.g.Tree.Boxes[span.Node]) + f.g.Penalty[node] + b.penalty
}
