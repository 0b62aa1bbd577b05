package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"anneal/internal/gen"
	"anneal/internal/problem/tsp/roads"
)

// gaeaxChildren is the number that its README recommends.
const gaeaxChildren = "30"

func init() {
	sections["tsp-gaeax-30"] = func(b *bench) { b.raceGAEAX(30, 1000, 10_000) }
	sections["tsp-gaeax-30-large"] = func(b *bench) { b.raceGAEAX(30, 10_001, 20_000) }
	sections["tsp-gaeax-100"] = func(b *bench) { b.raceGAEAX(100, 1000, 6000) }
}

// gaeax runs the Normal version of Nagata's GA-EAX once. Its seed is built in.
func (b *bench) gaeax(f tourFile, tours int) trial {
	// It needs spaces round each colon, and appends to its results.
	input := b.write("gaeax.tsp", regexp.MustCompile(` *: *`).ReplaceAllString(string(must(os.ReadFile(f.path))), " : "))
	check(os.RemoveAll(b.path("gaeax_BestSol")))
	t := b.time(command{args: []string{"GA-EAX", "1", "gaeax", fmt.Sprint(tours), gaeaxChildren, input}})
	_, t.stdout, _ = strings.Cut(string(b.readScratch("gaeax_BestSol")), "\n")
	return f.printed(t)
}

// raceGAEAX gives anneal half of the time that GA-EAX took: on the public files that both read, and on two fresh ones.
func (b *bench) raceGAEAX(tours, least, most int) {
	if !onPath("GA-EAX") {
		return
	}
	heading(fmt.Sprintf("GA-EAX with %d tours, on %d to %d cities: mean excess of %d seeds", tours, least, most, b.seeds),
		"File", "GA-EAX's time t", "GA-EAX", "anneal at t/2")
	race := func(f tourFile) (theirs, ours float64) {
		peer := b.gaeax(f, tours)
		own := repeat(b.seeds, func(seed int) trial { return b.annealTour(f, seed, "--time", exactly(peer.seconds/2)) })
		theirs, ours = peer.value/peer.best-1, mean(own.excesses())
		row(f.label(), duration(peer.seconds), percent(theirs), percent(ours))
		return theirs, ours
	}
	var all, untuned [2][]float64
	for _, f := range b.tsplib(symmetric, least, most) {
		if f.Points == nil || !slices.Contains([]roads.Metric{roads.Round, roads.Ceil, roads.ATT}, f.Metric) {
			continue
		}
		theirs, ours := race(f)
		all = [2][]float64{append(all[0], theirs), append(all[1], ours)}
		if !f.tuned() {
			untuned = [2][]float64{append(untuned[0], theirs), append(untuned[1], ours)}
		}
	}
	summary := func(format string, excesses [2][]float64) {
		if len(excesses[0]) > 0 {
			row(bold(fmt.Sprintf(format, len(excesses[0]))), "", bold(percent(mean(excesses[0]))), bold(percent(mean(excesses[1]))))
		}
	}
	summary("Mean of %d files", all)
	summary("Mean of the %d not tuned on", untuned)
	for _, shape := range []gen.Shape{gen.Uniform, gen.Clustered} {
		if least <= freshCities {
			race(b.boundedTour(shape, freshCities))
		}
	}
}
