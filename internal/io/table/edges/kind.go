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

// countsPairs reports whether the first of the pairs at s is "V E".
func countsPairs(s scan.Scanner) bool {
	nodes, _ := s.TryNumber()
	edges, _ := s.TryNumber()
	p := describePairs(s, nodes, edges)
	return p.wrapCosts || (nodes > 1 && edges > 0 && (p.asCounted || !p.haveOwnName))
}

// lacksCosts reports whether the edges under "V E" are pairs, and cannot be triples with free line breaks.
func (r *reader) lacksCosts(nodes, edges int) bool {
	if width := r.Width(); r.OneLine || width != pairWidth {
		return r.OneLine && r.Single() && width == pairWidth*edges
	}
	p := describePairs(r.Scanner, float64(nodes), float64(edges))
	return p.stayPairs && !p.wrapCosts
}

// pairs is how lines that begin as edges without costs fit the "V E" above them.
type pairs struct {
	asCounted   bool // there are E lines
	haveOwnName bool // one of the first E has a name, or an id above V
	stayPairs   bool // the first E all have two words
	wrapCosts   bool // they go on unevenly, and have words enough for edges with costs
}

func describePairs(s scan.Scanner, nodes, edges float64) (p pairs) {
	var lines, words, evenLines float64
	wanted := edgeWidth * math.Trunc(edges)
	for ; (lines <= edges || words < wanted) && s.More(); lines++ {
		for ; s.MoreOnLine(); words++ {
			p.haveOwnName = (isOwnName(&s, nodes) && lines < edges) || p.haveOwnName
		}
		if evenLines == lines && words == pairWidth*(lines+1) {
			evenLines++
		}
	}
	p.asCounted, p.stayPairs = lines == edges, evenLines >= min(lines, edges)
	p.wrapCosts = pairWidth*evenLines < wanted && wanted <= words
	return p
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
