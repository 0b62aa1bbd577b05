package tsp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"anneal/internal/io/answer"
	"anneal/internal/problem/tsp/roads"
	"anneal/internal/problem/tsp/search"
	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
	"anneal/internal/sa"
)

// A trip that may pass a city again is a tour of the map of shortest ways. The Instance keeps
// the roads, and its walk along them is what is measured and printed.

// MaxRevisitCities bounds a map whose cities may be passed again.
const MaxRevisitCities = 200_000

// allowRevisits prepares the case for walks. Between points, the straight way is the shortest already.
func (in *Instance) allowRevisits() error {
	switch in.revisit = true; {
	case len(in.Fixed) > 0:
		return optionErrorf(RevisitOption, "takes no fixed edges")
	case in.Points != nil && in.Metric.Whole():
		return optionErrorf(RevisitOption, "needs roads, a matrix, or coordinates whose distances are not rounded")
	case in.Points == nil && in.N > MaxRevisitCities:
		return optionErrorf(RevisitOption, "takes at most %d cities", MaxRevisitCities)
	case in.Points == nil && in.infeasible == nil:
		in.network = roads.NewNetwork(in.Map, false)
	}
	return nil
}

// firstVisits returns the cities of a walk, each where it is first passed.
func firstVisits(walk []int, cities int) (order []int) {
	seen := make([]bool, cities)
	for _, city := range walk {
		if !seen[city] {
			order, seen[city] = append(order, city), true
		}
	}
	return order
}

// prepareWalk gives the attempt the map of shortest ways. If that is not ready in time, any walk must do.
func (a *attempt) prepareWalk(run *sa.Run, options *search.Options) (err error) {
	order, components := a.anyWalk()
	if a.depthFirst = order; order == nil {
		return nil
	}
	// Few orders lead through several components, so the search starts from one.
	if options.Init = a.withEnds(a.init); components > 1 && (a.init == nil || !a.isWalk(a.init)) {
		options.Init = order
	}
	switch a.searched.Map, err = a.ShortestWays(a.network, run.Over); {
	case errors.Is(err, roads.ErrOver):
		if a.init != nil {
			order = options.Init
		}
		a.setOrder(order)
	case err != nil:
		return err
	case a.bound && a.searched.Complete():
		// Held and Karp's bound would look at every pair of cities.
		options.LowerBound, a.treeBound = false, new(a.spanningBound())
	}
	return nil
}

func (in *Instance) isWalk(order []int) bool {
	_, err := in.walk(order)
	return err == nil
}

// tighten returns a walk for an order, and its length. A way may pass a city before its turn, which makes
// later ways to it needless. Without those, the order of first visits costs what the walk does.
func (in *Instance) tighten(order []int) (walk []int, length float64, err error) {
	for length = math.Inf(1); ; order = in.withEnds(firstVisits(walk, in.N)) {
		shorter, err := in.walk(order)
		if err != nil {
			return nil, 0, err
		}
		shorterLength, _ := in.sumLegs(shorter) // a way has only roads
		if shorterLength >= length {
			return walk, length, nil
		}
		walk, length = shorter, shorterLength
	}
}

// withEnds returns an order of a path with its start moved to the front and its end to the back, and that of a closed tour as it is.
func (in *Instance) withEnds(order []int) []int {
	if !in.Open || order == nil {
		return order
	}
	place := func(city int) int {
		switch city {
		case in.Start:
			return -1
		case in.End:
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(order), func(a, b int) int { return cmp.Compare(place(a), place(b)) })
}

// spanningBound returns the weight of a minimum spanning tree, by Kruskal's algorithm. Every walk holds a spanning tree.
func (in *Instance) spanningBound() (weight float64) {
	sets := graph.NewSets(tour.Node(in.N))
	for _, road := range slices.SortedFunc(slices.Values(in.network.Roads()), func(a, b roads.Arc) int { return cmp.Compare(a.Cost, b.Cost) }) {
		if sets.Union(tour.Node(road.From), tour.Node(road.To)) {
			weight += road.Cost
		}
	}
	return weight
}

// walkFields returns the printed forms of a walk, which leave out a depot.
func (in *Instance) walkFields(walk []int) []answer.Field {
	walk = slices.DeleteFunc(slices.Clone(walk), func(city int) bool { return city >= in.Cities() })
	f := answer.Field{Name: WalkField}
	for _, city := range walk {
		f.Ints = append(f.Ints, city+in.Base)
	}
	return append([]answer.Field{f}, in.nameFields(WalkNamesField, walk)...)
}

// claimedWalk returns the walk that a claim gives by number or by name, if it does. Where it has both, they must agree.
func (in *Instance) claimedWalk(claim answer.Claim) (walk answer.Field, found bool, err error) {
	walk, found = claim.Field(WalkField)
	names, hasNames := claim.Field(WalkNamesField)
	if !hasNames {
		return walk, found, nil
	}
	all := in.allNames()
	if !found {
		walk.Ints, err = in.citiesNamed(names.Texts)
		return walk, true, err
	}
	isName := func(city int, name string) bool {
		return in.Base <= city && city < in.Base+len(all) && all[city-in.Base] == name
	}
	if !slices.EqualFunc(walk.Ints, names.Texts, isName) {
		return walk, true, errors.New("the walk and its names differ")
	}
	return walk, true, nil
}

// citiesNamed returns the city of each name, counted from the base.
func (in *Instance) citiesNamed(names []string) ([]int, error) {
	byName := make(map[string]int, in.Cities())
	for city, name := range in.allNames() {
		byName[name] = city + in.Base
	}
	cities := make([]int, len(names))
	for i, name := range names {
		var known bool
		if cities[i], known = byName[name]; !known {
			return nil, errUnknownText(name, NamesField)
		}
	}
	return cities, nil
}

// measureWalk returns the length of a claimed walk. The tour, counted from the base, must be its first visits, or nil.
func (in *Instance) measureWalk(claimed answer.Field, tour []int) (float64, error) {
	cities := slices.Clone(claimed.Ints)
	for _, city := range claimed.Reals { // a line of any length is read so
		if city != math.Trunc(city) || math.Abs(city) > MaxCities {
			return 0, fmt.Errorf("%v in the walk is no city", city)
		}
		cities = append(cities, int(city))
	}
	if err := in.checkCities(slices.Compact(slices.Sorted(slices.Values(cities))), in.Base); err != nil {
		return 0, err
	}
	walk := in.orderOf(cities, in.Base)
	if in.HasDepot && !in.Open {
		walk = append(walk, walk[0])
	}
	switch {
	case !in.Open && walk[0] != walk[len(walk)-1]:
		return 0, errors.New("the walk does not end at the city where it began")
	case tour != nil && !slices.Equal(firstVisits(walk, in.N), in.orderOf(tour, in.Base)):
		return 0, errors.New("the tour does not list the first visits of the walk")
	}
	if err := cmp.Or(in.checkRules(walk), in.checkEnd(walk)); err != nil {
		return 0, err
	}
	return in.sumLegs(walk)
}
