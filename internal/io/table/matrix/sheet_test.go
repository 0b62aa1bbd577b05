package matrix

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"anneal/internal/io/table"
	"anneal/internal/io/table/tabletest"
)

// writeTriangle writes one side of a matrix, with the given texts on the diagonal and on the other side.
func writeTriangle(m Matrix, lower bool, diagonal, other, delimiter string) (text string) {
	for i := range m.Size {
		cells := make([]string, m.Size)
		for j := range cells {
			switch {
			case i == j:
				cells[j] = diagonal
			case (j < i) == lower:
				cells[j] = fmt.Sprint(m.Costs[i*m.Size+j])
			default:
				cells[j] = other
			}
		}
		text += strings.Join(cells, delimiter) + "\n"
	}
	return text
}

func TestTrianglesGiveTheirMatrix(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for size := 3; size <= 8; size++ {
		m := randomMatrix(size, rng)
		for _, fill := range [][2]string{{"0", "0"}, {"0", ""}, {"", ""}, {"-", ""}, {"NA", "NA"}, {"0", "nan"}, {"0", `""`}} {
			for variant := range 4 {
				rows := writeTriangle(m, variant%2 == 0, fill[0], fill[1], []string{",", "\t"}[variant/2])
				counted := fmt.Sprintln(size) + rows
				for text, cases := range map[string]table.Cases{rows: "", "Costs\n" + counted: "", counted + counted: table.CasesToEOF} {
					got, err := Read([]byte(text), Form{Form: table.Form{Cases: cases}, MaxSize: 8, Triangle: true})
					if err != nil || !slices.Equal(got[len(got)-1].Costs, m.Costs) {
						t.Errorf("%q: got %v, %v; want %v", text, got, err, m)
					}
				}
			}
		}
	}
}

func TestReadTriangles(t *testing.T) {
	for _, c := range []struct{ text, noEdge, want string }{
		{"1\n0\n", "", "[{1 [0]}]"},
		{"2\n5\n", "", "[{2 [0 5 5 0]}]"},
		{"0 5\n5 0\n", "", "[{2 [0 5 5 0]}]"},
		{"2\n99\n5 99\n", "", "[{2 [0 5 5 0]}]"},
		{"5 inf\n7\n", "INF", "[{3 [0 5 +Inf 5 0 7 +Inf 7 0]}]"},
		{"0 5 0\n0 0 7\n0 0 0\n", "0", "[{3 [0 5 +Inf 5 0 7 +Inf 7 0]}]"},
		{"A,0,5,6\nB,0,0,7\nC,0,0,0\n", "", "[{3 [0 5 6 5 0 7 6 7 0] [A B C]}]"},
		{"0 5 0\n0 0 7\n0 0 0\n", "", "[{3 [0 5 0 5 0 7 0 7 0]}]"},
	} {
		got, err := Read([]byte(c.text), Form{MaxSize: 5, NoEdge: noEdgeOf(c.noEdge), Triangle: true})
		if err != nil || describeMatrices(got) != c.want {
			t.Errorf("%q: got %v, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestReadTrianglesRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"3\n":                                 "line 1: expected a row of costs*",
		"4\n10 15 20 35 25 30\n":              "line 2: *give each row its own line*",
		"0 5 6\n1 0 7\n6 7 0\n":               "line 2: expected one triangle, found two that differ in column 1*",
		"99\n5 99\n6 7 99\n":                  "line 1: ambiguous*may have its diagonal or not*",
		"0\n5 0\n6 7 1\n":                     "line 1: ambiguous*its diagonal*",
		"1\n2 5\n3 6 7\n4 8 9 2\n":            "line 1: ambiguous*labels*",
		"1 2 3 4\n5 6 7\n8 9\n2\n":            "line 1: ambiguous*labels*",
		"0\n5 0\n6 7 0\n8 0\n":                "line 4: expected rows of 4 numbers, found 2",
		"5\n0\n5 0\n6 7 0\n":                  "line 4: expected a matrix of 5 rows, found 3",
		"0,65,36,\n0,0,86,\n0,0,0,\n0,0,0,\n": "line 4: expected a square matrix, found 4 rows and 3 columns; one is lost or extra*",
		"0,36,65,\n0,0,86,\n0,0,0,\n0,0,0,\n": "line 4: expected a square matrix, found 4 rows and 3 columns; one is lost or extra*",
		"0,,\n5,0,\n6,,0\n":                   "line 3:*empty cell*",
		"0\n5 0\nNA 7 0\n":                    "line 3: expected a cost from 0*a missing edge",
		"0 5 -1\n0 7\n0\n":                    "line 1: expected a cost from 0 to 1e+15, found \"-1\"*a missing edge",
		"9 8 7 6 5\n4 3 2 1\n5 6 7\n8 9\n2":   "line 1: expected a matrix of at most 5 columns, found more",
	} {
		_, err := Read([]byte(text), Form{MaxSize: 5, Triangle: true})
		tabletest.CheckRefusal(t, text, err, want)
	}
}

// randomMatrix is symmetric, with costs that keep the triangle inequality.
func randomMatrix(size int, rng *rand.Rand) Matrix {
	m := Matrix{Size: size, Costs: make([]float64, size*size)}
	for i := range size {
		for j := range i {
			cost := float64(1e6+rng.IntN(1e6)) / 4
			m.Costs[i*size+j], m.Costs[j*size+i] = cost, cost
		}
	}
	return m
}

// sheetStyle is one way to write a symmetric matrix.
type sheetStyle struct {
	labels        []string
	above, beside bool
	corner        string
	cells         string // which are written: "all", "lower", "upper" or, moved to the left, "ragged"
	diagonal      string
	delimiter     string
	top           string // a title or a count
}

func (st sheetStyle) write(m Matrix) string {
	var rows [][]string
	if st.above && st.beside {
		rows = append(rows, append([]string{st.corner}, st.labels...))
	} else if st.above {
		rows = append(rows, st.labels)
	}
	for i := range m.Size {
		var cells []string
		if st.beside {
			cells = append(cells, st.labels[i])
		}
		for j := range m.Size {
			switch {
			case st.cells == "ragged" && (j < i || (j == i && st.diagonal == "")):
			case i == j:
				cells = append(cells, st.diagonal)
			case st.cells == "all" || (j < i) == (st.cells == "lower"):
				cells = append(cells, fmt.Sprint(m.Costs[i*m.Size+j]))
			default:
				cells = append(cells, "")
			}
		}
		rows = append(rows, cells)
	}
	text := st.top
	for _, row := range rows {
		text += strings.Join(row, st.delimiter) + "\r\n"
	}
	return text
}

// Cities along a road have rising costs from the first, which are no ids.
func TestChartOfOneRoadIsRead(t *testing.T) {
	got, err := Read([]byte("10\n30 20\n35 25 5\n50 40 20 15\n90 80 60 55 40\n"), Form{MaxSize: 6})
	if err != nil || !slices.Equal(got[0].Costs[:6], []float64{0, 10, 30, 35, 50, 90}) {
		t.Errorf("got %v, %v", got, err)
	}
}

// Every sheet gives its matrix and its names. One whose labels are numbers may be refused instead, if its diagonal is empty.
func TestSheetsGiveTheirMatrix(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	labels := [][]string{
		{"Ash", "X", `"Old Oak"`, "NA", "Elm", "Fir", "Yew"},
		{"0", "1", "2", "3", "4", "5", "6"},
		{`"1"`, `"2"`, `"3"`, `"4"`, `"5"`, `"6"`, `"7"`},
		{"Depot", "1", "2", "3", "4", "5", "6"},
	}
	for range 5000 {
		m, kind := randomMatrix(4+rng.IntN(4), rng), rng.IntN(len(labels))
		st := sheetStyle{
			labels: labels[kind][:m.Size], above: rng.IntN(2) == 0, beside: rng.IntN(2) == 0, corner: pick("", `""`, "km"),
			cells: pick("all", "all", "lower", "upper", "ragged"), diagonal: pick("0", "0", "-", ""),
			delimiter: pick(",", ";", "\t", ", ", " "), top: pick("", "", "Distances\n\n", "# km\n", fmt.Sprintln(m.Size)),
		}
		if st.delimiter == " " && st.cells == "all" && st.diagonal == "" {
			continue // spaces cannot show an empty cell
		}
		if counted := strings.HasPrefix(st.top, fmt.Sprint(m.Size)); counted && kind > 0 && st.cells != "all" {
			continue // the count may be the tip of a triangle with ids, or happen to count its words
		}
		text := st.write(m)
		got, err := Read([]byte(text), Form{MaxSize: 8})
		var names []string
		for i := 0; i < m.Size && (st.above || st.beside); i++ {
			names = append(names, strings.Trim(st.labels[i], `"`))
		}
		if err != nil && kind > 0 && names != nil && (st.diagonal == "" || (st.cells != "all" && st.diagonal != "0") || st.cells == "ragged" || (st.cells == "upper" && st.delimiter == " ")) {
			continue
		}
		if err != nil || !slices.Equal(got[0].Costs, m.Costs) || !slices.Equal(got[0].Names, names) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
