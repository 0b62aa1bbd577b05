package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// quickSeconds is the time below which a job is run again, for a median.
	quickSeconds = 0.1
	// quickRuns steadies a figure of some milliseconds.
	quickRuns = 15
)

func init() { sections["sizes"] = (*bench).sizes }

// job is a way to use the binary. It is timed at each of its sizes.
type job struct {
	args, input string // the input is only described
	maker       maker
	sizes       []int
}

func threeSizes(small, usual int) []int { return []int{small, usual, 10 * usual} }

func jobs() []job {
	return []job{
		{"points", "uniform", fromGen("points"), threeSizes(10, 1e5)},
		{"points", "on a line", fromGen("points --shape line"), threeSizes(10, 1e5)},
		{"points", "CSV with names, CRLF", fromRows("name,y,x\r\n", "\"p I\",Y,X\r\n"), threeSizes(10, 1e5)},
		{"points --cols xyzw", "3-D, weighted", fromRows("{n}\n", "X Y Z W\n"), threeSizes(10, 1e5)},
		{"points --goal max", "uniform", fromGen("points"), threeSizes(10, 1e5)},
		{"points --goal far", "uniform", fromGen("points --goal far"), threeSizes(10, 1e5)},
		{"points --cases count", "cases of 6 points", tinyCases, threeSizes(10, 1000)},
		{"tsp", "uniform", fromGen("tsp"), threeSizes(20, 1e4)},
		{"tsp", "clustered", fromGen("tsp --shape clustered"), threeSizes(20, 1e4)},
		{"tsp", "a grid", fromGen("tsp --shape grid"), threeSizes(20, 1e4)},
		{"tsp", "latitude and longitude", fromRows("lat,lon\n", "LAT,LON\n"), threeSizes(20, 1e4)},
		{"tsp --input matrix", "symmetric", fromMatrix(0), threeSizes(20, 200)},
		{"tsp --input matrix", "asymmetric", fromMatrix(0.3), threeSizes(20, 200)},
		{"tsp --input edges", "21 roads a city", roadList, threeSizes(20, 200)},
		{"tsp --cases count", "cases of 6 cities", tinyCases, threeSizes(10, 1000)},
		{"sat", "3-SAT at ratio 4", fromGen("sat --ratio 4"), threeSizes(20, 5000)},
		{"sat", "WCNF at ratio 6", weightedClauses, threeSizes(20, 1000)},
		{"jobshop", "jobs on as many machines, up to 20", fromGen("jobshop"), threeSizes(3, 15)},
		{"fold", "residues", fromGen("fold"), threeSizes(10, 50)},
		{"func", "variables", bumpyBowl, threeSizes(1, 5)},
		{"pixels --out out.png", "pixels", fromGen("pixels").square(), threeSizes(64, 6400)},
	}
}

// sizes shows how time and memory grow with the input.
func (b *bench) sizes() {
	heading("Fresh inputs at the default effort", "anneal …", "Input", "Sizes", "Small", "Usual", "Ten times", "Memory at ten times")
	for _, j := range jobs() {
		b.jobRow(j, func(n int) command { return b.solving(b.jobArgs(j, n)...) })
	}
	// The output of a brief search is its own answer.
	judged := job{"check tsp --solution", "uniform", fromGen("tsp"), threeSizes(20, 1e5)}
	b.jobRow(judged, func(n int) command {
		args := b.jobArgs(judged, n)
		output := b.write("job.out", b.time(b.ours(slices.Concat(args[1:], []string{"--time", "10ms"})...)).stdout)
		return b.ours(append(args, output, output)...)
	})
}

// jobArgs writes the job's input of size n, and returns the arguments that solve it.
func (b *bench) jobArgs(j job, n int) []string {
	args := append(strings.Fields(j.args), b.write("job.in", j.maker(b, n)))
	if args[0] == "func" {
		args = append(args, bowlRanges(n)...)
	}
	return args
}

// jobRow prints the time at each size, and the memory at the last.
func (b *bench) jobRow(j job, at func(n int) command) {
	var sizes, times []string
	var megabytes float64
	for _, n := range j.sizes {
		run := at(n)
		var t timing
		if t, megabytes = b.timeAndMemory(run); t.seconds < quickSeconds {
			t.seconds = b.medianSeconds(quickRuns, run)[0]
		}
		sizes, times = append(sizes, fmt.Sprint(n)), append(times, duration(t.seconds))
	}
	cells := []string{"`" + j.args + "`", j.input, strings.Join(sizes, ", ")}
	row(slices.Concat(cells, times, []string{fmt.Sprintf("%.0f MB", megabytes)})...)
}
