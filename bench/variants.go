package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// variantTime is short, so that the variants are still far enough from the optimum to differ.
const variantTime = "300ms"

// contest is an input on which the variants are compared. Its value is minimised.
type contest struct {
	name  string
	args  []string
	maker maker
	size  int
}

func contests() []contest {
	const variables = 40
	return []contest{
		// With its finish, points is exact under every variant.
		{"`points --anneal-only`, 300,000 points", strings.Fields("points --anneal-only"), fromGen("points --shape clustered"), 3e5},
		{"`tsp`, 2,000 cities", []string{"tsp"}, fromGen("tsp"), 2000},
		{"`tsp --move plain`, 2,000 cities", strings.Fields("tsp --move plain"), fromGen("tsp"), 2000},
		{"`sat --max`, 5,000 variables at ratio 4.5", strings.Fields("sat --max"), fromGen("sat --ratio 4.5"), 5000},
		{"`jobshop`, 20 × 20", []string{"jobshop"}, fromGen("jobshop"), 20},
		{"`fold`, 100 residues", []string{"fold"}, fromGen("fold"), 100},
		{"`func`, 40 variables", append([]string{"func"}, bowlRanges(variables)...), bumpyBowl, variables},
		{"`pixels`, 96 × 96", []string{"pixels"}, fromGen("pixels"), 96},
	}
}

// benchVariants compares the variants of the annealer at equal time. Each
// column departs from plain annealing in one way; the default is the problem's own choice.
func benchVariants(b *bench) {
	const plain = "--accept metropolis --cooling geometric --replicas 1 "
	variants := []string{"", plain, plain + "--accept threshold", plain + "--cooling adaptive", plain + "--restarts 4", plain + "--replicas 5"}
	heading(fmt.Sprintf("Variants at `--time %s`: the mean value of %d seeds, the least in bold", variantTime, b.seeds),
		"Problem", "Default", "Plain", "`--accept threshold`", "`--cooling adaptive`", "`--restarts 4`", "`--replicas 5`")
	for _, c := range contests() {
		input := b.write("variants.in", c.maker(b, c.size))
		means := make([]float64, len(variants))
		for seed := 1; seed <= b.seeds; seed++ {
			for i, variant := range variants {
				common := []string{"--time", variantTime, "--seed", strconv.Itoa(seed), "--digits", "9", "--print", "{value}", input}
				means[i] += number(b.time(b.solving(slices.Concat(c.args, strings.Fields(variant), common)...)).stdout) / float64(b.seeds)
			}
		}
		cells, least := []string{c.name}, shortMean(slices.Min(means))
		for _, m := range means {
			cell := shortMean(m)
			if cell == least {
				cell = "**" + cell + "**"
			}
			cells = append(cells, cell)
		}
		row(cells...)
	}
}

// shortMean writes six significant digits, or all that stand before the point.
func shortMean(v float64) string {
	if v >= 1e5 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}
