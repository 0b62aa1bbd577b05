package main

import (
	"fmt"
	"strconv"
)

// foldPatience is how many times its target a run is given before it counts as a miss.
const foldPatience = 2

// foldGoal returns the seconds in which a sequence is to reach its best known
// energy, and what a plain replica-exchange program in C took on one EPYC core.
func foldGoal(dim string, length int) (seconds float64, peer string) {
	switch {
	case dim == "3":
		return 2, "0.2 to 4.1 s"
	case length <= 64:
		return 0.5, "up to 0.5 s"
	case length <= 85:
		return 2, "1.8 s"
	default:
		return 30, "6 s to over 10 s"
	}
}

// foldRuns returns how often a sequence is folded. The times spread as widely as
// an exponential's, so the quick ones get more runs, and the slow ones what fits a minute or so.
func foldRuns(goal float64, seeds int) int {
	switch {
	case goal < 1:
		return 4 * seeds
	case goal > 10:
		return min(seeds, 3)
	default:
		return seeds
	}
}

// fold times the benchmark sequences of Thachuk, Shmygelska and Hoos (2007) to their best known energies.
func (b *bench) fold() {
	table, ok := b.public("fold", "sequences.tsv")
	if !ok {
		return
	}
	heading(fmt.Sprintf("fold: time to the best known energy (a miss counts as %d times the target)", foldPatience),
		"Sequence", "Dimensions", "Length", "Energy", "Reached", "Median", "Target", "C trial (recorded)")
	for _, cells := range readTSV(table) {
		name, dim, length, energy := cells[0], cells[1], cells[2], cells[3]
		input := b.write("fold.in", cells[4])
		goal, peer := foldGoal(dim, int(number(length)))
		var times []float64
		reached, runs := 0, foldRuns(goal, b.seeds)
		for seed := range runs {
			t := b.time(b.ours("fold", input, "--dim", dim, "--solution", "--target", energy,
				"--seed", strconv.Itoa(seed+1), "--time", fmt.Sprint(foldPatience*goal)))
			output := b.write("fold.out", t.stdout)
			b.time(b.ours("check", "fold", "--dim", dim, "--solution", input, output, output))
			if number(t.stdout) <= number(energy) {
				reached++
			}
			times = append(times, t.seconds)
		}
		row(name, dim, length, energy, fmt.Sprintf("%d of %d", reached, runs), duration(median(times)), duration(goal), peer)
	}
}
