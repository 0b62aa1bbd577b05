package main

import (
	"fmt"
	"strconv"
	"strings"
)

// benchPixels times a fast and a slow cooling, with the picture written and then checked.
func benchPixels(b *bench) {
	const side = 256
	input := b.generate("confetti.png", "pixels", "--n", strconv.Itoa(side))
	heading(fmt.Sprintf("`pixels` on 256 × 256, the median of %d seeds", b.seeds), "Cooling", "Time", "Target", "Energy a pixel")
	for _, cooling := range []struct{ name, flags, target string }{
		{"fast, `--steps 5e5`", "--steps 5e5", ""},
		{"default", "", "at most 5 s"},
	} {
		var seconds, energies []float64
		for seed := 1; seed <= b.seeds; seed++ {
			args := []string{"pixels", input, "--out", "out.png", "--seed", strconv.Itoa(seed)}
			t := b.time(b.ours(append(args, strings.Fields(cooling.flags)...)...))
			b.time(b.ours("check", "pixels", input, "out.png", b.write("energy.txt", t.stdout)))
			seconds, energies = append(seconds, t.seconds), append(energies, number(t.stdout)/(side*side))
		}
		row(cooling.name, duration(median(seconds)), cooling.target, fmt.Sprintf("%.1f", median(energies)))
	}
}
