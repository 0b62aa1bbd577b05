// Package edges reads lists of edges. A list is one of two kinds:
//
//	numbered  "V E", then E rows "u v cost" or "u v", with nodes from the base up: a contest's input
//	named     a row a line, with or without a count or a header, and nodes that have names or ids of their own
//
// decideLayout, in layout.go, asks kind.go which kind the list is, and header.go which columns
// a header means. Package table reads the rows, and nodes.go numbers the names. ambiguous.go refuses a line
// that may be no edge, and two names that may be one.
package edges

import (
	"cmp"
	"regexp"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// Form describes an input of edge lists.
type Form struct {
	table.Form
	MaxNodes, MaxEdges int
	Base               int    // the number of the first node
	NodeName           string // with its article, for messages
	TwoWay             bool   // an edge leads both ways
}

// Graph is one case of edges, by columns. From and To hold whole numbers, counted from the base.
// Where the input has no costs, each is 1.
type Graph struct {
	Nodes          int
	From, To, Cost []float64
	Names          []string // nil where the nodes are numbered from the base up to a count
}

// The widths of a row of an edge list.
const (
	pairWidth = 2 // u v
	edgeWidth = 3 // u v cost
)

// reader reads the cases of one input.
type reader struct {
	table.Reader
	form *Form
}

// Read reads every case of an input of edge lists.
func Read(text []byte, form Form) ([]Graph, error) {
	shared, err := table.NewReader(text, form.Form, pairWidth)
	if err != nil {
		return nil, err
	}
	r := &reader{shared, &form}
	if err := r.checkHeaderAboveCount(); err != nil {
		return nil, err
	}
	r.TopCause = func(scan.Scanner) table.Hint { return nameOtherFormat(text) }
	return table.ReadCases(&r.Reader, r.readGraph)
}

func (r *reader) readGraph() (Graph, error) {
	l, err := r.decideLayout()
	switch {
	case err != nil:
		return Graph{}, err
	case l.names == nil:
		return r.readNumberedEdges(&l)
	}
	return r.readNamedEdges(&l)
}

func (r *reader) readNumberedEdges(l *layout) (Graph, error) {
	_, err := r.ReadRows(&l.Layout)
	if l.Width == pairWidth && r.Single() && !r.OneLine {
		if err = cmp.Or(err, r.End()); err != nil {
			err = table.WithHints(err, "if the first line is a road, put the header from,to above it")
		}
	}
	if r.Single() && slices.Contains(table.Hints(err), table.HintBase) {
		err = table.WithHints(err, `for names or ids of their own, remove the line "V E"`)
	}
	return l.withCosts(Graph{Nodes: l.nodes, From: l.Columns[0].Values, To: l.Columns[1].Values}), err
}

// readNamedEdges reads the rest of the input.
func (r *reader) readNamedEdges(l *layout) (Graph, error) {
	b, err := r.ReadRows(&l.Layout)
	if err == nil {
		err = r.checkAmbiguity(l, b.First)
	}
	if err != nil {
		return Graph{}, err
	}
	g, err := l.names.graph(l.Header != nil)
	if err == nil && l.hasCount() && (g.Nodes != l.nodes || len(g.From) != l.edges) {
		err = scan.LineErrorf(r.Line(), "expected %d cities and %d roads as counted, found %d and %d", l.nodes, l.edges, g.Nodes, len(g.From))
	}
	return l.withCosts(g), err
}

// withCosts adds the costs that were read to a graph.
func (l *layout) withCosts(g Graph) Graph {
	if l.hasCosts() {
		g.Cost = l.Columns[2].Values
	} else {
		g.Cost = slices.Repeat([]float64{1}, len(g.From))
	}
	return g
}

// nameOtherFormat explains an error in a list of edges that is not read.
func nameOtherFormat(text []byte) table.Hint {
	switch top := text[:min(len(text), table.MaxHeaderBytes)]; {
	case regexp.MustCompile(`(?m)^p +(sp|edge|col) +\d`).Match(top):
		return `that is a DIMACS graph; keep its roads with awk '/^[ae] /{print $2, $3, $4}'`
	case regexp.MustCompile(`(?m)^\S+ \S+ \{('|\})`).Match(top):
		return "that is networkx's list with attributes; write it with write_weighted_edgelist, or with data=False"
	}
	return ""
}
