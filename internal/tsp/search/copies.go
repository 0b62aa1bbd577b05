package search

import (
	"math"
	"slices"

	"anneal/internal/tsp/roads"
)

// minCopies leaves a pair alone. It harms no neighbour list, and with rounded
// distances the best tour may visit its two cities apart.
const minCopies = 3

// distinctTrip is a trip in which one city stands for all that share its point.
// Many copies would fill each other's candidate lists, and never lead anywhere.
type distinctTrip struct {
	roads.Trip
	extra float64 // what the dropped cities add to any tour; only GEO charges for standing still

	// Nil where nothing was dropped:
	original []int         // by city of this trip
	reduced  []int         // by original city; -1 for a dropped one
	copies   map[int][]int // by original city: those that it stands for
}

func withoutCopies(trip roads.Trip) distinctTrip {
	d := distinctTrip{Trip: trip, copies: findCopies(trip)}
	if len(d.copies) == 0 {
		return d
	}
	d.reduced = make([]int, trip.N)
	for city, copies := range d.copies {
		for _, dropped := range copies {
			d.reduced[dropped] = -1
			d.extra += trip.Cost(city, dropped)
		}
	}
	var points []roads.Point
	for city, point := range trip.Points {
		if d.reduced[city] == 0 {
			d.reduced[city] = len(points)
			points, d.original = append(points, point), append(d.original, city)
		}
	}
	d.Map, d.Fixed = roads.FromPoints(points, trip.Metric), nil
	for _, pair := range trip.Fixed {
		d.Fixed = append(d.Fixed, [2]int(d.reduce(pair[:])))
	}
	for _, end := range []*int{&d.Start, &d.End} {
		if *end != roads.Anywhere {
			*end = d.reduced[*end]
		}
	}
	return d
}

// findCopies returns the groups of cities at one point, by their first city.
// A city with a fixed edge, or at a fixed end, is in none.
func findCopies(trip roads.Trip) map[int][]int {
	const cityMask = 1<<24 - 1
	pinned := map[int]bool{trip.Start: trip.Open, trip.End: trip.Open}
	for _, pair := range trip.Fixed {
		pinned[pair[0]], pinned[pair[1]] = true, true
	}
	// Sorting by a hash brings copies together in a fraction of a map's time and memory.
	keys := make([]uint64, len(trip.Points))
	for city, p := range trip.Points {
		var hash uint64
		for _, v := range [3]float64{p.X, p.Y, p.Z} {
			hash ^= math.Float64bits(v + 0)
			hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
		}
		keys[city] = hash&^cityMask | uint64(city)
	}
	slices.Sort(keys)
	copies := map[int][]int{}
	for from, to := 0, 0; from < len(keys); from = to {
		for to < len(keys) && keys[to]|cityMask == keys[from]|cityMask {
			to++
		}
		if to-from < minCopies {
			continue
		}
		var group []int
		for _, key := range keys[from:to] {
			if city := int(key & cityMask); !pinned[city] && trip.Points[city] == trip.Points[keys[from]&cityMask] {
				group = append(group, city)
			}
		}
		if len(group) >= minCopies {
			copies[group[0]] = group[1:]
		}
	}
	return copies
}

// reduce turns original cities into those of this trip, leaving out the dropped ones.
func (d distinctTrip) reduce(order []int) []int {
	if d.reduced == nil {
		return order
	}
	var kept []int
	for _, city := range order {
		if d.reduced[city] >= 0 {
			kept = append(kept, d.reduced[city])
		}
	}
	return kept
}

// expand turns an order of this trip into one of all the original cities.
func (d distinctTrip) expand(order []int) []int {
	if d.reduced == nil {
		return order
	}
	all := make([]int, 0, len(d.reduced))
	for _, city := range order {
		all = append(append(all, d.original[city]), d.copies[d.original[city]]...)
	}
	return all
}

// dropped returns how many cities were dropped.
func (d distinctTrip) dropped() int { return len(d.reduced) - len(d.original) }
