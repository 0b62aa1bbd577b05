package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"anneal/internal/gen"
	"anneal/internal/io/answer"
	"anneal/internal/io/scan"
	"anneal/internal/problem/tsp"
	"anneal/internal/sa"
)

// tourFile is a TSP instance that can measure the tours of any solver.
type tourFile struct {
	*tsp.Instance
	name, path string
	optimum    float64 // for a generated file, its Held-Karp bound; 0 if unknown
}

func openTour(name, path string, optimum float64) tourFile {
	return tourFile{must(tsp.Read(must(scan.ReadText(path)), &tsp.Options{Base: 1}))[0], name, path, optimum}
}

// tunedOn are the public files on which the search's constants were chosen.
var tunedOn = []string{
	"pcb442", "att532", "gr666", "rat783", "dsj1000", "pr1002", "si1032", "d1291", "rl1323",
	"u1432", "fl1577", "d1655", "u2152", "pr2392", "fl3795", "fnl4461", "rl5915", "d18512",
}

func (f tourFile) tuned() bool { return slices.Contains(tunedOn, f.name) }

// label is the file's name in a table.
func (f tourFile) label() string {
	if f.tuned() {
		return f.name + " (tuned on)"
	}
	return f.name
}

// freshCities is the size of a generated file beside the public ones.
const freshCities = 2000

// The kinds of TSPLIB file, by their extensions.
const (
	symmetric  = ".tsp"
	asymmetric = ".atsp"
)

// tsplib returns every public file of a kind that has from least to most cities, smallest first.
func (b *bench) tsplib(kind string, least, most int) (files []tourFile) {
	table, ok := b.public("tsplib", "optima.tsv")
	if !ok {
		return nil
	}
	for _, row := range readTSV(table) {
		if name, ok := strings.CutSuffix(row[0], kind); ok {
			if f := openTour(name, filepath.Join(filepath.Dir(table), row[0]), number(row[1])); least <= f.N && f.N <= most {
				files = append(files, f)
			}
		}
	}
	slices.SortStableFunc(files, func(x, y tourFile) int { return x.N - y.N })
	return files
}

// freshTour writes a TSPLIB file that has never been run: its seed is the time of day.
func (b *bench) freshTour(shape gen.Shape, n int) tourFile {
	points := gen.Square().Points(shape, n, sa.NewRand(uint64(time.Now().UnixNano())))
	text := fmt.Appendf(nil, "TYPE: TSP\nDIMENSION: %d\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n", n)
	for i, p := range points {
		text = fmt.Appendln(text, i+1, p[0], p[1])
	}
	name := fmt.Sprintf("%s-%d", shape, n)
	return openTour(name, b.write(name+symmetric, string(text)+"EOF\n"), 0)
}

// boundedTour is a fresh tour whose excess is counted from its lower bound.
func (b *bench) boundedTour(shape gen.Shape, n int) tourFile {
	f := b.freshTour(shape, n)
	f.optimum = b.lowerBound(f)
	return f
}

// lowerBound returns the one that anneal gives for a file.
func (b *bench) lowerBound(f tourFile) float64 {
	var ans struct {
		Bound float64 `json:"lower_bound"`
	}
	check(json.Unmarshal([]byte(b.time(b.ours("tsp", "--bound", "--json", "--steps", "1", f.path)).stdout), &ans))
	if f.optimum != 0 && ans.Bound > f.optimum {
		log.Panicf("%s: the bound %v is above the optimum, %v", f.name, ans.Bound, f.optimum)
	}
	return ans.Bound
}

// measure returns the length of a tour by the scorer, which shares no code with any search.
func (f tourFile) measure(cities []int) float64 {
	claim := answer.Claim{Answer: answer.Answer{Fields: []answer.Field{{Name: tsp.TourField, Ints: cities}}}}
	length := must(f.Scorer().Score(claim)).Value
	if length < f.optimum {
		log.Panicf("%s: a tour of %v is below the optimum, %v", f.name, length, f.optimum)
	}
	return length
}

func (f tourFile) trial(cities []int, t timing) trial {
	return trial{value: f.measure(cities), best: f.optimum, seconds: t.seconds}
}

// tourCommand is anneal on a file, printing its tour as the peers write theirs.
func (b *bench) tourCommand(f tourFile, seed int, flags ...string) command {
	return b.ours(append([]string{"tsp", f.path, "--print", "{tour}", "--seed", strconv.Itoa(seed)}, flags...)...)
}

func (f tourFile) printed(t timing) trial {
	var cities []int
	for word := range strings.FieldsSeq(t.stdout) {
		cities = append(cities, must(strconv.Atoi(word)))
	}
	return f.trial(cities, t)
}

func (b *bench) annealTour(f tourFile, seed int, flags ...string) trial {
	return f.printed(b.time(b.tourCommand(f, seed, flags...)))
}

// exactly writes a number for a flag.
func exactly(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func (b *bench) readScratch(name string) []byte { return must(os.ReadFile(b.path(name))) }
