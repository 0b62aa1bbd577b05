package tsp

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"anneal/internal/io/answer"
	"anneal/internal/io/scan"
	"anneal/internal/io/table"
	"anneal/internal/problem/tsp/roads"
)

// source is what the input says of its cities beside their costs.
type source struct {
	names    []string // nil if it has none
	numbered bool     // it has none, but calls the cities by their numbers
	inCells  bool     // they are printed as cells of a spreadsheet

	// These hold their line ends, and are nil unless the table keeps its lines and each city has a row.
	header []byte
	rows   [][]byte
}

// allNames returns the name of each city as it is printed, or nil.
func (in *Instance) allNames() []string {
	if in.inCells && in.names != nil {
		return asCells(in.names)
	} else if !in.numbered || in.infeasible != nil {
		return in.names
	}
	names := make([]string, in.N)
	for city := range names {
		names[city] = strconv.Itoa(city + in.Base)
	}
	return names
}

// asCells puts an apostrophe before each name that a spreadsheet would take for a formula.
func asCells(names []string) []string {
	cells := slices.Clone(names)
	for i, name := range names {
		if strings.IndexAny(name, "=+-@") != 0 {
			continue
		}
		if _, isNumber := scan.ParseNumber(name); !isNumber {
			cells[i] = "'" + name
		}
	}
	return cells
}

// describe words a city for a message, with its number counted from base.
func (in *Instance) describe(city, base int) string {
	if city < len(in.names) {
		return fmt.Sprintf("city %d (%s)", city+base, scan.Quote([]byte(in.names[city])))
	}
	return fmt.Sprintf("city %d", city+base)
}

// city returns the city that an option gives by its number, by its name or as Last.
func (in *Instance) city(option table.Option, given string) (int, error) {
	number, isNumber := scan.ParseNumber(given)
	if given != strconv.Itoa(int(number)) && slices.Contains(in.names, given) {
		isNumber = false // a name such as 001 is not how a row is written
	}
	switch {
	case given == "":
		return roads.Anywhere, nil
	case isNumber && number == math.Trunc(number) && float64(in.Base) <= number && number < float64(in.Base+in.Cities()):
		return int(number) - in.Base, nil
	case given == Last || (strings.EqualFold(given, Last) && !slices.Contains(in.names, given)):
		return in.Cities() - 1, nil
	}
	matches := func(name string) bool { return name == given }
	if !slices.ContainsFunc(in.names, matches) {
		matches = func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(given)) }
	}
	numbers := fmt.Sprintf("the cities are numbered from %d to %d", in.Base, in.Base+in.Cities()-1)
	city := slices.IndexFunc(in.names, matches)
	switch {
	case city < 0 && in.names != nil:
		return 0, optionErrorf(option, "no city has that name, and %s", numbers)
	case city < 0 && !isNumber:
		return 0, optionErrorf(option, "the input has no names, and %s", numbers)
	case city < 0:
		return 0, optionErrorf(option, "%s", numbers)
	}
	if gap := slices.IndexFunc(in.names[city+1:], matches); gap >= 0 {
		return 0, optionErrorf(option, "cities %d and %d have that name; give a number", city+in.Base, city+1+gap+in.Base)
	}
	return city, nil
}

// nameFields returns the field of the cities' names, if the input has any.
func (in *Instance) nameFields(field string, cities []int) []answer.Field {
	all := in.allNames()
	if all == nil {
		return nil
	}
	names := make([]string, len(cities))
	for i, city := range cities {
		names[i] = all[city]
	}
	return []answer.Field{{Name: field, Texts: names, Derived: in.numbered}}
}

// textFields returns the names and the rows of the cities in the given order, as far as the input has them.
func (in *Instance) textFields(cities []int) []answer.Field {
	fields := in.nameFields(NamesField, cities)
	if in.rows == nil {
		return fields
	}
	// The last row of the input may lack its line end.
	lineEnd := in.rows[0][len(bytes.TrimRight(in.rows[0], "\r\n")):]
	text := slices.Clone(in.header)
	for _, city := range cities {
		if text = append(text, in.rows[city]...); !bytes.ContainsAny(text[len(text)-1:], "\r\n") {
			text = append(text, lineEnd...)
		}
	}
	return append(fields, answer.Field{Name: RowsField, Text: strings.TrimSuffix(string(text), "\n"), Derived: true})
}

// textShapes describes the textFields.
func (in *Instance) textShapes() (shapes []answer.Shape) {
	if in.names != nil || in.numbered {
		told := []string{TourField, CycleField, RowsField}
		shapes = append(shapes, answer.Shape{Name: NamesField, Kind: answer.TextsKind, Count: in.Cities(), Texts: in.allNames(), Told: told})
		if in.revisit {
			shapes = append(shapes, answer.Shape{Name: WalkNamesField, Kind: answer.TextsKind, Lines: 1, Texts: in.allNames(), Told: []string{WalkField}})
		}
	}
	if in.rows != nil {
		lines := in.lines()
		shapes = append(shapes, answer.Shape{Name: RowsField, Kind: answer.LinesKind, Count: len(lines), Texts: lines})
	}
	return shapes
}

// lines returns any header and then the rows, without the blanks at their ends.
func (in *Instance) lines() (lines []string) {
	if in.header != nil {
		lines = append(lines, string(bytes.TrimSpace(in.header)))
	}
	for _, row := range in.rows {
		lines = append(lines, string(bytes.TrimSpace(row)))
	}
	return lines
}

// withTexts returns the tour that a claim's rows or names give, counted from the base. If there is one already, they must agree with it.
func (in *Instance) withTexts(claim answer.Claim, tour []int) (_ []int, err error) {
	if rows, ok := claim.Field(RowsField); ok {
		lines := in.lines()
		top := len(lines) - len(in.rows)
		if !slices.Equal(rows.Texts[:min(top, len(rows.Texts))], lines[:top]) {
			return nil, errors.New("the rows do not begin with the header")
		}
		if tour, err = in.matchTexts(RowsField, rows.Texts[top:], lines[top:], tour); err != nil {
			return nil, err
		}
	}
	if names, ok := claim.Field(NamesField); ok {
		return in.matchTexts(NamesField, names.Texts, in.allNames(), tour)
	}
	return tour, nil
}

// matchTexts is withTexts for one field, given the text of each city. Of cities with one text, any will do.
func (in *Instance) matchTexts(field string, texts, byCity []string, tour []int) ([]int, error) {
	if tour != nil {
		if !slices.EqualFunc(tour, texts, func(city int, text string) bool { return byCity[city-in.Base] == text }) {
			return nil, fmt.Errorf("the tour and the %s differ", field)
		}
		return tour, nil
	}
	cities := map[string][]int{}
	for city, text := range byCity {
		// The start must be the first of its text, and the end the last.
		if at := len(cities[text]); city == in.Start {
			cities[text] = slices.Insert(cities[text], 0, city)
		} else if at > 0 && cities[text][at-1] == in.End {
			cities[text] = slices.Insert(cities[text], at-1, city)
		} else {
			cities[text] = append(cities[text], city)
		}
	}
	for _, text := range texts {
		left := cities[text]
		if left == nil {
			return nil, errUnknownText(text, field)
		}
		if tour = append(tour, left[0]+in.Base); len(left) > 1 {
			cities[text] = left[1:]
		}
	}
	return tour, in.checkCities(tour, in.Base)
}

func errUnknownText(text, field string) error {
	return fmt.Errorf("%s is none of the input's %s", scan.Quote([]byte(text)), field)
}
