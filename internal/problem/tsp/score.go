package tsp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"anneal/internal/io/answer"
	"anneal/internal/problem/tsp/roads"
)

// Scorer returns the judge of the case's tours. It shares no code with the searches.
func (in *Instance) Scorer() answer.Scorer { return scorer{in} }

// kilometresInDegree is at least the length of a degree anywhere.
const kilometresInDegree = 112

type scorer struct{ *Instance }

func (s scorer) Shapes() []answer.Shape {
	shapes := []answer.Shape{{Name: TourField, Kind: answer.IntsKind, Count: s.Cities()}}
	if !s.Open {
		// Without a depot, the cycle has one more city than the tour.
		shapes = append(shapes, answer.Shape{Name: CycleField, Kind: answer.IntsKind, Count: 2*s.Cities() + 1 - s.N})
	}
	if s.revisit {
		shapes = append(shapes, answer.Shape{Name: WalkField, Kind: answer.IntsKind, Lines: 1})
	}
	return append(shapes, s.textShapes()...)
}

func (s scorer) ValuePrecision() answer.Precision {
	if s.Whole() {
		return answer.Precision{}
	}
	// Tours that tie on the decimals of the input need not on their float64. A city ends two legs of each.
	var moved float64
	for _, p := range s.Points {
		moved += answer.ReadingError(p.X) + answer.ReadingError(p.Y) + answer.ReadingError(p.Z)
	}
	if s.Metric.OnGlobe() {
		moved *= kilometresInDegree
	}
	return answer.Precision{Relative: answer.SumError, Absolute: 4 * moved}
}

func (s scorer) Score(claim answer.Claim) (*answer.Score, error) {
	tour, hasTour := claim.Field(TourField)
	cities := tour.Ints
	if cycle, ok := claim.Field(CycleField); ok {
		cities = cycle.Ints
		if last := len(cities) - 1; !s.HasDepot {
			if last < 1 || cities[0] != cities[last] {
				return nil, errors.New("the cycle does not end at the city where it began")
			}
			cities = cities[:last]
		}
		if hasTour && !slices.Equal(cities, tour.Ints) {
			return nil, errors.New("the tour and the cycle differ")
		}
		hasTour = true
	}
	if hasTour {
		if err := s.checkCities(cities, s.Base); err != nil {
			return nil, err
		}
	}
	cities, err := s.withTexts(claim, cities)
	if err != nil {
		return nil, err
	}
	var length float64
	walk, hasWalk, err := s.claimedWalk(claim)
	switch {
	case err != nil:
	case hasWalk:
		length, err = s.measureWalk(walk, cities)
	case cities == nil:
		return nil, nil
	default:
		length, err = s.measure(s.orderOf(cities, s.Base))
	}
	if err != nil {
		return nil, err
	}
	return &answer.Score{Value: length}, nil
}

// checkCities returns an error unless the list, counted from base, holds each city of the input once.
func (in *Instance) checkCities(cities []int, base int) error {
	n := in.Cities()
	visited := make([]bool, n)
	repeated := -1
	for _, city := range cities {
		if city < base || city >= base+n {
			return fmt.Errorf("city %d is out of range: the cities are numbered from %d to %d", city, base, base+n-1)
		}
		if visited[city-base] && repeated < 0 {
			repeated = city
		}
		visited[city-base] = true
	}
	switch missing := slices.Index(visited, false); {
	case repeated >= 0 && missing >= 0:
		return fmt.Errorf("%s is repeated, and %s is missing", in.describe(repeated-base, base), in.describe(missing, base))
	case repeated >= 0:
		return fmt.Errorf("%s is repeated", in.describe(repeated-base, base))
	case missing >= 0:
		return fmt.Errorf("%s is missing", in.describe(missing, base))
	}
	return nil
}

// errNoRoad is the error of an order that is right in all else.
var errNoRoad = errors.New("there is no road")

// measure returns the length of an order of all the Trip's cities, or why it is no such trip.
func (in *Instance) measure(order []int) (float64, error) {
	if err := in.checkRules(order); err != nil {
		return 0, err
	}
	walk, err := in.walk(order)
	if err != nil {
		return 0, err
	}
	return in.sumLegs(walk)
}

// walk returns every city that an order passes, up to the end of the trip.
func (in *Instance) walk(order []int) ([]int, error) {
	stops := order
	if !in.Open {
		stops = append(slices.Clip(order), order[0])
	} else if in.End != roads.Anywhere && order[len(order)-1] != in.End {
		stops = append(slices.Clip(order), in.End) // it was passed on the way
	}
	if in.network == nil {
		return stops, nil
	}
	walk := []int{order[0]}
	for i, to := range stops[1:] {
		var found bool
		if walk, found = in.network.AppendWay(walk, stops[i], to); !found {
			return nil, in.noRoad(stops[i], to)
		}
	}
	return walk, nil
}

func (in *Instance) noRoad(from, to int) error {
	return fmt.Errorf("%w from %s to %s", errNoRoad, in.describe(from, in.Base), in.describe(to, in.Base))
}

// sumLegs returns the length of a walk. Neumaier's compensated sum keeps the last digits right over millions of legs.
func (in *Instance) sumLegs(walk []int) (float64, error) {
	var sum, lost float64
	for i, to := range walk[1:] {
		from := walk[i]
		cost := in.Cost(from, to)
		if math.IsInf(cost, 1) {
			return 0, in.noRoad(from, to)
		}
		next := sum + cost
		lost += (max(sum, cost) - next) + min(sum, cost)
		sum = next
	}
	return sum + lost, nil
}

func (in *Instance) checkEnd(cities []int) error {
	if last := cities[len(cities)-1]; in.End != roads.Anywhere && last != in.End {
		return fmt.Errorf("the path ends at %s, not at %s", in.describe(last, in.Base), in.describe(in.End, in.Base))
	}
	return nil
}

// checkRules returns an error unless an order of all the Trip's cities honours its ends and fixed edges.
func (in *Instance) checkRules(order []int) error {
	first, last := order[0], order[len(order)-1]
	switch {
	case in.infeasible != nil:
		return in.infeasible
	case in.Start != roads.Anywhere && first != in.Start:
		return fmt.Errorf("the tour begins at %s, not at %s", in.describe(first, in.Base), in.describe(in.Start, in.Base))
	case !in.revisit && in.checkEnd(order) != nil:
		return in.checkEnd(order)
	case len(in.Fixed) == 0:
		return nil
	}
	next := make([]int, in.N)
	for i, city := range order[1:] {
		next[order[i]] = city
	}
	if next[last] = first; in.Open {
		next[last] = roads.Anywhere
	}
	for _, pair := range in.Fixed {
		if a, b := pair[0], pair[1]; next[a] != b && (in.Directed || next[b] != a) {
			return fmt.Errorf("the fixed edge from city %d to city %d is not used", a+in.Base, b+in.Base)
		}
	}
	return nil
}
