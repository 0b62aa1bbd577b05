package main

import (
	"fmt"
	"strconv"
	"strings"

	"anneal/internal/judgedata"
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
