package edges

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"anneal/internal/io/table"
)

// The titles of an edge list, as plainName has them.
var (
	fromNames = []string{"from", "source", "src", "origin", "start", "tail", "u", "a", "i", "1", "v1", "var1"}
	toNames   = []string{"to", "target", "dst", "dest", "destination", "end", "head", "v", "b", "j", "2", "v2", "var2"}
	// nodeNouns may stand before or after those, as in FromNodeId or city_1.
	nodeNouns = []string{"id", "name", "node", "city", "town", "stop", "vertex", "junction", "place", "point", "station", "location", "site"}
	costNames = []string{"cost", "weight", "w"}
	// notCostNames may be followed by id or name, as in road_id.
	notCostNames = []string{"", "unnamed0", "index", "key", "no", "edge", "link", "osm", "road", "segment", "street", "type", "label", "note", "oneway"}
)

var fromAndTo = [2]string{"from", "to"}

var vocabulary = &table.Vocabulary{Roles: edgeRoles, Pairs: [][2]string{fromAndTo}, Shared: []string{"cost", "measure"}}

// HasHeader reports whether an input has the header of a list of edges.
func HasHeader(r table.Reader) bool { return table.FindHeader(r.Scanner, vocabulary) != nil }

// edgeRoles returns the role of each title.
func edgeRoles(titles []string) []string {
	if len(titles) < pairWidth || slices.ContainsFunc(titles, table.IsNumeral) {
		return nil
	}
	roles := make([]string, len(titles))
	for i, title := range titles {
		if role := edgeRole(title); (role != "from" && role != "to") || !slices.Contains(roles, role) {
			roles[i] = role
		}
	}
	if !table.HasPair(roles, fromAndTo) {
		return nil
	}
	// Unless the title of a cost follows, "A,B" or "city1,city2" may well be an edge.
	from := plainName(titles[slices.Index(roles, "from")])
	mayBeNode := from != "u" && (len(from) == 1 || strings.Contains(from, "1"))
	if mayBeNode && !slices.ContainsFunc(roles, isCostRole) {
		return nil
	}
	return roles
}

func edgeRole(title string) string {
	name := plainName(title)
	end := name
	for _, noun := range nodeNouns {
		end = strings.TrimSuffix(strings.TrimPrefix(end, noun), noun)
	}
	switch {
	case slices.Contains(fromNames, end):
		return "from"
	case slices.Contains(toNames, end):
		return "to"
	case slices.Contains(costNames, name):
		return "cost"
	case measure().MatchString(title):
		return "measure"
	}
	return ""
}

// measure matches the start of a title that is likely the cost's, as distance_km or traveltime. A word must end there, so that district is none.
var measure = sync.OnceValue(func() *regexp.Regexp {
	const (
		of       = `((travel|road|edge|total)\PL*)?`
		quantity = `(cost|dist|distance|len|length|km|(kilo)?met(re|er)|mile|mileage|time|minute|duration|price)`
		unit     = `(s|m|km|mi|miles|min)?`
	)
	return regexp.MustCompile(`^\PL*(?i:` + of + quantity + unit + `)($|\PL|\p{Lu}\p{Ll})`)
})

func isCostRole(role string) bool { return role == "cost" || role == "measure" }

// plainName returns a name in lower case, and without spaces or punctuation.
func plainName(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Mark, unicode.Digit) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}

// chooseCost returns the cell of the costs, or absent: the one that is named so, or else a measure, or else the only other one.
func chooseCost(h *table.Header, twoWay bool) (int, error) {
	line := h.Start.Line()
	cells := map[string][]int{}
	for cell, title := range h.Titles {
		name := plainName(title)
		if name == "oneway" && twoWay {
			return table.Absent, table.WithHints(table.Ambiguousf(line, "each road would be taken both ways, whatever the column oneway says; if that is meant, rename it"), table.HintOneWay)
		}
		if !slices.Contains(notCostNames, strings.TrimSuffix(strings.TrimSuffix(name, "id"), "name")) {
			cells[h.Roles[cell]] = append(cells[h.Roles[cell]], cell)
		}
	}
	for _, role := range []string{"cost", "measure", ""} {
		if found := cells[role]; len(found) > 1 {
			return table.Absent, table.Ambiguousf(line, "the costs may be in the column %q or %q; name one column cost", h.Titles[found[0]], h.Titles[found[1]])
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	return table.Absent, nil
}
