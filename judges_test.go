package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"anneal/internal/judgedata"
	"anneal/internal/sa/satest"
)

// slowestJudgeFile takes many seconds, so it is left to the benchmarks.
const slowestJudgeFile = "tsp_33810_1"

// TestJudges runs every file of the public judge data with the flags of its
// folder. The output must be what the judge expects, and check must accept it.
func TestJudges(t *testing.T) {
	folders, err := judgedata.Read(satest.Shared(t, "data", "judges"))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		for _, file := range folder.Files {
			if file.Name != slowestJudgeFile {
				t.Run(folder.Name+"/"+file.Name, func(t *testing.T) { runJudgeFile(t, folder, file) })
			}
		}
	}
}

func runJudgeFile(t *testing.T, folder judgedata.Folder, file judgedata.File) {
	t.Parallel()
	output := filepath.Join(t.TempDir(), "output")
	if got := shell(t, fmt.Sprintf("anneal %s > '%s'", folder.Args, output), readFile(t, file.Path)); got != (printed{}) {
		t.Fatalf("anneal %s: %+v", folder.Args, got)
	}
	if got := string(readFile(t, output)); !folder.Matches(file, got) {
		t.Errorf("got %q, want %q", got, file.Answer)
	}
	check := "anneal " + folder.CheckArgs(file, output)
	if verdict := shell(t, check, []byte(file.Answer)); verdict.status != 0 {
		t.Errorf("%s: %+v", check, verdict)
	}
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
