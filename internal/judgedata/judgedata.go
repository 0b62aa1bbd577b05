// Package judgedata reads the folder of public judge problems, for the tests and the benchmarks.
package judgedata

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The ways to compare an output, beside a tolerance.
const (
	exact  = "exact"
	scored = "score" // any valid tour, the shorter the better
)

// kattisOptimum stands in for that judge's sample output, which is a greedy tour.
const kattisOptimum = "276"

// Folder is one judge's problem.
type Folder struct {
	Name  string
	Args  string // of anneal, as a shell takes them
	Files []File

	compare string
}

// File is one input.
type File struct {
	Name, Path string
	// Answer is the judge's output. On a scored input it is a tour or a length to match, if there is one.
	Answer string
}

// Read returns the folders that judges.tsv lists under root.
func Read(root string) ([]Folder, error) {
	rows, err := readRows(filepath.Join(root, "judges.tsv"))
	if err != nil {
		return nil, err
	}
	var folders []Folder
	for _, row := range rows {
		folder := Folder{Name: row[0], Args: row[1], compare: row[2]}
		inputs, _ := filepath.Glob(filepath.Join(root, folder.Name, "*.in"))
		tables, _ := filepath.Glob(filepath.Join(root, folder.Name, "*.csv"))
		for _, path := range append(inputs, tables...) {
			stem := strings.TrimSuffix(path, filepath.Ext(path))
			answer, err := readAnswer(stem)
			if err != nil {
				return nil, err
			}
			folder.Files = append(folder.Files, File{filepath.Base(stem), path, answer})
		}
		if len(folder.Files) == 0 {
			return nil, fmt.Errorf("%s has no inputs", folder.Name)
		}
		folders = append(folders, folder)
	}
	return folders, nil
}

func readAnswer(stem string) (string, error) {
	folder, name := filepath.Split(stem)
	var marks string
	switch filepath.Base(folder) {
	case "kattis-tsp":
		return kattisOptimum, nil
	case "coursera-tsp":
		marks = "thresholds.tsv"
	case "google-step":
		marks, name = "lengths.tsv", strings.TrimPrefix(name, "input_")
	default:
		text, err := os.ReadFile(stem + ".out")
		return string(text), err
	}
	rows, err := readRows(folder + marks)
	if i := slices.IndexFunc(rows, func(row []string) bool { return row[0] == name }); i >= 0 {
		return rows[i][len(rows[i])-1], nil
	}
	return "", err
}

func readRows(name string) (rows [][]string, err error) {
	text, err := os.ReadFile(name)
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows, err
}

// Scored reports whether the judge takes any valid tour.
func (f Folder) Scored() bool { return f.compare == scored }

// CheckArgs returns the arguments, for a shell, with which anneal judges the
// named output. It expects the file's Answer on standard input.
func (f Folder) CheckArgs(file File, output string) string {
	args := fmt.Sprintf("check %s '%s' '%s'", f.Args, file.Path, output)
	if file.Answer != "" {
		args += " -"
	}
	switch f.compare {
	case exact:
		return args
	case scored:
		return args + " --gap 0 --digits 2"
	default:
		return args + " --tolerance " + f.compare
	}
}

// Matches compares an output with the file's Answer as the judge does, with no
// help from anneal: but for trailing space, or number by number. Any output matches a scored input.
func (f Folder) Matches(file File, output string) bool {
	switch f.compare {
	case exact:
		return output == strings.TrimSpace(regexp.MustCompile(`(?m)[ \r]+$`).ReplaceAllString(file.Answer, ""))+"\n"
	case scored:
		return true
	}
	return slices.EqualFunc(strings.Fields(output), strings.Fields(file.Answer), func(got, want string) bool {
		return math.Abs(number(got)-number(want)) <= number(f.compare)*max(1, math.Abs(number(want)))
	})
}

// number returns NaN, which matches nothing, for a word that is none.
func number(word string) float64 {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
