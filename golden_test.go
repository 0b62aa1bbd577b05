package main

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// TestGolden runs each row of testdata/SUBCOMMAND/cases.tsv: a name, flags,
// where the answer comes from, and the exit status unless it is 0. NAME.in must
// print NAME.out and nothing else. Where NAME.err stands instead, it must be
// refused with that line.
func TestGolden(t *testing.T) {
	tables, err := filepath.Glob("testdata/*/cases.tsv")
	if err != nil || len(tables) == 0 {
		t.Fatalf("no golden cases: %v", err)
	}
	for _, table := range tables {
		folder := filepath.Dir(table)
		for _, row := range readTable(t, table) {
			command, stem := "anneal "+filepath.Base(folder)+" "+row[1], filepath.Join(folder, row[0])
			t.Run(filepath.Base(folder)+"/"+row[0], func(t *testing.T) {
				t.Parallel()
				want := printed{}
				if refusal, _ := filepath.Glob(stem + ".err"); len(refusal) > 0 {
					want = printed{stderr: string(readFile(t, stem+".err")), status: 1}
				} else {
					want.stdout = string(readFile(t, stem+".out"))
				}
				if len(row) > 3 {
					want.status, _ = strconv.Atoi(row[3])
				}
				if got := shell(t, command, readFile(t, stem+".in")); got != want {
					t.Errorf("%s < %s.in\n got %+v\nwant %+v", command, stem, got, want)
				}
			})
		}
	}
}

// readTable returns the rows of a tab-separated file, below its header.
func readTable(t *testing.T, name string) [][]string {
	t.Helper()
	var rows [][]string
	for line := range strings.Lines(string(readFile(t, name))) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}
