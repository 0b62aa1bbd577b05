// Bench times the built binary, and whichever peers are on PATH, as whole
// processes in turn. It prints the tables of docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// section is a group of tables that can be run by its name.
type section struct {
	name string
	run  func(*bench)
}

func sections() []section {
	return []section{
		{"points", benchPoints},

		{"tsp-defaults", (*bench).defaultTours},
		{"tsp-linkern", (*bench).versusLinkern},
		{"tsp-kicks", (*bench).versusLongLinkern},
		{"tsp-lkh", (*bench).versusLKH},
		{"tsp-large", (*bench).largeTours},
		{"tsp-asymmetric", (*bench).asymmetricTours},
		{"tsp-minute", (*bench).longTours},
		{"tsp-kinds", (*bench).tourKinds},
		{"tsp-awkward", (*bench).awkwardTours},
		{"tsp-bound", (*bench).bounds},

		{"sat", benchSAT},

		{"jobshop", benchJobshop},

		{"fold", (*bench).fold},

		{"func", benchFunc},

		{"pixels", benchPixels},

		{"check", benchCheck},
		{"corners", benchCorners},
		{"variants", benchVariants},
		{"judges", (*bench).judges},
		{"proofs", (*bench).proofs},
		{"tiny-tours", (*bench).tinyTours},
	}
}

// bench is what every section needs.
type bench struct {
	anneal  string // the binary
	data    string // the folder of public test data
	scratch string // where commands run and inputs are written
	seeds   int
}

func main() {
	log.SetFlags(0)
	binary := flag.String("anneal", "bin/anneal", "the binary to time")
	data := flag.String("data", "../shared/data", "the folder of public test data")
	only := flag.String("only", "", "run the sections whose names match this regular expression")
	seeds := flag.Int("seeds", 5, "runs of each command")
	flag.Parse()

	scratch := must(os.MkdirTemp("", "anneal-bench"))
	defer os.RemoveAll(scratch)
	b := &bench{anneal: must(filepath.Abs(*binary)), data: must(filepath.Abs(*data)), scratch: scratch, seeds: *seeds}
	wanted := must(regexp.Compile(*only))
	for _, s := range sections() {
		if wanted.MatchString(s.name) {
			fmt.Printf("<!-- %s -->\n", s.name)
			s.run(b)
		}
	}
}

// must ends the benchmark at any error: a figure from a broken run is worse than none.
func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
