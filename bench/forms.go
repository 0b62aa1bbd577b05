package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"anneal/internal/sa"
)

func init() { sections["forms"] = (*bench).forms }

// forms are ways that users write an input, each at its usual size and with ten times the data.
func forms() []job {
	const brief = " --steps 1 --anneal-only"
	matrix := func(input string, m maker) job { return job{"tsp --input matrix" + brief, input, m, []int{500, 1600}} }
	return []job{
		matrix("a count and costs", fromMatrix(0)),
		matrix("names above and beside", fromSheet("city ", wholeRow)),
		matrix("pandas' labels", fromSheet("", wholeRow)),
		matrix("names and an empty diagonal", fromSheet("city ", emptyDiagonal)),
		matrix("names and a triangle", fromSheet("city ", lowerRow)),
		matrix("a JSON list of lists", listOfLists),
		{"tsp --input edges" + brief, "named roads under a header", namedGrid, []int{1e4, 1e5}},
		{"tsp --print {names}" + brief, "CSV with names and units", fromRows("stop,x (m),y (m)\n", "stop I,X,Y\n"), []int{1e4, 1e5}},
		{"tsp --print {rows}" + brief, "the same", fromRows("stop,x (m),y (m)\n", "stop I,X,Y\n"), []int{1e4, 1e5}},
		{"tsp --input edges --revisit", "a grid of roads", namedGrid, []int{1e4, 1e5}},
		{"tsp --input edges --revisit", "roads between random junctions", randomRoads, []int{1e3, 1e4}},
		{"points", "places in a region across the date line", placesInRegion, []int{1e4, 1e5}},
		{"points --goal max", "places from 60° south to 60° north", fromRows("lat,long\n", "LAT,LON\n"), []int{1e4, 1e5}},
	}
}

// forms times the forms of input that spreadsheets and road maps have, and the making of test inputs.
func (b *bench) forms() {
	heading("Forms of input", "anneal …", "Input", "Sizes", "Usual", "Ten times", "Memory at ten times")
	for _, f := range forms() {
		b.jobRow(f, func(n int) command { return b.solving(b.jobArgs(f, n)...) })
	}
	for _, f := range []job{
		{args: "gen points", sizes: []int{1e6, 1e7}},
		{args: "gen points --cols xyzw --shape nasty", sizes: []int{1e5, 1e6}},
		{args: "gen tsp --input matrix", sizes: []int{500, 1600}},
		{args: "gen tsp --input edges", sizes: []int{1e4, 1e5}},
	} {
		b.jobRow(f, func(n int) command { return b.ours(append(strings.Fields(f.args), "--n", strconv.Itoa(n))...) })
	}
}

// The parts of a matrix's i-th row that a sheet holds.
func wholeRow(_ int, costs []string) []string { return costs }
func lowerRow(i int, costs []string) []string { return costs[:i+1] }

func emptyDiagonal(i int, costs []string) []string {
	costs[i] = ""
	return costs
}

func matrixRows(b *bench, n int) []string {
	return strings.Split(strings.TrimSpace(fromMatrix(0)(b, n)), "\n")[1:]
}

// fromSheet is the maker of a matrix as CSV, whose labels are numbers after a prefix.
func fromSheet(prefix string, part func(i int, costs []string) []string) maker {
	return func(b *bench, n int) string {
		var labels, rows []byte
		for i, costs := range matrixRows(b, n) {
			labels = fmt.Appendf(labels, ",%s%d", prefix, i)
			rows = fmt.Appendf(rows, "\n%s%d,%s", prefix, i, strings.Join(part(i, strings.Fields(costs)), ","))
		}
		return string(labels) + string(rows) + "\n"
	}
}

func listOfLists(b *bench, n int) string {
	return "[[" + strings.ReplaceAll(strings.Join(matrixRows(b, n), "],["), " ", ", ") + "]]\n"
}

// placesInRegion makes n places between New Zealand and Samoa.
func placesInRegion(_ *bench, n int) string {
	const (
		south, west = -45, 165
		side        = 30 // degrees
	)
	rng, text := sa.NewRand(freshSeed), []byte("lat,long\n")
	for range n {
		text = fmt.Appendf(text, "%.5f,%.5f\n", south+side*rng.Float64(), math.Remainder(west+side*rng.Float64(), 360))
	}
	return string(text)
}

// longestRoad bounds the costs of the maps.
const longestRoad = 1000

// namedGrid makes a square grid of about n junctions with names.
func namedGrid(_ *bench, n int) string {
	rng, text := sa.NewRand(freshSeed), []byte("from,to,km\n")
	side := int(math.Sqrt(float64(n)))
	for street := range side {
		for block := range side - 1 {
			text = fmt.Appendf(text, "St %d Av %d,St %[1]d Av %[3]d,%d\n", street, block, block+1, 1+rng.IntN(longestRoad))
			text = fmt.Appendf(text, "St %[2]d Av %[1]d,St %[3]d Av %[1]d,%[4]d\n", street, block, block+1, 1+rng.IntN(longestRoad))
		}
	}
	return string(text)
}

// randomRoads makes a random tree of n junctions, and as many roads again. Unlike a map, it has no few junctions that most ways pass.
func randomRoads(_ *bench, n int) string {
	rng, text := sa.NewRand(freshSeed), fmt.Appendln(nil, n, 2*(n-1))
	for junction := 2; junction <= n; junction++ {
		text = fmt.Appendln(text, junction, 1+rng.IntN(junction-1), 1+rng.IntN(longestRoad))
		text = fmt.Appendln(text, 1+rng.IntN(n), 1+rng.IntN(n), 1+rng.IntN(longestRoad))
	}
	return string(text)
}
