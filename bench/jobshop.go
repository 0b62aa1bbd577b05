package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

func benchJobshop(b *bench) {
	folder, ok := b.public("jobshop")
	if !ok {
		return
	}
	bestKnown := map[string]float64{}
	for _, r := range readTSV(filepath.Join(folder, "bounds.tsv")) {
		bestKnown[r[0]] = number(r[4])
	}
	heading("jobshop: one run of each, its schedule checked",
		"Instance", "Best known", "Excess by default", "Time", "Excess at `--time 10s`", "Time", "Stopped at its lower bound")
	var quick, long []float64
	for _, name := range strings.Fields("ft10 la21 la29 la40 abz7 ta01 ta11 ta21 ta41 ta51 ta71") {
		file, best := filepath.Join(folder, name+".txt"), bestKnown[name]
		d, t := b.schedule(file, best, 1), b.schedule(file, best, 1, "--time", "10s")
		quick, long = append(quick, mean(d.excess)), append(long, mean(t.excess))
		row(name, fmt.Sprint(best), percent(mean(d.excess)), duration(mean(d.seconds)),
			percent(mean(t.excess)), duration(mean(t.seconds)), []string{"no", "yes"}[t.proved])
	}
	row("Mean (target at 10 s: 1.0%)", "", percent(mean(quick)), "", percent(mean(long)), "", "")

	const ft10Seeds = 10
	heading("jobshop: the optimum of ft10, 930 (target: within a second)", "Command", "Seeds that reach it", "Median time")
	for _, flags := range []string{"", "--time 1s", "--time 1s --target 930"} {
		runs := b.schedule(filepath.Join(folder, "ft10.txt"), bestKnown["ft10"], ft10Seeds, strings.Fields(flags)...)
		row("`"+strings.TrimSpace("anneal jobshop "+flags)+"`", fmt.Sprintf("%d of %d", runs.hits, ft10Seeds), duration(median(runs.seconds)))
	}
}

// shopRuns is how the seeds did on one instance.
type shopRuns struct {
	excess, seconds []float64
	hits, proved    int
}

func (b *bench) schedule(file string, best float64, seeds int, flags ...string) (runs shopRuns) {
	const template = `{value} {proved}\n{starts}`
	for seed := 1; seed <= seeds; seed++ {
		t := b.time(b.ours(append([]string{"jobshop", "--print", template, "--seed", strconv.Itoa(seed), file}, flags...)...))
		output := b.write("jobshop.out", t.stdout)
		b.time(b.ours("check", "jobshop", "--print", template, file, output, output))
		makespan := number(t.stdout)
		runs.excess, runs.seconds = append(runs.excess, makespan/best-1), append(runs.seconds, t.seconds)
		runs.proved += int(number(strings.Fields(t.stdout)[1]))
		if makespan == best {
			runs.hits++
		}
	}
	return runs
}
