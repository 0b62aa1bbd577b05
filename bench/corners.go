package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	// quickSeconds is the time below which a corner is run again, for a median.
	quickSeconds = 0.1
	quickRuns    = 3
	// startUpRuns steadies a figure of about a millisecond.
	startUpRuns = 300
)

// corner is a way to use the binary. It is timed at the sizes small, usual and ten times usual.
type corner struct {
	args, input  string // the input is only described
	maker        maker
	small, usual int
}

func searchCorners() []corner {
	uniform, xyz := fromGen("tsp"), fromRows("{n}\n", "X Y Z\n")
	return []corner{
		{"points", "uniform", uniform, 10, 1e5},
		{"points", "on a line", fromGen("points --shape line"), 10, 1e5},
		{"points --cols xyzw", "3-D, weighted", fromRows("{n}\n", "X Y Z W\n"), 10, 1e5},
		{"points --goal max", "uniform", uniform, 10, 1e5},
		{"points --goal max", "on a circle", fromGen("points --shape circle"), 10, 1e5},
		{"points --goal max --cols xyz", "3-D", xyz, 10, 1e5},
		{"points --goal far", "uniform", fromGen("points --goal far"), 10, 1e4},
		{"points --goal far", "grid", fromGen("points --goal far --shape grid"), 10, 1e4},
		{"tsp", "uniform", uniform, 10, 500},
		{"tsp", "clustered", fromGen("tsp --shape clustered"), 10, 500},
		{"tsp --cols xyz", "3-D", xyz, 10, 500},
		{"tsp", "latitude and longitude", fromRows("lat,lon\n", "LAT,LON\n"), 10, 500},
		{"tsp --metric manhattan --open", "uniform", uniform, 10, 500},
		{"tsp --bound --json", "uniform", uniform, 10, 500},
		{"tsp --move plain", "uniform", uniform, 10, 500},
		{"tsp --input matrix", "symmetric", fromMatrix("{n}\n", 0), 10, 200},
		{"tsp --input matrix", "asymmetric", fromMatrix("{n}\n", 0.3), 10, 200},
		{"tsp --input edges", "21 roads a city", roadList, 10, 200},
		{"tsp --input arcs", "21 roads a city", roadList, 10, 200},
		{"sat", "3-SAT, ratio 4", fromGen("sat --ratio 4"), 20, 5000},
		{"sat", "WCNF, ratio 6", weightedClauses, 20, 1000},
		{"jobshop", "jobs on 15 machines", fromGen("jobshop --machines 15"), 3, 15},
		{"jobshop", "the same, Taillard's layout", taillardShop, 3, 15},
		{"fold", "residues", fromGen("fold"), 10, 50},
		{"fold --dim 3", "residues", fromGen("fold"), 10, 50},
		{"func", "variables", bumpyBowl, 1, 5},
		{"func --subject-to x0>=1", "variables", bumpyBowl, 1, 5},
		{"pixels --out out.png", "pixels", fromGen("pixels").square(), 64, 6400},
	}
}

// layoutCorners and formCorners search little, so that reading and writing show.
func layoutCorners() []corner {
	const tsplib = "NAME: x\nTYPE: TSP\nDIMENSION: {n}\nEDGE_WEIGHT_TYPE: "
	return []corner{
		{"points", "no count", fromRows("", "X Y\n"), 10, 1e5},
		{"points", "all on one line", fromRows("{n}", " X Y"), 10, 1e5},
		{"points", "CSV with names, CRLF", fromRows("name,y,x\r\n", "\"p I\",Y,X\r\n"), 10, 1e5},
		{"points", "UTF-16", fromRows("{n}\r\n", "X Y\r\n").inUTF16(), 10, 1e5},
		{"points", "exponents", fromRows("{n}\n", "X.Ze-3 Y.Ze-3\n"), 10, 1e5},
		{"points --decimal-comma", "semicolons", fromRows("{n}\n", "X,W;Y,W\n"), 10, 1e5},
		{"points --cases count", "cases of 6 points", tinyCases, 10, 1000},
		{"tsp --cases count", "cases of 6 cities", tinyCases, 10, 1000},
		{"tsp --steps 1 --cols ixy", "ids", fromRows("{n}\n", "I X Y\n"), 10, 1e4},
		{"tsp --steps 1", "TSPLIB, EUC_2D", fromRows(tsplib+"EUC_2D\nNODE_COORD_SECTION\n", "I X Y\n"), 10, 1e4},
		{"tsp --steps 1", "TSPLIB, FULL_MATRIX", fromMatrix(tsplib+"EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n", 0), 10, 200},
	}
}

func formCorners() (corners []corner) {
	for _, form := range []string{
		"", "--solution", "--print {cycle}", "--json", "--tour-out out.tour", "--trace out.csv",
		"--plot out.png", "--plot out.svg", "--plot out.pdf",
	} {
		corners = append(corners, corner{strings.TrimSpace("tsp --steps 100 " + form), "uniform", fromGen("tsp"), 10, 1e4})
	}
	return append(corners,
		corner{"points --cases count --solution --digits 9", "cases of 6 points", tinyCases, 10, 1000},
		corner{"points --cases count --json", "cases of 6 points", tinyCases, 10, 1000},
		corner{"points --plot out.png", "uniform", fromGen("points"), 10, 1e4},
		corner{"jobshop --steps 100 --solution --plot out.png", "jobs on 15 machines", fromGen("jobshop --machines 15"), 3, 100},
	)
}

// genCorners are the problems that gen is timed on.
func genCorners() []corner {
	return []corner{
		{args: "points", small: 10, usual: 1e5},
		{args: "tsp", small: 10, usual: 1e4},
		{args: "sat", small: 20, usual: 1e4},
		{args: "jobshop", small: 3, usual: 100},
		{args: "fold", small: 10, usual: 100},
	}
}

// checkCorners are the flags that give a solution for check to judge.
func checkCorners() []corner {
	return []corner{
		{"points --solution", "uniform", fromGen("points"), 10, 1e5},
		{"tsp --solution", "uniform", fromGen("tsp"), 10, 1e4},
		{"sat --max", "3-SAT", fromGen("sat"), 20, 1e4},
		{"jobshop --solution", "jobs", fromGen("jobshop"), 3, 100},
		{"fold --solution", "residues", fromGen("fold"), 10, 100},
		{"func --solution", "variables", bumpyBowl, 1, 5},
		{"pixels --out out.png", "pixels", fromGen("pixels").square(), 64, 6400},
	}
}

// benchCorners times every subcommand, goal, layout and form of output as the input grows.
func benchCorners(b *bench) {
	b.startUp()
	for _, table := range []struct {
		title   string
		corners []corner
	}{
		{"Every problem at its default effort", searchCorners()},
		{"Layouts of the input", layoutCorners()},
		{"Forms of the output", formCorners()},
	} {
		cornerHeading(table.title)
		for _, c := range table.corners {
			b.cornerRow(c, func(n int) command { return b.solving(b.cornerArgs(c, n)...) })
		}
	}
	cornerHeading("gen and check")
	for _, c := range genCorners() {
		c.args, c.input = "gen "+c.args, "none"
		b.cornerRow(c, func(n int) command { return b.ours(append(strings.Fields(c.args), "--n", strconv.Itoa(n))...) })
	}
	for _, c := range checkCorners() {
		b.checkRow(c)
	}
}

// cornerArgs writes the corner's input of size n, and returns the arguments that solve it.
func (b *bench) cornerArgs(c corner, n int) []string {
	args := append(strings.Fields(c.args), b.write("corner.in", c.maker(b, n)))
	if args[0] == "func" {
		args = append(args, bowlRanges(n)...)
	}
	return args
}

// checkRow times check on the output of a brief search, which is its own answer.
func (b *bench) checkRow(c corner) {
	titled := c
	titled.args = "check " + c.args
	b.cornerRow(titled, func(n int) command {
		args := append(b.cornerArgs(c, n), "--steps", "100")
		output := b.write("corner.out", b.time(b.solving(args...)).stdout)
		if at := slices.Index(args, "--out"); at >= 0 {
			output = args[at+1]
		}
		return b.ours(slices.Concat([]string{"check"}, args, []string{output, output})...)
	})
}

// solving is ours for any problem: the results of sat are no failure.
func (b *bench) solving(args ...string) command {
	c := b.ours(args...)
	c.statuses = []int{10, 20, 30}
	return c
}

func cornerHeading(title string) {
	heading(title, "anneal …", "Input", "Sizes", "Small", "Usual", "Ten times", "Growth", "Memory, usual and ten times")
}

func (b *bench) cornerRow(c corner, at func(n int) command) {
	var seconds, megabytes [3]float64
	sizes := [3]int{c.small, c.usual, 10 * c.usual}
	for i, n := range sizes {
		run := at(n)
		var t timing
		t, megabytes[i] = b.timeAndMemory(run)
		if seconds[i] = t.seconds; t.seconds < quickSeconds {
			seconds[i] = b.medianSeconds(quickRuns, run)[0]
		}
	}
	row("`"+c.args+"`", c.input, fmt.Sprintf("%d, %d, %d", sizes[0], sizes[1], sizes[2]),
		duration(seconds[0]), duration(seconds[1]), duration(seconds[2]), ratio(seconds[2], seconds[1]),
		fmt.Sprintf("%.0f, %.0f MB", megabytes[1], megabytes[2]))
}

// startUp times the smallest job against a Cobra program that does nothing, which make bench builds beside anneal.
func (b *bench) startUp() {
	bare := filepath.Join(filepath.Dir(b.anneal), "barecobra")
	if !onPath(bare) {
		return
	}
	ours := b.ours("points")
	ours.stdin = b.write("four.in", "4\n0 0\n0 10000\n10000 10000\n10000 0\n")
	seconds := b.medianSeconds(startUpRuns, ours, command{args: []string{bare}, stdin: ours.stdin})
	heading("Start-up", "`anneal points` on four points", "A bare Cobra program", "Ratio", "Target")
	row(duration(seconds[0]), duration(seconds[1]), ratio(seconds[0], seconds[1]), "at most 2×")
}
