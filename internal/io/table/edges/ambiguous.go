package edges

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
	"anneal/internal/io/table/coords"
)

const nameEdgeColumns = "name the columns in a header, such as from,to,cost"

// checkAmbiguity refuses a named list of which a line has a second reading. A count shows a lost or added row.
func (r *reader) checkAmbiguity(l *layout, first scan.Scanner) error {
	switch {
	case l.Header != nil && l.hasCosts():
		return nil // a second header fails on its cost
	case l.Header != nil:
		return checkLoneEdges(l)
	}
	if err := checkEdgeTitles(l); err != nil || l.hasCount() || r.Listed {
		return err
	}
	return cmp.Or(checkFirstEdge(l, first), checkLoneEdges(l))
}

// checkHeaderAboveCount refuses a header that would be taken for a title, though it has the columns in another order.
func (r *reader) checkHeaderAboveCount() error {
	h := table.FindHeader(r.Top, vocabulary)
	if h == nil || h.Commented || h.Start.Line() >= r.Line() {
		return nil
	}
	upToFrom := h.Roles[:slices.Index(h.Roles, "from")]
	inOrder := !slices.Contains(upToFrom, "to") && !slices.ContainsFunc(h.Roles[:slices.Index(h.Roles, "to")], isCostRole)
	if inOrder || !r.atCount() {
		return nil
	}
	return table.Ambiguousf(h.Start.Line(), `the line may be a title, or put the columns in another order; move a header below "V E", or begin a title with #`)
}

// checkEdgeTitles refuses a line above a list without a header that could be a road, or a header that has the columns in another order.
func checkEdgeTitles(l *layout) error {
	for _, line := range l.titles {
		var words []string
		for _, cell := range line.LineCells(l.Delimiter) {
			words = append(words, scan.CellText(cell))
		}
		// A name with a space gives a road more words.
		ends := words[:min(len(words), pairWidth)]
		if last := len(words) - 1; !l.hasCosts() {
			ends = words
		} else if last > pairWidth && table.IsNumeral(words[last]) {
			ends = words[:last]
		}
		switch {
		case slices.ContainsFunc(ends, l.names.has), slices.IndexFunc(words, table.IsNumeral) == 0:
			return table.Ambiguousf(line.Line(), "%s may begin a road or a title; give a road its cost, put a name that has a space in double quotes, or %s", scan.Quote([]byte(words[0])), nameEdgeColumns)
		case coords.IsHeader(words):
			return table.WithHints(table.Settled(scan.LineErrorf(line.Line(), "expected roads, found a header of coordinates")), table.HintCoordinates)
		case hasOtherOrder(words, l.Delimiter):
			return table.Ambiguousf(line.Line(), "the cost does not seem to be the third column; %s", nameEdgeColumns)
		}
	}
	return nil
}

// hasOtherOrder reports whether titles end in the two cities, or begin with an id or the cost.
func hasOtherOrder(titles []string, delimiter byte) bool {
	isCost := func(title string) bool { return isCostRole(edgeRole(title)) }
	switch last := len(titles) - 1; {
	case last < 1 || last > pairWidth || isCost(titles[last]):
		return false
	case edgeRole(titles[last-1]) == "from" && edgeRole(titles[last]) == "to":
		return true
	}
	isHeader := len(titles) == edgeWidth && delimiter != scan.AnySeparator
	return isHeader && (plainName(titles[0]) == "id" || slices.ContainsFunc(titles, isCost))
}

// checkFirstEdge refuses a first row that could be labels, or "V E" and a third number, as many contests begin.
func checkFirstEdge(l *layout, top scan.Scanner) error {
	nodes, s, line := l.names, top, top
	text := scan.Quote(bytes.TrimSpace(line.RestOfLine()))
	v, _ := s.TryNumber()
	e, _ := s.TryNumber()
	beyondV := func(node float64) bool {
		id, ok := scan.ParseNumber(nodes.names[int(node)])
		return !ok || id > v
	}
	switch {
	case len(nodes.from) == 1:
	case l.hasCosts() && l.Delimiter != scan.AnySeparator && table.AtColumnLabels(top, false):
		return table.Ambiguousf(top.Line(), "%s may be a road, or label the columns; %s", text, nameEdgeColumns)
	case e == float64(len(nodes.from)-1) && !slices.ContainsFunc(nodes.from[1:], beyondV) && !slices.ContainsFunc(nodes.to[1:], beyondV):
		return table.Ambiguousf(top.Line(), `%s may be a road, or count the cities and roads; leave only "V E" on a count line, or %s`, text, nameEdgeColumns)
	}
	return nil
}

// checkLoneEdges refuses an edge apart from all others, if it could be a title, a header or a count.
func checkLoneEdges(l *layout) error {
	n, lacksCost := l.names, !l.hasCosts()
	lone := n.loneEdges()
	if len(lone) == len(n.from) {
		return nil
	}
	for _, edge := range lone {
		from, to := n.names[int(n.from[edge])], n.names[int(n.to[edge])]
		isText := !table.IsNumeral(from)
		mayBeTitle, mayBeHeader, mayBeCount := edge == 0 && isText, lacksCost && isText, edge == 0 && lacksCost
		switch ends := scan.Quote([]byte(from)) + " and " + scan.Quote([]byte(to)); {
		case l.Header != nil && slices.Contains(l.Header.Titles, from) && slices.Contains(l.Header.Titles, to):
			return table.Settled(fmt.Errorf("expected one header, found %s among the roads again", ends))
		case l.Header == nil && (mayBeTitle || mayBeHeader || mayBeCount):
			return table.Settled(fmt.Errorf("ambiguous: %s may be a road, a title or a header, as neither comes again; remove their line, or %s", ends, nameEdgeColumns))
		}
	}
	return nil
}

// checkSpelling refuses two names that are likely one, typed in two ways, and a missing value among ids.
func (n *nodeNames) checkSpelling(numbers int) error {
	spellings := make(map[string]string, len(n.names))
	oneIsNoID := numbers > 1 && numbers == len(n.names)-1
	for _, name := range n.names {
		if isMissing := table.IsFiller([]byte(name)) || name[0] == '#'; isMissing && oneIsNoID {
			return fmt.Errorf("expected a city's id, found %s", scan.Quote([]byte(name)))
		}
		key := spelling(name)
		if other, ok := spellings[key]; ok {
			return errSpellings(other, name)
		}
		spellings[key] = name
	}
	return nil
}

func errSpellings(a, b string) error {
	return table.Settled(fmt.Errorf("ambiguous: %s and %s may be one city or two; spell them alike, or rename one", scan.Quote([]byte(a)), scan.Quote([]byte(b))))
}

// spelling returns the letters of a name in lower case. Codes such as a, A and aB-1 may differ in no more, and stay whole.
func spelling(name string) string {
	const minLetters = 3
	name = norm.NFKC.String(name)
	switch letters := plainName(name); {
	case len(letters) >= minLetters && !strings.ContainsAny(name, "0123456789"):
		return letters
	case strings.Contains(name, " "): // Stop 1-2 is not Stop 12
		return strings.ToLower(name)
	}
	return name
}
