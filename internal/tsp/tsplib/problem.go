package tsplib

import (
	"errors"
	"fmt"
	"strings"

	"anneal/internal/io"
	"anneal/internal/tsp/roads"
)

// Options are the limits on a problem, and what the flags add to it.
type Options struct {
	MaxCities, MaxMatrix int
	NoEdge               io.NoEdge
}

// Problem is a TSPLIB file of type TSP or ATSP. Its cities are numbered from 0.
type Problem struct {
	*roads.Map
	WeightType string        // the value of EDGE_WEIGHT_TYPE
	Dimensions int           // of its coordinates; 0 for a matrix
	Fixed      [][2]int      // as the file lists them
	Display    []roads.Point // where to draw the cities of a matrix, if the file says
}

const explicit = "EXPLICIT"

// parser holds what the keywords have said so far.
type parser struct {
	*io.Scanner
	Options
	Problem

	seen       map[string]bool
	cities     int
	asymmetric bool
	metric     roads.Metric
	format     string // the value of EDGE_WEIGHT_FORMAT
	space      bool   // NODE_COORD_TYPE is THREED_COORDS
}

var errUnknown = errors.New("unknown keyword")

// Read parses a problem.
func Read(text []byte, options Options) (*Problem, error) {
	p := &parser{Scanner: io.NewScanner(text), Options: options, seen: map[string]bool{}}
	for p.More() && !p.Skip("EOF") {
		before := *p.Scanner
		name := keyword(p.Scanner)
		if p.seen[name] && name != "COMMENT" {
			return nil, io.LineErrorf(before.Line(), "expected %s once, found it again", name)
		}
		switch err := p.entry(name); {
		case err == nil:
			p.seen[name] = true
		case !errors.Is(err, errUnknown):
			return nil, err
		case len(p.seen) > 0:
			return nil, before.Expected("a keyword of TSPLIB's types TSP and ATSP")
		default:
			p.RestOfLine() // a title
		}
	}
	if p.Map == nil {
		return nil, p.Expected("NODE_COORD_SECTION or EDGE_WEIGHT_SECTION, as EDGE_WEIGHT_TYPE requires")
	}
	// Fixed arcs give a direction even to costs that have none.
	p.Directed = p.Directed || (p.asymmetric && len(p.Fixed) > 0)
	return &p.Problem, p.End()
}

// entry reads what follows a keyword.
func (p *parser) entry(name string) (err error) {
	switch name {
	case "NAME", "COMMENT", "DISPLAY_DATA_TYPE":
		p.RestOfLine()
	case "TYPE":
		kind := value(p.Scanner)
		if p.asymmetric = kind == "ATSP"; kind != "TSP" && kind != "ATSP" {
			return p.unsupported(name, kind, "TSP or ATSP")
		}
	case "DIMENSION":
		p.cities, err = p.Int("DIMENSION", 1, p.MaxCities)
	case "EDGE_WEIGHT_TYPE":
		return p.setWeightType(value(p.Scanner))
	case "EDGE_WEIGHT_FORMAT":
		p.format = value(p.Scanner)
	case "NODE_COORD_TYPE":
		p.space = value(p.Scanner) == "THREED_COORDS"
	case "NODE_COORD_SECTION", "DISPLAY_DATA_SECTION", "EDGE_WEIGHT_SECTION", "FIXED_EDGES_SECTION":
		return p.section(name)
	default:
		return errUnknown
	}
	return err
}

func (p *parser) unsupported(name, found, want string) error {
	return io.LineErrorf(p.Line(), "expected %s %s, found %q", name, want, found)
}

func (p *parser) setWeightType(name string) error {
	p.WeightType, p.Dimensions = name, 2
	switch name {
	case explicit:
		p.Dimensions = 0
	case "EUC_2D", "EUC_3D":
		p.metric = roads.Round
	case "MAN_2D", "MAN_3D":
		p.metric = roads.RoundManhattan
	case "MAX_2D", "MAX_3D":
		p.metric = roads.RoundMax
	case "CEIL_2D", "CEIL_3D":
		p.metric = roads.Ceil
	case "ATT":
		p.metric = roads.ATT
	case "GEO":
		p.metric = roads.Geo
	case "GEOM":
		p.metric = roads.Geom
	default:
		return p.unsupported("EDGE_WEIGHT_TYPE", name, "EXPLICIT, EUC_2D, MAN_2D, MAX_2D, CEIL_2D (or _3D), ATT, GEO or GEOM")
	}
	if strings.HasSuffix(name, "_3D") {
		p.Dimensions = 3
	}
	return nil
}

func (p *parser) section(name string) (err error) {
	isMatrix := p.WeightType == explicit
	switch {
	case p.cities == 0:
		return io.LineErrorf(p.Line(), "expected DIMENSION before %s", name)
	case name == "FIXED_EDGES_SECTION":
		return p.readFixed()
	case p.WeightType == "":
		return io.LineErrorf(p.Line(), "expected EDGE_WEIGHT_TYPE before %s", name)
	case name == "EDGE_WEIGHT_SECTION" && !isMatrix:
		return p.unsupported("EDGE_WEIGHT_TYPE", p.WeightType, "EXPLICIT above "+name)
	case name == "EDGE_WEIGHT_SECTION":
		p.Map, err = p.readMatrix()
	case name == "NODE_COORD_SECTION" && !isMatrix:
		var points []roads.Point
		points, err = p.readPoints(p.Dimensions, p.metric.OnGlobe())
		p.Map = roads.FromPoints(points, p.metric)
	case name == "NODE_COORD_SECTION" && p.space:
		p.Display, err = p.readPoints(3, false)
	default:
		p.Display, err = p.readPoints(2, false)
	}
	return err
}

// readPoints reads a row "id x y [z]" for each city, in any order.
func (p *parser) readPoints(dimensions int, globe bool) ([]roads.Point, error) {
	names := [3]string{"a coordinate", "a coordinate", "a coordinate"}
	limits := [3]float64{io.MaxMagnitude, io.MaxMagnitude, io.MaxMagnitude}
	if globe {
		names, limits = [3]string{"a latitude", "a longitude"}, [3]float64{io.MaxLatitude, io.MaxLongitude}
	}
	// With too little text for every city the section must fail, and nothing need be stored.
	var points []roads.Point
	var listed []bool
	if p.cities <= p.Room() {
		points, listed = make([]roads.Point, p.cities), make([]bool, p.cities)
	}
	for row := range p.cities {
		id, err := p.Int("a city's number", 1, p.cities)
		if err != nil {
			return nil, fmt.Errorf("%w, after %d of %d cities", err, row, p.cities)
		}
		var at [3]float64
		for i := range dimensions {
			if at[i], err = p.Within(names[i], limits[i]); err != nil {
				return nil, err
			}
		}
		switch {
		case p.MoreOnLine():
			return nil, p.Expected(fmt.Sprintf("the end of the line after %d coordinates (with a decimal point, not a comma)", dimensions))
		case points == nil:
		case listed[id-1]:
			return nil, io.LineErrorf(p.Line(), "expected each city once, found %d again", id)
		default:
			points[id-1], listed[id-1] = roads.Point{X: at[0], Y: at[1], Z: at[2]}, true
		}
	}
	return points, nil
}

func (p *parser) readFixed() error {
	for !p.Skip("-1") {
		var pair [2]int
		for i := range pair {
			id, err := p.Int("-1, or a city of a fixed edge", 1, p.cities)
			if err != nil {
				return err
			}
			pair[i] = id - 1
		}
		if p.Fixed = append(p.Fixed, pair); len(p.Fixed) > 2*p.cities {
			return io.LineErrorf(p.Line(), "there are more fixed edges than a tour has")
		}
	}
	return nil
}
