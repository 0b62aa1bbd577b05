package search

import (
	"math"
	"slices"

	"anneal/internal/tsp/roads"
)

// minCopies leaves a pair alone. It harms no neighbour list, and with rounded
// distances the best tour may visit its two cities apart.
const minCopies = 3

// withoutCopies returns a trip in which one city stands for all that share its
// point. Many copies would fill each other's candidate lists, and never lead anywhere.
func withoutCopies(trip roads.Trip) innerTrip {
	copies := findCopies(trip)
	if len(copies) == 0 {
		return innerTrip{Trip: trip}
	}
	dropped, extra := make([]bool, trip.N), 0.0
	for city, group := range copies {
		for _, other := range group {
			dropped[other], extra = true, extra+trip.Cost(city, other)
		}
	}
	var kept []int
	for city := range trip.N {
		if !dropped[city] {
			kept = append(kept, city)
		}
	}
	t := renumber(trip, kept)
	t.copies, t.extra = copies, extra
	return t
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
