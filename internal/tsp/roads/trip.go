package roads

// Anywhere stands for an end of a path that is not fixed.
const Anywhere = -1

// Trip is what is to be found: an order in which to visit every city of a map once.
type Trip struct {
	*Map
	Open bool // a path, not a closed tour

	// Start and End are the ends of a path, or Anywhere. They differ unless
	// there is one city. A closed tour ignores them.
	Start, End int

	// Fixed holds pairs that must follow each other; on a directed map, in
	// the order given. They form paths, or one whole tour.
	Fixed [][2]int
}
