package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"anneal/internal/io/answer"
	"anneal/internal/io/outfile"
	"anneal/internal/io/scan"
	"anneal/internal/io/table"
	"anneal/internal/io/table/edges"
	"anneal/internal/io/table/matrix"
	"anneal/internal/problem/tsp"
	"anneal/internal/problem/tsp/tsplib"
	"anneal/internal/sa"
)

const (
	// Above largeTour cities, the heap is a few arrays without pointers, which cost next to nothing to collect.
	largeTour = 100_000
	// largeTourGCPercent lets that heap grow by a twentieth and not double.
	largeTourGCPercent = 5
)

// tspOptions are the flags of tsp, with the files that they name.
type tspOptions struct {
	tsp.Options
	init, tourOut string
}

func tspProblem() *problem[*tsp.Instance] {
	o := &tspOptions{}
	flags := o.flags()
	g := &tableGenerator{form: &o.Table}
	return &problem[*tsp.Instance]{
		name:    "tsp",
		summary: "Find the shortest tour or path through all cities",
		format: `Input: n, then n rows "x y"; or a CSV file with a header; or a TSPLIB file.
--input names a matrix or a list of roads. Up to 20 cities the answer is proved,
and is -1 where no tour exists.`,
		example: `  printf '4\n0 0\n0 3\n4 3\n4 0\n' | anneal tsp --solution
  printf '3\n0 2 9\n7 0 3\n4 8 0\n' | anneal tsp --input matrix --open --start 1
  anneal gen tsp --n 1000 | anneal tsp --time 500ms --bound --json`,
		flags:        flags,
		layout:       layout{fields: []string{tsp.TourField, tsp.CycleField, tsp.WalkField, tsp.WalkNamesField, tsp.NamesField, tsp.RowsField}, mayBeNone: true, nonNegative: true},
		read:         o.read,
		validate:     o.validate,
		noteTemplate: o.noteTemplate,
		noneHint:     o.revisitHint,
		picture:      tsp.Picture,
		scorer:       (*tsp.Instance).Scorer,
		save:         o.save,
		saveTo:       flags.Lookup("tour-out"),
		recognize:    recognizeTour,
		foreign:      (*tsp.Instance).ReadConcordeFile,
		genFlags:     g.flags(),
		generate:     func(dst []byte, n int, rng *sa.Rand) ([]byte, error) { return g.cities(dst, n, rng, &o.Options) },
		cases: func() caseLayout {
			if o.Input == tsp.Edges || o.Input == tsp.Arcs {
				return g.cases(len("VE"))
			}
			return g.cases(1)
		},
	}
}

func (o *tspOptions) flags() *pflag.FlagSet {
	o.Base, o.Move = 1, tsp.LinKernighan
	f := newFlagGroup("Problem")
	f.Var(choiceValue(&o.Input, tsp.Coords, tsp.Matrix, tsp.Triangle, tsp.Edges, tsp.Arcs), "input",
		`matrix: n×n costs; triangle: half of them; edges (two-way) and arcs (one-way): rows "u v cost", under "V E" or a header`)
	addTableFlags(f, &o.Table)
	f.Var(choiceValue(&o.Metric, tsp.Euclid, tsp.Round, tsp.Manhattan, tsp.LatLon), "metric",
		"euclid, the default, is exact; round rounds each edge; latlon takes degrees and gives kilometres")
	f.Var(&value{placeholder: "V", parse: func(text string) error {
		if o.NoEdge = matrix.ParseNoEdge(text); strings.ContainsAny(text, " \t,;#") {
			return errors.New("expected one number or word, or '' for an empty cell")
		}
		return nil
	}}, "no-edge", "this matrix value means no road; '' is an empty cell")
	f.StringVar(&o.Table.NameColumn, "name", "", "the `COLUMN` of the header that names the cities, if not the first other one")
	f.BoolVar(&o.Open, "open", false, "a path, with free ends")
	f.Var(cityValue(&o.Start), "start", "begin at the city of this number or name, or at the last")
	f.Var(cityValue(&o.End), "end", "end at the city of this number or name, or at the last; implies --open")
	f.BoolVar(&o.Revisit, "revisit", false, "a city may be passed again; {walk} lists every city passed")
	f.Var(depotValue(&o.Depot), "depot", "start from this point, which is not in the input and is not printed")
	f.Var(baseValue(&o.Base), "base", "the first city's number in flags, edge lists and output")
	f.Var(choiceValue(&o.Move, tsp.LinKernighan, tsp.Plain), "move", "lk: a kick repaired by Lin-Kernighan; plain: one 2-opt or Or-opt move")
	f.StringVar(&o.init, "init", "", "start from the tour in `FILE`: a TSPLIB tour, or a list of cities")
	f.StringVar(&o.tourOut, "tour-out", "", "write a TSPLIB tour to `FILE`")
	offerFiles(f, "tour-out", "tour")
	f.BoolVar(&o.Bound, "bound", false, "also compute a lower bound, for --json and --verbose; {bound} implies it")
	return f
}

// cityValue is a city's number or name, or the word last. Only the input can show whether there is such a city.
func cityValue(to *string) *value {
	return &value{placeholder: "CITY", parse: func(text string) error {
		if *to = text; text == "" {
			return errors.New("expected a city's number or name, or last")
		}
		return nil
	}}
}

// depotValue is two or three coordinates.
func depotValue(to *[]float64) *value {
	return &value{placeholder: "X,Y", parse: func(text string) error {
		words := strings.Split(text, ",")
		*to = make([]float64, len(words))
		for i, word := range words {
			v, ok := scan.ParseNumber(strings.TrimSpace(word))
			if (*to)[i] = v; !ok || math.Abs(v) > table.MaxMagnitude || len(words) < 2 || len(words) > 3 {
				return fmt.Errorf("expected X,Y or X,Y,Z, each within ±%g", table.MaxMagnitude)
			}
		}
		return nil
	}}
}

func (o *tspOptions) noteTemplate(t *answer.Template, json bool) {
	o.SkipNames = !json && !t.Uses(tsp.NamesField) && !t.Uses(tsp.WalkNamesField)
	o.NamesInCells = !json && strings.ContainsAny(t.Sep, ",;\t")
	o.Table.Lines = t.Uses(tsp.RowsField)
	o.Bound = o.Bound || t.Uses(answer.BoundName)
}

// revisitHint names --revisit, unless it was given or fixed edges rule it out.
func (o *tspOptions) revisitHint(in *tsp.Instance) string {
	if o.Revisit || len(in.Fixed) > 0 {
		return ""
	}
	return "anneal: no tour passes each city exactly once; --revisit lets it pass a city again\n"
}

func (o *tspOptions) read(text []byte) ([]*tsp.Instance, error) {
	cases, err := o.readCases(text)
	if err == nil && len(cases) == 1 && cases[0].N > largeTour {
		debug.SetGCPercent(largeTourGCPercent)
	}
	if len(cases) > 1 && o.init+o.tourOut != "" {
		return nil, flagErrorf("--init and --tour-out take one case, and the input has %d", len(cases))
	}
	if err != nil || o.init == "" {
		return cases, err
	}
	tour, err := scan.ReadText(o.init)
	if err == nil {
		err = cases[0].SetInit(tour)
	}
	if err != nil {
		return nil, fmt.Errorf("--init %s: %w", o.init, err)
	}
	return cases, nil
}

func (o *tspOptions) save(in *tsp.Instance, ans answer.Answer) error {
	if o.tourOut == "" || ans.None {
		return nil
	}
	return outfile.WriteFile(o.tourOut, in.TourFile(ans))
}

func recognizeTour(text []byte, cases []*tsp.Instance) ([]answer.Claim, error) {
	if !tsplib.IsTour(text) {
		return nil, nil
	}
	if len(cases) > 1 {
		return nil, fmt.Errorf("a TSPLIB tour answers one case, and the input has %d", len(cases))
	}
	claim, err := cases[0].ReadTourFile(text)
	return []answer.Claim{claim}, err
}

// validate checks the flags against each other.
func (o *tspOptions) validate() error {
	costs := o.Input != "" && o.Input != tsp.Coords
	switch {
	case o.Depot != nil && o.Start != "":
		return flagErrorf("--depot and --start exclude each other")
	case costs && o.Depot != nil:
		return flagErrorf("--depot needs coordinates, not --input %s", o.Input)
	case costs && o.Metric != "":
		return flagErrorf("--metric needs coordinates, not --input %s", o.Input)
	case costs && o.Table.Cols != "":
		return flagErrorf("--cols needs coordinates, not --input %s", o.Input)
	case costs && o.Table.NameColumn != "":
		return flagErrorf("--name needs coordinates; under --input %s, the labels or ids are the names", o.Input)
	case o.NoEdge.Given() && o.Input != "" && o.Input != tsp.Matrix && o.Input != tsp.Triangle:
		return flagErrorf("--no-edge needs a matrix, not --input %s", o.Input)
	case o.Metric == tsp.LatLon && o.Table.Cols.Has('z'):
		return flagErrorf("--metric latlon takes two coordinates, not --cols %s", o.Table.Cols)
	}
	return nil
}

// readCases reads an input, and names the flags in its error.
func (o *tspOptions) readCases(text []byte) ([]*tsp.Instance, error) {
	if o.NoEdge.Given() && o.Input == "" && !tsplib.IsProblem(text) {
		return nil, flagErrorf("--no-edge needs --input matrix")
	}
	o.Table.AltLayouts = o.otherLayouts()
	cases, err := tsp.Read(text, &o.Options)
	if errors.Is(err, tsp.ErrSameEnds) {
		return nil, flagErrorf("--start and --end name the same city; for a closed tour, give --start alone")
	}
	return cases, nameFlags(err, o.given())
}

// otherLayouts returns what the other values of --cols and --input would read.
func (o *tspOptions) otherLayouts() (layouts []table.AltLayout) {
	input := cmp.Or(o.Input, tsp.Coords)
	if input == tsp.Coords {
		layouts = otherCols(&o.Table, 1)
	} else {
		layouts = append(layouts, table.AltLayout{Name: "--input coords", CountWidth: 1, Width: 2})
	}
	if input != tsp.Matrix {
		layouts = append(layouts, table.AltLayout{Name: "--input matrix", CountWidth: 1, Width: table.Square, Recognise: matrix.HasLabels})
	}
	if readsTriangles := input == tsp.Triangle || (input == tsp.Matrix && !o.Table.Cases.Several()); !readsTriangles {
		layouts = append(layouts, table.AltLayout{Name: "--input triangle", CountWidth: 1, Width: table.Triangular})
	}
	if input != tsp.Edges && input != tsp.Arcs {
		layouts = append(layouts, table.AltLayout{Name: "--input edges or --input arcs", CountWidth: 2, Width: 3, Recognise: edges.HasHeader})
	}
	return layouts
}

// given returns the options as they were given on the command line.
func (o *tspOptions) given() map[table.Option]string {
	flags := map[table.Option]string{
		tsp.InputOption:    "--input " + string(o.Input),
		tsp.MetricOption:   "--metric " + string(o.Metric),
		tsp.RevisitOption:  "--revisit",
		table.NameOption:   "--name " + o.Table.NameColumn,
		tsp.StartOption:    "--start " + o.Start + ":",
		tsp.EndOption:      "--end " + o.End + ":",
		table.NoEdgeOption: "--no-edge",
		tsp.DepotOption:    "--depot",
	}
	maps.Copy(flags, tableFlags(&o.Table))
	return flags
}
