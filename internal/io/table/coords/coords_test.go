package coords

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"anneal/internal/io/table"
	"anneal/internal/io/table/matrix"
	"anneal/internal/io/table/tabletest"
)

// pointsForm returns the form of a problem with weights, as the given words change it.
func pointsForm(flags string) Form {
	form := Form{MaxRows: 2_000_000, Weights: true}
	form.AltLayouts = []table.AltLayout{
		{Name: "xy", CountWidth: 1, Width: 2},
		{Name: "xyz", CountWidth: 1, Width: 3},
		{Name: "matrix", CountWidth: 1, Width: table.Square, Recognise: matrix.HasLabels},
		{Name: "triangle", CountWidth: 1, Width: table.Triangular},
		{Name: "edges", CountWidth: 2, Width: 3},
		{Name: "box", CountWidth: 3, Width: 2},
	}
	for _, word := range strings.Fields(flags) {
		switch word {
		case "one", "count", "eof":
			form.Cases = table.Cases(word)
		case "comma":
			form.DecimalComma = true
		case "box":
			form.Parameters, form.AltLayouts = []Parameter{{"W", "the width W"}, {"H", "the height H"}}, nil
		case "few":
			form.MaxRows = 2
		case "either", "plane", "globe":
			form.Weights = false
			form.Surface = map[string]Surface{"either": AnySurface, "plane": Plane, "globe": Globe}[word]
		default:
			form.Cols = Cols(word)
		}
	}
	own := len(cmp.Or(form.Cols, XY))
	form.AltLayouts = slices.DeleteFunc(form.AltLayouts, func(l table.AltLayout) bool { return l.CountWidth == 1 && l.Width == own })
	return form
}

func describeTables(tables []Table) string {
	var cases []string
	for _, t := range tables {
		text := fmt.Sprint(t.X, t.Y)
		if t.Z != nil {
			text += fmt.Sprint(" z", t.Z)
		}
		if t.W != nil {
			text += fmt.Sprint(" w", t.W)
		}
		if t.Globe {
			text += " globe"
		}
		if t.Parameters != nil {
			text += fmt.Sprint(" box ", t.Parameters)
		}
		cases = append(cases, text)
	}
	return strings.Join(cases, " | ")
}

const twoPoints = "[5 -3] [2.5 40]"

var readable = []struct{ name, flags, text, want string }{
	{"plain", "", "2\n5 2.5\n-3 40\n", twoPoints},
	{"no count", "", "5 2.5\n-3 40", twoPoints},
	{"one line", "", "2 5 2.5 -3 40\n", twoPoints},
	{"one line of pairs", "", "2 5,2.5 -3,40\n", twoPoints},
	{"one line under a title", "", "Two points\n2 5 2.5 -3 40\n", twoPoints},
	{"one line under the count", "", "2\n5 2.5 -3 40\n", twoPoints},
	{"free line breaks", "", "2\n5\n2.5 -3\n40\n", twoPoints},
	{"one point", "", "7 8\n", "[7] [8]"},
	{"separators", "", "2,,\r\n\r\n5;2.5;\r\n,,\r\n-3,\t40\r\n", twoPoints},
	{"bare CR", "", "2\r5 2.5\r-3 40\r", twoPoints},
	{"empty first column", "", ",5,2.5\n,-3,40\n", twoPoints},
	{"notations", "", "2\n+5. 25E-1\n\"-3\" 040\n", twoPoints},
	{"comments", "", "# a\n2 # b\n5 2.5# c\n# d\n-3 40\n#", twoPoints},
	{"title", "", "2024 survey\nPoints by x and y\n\n2\n5 2.5\n-3 40\n", twoPoints},
	{"header", "", "Y,X\n2.5,5\n40,-3\n", twoPoints},
	{"header of words", "", "id x y\na 5 2.5 # c\nb -3 40\n", twoPoints},
	{"header under the count", "", "2\ny x\n2.5 5\n40 -3\n", twoPoints},
	{"header above the count", "", "y x\n2\n2.5 5\n40 -3\n", twoPoints},
	{"header under a title", "", "The x and y of it\nsep=;\n;x;y;\n1;5;2.5;\n;;;\n2;-3;40;\n", twoPoints},
	{"header settles the count", "", "x,y\n1,2\n3,4\n", "[1 3] [2 4]"},
	{"quoted cells", "", "name,\"x\", y,note\n\"a, \"\"b\"\"\nc\",\"5\", 2.5\n# c\nShop #2,-3,40,6\" tall\n", twoPoints},
	{"tabs and empty text", "", "name\tx\ty\n\t5\t2.5\nNew York\t-3\t40 # c\n", twoPoints},
	{"weights by name", "xyzw", "Weight,z,y,x\n1,2,3,4\n", "[4] [3] z[2] w[1]"},
	{"weights mean nothing", "either", "w,y,x\n-1,3,4\n", "[4] [3]"},
	{"ids", "ixyz", "a 1 2 3\n7 4 5 6\n", "[1 4] [2 5] z[3 6]"},
	{"weights", "xyw", "1\n1 2 0\n", "[1] [2] w[0]"},
	{"degrees", "either", "city,LNG,Latitude\nOslo,10.7,59.9\n", "[59.9] [10.7] globe"},
	{"plane chosen", "plane", "x,y,lat,lon\n1,2,3,4\n", "[1] [2]"},
	{"globe chosen", "globe", "x,y,lat,lon\n1,2,3,4\n", "[3] [4] globe"},
	{"decimal comma", "comma", "2\n5;2,5\n-3,0 40\n", twoPoints},
	{"decimal comma in quotes", "comma", "x,y\n5,\"2,5\"\n-3,40\n", twoPoints},
	{"counted cases", "count", "2\n\n1\n1 2\n\n1\n3 4\n", "[1] [2] | [3] [4]"},
	{"cases on one line", "count", "2 1 1 2 1 3 4", "[1] [2] | [3] [4]"},
	{"cases to the end", "eof", "1\n1 2\n1\n3 4\n", "[1] [2] | [3] [4]"},
	{"cases to a zero", "eof", "1\n1 2\n1\n3 4\n0\n", "[1] [2] | [3] [4]"},
	{"cases with headers", "eof", "1\ny,x\n1,2\n1\nx,y\n3,4\n", "[2] [1] | [3] [4]"},
	{"number sign", "", "name,x,y,note\n#1 Main St,5,2.5,\nQuay,-3,40,gate\n", twoPoints},
	{"number sign after an id", "", "id,name,x,y,note\n1,#3 Mill Rd,5,2.5\n2,Quay,-3,40\n", twoPoints},
	{"comment beside the count", "", "id,x,y\n2 # a, b, c\na,5,2.5\nb,-3,40\n", twoPoints},
	{"# in quotes", "", "name,x,y\n\"#Quay\",5,2.5\nMill,-3,40\n", twoPoints},
	{"comments among named rows", "", "name,x,y\n# north, then east, then home\na,5,2.5 # was 6,7\n#2 is closed\nb,-3,40\n# end", twoPoints},
	{"row commented out", "", "x,y\n5,2.5\n#1,1\n# 1,1\n-3,40#c\n", twoPoints},
	{"row commented out, under a count", "", "2\nid,x,y\n1,5,2.5\n#2,1,1\n3,-3,40\n", twoPoints},
	{"row commented out, with ids", "ixy", "a 5 2.5\n# b 1 1\nc -3 40\n", twoPoints},
	{"numpy's header", "either", "# lon,lat\n2.5,5\n40,-3\n", twoPoints + " globe"},
	{"numpy's header, other delimiter", "either", "# lat,long\n5.0e+00 2.5e+00\n-3.0e+00 4.0e+01\n", twoPoints + " globe"},
	{"numpy's header of several lines", "", "# Shops\n# y x\n# in km\n2.5,5\n40,-3\n# footer\n", twoPoints},
	{"commented header with names", "", "#name;y;x\nOld Oak;2.5;5\n#2 Quay;40;-3\n", twoPoints},
	{"commented header with weights", "", "## x\ty\tweight\n1\t2\t3\n", "[1] [2] w[3]"},
	{"commented header under a title", "", "Shops 2024\nsep=,\n# y,x\n2.5,5\n40,-3\n", twoPoints},
	{"commented header in quotes", "", "\"# y\",\"x\"\n2.5,5\n40,-3\n", twoPoints},
	{"comment under a count", "", "2\n# y x\n5 2.5\n-3 40\n", twoPoints},
	{"column named #", "", "#,y,x,note\n1,2.5,5,\n2,40,-3,a\n", twoPoints},
	{"comment above a count", "either", "# lon,lat\n2\n5 2.5\n-3 40\n", twoPoints},
	{"comment above a header", "either", "# lon,lat\nx,y\n5,2.5\n-3,40\n", twoPoints},
	{"comment against the surface", "plane", "# lon,lat\n5,2.5\n-3,40\n", twoPoints},
	{"comment against the columns", "xyw", "# x y mass\n1 2 3\n", "[1] [2] w[3]"},
	{"comment that is a sentence", "either", "# y and x, not in that order\n5 2.5\n-3 40\n", twoPoints},
	{"comment on degrees that are named", "globe", "# lat (deg), lon (deg)\n5 2.5\n-3 40\n", twoPoints + " globe"},
	{"comment on what are no degrees", "either", "# x y from lat lon\n500 2\n-3 40\n", "[500 -3] [2 40]"},
	{"labels' numbers under a count", "", "2\n0,1\n5,5\n", "[0 5] [1 5]"},
	{"labels' numbers as decimals", "", "0.0,1.0\n5,5\n", "[0 5] [1 5]"},
	{"pandas' index", "", ",x,y\n0,5,2.5\n1,-3,40\n", twoPoints},
	{"units", "", "y (m),x [m],weight (kg)\n2,1,3\n", "[1] [2] w[3]"},
	{"units of degrees", "either", "Stop,Longitude (°E),Latitude (deg)\na,2.5,5\nb,40,-3\n", twoPoints + " globe"},
	{"remark in brackets", "", "x (old),y,x\n0,2.5,5\n0,40,-3\n", twoPoints},
	{"R's row names", "", "\"\",\"x\",\"y\"\n\"1\",5,2.5\n\"2\",-3,40\n", twoPoints},
	{"all in quotes", "", "\"5\",\"2.5\"\n\"-3\",\"40\"\n", twoPoints},
	{"rectangle that is no graph", "", "4 3\n0 0\n0 3\n4 0\n", "[4 0 0 4] [3 0 3 0]"},
	{"plane overrules the header", "plane", "lat,lon\n2.5,5\n40,-3\n", twoPoints},
	{"globe overrules the header", "globe", "x,y\n2.5,5\n40,-3\n", twoPoints + " globe"},
	{"columns overrule the header", "xy", "z,x,y\n1,5,2.5\n1,-3,40\n", twoPoints},
	{"pandas' printed index", "", "   x     y\n0  5   2.5\n1 -3  40.0\n", twoPoints},
	{"R's row names without a label", "", "\"x\" \"y\"\n\"1\" 5 2.5\n\"2\" -3 40\n", twoPoints},
	{"ids among mixed separators", "ixy", "Quay,5,2.5\nOak -3 40\n", twoPoints},
	{"ids of several words", "ixy", "Quay,5,2.5\nOld Oak,-3,40\n", twoPoints},
	{"list of lists", "", "[[0, 1], [3, 4]]", "[0 3] [1 4]"},
	{"box", "box", "Room\n10 20 1\n1 2\n", "[1] [2] box [10 20]"},
	{"boxes", "box eof", "10 20 1\n1 2\n0 5 1\n0 4\n0 0 0\n", "[1] [2] box [10 20] | [0] [4] box [0 5]"},
}

func TestReadTables(t *testing.T) {
	for _, c := range readable {
		tables, err := Read([]byte(c.text), pointsForm(c.flags))
		if got := describeTables(tables); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.name, got, err, c.want)
		}
	}
}

// In want, a star stands for any text.
var refused = []struct{ name, flags, text, want string }{
	{"empty", "", "", "line 1: expected the count*the end of the input"},
	{"zero", "", "0\n", `line 1: expected the count*"0"`},
	{"huge count", "", "1e12\n1 2\n", `line 1: expected the count*2000000), found "1e12"`},
	{"cut short", "", "3\n1 2\n3 4\n", "line 3: expected 3 rows of 2 numbers*after 4 numbers"},
	{"cut short on one line", "", "3 1 2 3 4 5", "line 1: expected 3 rows*after 5 numbers"},
	{"row left over", "", "1\n1 2\n3 4\n", `line 3: expected the end of the input, found "3"`},
	{"number left over", "", "2\n1 2\n3 4 5\n", `line 3: expected no more than 2 rows*"5"*`},
	{"word", "", "2\n1 2\n3 four\n", `line 3: expected a coordinate, found "four"`},
	{"NaN", "", "1\nNaN 2\n", `line 2: expected a coordinate, found "NaN"`},
	{"too far", "", "1\n1e16 2\n", `line 2: expected a coordinate from -1e+15 to 1e+15, found "1e16"`},
	{"too many", "few", "5 5\n6 6\n7 7\n", "line 3: expected at most 2 rows, found more"},
	{"too many records", "few", "x,y\n5,5\n6,6\n7,7\n", "line 4: expected at most 2 rows, found more"},
	{"mistyped first row", "", "1 2o\n3 4\n5 6\n", `line 1: expected a coordinate, found "2o"*`},
	{"unknown header", "", "east,north\n3,4\n", "line 1:*a header must name the columns x and y*"},
	{"count or row", "", "2 7\n1 2\n3 4\n", "line 1: ambiguous: 2 may begin a row*"},
	{"count with a separator", "", "1,000\n" + strings.Repeat("1 2\n", 1000), "line 1: ambiguous*thousands separator*"},
	{"third column", "", "2\n1 2 3\n4 5 6\n", "line 2: expected rows of 2 numbers, found 3; name the layout with xyz"},
	{"third column, no count", "", "5 2 3\n4 5 6\n", "line 1: expected rows of 2 numbers, found 3*with xyz*"},
	{"third column, sums agree", "", "3\n1 2 3\n4 5 6\n", "line 2: expected rows of 2 numbers, found 3*"},
	{"third column on one line", "", "2 1 2 3 4 5 6", "line 1:*with xyz*"},
	{"column missing", "xyz", "3\n1 2\n3 4\n5 6\n", "line 2: expected rows of 3 numbers, found 2*with xy"},
	{"matrix", "", "3\n0 1 2\n1 0 3\n2 3 0\n", "line 2:*xyz or matrix"},
	{"edges", "", "3 2\n1 2 5\n2 3 5\n", "line 2:*with edges"},
	{"box", "", "9 9 2\n1 2\n3 4\n", "line 1:*with box"},
	{"no box", "box", "2\n1 2\n3 4\n", `line 1: expected the 3 numbers "W H n", found 1*`},
	{"negative box", "box", "-1 2 1\n1 2\n", "line 1: expected the width W from 0*"},
	{"number of cases", "", "1\n2\n1 2\n3 4\n", "*may count cases"},
	{"more cases", "", "2\n1 2\n3 4\n1\n5 6\n", "line 4:*more cases may follow"},
	{"number of cases, to the end", "eof", "1\n2\n1 2\n3 4\n", "*may count cases"},
	{"no number of cases", "count", "2\n1 2\n3 4\n", "case 1: line 2:*the number of cases may be missing*"},
	{"case missing", "count", "2\n1\n1 2\n", "case 2: line 3: expected the count*"},
	{"case without count", "eof", "1\n1 2\n3 4\n5 6\n", "case 2: line 3: expected the end of the line after the count*"},
	{"after the zero", "eof", "1\n1 2\n0\n1\n", "line 4: expected the end of the input*"},
	{"decimal comma", "", "2\n1,5 2,5\n3,5 4,5\n", "line 2:*may be a decimal comma"},
	{"one decimal comma", "", "2\n1;2\n3;4,5\n", "line 3:*may be a decimal comma"},
	{"early decimal comma", "", "7\n1 2\n1 2\n1 2\n1 2\n1 2,5\n1 2\n1 2\n", "*may be a decimal comma"},
	{"decimal comma in a cell", "", "x;y\n1,5;2\n", `line 2: expected a coordinate, found "1,5"*may be a decimal comma`},
	{"thousands", "", "1\n1,234.5 2\n", "line 2:*without thousands separators"},
	{"thousands in quotes", "", "x,y\n\"1,234\",2\n", "line 2:*thousands separator*"},
	{"thousands by points", "comma", "1\n1.234 2\n", "line 2:*allows no point in a number"},
	{"empty cell", "", "5,,2\n3,4,\n", "line 2:*empty cell*"},
	{"empty named cell", "", "x,y,z\n1,,2\n", "line 2: expected a coordinate, found an empty cell"},
	{"cell too many", "", "x,y\n1,2,3\n", "line 2: expected rows of 2 cells, found 3"},
	{"row or comment", "", "id,x,y\n#1,2,3\n2,3,4\n", "line 2: ambiguous*"},
	{"column named #, and one empty", "", "#,x,y\n1,5,\n2,6,\n", "line 2: expected a coordinate, found an empty cell"},
	{"number sign under a count", "", "2\nname,x,y\n#1,2,3\nQuay,3,4\n", "line 4: expected 2 rows*put such a name in quotes"},
	{"number sign alone", "", "name\tx\ty\nQuay\t5\t2.5\n#2\t-3\t40\n", `line 3: ambiguous: "#2" may begin a row or a comment*`},
	{"every name has a #", "", "colour;x;y\n#ff0000;5;2.5\n#00ff00;-3;40\n", `line 2: ambiguous: "#ff0000" may begin a row or a comment*`},
	{"name or comment", "", "name,x,y\nMill,2,3\n#Quay,3,4\n", `line 3: ambiguous: "#Quay" may begin a row or a comment*`},
	{"number sign, bad coordinate", "", "name,x,y\nMill,2,3\n#3 Quay,3,four\n", `line 3: expected a coordinate, found "four"`},
	{"number sign, no coordinates", "", "name,x,y\nMill,2,3\n#3 Quay,,\n", "line 3: expected rows of 3 cells*"},
	{"id or comment", "ixy", "#1 0 0\nDepot 3 4\n2 3 0\n", `line 1: ambiguous: "#1" may begin a row or a comment*`},
	{"row above the header", "", "Mill,2,3\nname,x,y\nquay,3,4\n", `line 1: ambiguous: "Mill" may begin a row or a title*`},
	{"number sign above the header", "", "#3 Mill Rd,2,3\nname,x,y\nquay,3,4\n", "line 1: ambiguous*a row or a title*"},
	{"pandas' labels", "", "0,1\n10,10\n13,14\n", `line 1: ambiguous: "0,1" may be a row, or label the columns*`},
	{"pandas' labels of three columns", "xyz", "0\t1\t2\n10\t10\t10\n", "line 1: ambiguous*label the columns*"},
	{"pandas' labels and index", "", ",0,1\n0,10,10\n1,13,14\n2,13,10\n", "line 2:*replace it with a header such as id,x,y"},
	{"R's labels", "", "\"1\",\"2\"\n10,10\n13,14\n", "line 1: ambiguous*label the columns*"},
	{"edges without costs", "", "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "line 1: ambiguous*nodes and edges of a graph*"},
	{"degrees in a comment", "either", "# columns: Latitude [deg], Longitude [deg]\n5 2\n3 4\n", "line 2: ambiguous*latitude and longitude*"},
	{"degrees in a comment, other order", "globe", "# 1: lng\n# 2: lat\n5 2\n3 4\n", "line 3: ambiguous*latitude and longitude*"},
	{"two pairs in a comment", "either", "# x,y,lat,lon\n1,2,3,4\n", "line 1: ambiguous*choose a surface*"},
	{"total row with ids", "ixy", "a 1 2\nb 3 4\nSum 4 6\n", `line 3: ambiguous: "Sum"*`},
	{"German spreadsheet error", "", "x;y\n#WERT!;2\n3;4\n", `line 2: expected a coordinate, found "#WERT!"`},
	{"spreadsheet error", "", "#DIV/0!,2\n3,4\n5,6\n", `line 1: expected a coordinate, found "#DIV/0!"*`},
	{"spreadsheet error under a header", "", "x,y\n#N/A,2\n3,4\n", `line 2: expected a coordinate, found "#N/A"`},
	{"total row", "", "name,x,y\na,1,2\nb,3,4\nTotal,4,6\n\n", `line 4: ambiguous: "Total"*`},
	{"total row without a name", "", "name,x,y\na,1,2\nb,3,4\nc,3,3\n,7,9\n", "line 5: ambiguous*the sum of the others*"},
	{"pandas' labels and named index", "ixy", "id,0,1\n0,10,10\n1,13,14\n", "line 1: ambiguous*label the columns*"},
	{"R's labels and row names", "ixy", "\"\",\"1\",\"2\"\n\"1\",10,10\n\"2\",13,14\n", "line 1: ambiguous*label the columns*"},
	{"labelled matrix", "", ",A,B,C\nA,0,5,6\nB,5,0,7\nC,6,7,0\n", "line 1:*with matrix"},
	{"units row", "", "name,x,y\n,m,m\na,1,2\n", `line 2: expected a coordinate, found "m"`},
	{"radians", "either", "lat (rad),lon (rad)\n1,1\n", `line 1: ambiguous: "lat (rad)" may not be decimal degrees*`},
	{"degrees west", "either", "lat (°N),lon (°W)\n1,1\n", `line 1: ambiguous: "lon (°W)" may not be*`},
	{"two units", "", "x (km),y (km),z (m)\n1,1,1\n", `line 1: ambiguous: the coordinates are in "km" and in "m"*`},
	{"number sign among mixed ids", "", "id,x,y\nDepot,0,0\n1,3,4\n#2,5,6\n", "line 4: ambiguous*a row or a comment*"},
	{"header alone", "", "x,y\n", "line 1: expected a row, found the end*"},
	{"name twice", "", "x,y,X\n1,2,3\n", "line 1: ambiguous: two columns are named x*"},
	{"flag against header", "xyz", "x,y\n1,2\n", "Cols disagrees with line 1*"},
	{"two pairs", "either", "x,y,lat,lon\n1,2,3,4\n", "line 1: ambiguous*choose a surface*"},
	{"negative weight", "xyw", "1\n1 2 -1\n", `line 2: expected a weight from 0 to 1e+15, found "-1"`},
	{"latitude", "globe", "1\n91 0\n", `line 2: expected a latitude from -90 to 90, found "91"`},
	{"longitude", "either", "lon,lat\n361,0\n", `line 2: expected a longitude from -360 to 360, found "361"`},
}

func TestReadTablesRefuses(t *testing.T) {
	for _, c := range refused {
		_, err := Read([]byte(c.text), pointsForm(c.flags))
		tabletest.CheckRefusal(t, c.name, err, c.want)
	}
}

func FuzzReadTables(f *testing.F) {
	var flags []string
	for _, c := range slices.Concat(readable, refused) {
		f.Add([]byte(c.text), uint(len(flags)))
		flags = append(flags, c.flags)
	}
	f.Fuzz(func(t *testing.T, text []byte, choice uint) {
		tables, err := Read(text, pointsForm(flags[choice%uint(len(flags))]))
		if (err == nil) == (len(tables) == 0) || (err != nil && strings.Contains(err.Error(), "\n")) {
			t.Fatalf("%d tables and the error %q", len(tables), err)
		}
		for _, got := range tables {
			for i, values := range [][]float64{got.X, got.Y, got.Z, got.W} {
				if (i < 2 || values != nil) && (len(values) != len(got.X) || len(values) == 0 || !(slices.Max(values) <= table.MaxMagnitude)) {
					t.Fatalf("a broken table: %+v", got)
				}
			}
		}
	})
}

func BenchmarkReadTables(b *testing.B) {
	for _, c := range []struct{ name, top, row string }{
		{"whole", "1000000", "%.0f %.0f\n"},
		{"decimals", "1000000", "%.3f %.3f\n"},
		{"long", "1000000", "%v %v\n"},
		{"header", "x,y", "%.3f,%.3f\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			text, rng := bytes.NewBufferString(c.top+"\n"), rand.New(rand.NewPCG(1, 1))
			for range 1_000_000 {
				fmt.Fprintf(text, c.row, 1e5*rng.Float64(), 1e5*rng.Float64())
			}
			for b.Loop() {
				if _, err := Read(text.Bytes(), pointsForm("")); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestJumbledCells(t *testing.T) {
	for i, text := range tabletest.JumbledCells(1000) {
		form := pointsForm([]string{"", "ixy"}[i%2])
		form.Names, form.Lines = true, true
		tables, _ := Read(text, form)
		for _, got := range tables {
			if (got.Names != nil && len(got.Names) != len(got.X)) || (got.Rows != nil && len(got.Rows) != len(got.X)) {
				t.Fatalf("%q: a broken table: %+v", text, got)
			}
		}
	}
}
