package main

import (
	"fmt"
	"log"
	"math"
	"strings"

	"anneal/internal/gen"
	"anneal/internal/sa"
)

// tutorial is a C++ annealer for the sum of distances, built at -O2. It has this schedule built in.
const (
	tutorial         = "points-tutorial"
	tutorialSchedule = "-K 0.99 --ST 1e6 --ET 1e-9 -L 100"
	tutorialSide     = 100_000
)

func benchPoints(b *bench) {
	pointsAgainstTutorial(b)
	pointsAgainstAwk(b)
	pointsSmallJobs(b)
}

// points returns the command that runs anneal points on a file.
func (b *bench) points(flags, input string) command {
	c := b.ours(strings.Fields("points " + flags)...)
	c.stdin = input
	return c
}

func pointsAgainstTutorial(b *bench) {
	if !onPath(tutorial) {
		return
	}
	points := gen.Points(gen.Uniform, 1000, sa.NewRand(1))
	for i, p := range points {
		points[i] = gen.Point{X: p.X * tutorialSide / gen.Side, Y: p.Y * tutorialSide / gen.Side}
	}
	input := b.write("tutorial.in", string(gen.AppendPoints(nil, points)))
	peer := command{args: []string{tutorial}, stdin: input}
	finished, alone := b.points("", input), b.points("--anneal-only "+tutorialSchedule, input)

	// The peer prints six significant digits.
	ours, theirs := number(b.time(finished).stdout), number(b.time(peer).stdout)
	if annealed := number(b.time(alone).stdout); annealed != ours || math.Abs(theirs/ours-1) > 1e-5 {
		log.Panicf("the sums differ: %v, %v by annealing alone, and %v from %s", ours, annealed, theirs, tutorial)
	}
	times := b.medianSeconds(b.seeds, peer, finished, alone)
	heading("points: 1,000 points, against a textbook annealer in C++", "Flags", "anneal", "C++ at -O2", "Speed-up", "Target")
	row("none", duration(times[1]), duration(times[0]), ratio(times[0], times[1]), "100×")
	row("`--anneal-only "+tutorialSchedule+"`", duration(times[2]), duration(times[0]), ratio(times[0], times[2]), "4×")
}

func pointsAgainstAwk(b *bench) {
	if !onPath("awk") {
		return
	}
	heading("points: 1,000,000 points, against awk adding the columns", "Goal", "Shape", "anneal", "awk", "Ratio", "Target")
	for _, shape := range []string{"uniform", "clustered", "line", "circle"} {
		input := b.generate("million.in", "points", "--n", "1e6", "--shape", shape)
		boxed := b.generate("boxed.in", "points", "--n", "1e6", "--shape", shape, "--goal", "far")
		awk := command{args: []string{"awk", "{ x += $1; y += $2 } END { print x, y }"}, stdin: input}
		times := b.medianSeconds(b.seeds, awk, b.points("", input), b.points("--goal max", input), b.points("--goal far", boxed))
		for i, goal := range []struct{ name, target string }{{"sum", "at most 2×"}, {"max", "at most 2×"}, {"far", "none"}} {
			row(goal.name, shape, duration(times[i+1]), duration(times[0]), ratio(times[i+1], times[0]), goal.target)
		}
	}
}

func pointsSmallJobs(b *bench) {
	heading("points: small jobs", "Goal", "Input", "anneal", "Target")
	for _, shape := range []string{"uniform", "clustered", "grid", "line", "circle"} {
		input := b.generate("thousand.in", "points", "--n", "1000", "--shape", shape, "--goal", "far")
		row("far", "1,000 points, "+shape, duration(b.medianSeconds(b.seeds, b.points("--goal far", input))[0]), "20 ms")
	}
	const cases, size = 10_000, 5
	rng := sa.NewRand(1)
	for _, goal := range []string{"sum", "max", "far"} {
		text := fmt.Appendln(nil, cases)
		for range cases {
			if goal == "far" {
				text = fmt.Appendf(text, "%d %d ", gen.Side, gen.Side)
			}
			text = gen.AppendPoints(text, gen.Points(gen.Uniform, size, rng))
		}
		c := b.points("--cases count --goal "+goal, b.write("cases.in", string(text)))
		row(goal, "10,000 cases of 5 points", duration(b.medianSeconds(b.seeds, c)[0]), "1 s")
	}
}
