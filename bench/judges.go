package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"anneal/internal/gen"
	"anneal/internal/judgedata"
	"anneal/internal/sa"
)

const (
	// judgeSeeds is how often each judge file runs.
	judgeSeeds = 20
	// slowJudgeSeconds marks a file that runs on only the usual number of seeds.
	slowJudgeSeconds = 5
)

// judged is what a file or a folder gave over all its seeds.
type judged struct {
	runs, passed     int
	slowest, longest float64
}

func (j judged) share() string { return fmt.Sprintf("%d of %d", j.passed, j.runs) }

func (b *bench) judges() {
	root, ok := b.public("judges")
	if !ok {
		return
	}
	var scores [][]string
	heading(fmt.Sprintf("Judge problems, on %d seeds (target: every run passes within 1 s)", judgeSeeds),
		"Problem", "Files", "Runs passed", "Slowest")
	for _, folder := range must(judgedata.Read(root)) {
		var all judged
		for _, file := range folder.Files {
			j := b.judgeFile(folder, file)
			all = judged{runs: all.runs + j.runs, passed: all.passed + j.passed, slowest: max(all.slowest, j.slowest)}
			if folder.Scored() {
				mark := strings.TrimSpace(file.Answer)
				if len(strings.Fields(mark)) != 1 {
					mark = "none"
				}
				scores = append(scores, []string{folder.Name, file.Name, mark, fmt.Sprintf("%.2f", j.longest), j.share(), duration(j.slowest)})
			}
		}
		if !folder.Scored() {
			row(folder.Name, strconv.Itoa(len(folder.Files)), all.share(), duration(all.slowest))
		}
	}
	heading("Scored judge problems (target: no tour above the mark, within 1 s, or 30 s for 33,810 cities)",
		"Problem", "File", "Mark", "Longest tour", "Runs passed", "Slowest")
	for _, cells := range scores {
		row(cells...)
	}
}

// judgeFile times the command through a shell, as its arguments are quoted for one.
func (b *bench) judgeFile(folder judgedata.Folder, file judgedata.File) (j judged) {
	viaShell := func(args, stdin string) command {
		return command{args: []string{"sh", "-c", `exec "$0" ` + args, b.anneal}, stdin: stdin}
	}
	answer := b.write("answer", file.Answer)
	for ; j.runs < judgeSeeds && (j.slowest < slowJudgeSeconds || j.runs < b.seeds); j.runs++ {
		t := b.time(viaShell(fmt.Sprintf("%s --seed %d", folder.Args, j.runs+1), file.Path))
		j.slowest = max(j.slowest, t.seconds)
		passed := folder.Matches(file, t.stdout)
		if folder.Scored() {
			output := b.write("output", t.stdout)
			check := viaShell(folder.CheckArgs(file, output), answer)
			check.statuses = []int{1, 2, 3}
			passed = b.time(check).status == 0
			// Against itself, the verdict is "ok LENGTH".
			itself := b.time(viaShell(fmt.Sprintf("check %s --digits 2 '%s' '%s' '%[3]s'", folder.Args, file.Path, output), ""))
			j.longest = max(j.longest, number(strings.TrimPrefix(itself.stderr, "ok")))
		}
		if passed {
			j.passed++
		}
	}
	return j
}

// proofs times the exact search on matrices that suit its bounds, and on some that defeat them.
func (b *bench) proofs() {
	const n = 20
	rng := sa.NewRand(1)
	var x, y [n]float64
	for i := range n {
		x[i], y[i] = 1000*rng.Float64(), 1000*rng.Float64()
	}
	heading("A 20-city matrix proved (target: 100 ms and 64 MB)", "Costs", "Tour", "Memory", "Open path", "Memory")
	for _, kind := range []struct {
		name string
		cost func(a, b int) float64
	}{
		{"random, one-way", func(int, int) float64 { return float64(1 + rng.IntN(1000)) }},
		{"up to 1e14", func(int, int) float64 { return float64(1 + rng.IntN(1e14)) }},
		{"1 or 2", func(int, int) float64 { return float64(1 + min(1, rng.IntN(8))) }},
		{"half of the roads missing", func(int, int) float64 { return float64(rng.IntN(2) * (1 + rng.IntN(1000))) }},
		{"fractions, in a square", func(a, b int) float64 { return math.Hypot(x[a]-x[b], y[a]-y[b]) }},
		{"two far clusters", func(a, b int) float64 { return math.Hypot(x[a]-x[b]+1e5*float64(a%2-b%2), y[a]-y[b]) }},
		{"on a line", func(a, b int) float64 { return math.Abs(x[a] - x[b]) }},
		{"on a line, uphill dearer", func(a, b int) float64 { return max(x[a]-x[b], 2*(x[b]-x[a])) }},
	} {
		text := fmt.Appendln(nil, n)
		for i := range n * n {
			text = fmt.Append(text, kind.cost(i/n, i%n), " ")
		}
		matrix, cells := b.write("matrix", string(text)), []string{kind.name}
		for _, open := range []string{"--open=false", "--open"} {
			c := b.ours("tsp", "--input", "matrix", "--no-edge", "0", open, "--print", "{proved}", matrix)
			t, memory := b.timeAndMemory(c)
			if t.stdout != "1\n" {
				check(fmt.Errorf("%s: not proved", kind.name))
			}
			cells = append(cells, duration(b.medianSeconds(b.seeds, c)[0]), fmt.Sprintf("%.0f MB", memory))
		}
		row(cells...)
	}
}

func (b *bench) tinyTours() {
	const cases = 10_000
	heading("10,000 tiny tsp cases in one input (target: 1 s)", "Cities a case", "Time")
	rng := sa.NewRand(1)
	for _, n := range []int{4, 6, 8, 10} {
		text := fmt.Appendln(nil, cases)
		for range cases {
			text = gen.AppendPoints(text, gen.Points(gen.Uniform, n, rng))
		}
		c := b.ours("tsp", "--cases", "count", b.write("tiny", string(text)))
		row(strconv.Itoa(n), duration(b.medianSeconds(b.seeds, c)[0]))
	}
}
