package coords

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// A header has one of these pairs of roles.
var (
	xAndY     = [2]string{"x", "y"}
	latAndLon = [2]string{"lat", "lon"}
)

func (f *Form) vocabulary() *table.Vocabulary {
	return &table.Vocabulary{Roles: f.roles, Pairs: [][2]string{xAndY, latAndLon}}
}

// IsHeader reports whether the titles name coordinates.
func IsHeader(titles []string) bool { return new(Form).roles(titles) != nil }

var coordinateRoles = map[string]string{
	"x": "x", "y": "y", "z": "z",
	"w": "w", "weight": "w",
	"lat": "lat", "latitude": "lat",
	"lon": "lon", "lng": "lon", "long": "lon", "longitude": "lon",
}

// roles returns the role of each title. Titles with units count only where the others have no pair, so "x (old)" may stand beside x.
func (f *Form) roles(titles []string) []string {
	roles := make([]string, len(titles))
	for _, withUnits := range []bool{false, true} {
		for i, title := range titles {
			name, unit := cutUnit(title)
			ignored := coordinateRoles[name] == "w" && !f.Weights
			if !ignored && (unit == "" || withUnits) {
				roles[i] = coordinateRoles[name]
			}
		}
		if table.HasPair(roles, xAndY) || table.HasPair(roles, latAndLon) {
			return roles
		}
	}
	return nil
}

// cutUnit parts a title such as "Latitude (deg)" or "x [m]", and returns both in lower case.
func cutUnit(title string) (name, unit string) {
	name = strings.ToLower(strings.TrimSpace(strings.TrimLeft(title, "#")))
	if open := strings.IndexAny(name, "(["); open >= 0 && strings.ContainsAny(name[len(name)-1:], ")]") {
		return strings.TrimSpace(name[:open]), strings.TrimSpace(name[open+1 : len(name)-1])
	}
	return name, ""
}

// chooseColumns returns the columns to read, and the cell of each.
func chooseColumns(h *table.Header, form *Form) (cols Cols, cells []int, globe bool, err error) {
	wanted, globe, err := chooseRoles(h, form.Surface)
	if err != nil {
		return "", nil, false, err
	}
	given, hasID := strings.CutPrefix(string(form.Cols), "i")
	for i, role := range wanted {
		letter := string(XYZW[i])
		cell := slices.Index(h.Roles, role)
		if place := strings.Index(string(form.Cols), letter); cell < 0 && len(h.Roles) == len(form.Cols) && !slices.Contains(cells, place) {
			cell = place // the header has another word for it
		}
		isAsked := given == "" || strings.Contains(given, letter)
		if isAsked && role != "" && cell != table.Absent {
			cols, cells = cols+Cols(letter), append(cells, cell)
		}
	}
	lacksID := hasID && len(h.Roles) == len(cols)
	if given != "" && (Cols(given) != cols || lacksID) {
		reason := fmt.Sprintf("disagrees with line %d, which names the columns %s", h.Start.Line(), cols)
		return "", nil, false, table.OptionError{Option: table.ColsOption, Reason: reason}
	}
	if err := checkUnits(h, cells[:len(strings.TrimSuffix(string(cols), "w"))], globe); err != nil || !form.Names {
		return cols, cells, globe, err
	}
	name, err := nameCell(h, form.NameColumn, cells)
	if name != table.Absent {
		cols, cells = cols+"i", append(cells, name)
	}
	return cols, cells, globe, err
}

// chooseRoles returns the roles that are read as x, y, z and w. On the globe, a title x is the longitude.
func chooseRoles(h *table.Header, surface Surface) (roles []string, globe bool, err error) {
	line, plane, degrees := h.Start.Line(), table.HasPair(h.Roles, xAndY), table.HasPair(h.Roles, latAndLon)
	switch {
	case h.Repeated() != "":
		return nil, false, table.Ambiguousf(line, "two columns are named %s; rename one", h.Repeated())
	case surface == AnySurface && plane && degrees:
		return nil, false, table.WithHints(table.Ambiguousf(line, "there are columns x, y and lat, lon"), table.HintNameSurface)
	case surface != Plane && degrees:
		return []string{"lat", "lon", "", "w"}, true, nil
	case surface == Globe:
		return []string{"y", "x", "", "w"}, true, nil
	case plane:
		return []string{"x", "y", "z", "w"}, false, nil
	}
	return []string{"lon", "lat", "z", "w"}, false, nil
}

// checkUnits refuses coordinates whose titles have different units or, on the globe, any but degrees north and east.
func checkUnits(h *table.Header, cells []int, globe bool) error {
	const degrees = `^(decimal|dec\.?)? ?([°º]|deg\.?|degrees?|dd|wgs ?84|x|y)?[ _]?(n|e|north|east)?$`
	var first string
	for _, cell := range cells {
		_, unit := cutUnit(h.Titles[cell])
		first = cmp.Or(first, unit)
		switch {
		case unit == "" || h.Roles[cell] == "":
		case globe && !regexp.MustCompile(degrees).MatchString(unit):
			return table.Ambiguousf(h.Start.Line(), "%q may not be decimal degrees north or east; convert it, or remove the unit", h.Titles[cell])
		case !globe && unit != first:
			return table.Ambiguousf(h.Start.Line(), "the coordinates are in %q and in %q; convert one, or remove the units", first, unit)
		}
	}
	return nil
}

// topCause explains an error in a first line that may be meant as a header.
func (r *reader) topCause(start scan.Scanner) table.Hint {
	line := start
	switch words, numeric := line.SkipRow(); {
	case !numeric && words > 1 && start.Line() == r.Line():
		return "a header must name the columns x and y, and a title must stand above a count or a header"
	case len(r.form.Parameters) == 0 && table.AtColumnLabels(start, true) && start.Line() == r.Top.Line():
		return "if the first line labels the columns, replace it with a header such as id,x,y"
	}
	return ""
}
