package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"anneal/internal/sa/satest"
)

// slowestJudgeFile takes many seconds, so it is left to the benchmarks.
const slowestJudgeFile = "tsp_33810_1"

// TestJudges runs every file of the public judge data with the flags of its
// folder. The output must be what the judge expects, and check must accept it.
func TestJudges(t *testing.T) {
	root := satest.Shared(t, "data", "judges")
	for _, row := range readTable(t, filepath.Join(root, "judges.tsv")) {
		folder, args, compare := filepath.Join(root, row[0]), row[1], row[2]
		inputs, _ := filepath.Glob(filepath.Join(folder, "*.in"))
		tables, _ := filepath.Glob(filepath.Join(folder, "*.csv"))
		if inputs = append(inputs, tables...); len(inputs) == 0 {
			t.Errorf("%s has no inputs", folder)
		}
		for _, input := range inputs {
			stem := strings.TrimSuffix(input, filepath.Ext(input))
			if filepath.Base(stem) == slowestJudgeFile {
				continue
			}
			t.Run(row[0]+"/"+filepath.Base(stem), func(t *testing.T) {
				t.Parallel()
				got := shell(t, "anneal "+args, readFile(t, input))
				if got.status != 0 || got.stderr != "" {
					t.Fatalf("anneal %s: %+v", args, got)
				}
				check := fmt.Sprintf("anneal check %s '%s' - ", args, input)
				switch compare {
				case "score":
					// No tour may be longer than the mark, and a shorter one is welcome.
					check += "--gap 0 --digits 2 " + markFile(t, stem)
				case "exact":
					compareWords(t, got.stdout, string(readFile(t, stem+".out")), 0)
					check += "'" + stem + ".out'"
				default:
					compareWords(t, got.stdout, string(readFile(t, stem+".out")), parseNumber(t, compare))
					check += "--tolerance " + compare + " '" + stem + ".out'"
				}
				if verdict := shell(t, check, []byte(got.stdout)); verdict.status != 0 {
					t.Errorf("%s: %+v", check, verdict)
				}
			})
		}
	}
}

// markFile returns a file that holds the length to reach on a scored input.
func markFile(t *testing.T, stem string) string {
	t.Helper()
	folder, name := filepath.Split(stem)
	var rows [][]string
	switch filepath.Base(folder) {
	case "kattis-tsp":
		rows = [][]string{{name, "276"}} // the optimum; the judge's own output is a greedy tour
	case "coursera-tsp":
		rows = readTable(t, folder+"thresholds.tsv")
	case "google-step":
		rows, name = readTable(t, folder+"lengths.tsv"), strings.TrimPrefix(name, "input_")
	default:
		return "'" + stem + ".out'"
	}
	mark := filepath.Join(t.TempDir(), "mark")
	for _, row := range rows {
		if row[0] == name {
			if err := os.WriteFile(mark, []byte(row[len(row)-1]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return mark
}

// compareWords compares as a judge does: line by line but for trailing space, or number by number within a tolerance.
func compareWords(t *testing.T, got, want string, tolerance float64) {
	t.Helper()
	if tolerance == 0 {
		trim := regexp.MustCompile(`(?m)[ \r]+$`)
		if strings.TrimSpace(trim.ReplaceAllString(want, ""))+"\n" != got {
			t.Errorf("got %q, want %q", got, want)
		}
		return
	}
	if !slices.EqualFunc(strings.Fields(got), strings.Fields(want), func(a, b string) bool {
		return math.Abs(parseNumber(t, a)-parseNumber(t, b)) <= tolerance*max(1, math.Abs(parseNumber(t, b)))
	}) {
		t.Errorf("got %q, want %q within %g", got, want, tolerance)
	}
}

func parseNumber(t *testing.T, word string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(word, 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// TestPublishedTours has check hold each optimal tour of TSPLIB to its published length.
func TestPublishedTours(t *testing.T) {
	folder := satest.Shared(t, "data", "tsplib")
	for _, row := range readTable(t, filepath.Join(folder, "optima.tsv")) {
		stem := filepath.Join(folder, strings.TrimSuffix(row[0], ".tsp"))
		if _, err := os.Stat(stem + ".opt.tour"); err != nil {
			continue
		}
		if verdict := shell(t, fmt.Sprintf("anneal check tsp '%s.tsp' '%[1]s.opt.tour' -", stem), []byte(row[1])); verdict.status != 0 {
			t.Errorf("%s: %+v", row[0], verdict)
		}
	}
}
