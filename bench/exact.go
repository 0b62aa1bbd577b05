package main

import (
	"fmt"
	"math"
	"strconv"

	"anneal/internal/gen"
	"anneal/internal/sa"
)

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
		{"four tight groups", func(a, b int) float64 { return rng.Float64() + 1000*float64(min(1, (a^b)&3)) }},
		{"a product of two numbers", func(a, b int) float64 { return x[a] * y[b] }},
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
