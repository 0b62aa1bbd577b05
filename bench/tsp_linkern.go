package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"anneal/internal/gen"
)

// leastRaced is the fewest cities on which linkern takes long enough to be timed.
const leastRaced = 400

func init() {
	sections["tsp-linkern"] = func(b *bench) { b.raceLinkern("its defaults", 1, 20_000, freshCities, 2, 6) }
	sections["tsp-linkern-long"] = func(b *bench) { b.raceLinkern("ten times the kicks", 10, 1500, 500, 2) }
	sections["tsp-million"] = (*bench).millionCities
}

// linkern runs Concorde's Chained Lin-Kernighan.
func (b *bench) linkern(f tourFile, seed, kicks int) (run trial, megabytes float64) {
	t, megabytes := b.timeAndMemory(command{args: []string{"linkern", "-Q", "-s", strconv.Itoa(seed), "-R", strconv.Itoa(kicks), "-o", "linkern.tour", f.path}})
	// Below two counts, each line is an edge: from, to and length, counted from 0.
	words := strings.Fields(string(b.readScratch("linkern.tour")))[2:]
	var cities []int
	for edge := range slices.Chunk(words, 3) {
		cities = append(cities, must(strconv.Atoi(edge[0]))+1)
	}
	return f.trial(cities, t), megabytes
}

// raceLinkern gives anneal some parts of the time that linkern took on the same seed:
// on the public files of up to most cities, and on two fresh ones.
func (b *bench) raceLinkern(title string, kicksPerCity, most, fresh int, parts ...int) {
	if !onPath("linkern") {
		return
	}
	columns := []string{"File", "linkern's time t", "linkern"}
	for _, part := range parts {
		columns = append(columns, fmt.Sprintf("anneal at t/%d", part))
	}
	heading(fmt.Sprintf("linkern with %s, on TSPLIB from %d to %d cities: mean excess of %d seeds", title, leastRaced, most, b.seeds), columns...)

	files := b.tsplib(symmetric, leastRaced, most)
	excesses := make([][]float64, 1+len(parts)) // by solver, then by file
	for _, f := range files {
		for solver, excess := range b.linkernRow(f, kicksPerCity*f.N, parts) {
			excesses[solver] = append(excesses[solver], excess)
		}
	}
	if len(files) > 0 {
		summarizeLinkern(excesses)
	}
	for _, shape := range []gen.Shape{gen.Uniform, gen.Clustered} {
		b.linkernRow(b.boundedTour(shape, fresh), kicksPerCity*fresh, parts)
	}
}

// linkernRow prints and returns the mean excess of linkern, and then that of anneal in each part of its time.
func (b *bench) linkernRow(f tourFile, kicks int, parts []int) (excesses []float64) {
	ours := make([]trials, len(parts))
	theirs := repeat(b.seeds, func(seed int) trial {
		peer, _ := b.linkern(f, seed, kicks)
		for i, part := range parts {
			ours[i] = append(ours[i], b.annealTour(f, seed, "--time", exactly(peer.seconds/float64(part))))
		}
		return peer
	})
	cells := []string{f.label(), duration(mean(theirs.seconds()))}
	for _, runs := range append([]trials{theirs}, ours...) {
		excesses = append(excesses, mean(runs.excesses()))
		cells = append(cells, percent(mean(runs.excesses())))
	}
	row(cells...)
	return excesses
}

func summarizeLinkern(excesses [][]float64) {
	theirs := excesses[0]
	means := []string{bold(fmt.Sprintf("Mean of %d files", len(theirs))), "", bold(percent(mean(theirs)))}
	losses := []string{bold("Files on which linkern's tours are shorter"), "", ""}
	worst := []string{bold("Greatest lead of linkern's"), "", ""}
	for _, ours := range excesses[1:] {
		lost, lead := 0, 0.0
		for i := range ours {
			lead = max(lead, ours[i]-theirs[i])
			if theirs[i] < ours[i] {
				lost++
			}
		}
		means = append(means, bold(percent(mean(ours))))
		losses = append(losses, bold(outOf(lost, len(ours))))
		worst = append(worst, bold(percent(lead)))
	}
	row(means...)
	row(losses...)
	row(worst...)
}

// millionCities races to the length of linkern's first local optimum, and then runs the defaults.
func (b *bench) millionCities() {
	const n = 1_000_000
	f := b.freshTour(gen.Uniform, n)
	heading("1,000,000 uniform cities, one seed", "Solver", "Time", "Length / √(n·area)", "Peak memory")
	report := func(solver string, run trial, megabytes float64) {
		row(solver, duration(run.seconds), fmt.Sprintf("%.4f", run.value/math.Sqrt(n)/gen.Side), fmt.Sprintf("%.0f MB", megabytes))
	}
	anneal := func(solver string, flags ...string) {
		t, megabytes := b.timeAndMemory(b.tourCommand(f, 1, flags...))
		report(solver, f.printed(t), megabytes)
	}
	anneal("anneal with its defaults")
	if onPath("linkern") {
		peer, megabytes := b.linkern(f, 1, 1)
		report("`linkern -R 1`", peer, megabytes)
		anneal("anneal, to that length", "--target", exactly(peer.value))
	}
}
