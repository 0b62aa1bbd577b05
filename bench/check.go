package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"anneal/internal/sa"
)

// benchCheck times the check of a large tour against awk adding up the same three files.
func benchCheck(b *bench) {
	if !onPath("awk") {
		return
	}
	const cities = 1_000_000
	input := b.generate("check.in", "tsp", "--n", strconv.Itoa(cities))
	// A random order, like a real tour of shuffled cities, misses the cache at every step.
	tour := make([]string, cities)
	for i, city := range sa.NewRand(1).Perm(cities) {
		tour[i] = strconv.Itoa(city + 1)
	}
	reversed := slices.Clone(tour)
	slices.Reverse(reversed)
	// The verdict on a tour against itself holds its length.
	bare := b.write("check.tour", strings.Join(tour, " "))
	length := number(strings.TrimPrefix(b.time(b.ours("check", "tsp", "--print", "{tour}", input, bare, bare)).stderr, "ok "))

	heading("Checking a tour of 1,000,000 cities against an answer", "Form", "anneal check", "awk", "Ratio", "Target", "Memory")
	for _, form := range []struct{ name, flags, before, sep, after string }{
		{"a city a line", `--solution --sep \n`, fmt.Sprintf("%.0f\n", length), "\n", "\n"},
		{"one line", "--solution", fmt.Sprintf("%.0f\n", length), " ", "\n"},
		{"TSPLIB tour", "", fmt.Sprintf("TYPE : TOUR\nDIMENSION : %d\nTOUR_SECTION\n", cities), "\n", "\n-1\nEOF\n"},
		{"JSON", "--json", fmt.Sprintf(`{"value":%f,"tour":[`, length), ", ", "]}\n"},
	} {
		files := []string{
			input,
			b.write("check.out", form.before+strings.Join(tour, form.sep)+form.after),
			b.write("check.ans", form.before+strings.Join(reversed, form.sep)+form.after),
		}
		ours := b.ours(slices.Concat([]string{"check", "tsp"}, strings.Fields(form.flags), files)...)
		program := "{ x += $1; y += $2 } END { print x, y }"
		if form.sep != "\n" {
			program = "{ for (i = 1; i <= NF; i++) sum += $i } END { print sum }"
		}
		awk := command{args: slices.Concat([]string{"awk", program}, files)}
		seconds := b.medianSeconds(b.seeds, ours, awk)
		_, megabytes := b.timeAndMemory(ours)
		row(form.name, duration(seconds[0]), duration(seconds[1]), ratio(seconds[0], seconds[1]), "at most 3×", fmt.Sprintf("%.0f MB", megabytes))
	}
}
