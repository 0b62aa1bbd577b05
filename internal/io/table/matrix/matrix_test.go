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

// noEdgeOf takes two single quotes for an empty cell, and nothing for no NoEdge.
func noEdgeOf(word string) NoEdge {
	if word == "" {
		return NoEdge{}
	}
	return ParseNoEdge(strings.Trim(word, "'"))
}

func describeMatrices(matrices []Matrix) string {
	return strings.ReplaceAll(fmt.Sprint(matrices), " []}", "}")
}

func TestReadMatrices(t *testing.T) {
	for _, c := range []struct {
		text, noEdge string
		cases        table.Cases
		want         string
	}{
		{"2\n0 1\n2 0\n", "", "", "[{2 [0 1 2 0]}]"},
		{"0,1\n2,0\n", "", "", "[{2 [0 1 2 0]}]"},
		{"2 0 1 2 0", "", "", "[{2 [0 1 2 0]}]"},
		{"2\n0 1 2\n0\n", "", "", "[{2 [0 1 2 0]}]"},
		{"2\n-1 1\n2 1e30\n", "", "", "[{2 [-1 1 2 1e+30]}]"},
		{"2\n0 -1\n2 0\n", "-1", "", "[{2 [0 +Inf 2 0]}]"},
		{"2\n1 0.0\n2 1\n", "0", "", "[{2 [1 +Inf 2 1]}]"},
		{"2\n0 INF\n2 0\n", "inf", "", "[{2 [0 +Inf 2 0]}]"},
		{"2\n0 5\n0 0\n", "", "", "[{2 [0 5 0 0]}]"},
		{"0 0\n0 0\n", "", "", "[{2 [0 0 0 0]}]"},
		{"0 1 2\n1 0 3\n2 3 0\n", "", "", "[{3 [0 1 2 1 0 3 2 3 0]}]"},
		{"4\n0 1 2 3\n1 0 1 2\n2 1 0 1\n3 2 1 0\n", "", "", "[{4 [0 1 2 3 1 0 1 2 2 1 0 1 3 2 1 0]}]"},
		{"0 x 1 1 1\nx 0 1 1 1\n1 1 0 x 1\n1 1 x 0 1\n2 1 1 1 0\n", "x", "", "[{5 [0 +Inf 1 1 1 +Inf 0 1 1 1 1 1 0 +Inf 1 1 1 +Inf 0 1 2 1 1 1 0]}]"},
		{"3\n,1,2\n1,,3\n2,3,\n", "", "", "[{3 [0 1 2 1 0 3 2 3 0]}]"},
		{"0,5,\n5,0,7\n,7,0\n", "''", "", "[{3 [0 5 +Inf 5 0 7 +Inf 7 0]}]"},
		{"0\t\t5, 6 # a\n5\t0\t7\n6\t7\t\t0\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0]}]"},
		{"3\n5 6\n7 8 9\n1 2 4 9\n", "", "", "[{5 [0 3 5 7 1 3 0 6 8 2 5 6 0 9 4 7 8 9 0 9 1 2 4 9 0]}]"},
		{"[\n [null,\n  1],\n [2, 0],\n]\n", "", "", "[{2 [0 1 2 0]}]"},
		{"array([[0., 1.],\n       [2., 0.]], dtype=float32)\n", "", "", "[{2 [0 1 2 0]}]"},
		{`[['', 'A, "B"', "C's (2)"], ['A, "B"', 0, 1], ["C's (2)", 2, 0]]`, "", "", `[{2 [0 1 2 0] [A, "B" C's (2)]}]`},
		{"     [,1] [,2] [,3]\n[1,]    0    5    6\n[2,]    5    0    7\n[3,]    8    7    0\n", "", "", "[{3 [0 5 6 5 0 7 8 7 0]}]"},
		{"     A B\n[1,] 0 5\n[2,] 6 0\n", "", "", "[{2 [0 5 6 0] [A B]}]"},
		{"  [,1] [,2]\nA    0    5\nB    6    0\n", "", "", "[{2 [0 5 6 0] [A B]}]"},
		{"[[0. 1.]\n [2. 0.]]\n", "", "", "[{2 [0 1 2 0]}]"},
		{`[["", "A", "B [1]"], ["A", 0, 1], ["B [1]", 2, 0]]`, "", "", "[{2 [0 1 2 0] [A B [1]]}]"},
		{"0\t\t676\t874\n730\t0\t\t409\n787\t418\t0\n", "", "", "[{3 [0 676 874 730 0 409 787 418 0]}]"},
		{"3\n\t1\t2\n1\t\t3\n2\t3\t\n", "", "", "[{3 [0 1 2 1 0 3 2 3 0]}]"},
		{"0\t\t81\t\t25\n81\t\t9\t\t65\n25\t\t65\t\t2\n", "", "", "[{3 [0 81 25 81 0 65 25 65 0]}]"},
		{"0,\t5\n6,\t0\n;\n", "", "", "[{2 [0 5 6 0]}]"},
		{"\tOld Oak\tElm\n0\t0\t5\n1\t6\t0\n", "", "", "[{2 [0 5 6 0] [Old Oak Elm]}]"},
		{"id,0,1\n31,0,5\n84,6,0\n", "", "", "[{2 [0 5 6 0] [31 84]}]"},
		{",Ox,Ca\nOxford,0,5\nCambridge,6,0\n", "", "", "[{2 [0 5 6 0] [Oxford Cambridge]}]"},
		{",X,Y\n0,0,5\n1,6,0\n", "", "", "[{2 [0 5 6 0] [X Y]}]"},
		{",town,A,B\n0,A,0,5\n1,B,6,0\n", "", "", "[{2 [0 5 6 0] [A B]}]"},
		{",#1,#2\n#1,0,5\n# so far\n#2,6,0\n", "", "", "[{2 [0 5 6 0] [#1 #2]}]"},
		{"  1 2\n2 5\n3 6 7\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{",B,C\nA,5,6\nB,,7\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [A B C]}]"},
		{"id,1,2,3\n1,0,5,6\n2,5,0,7\n3,6,7,0\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"1,,5,6\n2,,,7\n3,,,\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"0 5 9999 7\n5 0 6 8\n9999 6 0 4\n7 8 4 0\n", "", "", "[{4 [0 5 9999 7 5 0 6 8 9999 6 0 4 7 8 4 0]}]"},
		{"0 5 70 30\n5 0 -1 40\n70 -1 0 -1\n30 40 -1 0\n", "-1", "", "[{4 [0 5 70 30 5 0 +Inf 40 70 +Inf 0 +Inf 30 40 +Inf 0]}]"},
		{"20 4 2\n1 34 0\n1 0 32\n", "", "", "[{3 [0 4 2 1 0 0 1 0 0]}]"},
		{"3\n5 4\n4 5 3\n", "", "", "[{4 [0 3 5 4 3 0 4 5 5 4 0 3 4 5 3 0]}]"},
		{",A,B,C,D\nB,1\nC,2,1\nD,3,2,1\n", "", "", "[{4 [0 1 2 3 1 0 1 2 2 1 0 1 3 2 1 0] [A B C D]}]"},
		{"[[null,65,36],[65,0,86],[36,86,0]]", "", "", "[{3 [0 65 36 65 0 86 36 86 0]}]"},
		{"2\n710 0 5\n68 6 0\n", "", "", "[{2 [0 5 6 0] [710 68]}]"},
		{",1,2,3,4\n1,,7,9,4\n2,7,,5,8\n3,9,5,,6\n4,4,8,6,\n", "", "", "[{4 [0 7 9 4 7 0 5 8 9 5 0 6 4 8 6 0] [1 2 3 4]}]"},
		{"0\t30 # there\n36\t0\n", "", "", "[{2 [0 30 36 0]}]"},
		{",A,B\nA,0,5 # there, by bus\nB,6,-,# and back\n", "", "", "[{2 [0 5 6 0] [A B]}]"},
		{",803,101\n0,0,5\n1,6,0\n", "", "", "[{2 [0 5 6 0] [0 1]}]"},
		{"1 2 3\n0 5 6\n0 7\n0\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"80331 0 5\n10115 6 0\n", "", "", "[{2 [0 5 6 0] [80331 10115]}]"},
		{",B,c,A\nA,5,6,0\nB,0,7,1\nC,3,0,2\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0] [A B C]}]"},
		{"id,20,30,10\n10,5,,0\n20,0,7,1\n30,3,0,2\n", "''", "", "[{3 [0 5 +Inf 1 0 7 2 3 0] [10 20 30]}]"},
		{"3\n10 20 30\n0 5 6\n1 0 7\n2 3 0\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0] [10 20 30]}]"},
		{"3\n0 5 6 1\n0 7 2 3\n0\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0]}]"},
		{"2\n,0 5\n,6 0\n", "", "", "[{2 [0 5 6 0]}]"},
		{"0,,5,,6\n1,,0,,7\n2,,3,,0\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0]}]"},
		{"0 5 6,\n,,\n1 0 7,\n2 3 0,\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0]}]"},
		{"0\t5\t6\n\t1\t0\t7\n2\t3\t0\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0]}]"},
		{"2\n9999\t\t5\n6\t9999\n", "", "", "[{2 [9999 5 6 9999]}]"},
		{"2\n7 5 6\n9\n", "", "", "[{2 [7 5 6 9]}]"},
		{"1,,1,2\n2,1,,1\n3,2,1,\n", "", "", "[{3 [0 1 2 1 0 1 2 1 0] [1 2 3]}]"},
		{",51,77,6\n4,,29,9\n95,7,,61\n74,72,53,\n", "", "", "[{4 [0 51 77 6 4 0 29 9 95 7 0 61 74 72 53 0]}]"},
		{"3\n0\t\t1\t2\n1\t9999\t3\n2\t3\t0\n", "", "", "[{3 [0 1 2 1 9999 3 2 3 0]}]"},
		{"3\n1 2 3 4\n5 6 7 8\n9\n", "", "", "[{3 [1 2 3 4 5 6 7 8 9]}]"},
		{"3\nX,0\nY,3,0\nZ,4,5,0\n", "", "", "[{3 [0 3 4 3 0 5 4 5 0] [X Y Z]}]"},
		{"803,17,240\n0,5,6\n1,0,7\n2,3,0\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0] [803 17 240]}]"},
		{"3\n\t9999 3 4\n\t3 9999 5\n\t4 5 0\n", "", "", "[{3 [9999 3 4 3 9999 5 4 5 0]}]"},
		{"3\n5\t0\t1\n1\t6\t0\n1\t1\t7\n", "", "", "[{3 [5 0 1 1 6 0 1 1 7]}]"},
		{"9 2 M\t\nM 4 2\t\n1 7 0\t\n", "M", "", "[{3 [0 2 +Inf +Inf 0 2 1 7 0]}]"},
		{"Distance matrix\n0 3 4\n3 0 5\n4 5 0\n", "", "", "[{3 [0 3 4 3 0 5 4 5 0]}]"},
		{",Store #1,Store #2\nStore #1,,3\nStore #2,4,\n", "", "", "[{2 [0 3 4 0] [Store #1 Store #2]}]"},
		{"0 1 2 3\n1 0 1 2\n2 1 0 1\n3 2 1 0\n", "", "", "[{4 [0 1 2 3 1 0 1 2 2 1 0 1 3 2 1 0]}]"},
		{"1\t\t5\t6\n2\t5\t\t7\n3\t6\t7\t\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"\t1\t\t5\t6\n\t2\t5\t\t7\n\t3\t6\t7\t\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"3\n1\t\t5\t6\n2\t5\t\t7\n3\t6\t7\t\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"3\n1\t2\t3\n\t5\t6\n5\t\t7\n6\t7\t\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"1\t2\t3\n\t5\t6\n5\t\t7\n6\t7\t\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0] [1 2 3]}]"},
		{"5\n1 2 3 4 5\n1 0\n2 3 0\n3 5 4 0\n4 9 8 3 0\n5 1 7 2 6 0\n", "", "", "[{5 [0 3 5 9 1 3 0 4 8 7 5 4 0 3 2 9 8 3 0 6 1 7 2 6 0] [1 2 3 4 5]}]"},
		{"3\n803 0 3 4\n17 0 5\n240 0\n", "", "", "[{3 [0 3 4 3 0 5 4 5 0] [803 17 240]}]"},
		{"803\t\t5\t6\n17\t1\t\t7\n240\t2\t3\t\n", "", "", "[{3 [0 5 6 1 0 7 2 3 0] [803 17 240]}]"},
		{"2\n\t\t9999\t51\n\t51\t9999\n", "", "", "[{2 [9999 51 51 9999]}]"},
		{"3\n1 2 3\t\t# a\n4 5 6\t\t\t# b\n7 8 9\n", "", "", "[{3 [1 2 3 4 5 6 7 8 9]}]"},
		{"3\n\t1 2 3\n\t\t4 5 6\n\t7 8 9\n", "", "", "[{3 [1 2 3 4 5 6 7 8 9]}]"},
		{"-1\n5 -1\n6 7 -1\n", "", "", "[{3 [0 5 6 5 0 7 6 7 0]}]"},
		{"2\n1\n7\n1\n8\n", "", table.CountedCases, "[{1 [7]} {1 [8]}]"},
	} {
		got, err := Read([]byte(c.text), Form{Form: table.Form{Cases: c.cases}, MaxSize: 5, NoEdge: noEdgeOf(c.noEdge)})
		if err != nil || describeMatrices(got) != c.want {
			t.Errorf("%q: got %v, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestReadMatricesRefuses(t *testing.T) {
	fiveCases := "5\n" + "2\n0 1\n1 0\n" + "2\n0 1\n1 0\n" + "2\n0 1\n1 0\n" + "2\n0 1\n1 0\n" + "2\n0 1\n1 0\n"
	for text, want := range map[string]string{
		"2\n0 -1\n2 0\n": "line 2: expected a cost from 0*a missing edge",
		"7\n0\n":         "line 1: expected the count*6)*",
		"0 1 2 3 4 5 6\n0 1 2 3 4 5\n0 1 2 3 4\n0 1 2 3\n0 1 2\n0 1\n0\n": "line 1: expected a matrix of at most 6 columns*",
		"0 1 2\n1 0 3\n":                       "line 2: expected a square matrix, found 2 rows and 3 columns; one is lost or extra*",
		"0 2\n1 0\n1 1\n":                      "line 3: expected a square matrix, found 3 rows and 2 columns; one is lost or extra*",
		"3\n2 1\n3 4\n5 6\n":                   "line 2: expected rows of 3 numbers, found 2",
		"0 5 6\n0 0 7\n0 0 0\n":                "line 1: ambiguous: only one triangle*to mirror",
		"# a\n9 0 0\n5 9 0\n6 7 9\n":           "line 2: ambiguous: only one triangle*",
		"0,1,2,3\n1,0,5,6\n2,5,0,7\n3,6,7,0\n": "line 1: ambiguous: the first row or column looks like labels*",
		"x,0,1,2\n0,0,5,6\n1,5,0,7\n2,6,7,0\n": "line 1: ambiguous: the first row or column looks like labels*",
		"0 10 25 31 47 90\n10 0 1 1 1 1\n25 1 0 1 1 1\n31 1 1 0 1 1\n47 1 1 1 0 1\n90 1 1 1 1 0\n": "line 1: ambiguous*labels*",
		"3\n0 9 4 7\n9 0 5 6\n4 5 0 8\n7 6 8 0\n":                                                  "line 2: expected rows of 3 numbers, found 4",
		"3\n0 1 2\n1 0 3\n2 3 0\n5 6 7\n":                                                          "line 5: expected the end of the input*",
		"2\n0\n":                                                                                   "line 2: expected 2 rows*",
		"0,5,\n5,0,7\n,7,0\n":                                                                      "line 1: expected cost 3 of the row, found an empty cell*missing edge",
		"A,B,C\n0,5,6\n5,0,7\n":                                                                    "line 3: expected a square matrix*lost or extra*",
		"A,B,C,D\n50,0,2,75\n13,2,0,66\n26,75,66,0\n":                                              "line 4: expected a square matrix*lost or extra*",
		"1,2,3,4\n0,66,40,60\n96,0,11,75\n17,3,33,0\n":                                             "line 1: ambiguous: the rows have their 0 off the diagonal*",
		"10115\n15599,16\n12857,71,55\n14228,106,90,35\n":                                          "line 1: ambiguous*looks like labels*",
		"15599,2,7,6\n11486,9,2\n10115,8\n12857\n":                                                 "line 1: ambiguous*looks like labels*",
		"A,B\n0,5,6\n5,0,7\n6,7,0\n":                                                               "line 1: expected 3 labels for the matrix, found 2",
		",A,B,C\nA,0,5,6\nC,5,0,7\nD,6,7,0\n":                                                      `line 1: ambiguous: "C" labels a column and a row in different places*`,
		",A,B,Total\nA,0,5,5\nB,5,0,5\nTotal,5,5,10\n":                                             `line 4: expected the end of the matrix, found the footer "Total*`,
		",Total,A,B\nTotal,10,5,5\nA,5,0,5\nB,5,5,0\n":                                             `line 1: ambiguous: "Total"*`,
		",A,B,C\nA,0,5,6\nB,5,0,7 km\nC,6,7,0\n":                                                   `line 3: expected a cost*found "7 km"*`,
		"0\n5o,0\n6,7,0\n":                                                                         `line 2: expected a cost*found "5o"*`,
		"5 6o 7\n8 9\n3\n":                                                                         `line 1: expected a cost*found "6o"*`,
		"1,5\n2,5;3\n4,5;6;7\n":                                                                    "line *decimal comma",
		",A,B,C\nA,1\nB,5,2\nC,6,7,3\n":                                                            "line 1: ambiguous*",
		"3 0 5 1\n4 5 0 7\n2 1 7 0\n":                                                              "line *: expected a square matrix*one is lost or extra*",
		"3 4 2\n0 5 1\n5 0 7\n1 7 0\n":                                                             "line *: expected a square matrix*one is lost or extra*",
		",1,2,3,4\n1,,1,2,3\n2,1,,1,2\n3,2,1,,1\n4,3,2,1,\n":                                       "line 1: ambiguous*looks like labels*",
		",A,B\nA,0,5\nB,5,0\n\nSource: OSM 2024,,\n":                                               `line 5: expected the end of the matrix, found the footer "Source: OSM 2024"*`,
		"3\n0 1 2\n1 0 3\n2 3 0\nAll in km\n":                                                      `line 5: expected the end of the matrix, found the footer "All in km"*`,
		"A,0,5\nB,5,0\nTotal,5,5\n":                                                                `line 3: expected the end of the matrix, found the footer "Total,5,5"*`,
		",0,1\n1,0,5\n2,5,0\n":                                                                     `line 1: ambiguous: "1" labels a column and a row in different places*`,
		"0,,\n5,0,\n,7,0\n":                                                                        "line 1: ambiguous: only one triangle*",
		"1,2\n3\n":                                                                                 "line 2: expected rows of 2 numbers, found 1*",
		"array([[0,1],[1,0]]) * 2":                                                                 "expected one list of lists*",
		"[[0,1'000],[1'000,0]]":                                                                    "*thousands separators",
		"New York 0 5\nBoston 5 0\n":                                                               "*a name that has a space in double quotes*",
		"     [,1] [,2]\n[1,] 0 5\n[2,] 5 0\n[3,] 6 7\n     [,3]\n[1,] 6\n[2,] 7\n[3,] 0\n": "line 6: expected rows of 2 numbers, found 1*",
		",B,C,A\nA,0,5,6\nB,1,0,7\nC,2,3,0\n":                                               `line 1: ambiguous: "B" labels a column and a row in different places, as if a column had moved*`,
		"A,C,B\n0,6,5\n5,7,0\n6,0,7\n":                                                      "line 1: ambiguous: the rows have their 0 off the diagonal*had moved*",
		"A,B,C,\n0,5,6,A\n5,0,7,B\n6,7,0,C\n":                                               `line 4: expected costs, found a column of text such as "C"; if it holds the labels, move it*`,
		",A,B,C,Load\nA,0,5,6,3\nB,5,0,7,9\nC,6,7,0,4\n":                                    `line 1: the column "Load" has no row*`,
		"A,0,5,6,ok\nB,5,0,7,ok\nC,6,7,0,ok\n":                                              `line 3: expected costs, found a column of text such as "ok"*`,
		",A,B,C\nA,0,5,6\nB,5,0,7\nC,7,0\n":                                                 "line 4: expected rows of 4 cells, found 3",
		",810,977,985\n810,,19,14\n977,19,,14\n985,14,14,\n":                                "line 1: ambiguous*looks like labels*",
		"[[0,1],[1,0]":                                                  "expected the ] that ends the list*",
		"[[0,1],[1,[0]]]":                                               "expected one list of lists*",
		`{"distances": [[0]]}`:                                          "the input holds JSON objects*",
		`{"type": "FeatureCollection"}`:                                 "the input is GeoJSON*",
		",B,B,A\nA,5,6,0\nB,0,7,1\nC,3,0,2\n":                           `line 1: ambiguous: "B" labels a column and a row in different places*`,
		"113\n121,9\n148,5,8\n260,4,7,6\n371,3,9,5,8\n":                 "line 1: ambiguous*looks like labels*",
		"1,0,5,,7\n2,5,0,6,\n3,,6,0,8\n4,7,,8,0\n":                      "line 1: expected cost 3 of the row, found an empty cell*",
		"4\n1,9999\n2,3,9999\n3,4,5,9999\n4,6,7,8,9999\n":               "line 1: ambiguous*its diagonal or not*",
		"Distances\nAsh,9999\nElm,3,9999\nFir,4,5,9999\n":               "line 2: ambiguous*its diagonal or not*",
		"x,101,205,317\n101,0,30,40\n205,30,0,50\n317,40,50,0\n":        "line 1: ambiguous*looks like labels*",
		"Ashford\t\t0\t3\t4\nElmbridge\t3\t0\t5\nFir\t\t4\t5\t0\n":      "*a doubled tab is an empty cell*",
		"3\n0 1 2\n1 0\n2 3 0\n":                                        "line 4: expected 3 rows of 3 numbers, found the end of the input after 8 numbers",
		"3\n0 1 2\n1 0 3 4\n2 3 0\n":                                    `line 4: expected no more than 3 rows of 3 numbers, found "0"`,
		"3\n0 1 2\n1 0 3\n2 3 0\n0\n":                                   "line 5: expected the end of the input*more cases may follow",
		"0 1 2\n1 0\n2 3 0\n":                                           "line 2: expected rows of 3 numbers, found 2",
		"10 15 20\n0 35 25\n35 0 30\n25 30 0\n":                         "line 4: expected a square matrix, found 4 rows and 3 columns; one is lost or extra*",
		"A,B,C,D\n13,0,73,29\n19,73,0,5\n56,29,5,0\n":                   "line 4: expected a square matrix, found 3 rows and 4 columns; one is lost or extra*",
		"km,8,5\n9,0,8\n7,1,0\n":                                        "line 1: the first row and column may hold labels or costs*",
		",Fir,Ash,Elm\nAsh St,4,0,3\nElm St,5,3,0\nFir St,0,4,5\n":      "line 1: ambiguous: the rows have their 0 off the diagonal*",
		"1,2,3,4O\n5,6,7\n8,9\n10\n":                                    `line 1: expected a cost*found "4O"*`,
		",605,17,413\n605,,28,39\n17,28,,57\n413,39,57,\n":              "line 1: ambiguous*looks like labels*",
		"Depot 1 2 3\n33 0 52 42\n28 52 0 75\n48 42 75 0\n":             "line 1: the first row and column may hold labels or costs*",
		strings.Repeat("\"\"\t\"\"\t\"\"\n", 3):                         "line *: expected a row of costs*",
		",101,102,105\n101,,31,42\n102,31,,50\n105,42,50,\n":            "line 1: ambiguous*looks like labels*",
		",A,B,All\nA,,3,3\nB,3,,3\nAll,3,3,\n":                          `line 4: expected the end of the matrix, found the footer "All*`,
		",A,B,C\nA,#DIV/0!,3,4\nB,3,0,5\nC,4,5,0\n":                     `line 2: expected a cost*found "#DIV/0!"*`,
		",A,B,C\nA,0,3 km,4 km\nB,3 km,0,5 km\nC,4 km,5 km,0\n":         `line 2: expected a cost*found "3 km"*`,
		"Distances 2024\n0 3 4\n3 0 5\n4 5 0\n":                         `line 1: expected a row of costs, found "Distances 2024"; if that is a title*`,
		"3\n7\t\t5\t6\n1\t8\t\t3\n4\t2\t9\n":                            "line 4: expected a square matrix*a doubled tab is an empty cell*",
		"4\n1\t0\t5\t\t7\n2\t5\t0\t6\t\n3\t\t6\t0\t8\n4\t7\t\t8\t0\n":   "line 2: expected cost 3 of the row, found an empty cell*",
		"\t22\t21\t31\n22\t\t37\t39\n21\t37\t\t17\n":                    "line 3: expected a square matrix*one is lost or extra*",
		"0,1,2,3,4\n1,0,1,2,3\n2,1,0,40,50\n3,2,40,0,60\n4,3,50,60,0\n": "line 1: ambiguous*looks like labels*",
		"x,1,2\n1,0,4\n2,4,0\n":                                         "line 1: ambiguous*looks like labels*",
		fiveCases:                                                       "line 1: ambiguous*whether there is one case",
	} {
		_, err := Read([]byte(text), Form{MaxSize: 6})
		tabletest.CheckRefusal(t, text, err, want)
	}
}

func TestLineBreaksAreFreeFarDown(t *testing.T) {
	const size = table.SampleLines + 2
	m := randomMatrix(size, rand.New(rand.NewPCG(1, 1)))
	text := sheetStyle{cells: "all", diagonal: "0", delimiter: " ", top: fmt.Sprintln(size)}.write(m)
	lastSpace, lastBreak := strings.LastIndexByte(text, ' '), strings.LastIndex(strings.TrimSpace(text), "\r\n")
	for _, text := range []string{text[:lastSpace] + "\n" + text[lastSpace:], text[:lastBreak] + " " + text[lastBreak+2:]} {
		if got, err := Read([]byte(text), Form{MaxSize: size}); err != nil || !slices.Equal(got[0].Costs, m.Costs) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestEmptyCellFarDownNamesItsRemedy(t *testing.T) {
	const size = table.SampleLines + 2
	text := sheetStyle{cells: "all", diagonal: "0", delimiter: ","}.write(randomMatrix(size, rand.New(rand.NewPCG(1, 1))))
	lastRow := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
	text = text[:lastRow] + text[lastRow+strings.IndexByte(text[lastRow:], ','):]
	_, err := Read([]byte(text), Form{MaxSize: size})
	tabletest.CheckRefusal(t, text, err, fmt.Sprintf("line %d: *missing edge", size))
}

func FuzzRead(f *testing.F) {
	for i, text := range []string{"2\n0 1\n2 0\n", "0,x\n1,0", "5\n6 7\n", "1\n3\n5 6\n7\n",
		",A,B,C\nA,0,5,6\nB,5,0,\nC,6,,0\n", "T\n  1 2\n2 5\n3 6 7\n", "[[0,1],[1,0]]", ",1,2\n1\n2,5\n"} {
		f.Add([]byte(text), uint(i))
	}
	f.Fuzz(readAny)
}

func TestJumbledCells(t *testing.T) {
	for i, text := range tabletest.JumbledCells(1000) {
		readAny(t, text, uint(i%4*3+i%5/4))
	}
}

// readAny holds whatever is read to the promises of its type.
func readAny(t *testing.T, text []byte, choice uint) {
	form := tabletest.AnyForm(choice)
	matrices, _ := Read(text, Form{form, 100, ParseNoEdge([]string{"x", ""}[choice/6%2]), false})
	triangles, _ := Read(text, Form{form, 100, ParseNoEdge("x"), true})
	for _, m := range append(matrices, triangles...) {
		if m.Size < 1 || len(m.Costs) != m.Size*m.Size || (m.Names != nil && len(m.Names) != m.Size) {
			t.Fatalf("%q: a broken matrix: %v", text, m)
		}
	}
}
