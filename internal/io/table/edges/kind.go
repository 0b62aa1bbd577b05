package edges

import (
	"math"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// atCount tells "V E" from an edge.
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
	case !atPairs(below):
		return true
	}
	h := table.FindHeader(r.Top, vocabulary)
	underPairHeader := h != nil && !h.Commented && len(h.Roles) == pairWidth
	return !underPairHeader && countsPairs(r.Scanner)
}

// atPairs reports whether the next two lines, or the only one, are edges without costs.
func atPairs(s scan.Scanner) bool {
	if s.More(); table.ParseHeader(s, vocabulary) != nil {
		return false
	}
	width, rows := s.SkipEvenRows(2)
	return width == pairWidth && (rows == 2 || !s.More())
}

// countsPairs reports whether the first of the pairs at s is "V E": whether E is the number of the edges below it, or V bounds them.
func countsPairs(s scan.Scanner) bool {
	nodes, _ := s.TryNumber()
	edges, _ := s.TryNumber()
	if wrapsCosts(s, int(min(max(edges, 0), math.MaxInt32))) {
		return true
	}
	rows, bounded := 0.0, true
	for ; s.More(); rows++ {
		for s.MoreOnLine() {
			if isOwnName(&s, nodes) && rows < edges {
				bounded = false
			}
		}
	}
	mayCount := nodes > 1 && edges > 0
	return mayCount && (bounded || rows == edges)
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

// lacksCosts reports whether the edges under "V E" are pairs, and cannot be triples with free line breaks.
func (r *reader) lacksCosts(edges int) bool {
	s := r.Scanner
	switch {
	case r.OneLine:
		return r.Single() && s.Width() == pairWidth*edges
	case s.Width() != pairWidth:
		return false
	}
	_, rows := s.SkipEvenRows(edges)
	return (rows == edges || !s.More()) && !wrapsCosts(r.Scanner, edges)
}

// wrapsCosts reports whether lines that begin as pairs go on unevenly, and have words enough for edges with costs.
func wrapsCosts(s scan.Scanner, edges int) bool {
	wanted := edgeWidth * edges
	_, rows := s.SkipEvenRows((wanted + 1) / pairWidth)
	words := pairWidth * rows
	isUneven := words < wanted
	for words < wanted && len(s.Word()) > 0 {
		words++
	}
	return isUneven && words == wanted
}
