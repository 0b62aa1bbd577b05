package edges

import (
	"fmt"
	"testing"

	"anneal/internal/io/table"
	"anneal/internal/io/table/coords"
	"anneal/internal/io/table/tabletest"
)

func TestReadGraphs(t *testing.T) {
	form := Form{table.Form{Cases: table.CasesToEOF}, 5, 5, 1, "a node", true}
	got, err := Read([]byte("Roads\n3 2\n1 2 0.5\n3 1 7\n1 0\n0 0\n"), form)
	if want := "[{3 [1 3] [2 1] [0.5 7] []} {1 [] [] [] []}]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
	for text, want := range map[string]string{
		"2 1\n0 1 5\n":               `*line 2: expected a node (a whole number from 1 to 2), found "0"; *from another number`,
		"2 1\n1 1.5 5\n":             `*line 2: expected a node*`,
		"2 1\n1 2 -5\n":              `*line 2: expected a cost from 0*`,
		"cost,from,to\n2 1\n5 1 2\n": `line 1: ambiguous*another order*`,
		"2 6\n1 2 5\n":               `*line 1: expected the count E*`,
		"1 2 5\n2 1 5\n":             `*line 1: expected the 2 numbers "V E", found 3`,
	} {
		_, err := Read([]byte(text), form)
		tabletest.CheckRefusal(t, text, err, want)
	}
}

func TestReadEdgeLists(t *testing.T) {
	form := Form{MaxNodes: 9, MaxEdges: 9, Base: 1, NodeName: "a node", TwoWay: true}
	const (
		byName  = "[{3 [1 2] [2 3] [5 7] [Ash Old Oak Elm]}]"
		byWord  = "[{3 [1 2] [2 3] [5 7] [Ash Oak Elm]}]"
		byID    = "[{3 [3 1] [1 2] [5 7] [007 20 30]}]"
		noCosts = "[{3 [1 2 3] [2 3 1] [1 1 1] []}]"
	)
	for text, want := range map[string]string{
		"Ash,Old Oak,5\nOld Oak,Elm,7\n":                                           byName,
		"Roads, 2024\n\nvon;nach;km\nAsh;Old Oak;5\nOld Oak;\"Elm\";7 # new\n":     byName,
		",time,Cost,To City,From City\n0,1,5,Old Oak,Ash\n1,1,7,Elm,Old Oak\n":     byName,
		"id\tu\tv\tlanes\tlength_m\n1\tAsh\tOld Oak\t2\t5\n2\tOld Oak\tElm\t\t7\n": byName,
		",,Ash,Old Oak,5\n,,Old Oak,Elm,7\n":                                       byName,
		`[["Ash", "Old Oak", 5], ["Old Oak", "Elm", 7]]`:                           byName,
		"[('Ash', 'Old Oak', 5), ('Old Oak', 'Elm', 7)]":                           byName,
		"# weight source target\n5 Ash Oak\n7 Oak Elm\n":                           byWord,
		"# from a to b\nAsh Oak 5\n# Ash Elm 1\nOak Elm 7\n":                       byWord,
		"from,to,district,kilometres\nAsh,Oak,1,5\nOak,Elm,1,7\n":                  byWord,
		"from,to,zone,travelTime\nAsh,Oak,1,5\nOak,Elm,1,7\n":                      byWord,
		"id,Start Station,End Station,km\n1,Ash,Oak,5\n2,Oak,Elm,7\n":              byWord,
		"from,to,road_id\nA,B,101\nB,C,102\n":                                      "[{3 [1 2] [2 3] [1 1] [A B C]}]",
		"Store #1,Store #2,5\nStore #2,Store #3,7\n":                               "[{3 [1 2] [2 3] [5 7] [Store #1 Store #2 Store #3]}]",
		"A B 1\nC D 2\n": "[{4 [1 3] [2 4] [1 2] [A B C D]}]",
		"from,to,km,max_speed_km_h,departure_time\nAsh,Oak,5,1,1\nOak,Elm,7,1,1\n": byWord,
		"FROM,TO,DISTRICT,DistanceKm\nAsh,Oak,1,5\nOak,Elm,1,7\n":                  byWord,
		"Airline origin destination\n3 1\n1 2 9\n":                                 "[{3 [1] [2] [9] []}]",
		"u,v,w\nu,v,5\nx,y,6\ny,z,7\n":                                             "[{5 [1 3 4] [2 4 5] [5 6 7] [u v x y z]}]",
		"3 2\nAsh Oak 5\nOak Elm 7\n":                                              byWord,
		"3 2\nfrom to cost\nAsh Oak 5\nOak Elm 7\n":                                byWord,
		"30 007 5\n007 2.0e+01 7\n":                                                byID,
		"3 2\n30 007 5\n007 20 7\n":                                                byID,
		"3 3\n1 2\n2 3\n3 1\n":                                                     noCosts,
		"3 3 1 2 2 3 3 1":                                                          noCosts,
		"1 2\n2 3\n3 1\n":                                                          "[{3 [1 2 3] [2 3 1] [1 1 1] [1 2 3]}]",
		"3 3\nfrom to\n1 2\n2 3\n3 1\n":                                            "[{3 [1 2 3] [2 3 1] [1 1 1] [1 2 3]}]",
		"from,to\n3,2\n1,2\n1,3\n":                                                 "[{3 [3 1 1] [2 2 3] [1 1 1] [1 2 3]}]",
		"   u   v  km\n0  30  007   5\n1  007  20   7\n":                           byID,
		"3 1\n1 2\n9\n":                                                            "[{3 [1] [2] [9] []}]",
		"3 3\n1 2\n9 2\n3 8\n3 1\n7\n":                                             "[{3 [1 2 3] [2 3 1] [9 8 7] []}]",
		"A,B\nB,C\n":                                                               "[{3 [1 2] [2 3] [1 1] [A B C]}]",
		"from to cost\n3 2\n1 2\n5\n2 3 7\n":                                       "[{3 [1 2] [2 3] [5 7] []}]",
		"#3 Mill Rd,Elm,5\nElm,Ash,7\n":                                            "[{3 [1 2] [2 3] [5 7] [#3 Mill Rd Elm Ash]}]",
	} {
		if got, err := Read([]byte(text), form); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"c roads\np sp 3 2\na 1 2 3\na 2 3 5\n":      "*DIMACS graph*awk*",
		"A B {'weight': 3}\nB C {'weight': 5}\n":     "*networkx*",
		"0 1 {}\n1 2 {}\n":                           "*networkx*",
		"4 5\n1 2\n2 3\n3 4\n":                       "line 4: expected 5 rows of 2 numbers*put the header from,to above it*",
		"3 3\n1 2 5\n2 3 5\n":                        "line 3: expected 3 rows of 3 numbers*",
		"3 2\n0 1 5\n1 2 5\n":                        "line 2: expected a node*from another number*",
		"3 2\n1 2 5\n2 Elm 5\n":                      `line 3: expected a node*remove the line "V E"`,
		",city1,city2\n0,7,8\n1,8,9\n":               "line 1: ambiguous: the cost does not seem to be the third column*",
		"3 2 1\n1 2 5\n2 3 5\n":                      "line 1: ambiguous*count the cities and roads*",
		"0,1,2\n1,2,5\n2,3,5\n":                      "line 1: ambiguous*label the columns*",
		"Stadt,Ziel\nA,B\nB,C\n":                     `ambiguous: "Stadt" and "Ziel" may be a road, a title or a header*`,
		"Roads in 2024\n1 2 3\n2 3 4\n":              `ambiguous: "Roads" and "in" may be a road, a title*`,
		"5,3\na,b\nB,C\nC,D\nD,B\n":                  `ambiguous: "5" and "3" may be a road*`,
		"cost,from,to\n3,2\n1,1,2\n2,2,3\n":          "line 1: ambiguous: the line may be a title, or put the columns in another order*",
		"from,to,distkm,minutes\nA,B,7,1\n":          `line 1: ambiguous*"distkm" or "minutes"*`,
		"from,to,road_length,time_zone\nA,B,7,1\n":   `line 1: ambiguous*"road_length" or "time_zone"*`,
		"from,to,speed_km_h,hours\nA,B,50,1\n":       `line 1: ambiguous*"speed_km_h" or "hours"*`,
		"3 3\na b\n1 2\n2 3\n3 1\n":                  `ambiguous: "a" and "b" may be a road, a title or a header*`,
		"from,to\nA,B\nfrom,to\nB,C\n":               `expected one header, found "from" and "to" among the roads again`,
		"Roads in 2024\nfrom to km\nA B 3\n":         `line 1: ambiguous: "Roads" may begin a row or a title*`,
		"\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n": "line 1: ambiguous: the cost does not seem to be the third column*",
		"Depot;Mill;3,5\nA;B;4\nB;C;5\n":             "line 1: expected a cost*may be a decimal comma",
		"von;nach;km\nA;B;3,5\nB;C;4,5\n":            "line 2: expected a cost*may be a decimal comma",
		",a,b,d\n0,A,B,3\n1,B,C,4\n":                 "*name the columns in a header*",
		"Stop 1,Stop 2,3\nstop 2,Stop 3,4\n":         `ambiguous: "Stop 2" and "stop 2"*`,
		"A,B,far\nB,C,5\nC,A,5\n":                    `line 1: ambiguous: "A" may begin a road or a title*`,
		"Old Oak Elm 5\nElm Ash 7\nAsh Fir 2\n":      `line 1: ambiguous: "Old" may begin a road or a title*`,
		"A,B,5\nB,C\n":                               "line 2: expected a cost, found an empty cell",
		"from;to;km\nA;B;3,5\n":                      "line 2: expected a cost*may be a decimal comma",
		"A,B,5\nB,C,-1\n":                            "line 2: expected a cost*",
		"A,B,5\n#B,C,1\n":                            "line 2: ambiguous*a row or a comment*",
		"from,to,cost\nA,,5\n":                       "line 2: expected a node, found an empty cell",
		"from,to,distance,time\nA,B,5,6\n":           "line 1: ambiguous*\"distance\" or \"time\"*",
		"u,v,oneway,length\nA,B,yes,6\n":             "line 1: ambiguous*oneway*",
		"name,x,y\nA,1,2\n":                          "line 1: expected roads, found a header of coordinates*",
		"Ash,Oak,5\noak,Elm,7\n":                     `ambiguous: "Oak" and "oak"*`,
		"Old Oak,Elm,5\nElm,Old\u00a0Oak.,7\n":       `ambiguous: "Old Oak" and*`,
		"from,to\n01,2\n2,1\n":                       `ambiguous: "01" and "1"*`,
		"km,von,nach\n3,1,2\n4,2,3\n":                "line 1: ambiguous: the cost does not seem to be the third column*",
		"4 2\nA B 3\nB C 4\n":                        "line 3: expected 4 cities and 2 roads as counted, found 3 and 2*",
		"from,to\n1,2\n2,NaN\n":                      `expected a city's id, found "NaN"`,
		"1.5 2 3\n4 5 6\n":                           "expected a name or a whole number for a city, found 1.5*",
	} {
		_, err := Read([]byte(text), form)
		tabletest.CheckRefusal(t, text, err, want)
	}
}

func FuzzRead(f *testing.F) {
	for i, text := range []string{"1\n2 1\n1 2 5\n", "2 1 1 2 5 0 0", "from,to,cost\nA,B,5\n#1 C,B,2\n", "a b\nb c\n"} {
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
	graphs, _ := Read(text, Form{tabletest.AnyForm(choice), 100, 100, 0, "a node", true})
	for _, g := range graphs {
		for i := range g.From {
			if min(g.From[i], g.To[i], g.Cost[i]) < 0 || int(max(g.From[i], g.To[i])) >= g.Nodes {
				t.Fatalf("%q: a broken graph: %v", text, g)
			}
		}
	}
}

func TestRoadsAreNamedToAReaderOfCoordinates(t *testing.T) {
	const text = "from,to,km\nA,B,5\n"
	form := coords.Form{MaxRows: 9}
	form.AltLayouts = []table.AltLayout{{Name: "edges", CountWidth: pairWidth, Width: edgeWidth, Recognise: HasHeader}}
	_, err := coords.Read([]byte(text), form)
	tabletest.CheckRefusal(t, text, err, "line 1:*with edges")
}
