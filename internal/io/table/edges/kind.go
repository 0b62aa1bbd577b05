package edges

import (
	"math"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atCount tells "V E" from an edge. Only above edges without costs are the two as wide.
func (r *reader) atCount() bool {
	below := r.Scanner
	width, numeric := below.SkipRow()
	switch {
	case !r.Single():
		return true
	case r.Listed, !numeric, width == edgeWidth:
		return false
	case width != pairWidth:
		return r.OneLine || width == 1 // a lone number comes to its error
	}
	top := r.Scanner
	nodes, _ := top.TryNumber()
	edges, _ := top.TryNumber()
	return !r.lacksCosts(below, edges) || (!r.underHeaderOfPairs() && fitCount(below, nodes, edges))
}

// lacksCosts reports whether the rows at s are pairs, given the number of edges that the line above may count.
func (r *reader) lacksCosts(s scan.Scanner, edges float64) bool {
	if r.OneLine {
		return r.Single() && edges > 0 && float64(s.Width()) == pairWidth*edges
	}
	first := s
	if first.More(); r.Single() && table.ParseHeader(first, vocabulary) != nil {
		return false
	}
	width, rows := first.SkipEvenRows(2)
	beginAsPairs := width == pairWidth && (rows == 2 || edges < 2 || !first.More())
	return beginAsPairs && !wrapsCosts(s, edges)
}

// wrapsCosts reports whether lines that begin as pairs are edges with costs and free line breaks: they turn uneven, and have the words for those.
func wrapsCosts(s scan.Scanner, edges float64) bool {
	words, uneven := 0.0, false
	for words < edgeWidth*math.Trunc(edges) {
		width, _ := s.SkipRow()
		if width == 0 {
			return false
		}
		words, uneven = words+float64(width), uneven || width != pairWidth
	}
	return uneven
}

func (r *reader) underHeaderOfPairs() bool {
	h := table.FindHeader(r.Top, vocabulary)
	return h != nil && !h.Commented && len(h.Roles) == pairWidth
}

// fitCount reports whether the pairs at s are as many as the edges, or have no id beyond the nodes.
func fitCount(s scan.Scanner, nodes, edges float64) bool {
	lines, haveOwnName := 0.0, false
	for ; lines <= edges && s.More(); lines++ {
		for s.MoreOnLine() {
			haveOwnName = (isOwnName(&s, nodes) && lines < edges) || haveOwnName
		}
	}
	return nodes > 1 && edges > 0 && (lines == edges || !haveOwnName)
}

// isOwnName consumes a word, and reports whether it is a name, or an id beyond the number of nodes.
func isOwnName(s *scan.Scanner, nodes float64) bool {
	word := s.Word()
	id, isNumber := s.Parse(word)
	return id > nodes || (!isNumber && len(word) > 0)
}

// atNames reports whether the first line below "V E" shows a header, or nodes with names or ids of their own.
func (r *reader) atNames(nodes int) bool {
	s := r.Scanner
	from, to := isOwnName(&s, float64(nodes)), isOwnName(&s, float64(nodes))
	hasOwnName := from || to
	return hasOwnName && r.Single() && !r.OneLine
}
