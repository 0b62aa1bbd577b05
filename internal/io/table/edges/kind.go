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

// countsPairs reports whether the first of the pairs at s is "V E": E counts the others, or V bounds their nodes.
func countsPairs(s scan.Scanner) bool {
	nodes, _ := s.TryNumber()
	edges, _ := s.TryNumber()
	if wrapsCosts(s, edges) {
		return true
	}
	lines, haveOwnName := 0.0, false
	for ; lines <= edges && s.More(); lines++ {
		for s.MoreOnLine() {
			haveOwnName = (isOwnName(&s, nodes) && lines < edges) || haveOwnName
		}
	}
	return nodes > 1 && edges > 0 && (lines == edges || !haveOwnName)
}

// lacksCosts reports whether the edges under "V E" are pairs.
func (r *reader) lacksCosts(edges int) bool {
	if r.OneLine {
		return r.Single() && r.Width() == pairWidth*edges
	}
	s := r.Scanner
	width, lines := s.SkipEvenRows(edges)
	return width == pairWidth && (lines == edges || !s.More()) && !wrapsCosts(r.Scanner, float64(edges))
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
