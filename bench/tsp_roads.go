package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"anneal/internal/gen"
	"anneal/internal/io/scan"
	"anneal/internal/problem/tsp"
	"anneal/internal/sa"
)

const (
	// maxDetour is the most by which a road is longer than the straight line.
	maxDetour = 0.3
	// sparseLimit ends a search for any tour of a sparse map.
	sparseLimit = 10 * time.Second
)

func init() {
	sections["tsp-roads"] = (*bench).asymmetricRoads
	sections["tsp-sparse"] = (*bench).sparseMaps
}

// freshRoads writes a matrix of distances in the plane, each way with a detour of its own.
func (b *bench) freshRoads(n int) tourFile {
	rng := sa.NewRand(uint64(time.Now().UnixNano()))
	points := gen.Square().Points(gen.Uniform, n, rng)
	text := fmt.Appendf(nil, "TYPE: ATSP\nDIMENSION: %d\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n", n)
	for _, from := range points {
		for _, to := range points {
			text = fmt.Appendf(text, "%.0f ", math.Hypot(float64(from[0]-to[0]), float64(from[1]-to[1]))*(1+maxDetour*rng.Float64()))
		}
		text = append(text, '\n')
	}
	name := fmt.Sprint("roads-", n)
	return openTour(name, b.write(name+asymmetric, string(text)+"EOF\n"), 0)
}

// asymmetricRoads gives anneal half of the time that one run of LKH took.
func (b *bench) asymmetricRoads() {
	if !onPath("LKH") {
		return
	}
	heading("One run of LKH on fresh asymmetric roads: anneal at t/2, above LKH's tour",
		"Cities", "Maps", "Seeds", "LKH's mean time t", "Mean", "Worst map", "Runs as short")
	for _, size := range []struct{ cities, maps int }{{300, 10}, {1000, 3}, {2000, 1}} {
		var all trials
		var times, excesses []float64 // by map
		for range size.maps {
			f := b.freshRoads(size.cities)
			cities, t := b.lkh(f.path, 1, 0, "")
			theirs := f.measure(cities)
			ours := repeat(b.seeds, func(seed int) trial {
				return trial{value: b.annealTour(f, seed, "--time", exactly(t.seconds/2)).value, best: theirs}
			})
			all = append(all, ours...)
			times, excesses = append(times, t.seconds), append(excesses, mean(ours.excesses()))
		}
		row(fmt.Sprint(size.cities), fmt.Sprint(size.maps), fmt.Sprint(b.seeds), duration(mean(times)),
			percent(mean(excesses)), percent(slices.Max(excesses)), all.reached())
	}
}

// sparseMaps races to any tour. Both solvers get the roads without their costs, as an HCP file.
func (b *bench) sparseMaps() {
	folder, ok := b.public("hcp")
	if !ok || !onPath("LKH") {
		return
	}
	paths := must(filepath.Glob(filepath.Join(folder, "*.hcp")))
	for _, name := range []string{"petersen-51", "ring-with-chords"} {
		if path, ok := b.public("..", "reported", name+".txt"); ok {
			paths = append(paths, b.write(name+".hcp", asHCP(path)))
		}
	}
	heading(fmt.Sprintf("Time to a tour of a sparse map: %d seeds, at most %v each", b.seeds, sparseLimit),
		"File", "anneal found", "Median time", "LKH found", "Median time", "Ratio")
	for _, path := range paths {
		f := openTour(filepath.Base(path), path, 0)
		f.optimum = float64(f.N)
		var ours, theirs race
		own := repeat(b.seeds, func(seed int) trial { return b.annealTour(f, seed, "--time", sparseLimit.String()) })
		peer := repeat(b.seeds, func(seed int) trial { return b.lkhToOptimum(f, seed, 0, sparseLimit) })
		cells := append(append([]string{f.name}, ours.add(own)...), theirs.add(peer)...)
		row(append(cells, ratio(ours.medians[0], theirs.medians[0]))...)
	}
}

// asHCP returns a list of roads as an HCP file.
func asHCP(path string) string {
	m := must(tsp.Read(must(scan.ReadText(path)), &tsp.Options{Base: 1, Input: tsp.Edges}))[0]
	var text strings.Builder
	fmt.Fprintf(&text, "TYPE : HCP\nDIMENSION : %d\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n", m.N)
	for from := range m.N {
		for to := range m.From(from) {
			if from < to {
				fmt.Fprintln(&text, from+1, to+1)
			}
		}
	}
	return text.String() + "-1\nEOF\n"
}
