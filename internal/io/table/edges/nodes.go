package edges

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// nodeNames gathers the ends of edges, and numbers their nodes from 0 as they first appear.
type nodeNames struct {
	form     *Form
	index    map[string]int
	names    []string
	from, to []float64
}

// columns returns those of an edge list with the given cells.
func (n *nodeNames) columns(from, to, cost int) []table.Column {
	end := func(cell int, ends *[]float64) table.Column {
		return table.Column{Cell: cell, Name: n.form.NodeName, TakeText: func(text []byte) error { return n.add(ends, text) }}
	}
	if cost == table.Absent {
		return []table.Column{end(from, &n.from), end(to, &n.to)}
	}
	return []table.Column{end(from, &n.from), end(to, &n.to), table.CostColumn(cost)}
}

func (n *nodeNames) has(name string) bool {
	_, known := n.index[name]
	return known
}

func (n *nodeNames) add(ends *[]float64, cell []byte) error {
	var buffer [64]byte // spares a known name its allocation
	name := scan.AppendCellText(buffer[:0], cell)
	node, known := n.index[string(name)]
	switch {
	case len(name) == 0:
		return fmt.Errorf("expected %s, found an empty cell", n.form.NodeName)
	case !known && len(n.names) == n.form.MaxNodes:
		return fmt.Errorf("expected at most %d cities, found more", n.form.MaxNodes)
	case !known:
		node = len(n.names)
		n.names = append(n.names, string(name))
		n.index[n.names[node]] = node
	}
	*ends = append(*ends, float64(node))
	return nil
}

// loneEdges returns those whose ends no other edge has.
func (n *nodeNames) loneEdges() (edges []int) {
	degrees := make([]int, len(n.names))
	for i := range n.from {
		degrees[int(n.from[i])]++
		if n.to[i] != n.from[i] {
			degrees[int(n.to[i])]++
		}
	}
	for i := range n.from {
		if degrees[int(n.from[i])] == 1 && degrees[int(n.to[i])] == 1 {
			edges = append(edges, i)
		}
	}
	return edges
}

// graph returns the edges without their costs, with nodes that count from the base. Where all names are whole numbers, the
// nodes go in the order of those, so that ids from the base up are the numbers too. Only a header lets a fraction be a name.
func (n *nodeNames) graph(hasHeader bool) (g Graph, err error) {
	var ids []float64
	for _, name := range n.names {
		id, ok := scan.ParseNumber(name)
		if ok && id != math.Trunc(id) && !hasHeader {
			return g, fmt.Errorf("expected a name or a whole number for a city, found %s; if it is a name, add a header such as from,to,cost", name)
		} else if ok && id == math.Trunc(id) && math.Abs(id) <= table.MaxMagnitude {
			ids = append(ids, id)
		}
	}
	if len(ids) == len(n.names) {
		err = n.sortByID(ids)
	} else {
		err = n.checkSpelling(len(ids))
	}
	for i := range n.from {
		n.from[i] += float64(n.form.Base)
		n.to[i] += float64(n.form.Base)
	}
	return Graph{Nodes: len(n.names), From: n.from, To: n.to, Names: n.names}, err
}

// sortByID numbers the nodes anew. 7 and 7.0 are one node.
func (n *nodeNames) sortByID(ids []float64) error {
	sorted := slices.Compact(slices.Sorted(slices.Values(ids)))
	numbers, names := make([]int, len(ids)), make([]string, len(sorted))
	for node, name := range n.names {
		numbers[node], _ = slices.BinarySearch(sorted, ids[node])
		if strings.ContainsAny(name, ".+") {
			name = strconv.FormatFloat(ids[node], 'f', -1, 64)
		}
		if other := names[numbers[node]]; other != "" && other != name {
			return errSpellings(other, name)
		}
		names[numbers[node]] = name
	}
	for i := range n.from {
		n.from[i], n.to[i] = float64(numbers[int(n.from[i])]), float64(numbers[int(n.to[i])])
	}
	n.names = names
	return nil
}
