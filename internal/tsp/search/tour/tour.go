// Package tour is a closed tour that can be cut and rejoined quickly.
//
// Node v has the two ports 2v and 2v+1, and each port is linked to a port of a
// neighbour. Ports have no direction of their own; [Tour.Place] orders them
// along the tour. Beneath it is the two-level list of Fredman, Johnson, McGeoch
// and Ostheimer (1995), so Place is O(1) and Flip is O(√n).
package tour

// Tour is a closed tour through at least three nodes, with a journal of its changes.
type Tour struct {
	// Links holds each port's edge. A search may overwrite costs in it while
	// it looks ahead, if it puts them back before the next change.
	Links []Link

	spots    []spot    // by node
	keys     []uint32  // by segment: its rank in the high half, and ones in the low half if it is reversed
	segments []segment // by segment
	ranked   []uint16  // the segments in tour order

	journal []Change
	hash    uint64
}

// Change records a flip by the two edges that it removed.
type Change struct {
	Ports [2]int32
	Links [2]Link
}

// New returns the tour with the given links, which it takes over.
func New(links []Link) *Tour {
	t := &Tour{Links: links, spots: make([]spot, len(links)/2)}
	t.renumber()
	return t
}

// Load replaces the tour with a copy of another of the same size.
func (t *Tour) Load(links []Link) {
	copy(t.Links, links)
	t.renumber()
	t.Commit()
}

// Mate returns the port at the other end of a port's edge.
func (t *Tour) Mate(port int32) int32 { return t.Links[port].To() }

// Place returns a number that grows along the tour, wrapping round at 2³². A
// node's backward port has an even place and its forward port the next odd one.
// Places hold until the next change.
func (t *Tour) Place(port int32) uint32 {
	s := t.spots[port>>1]
	return t.keys[s.segment] ^ uint32(s.slot) ^ uint32(port&1)
}

// Forward returns the port of a node that faces along the tour.
func (t *Tour) Forward(node int32) int32 { return 2*node + int32(^t.Place(2*node)&1) }

// Flip is the 2-opt move. It removes the edges at the ports a and b, which must
// face the same way, and joins a to b and their mates to each other at the given costs.
func (t *Tour) Flip(a, b int32, cost, matesCost int64) {
	t.journal = append(t.journal, Change{[2]int32{a, b}, [2]Link{t.Links[a], t.Links[b]}})
	t.flip(a, b, cost, matesCost)
}

func (t *Tour) flip(a, b int32, cost, matesCost int64) {
	mateA, mateB := t.Mate(a), t.Mate(b)
	for !t.reverse(a, b) {
		t.renumber()
	}
	join(t.Links, a, b, cost)
	join(t.Links, mateA, mateB, matesCost)
	// The hash sums salt(u)·salt(v) over the edges; this is what the flip adds to that.
	t.hash += (salt(a) - salt(mateB)) * (salt(b) - salt(mateA))
}

// salt returns a scrambled number for a port's node.
func salt(port int32) uint64 {
	x := uint64(port|1) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}

// Journal returns the changes since the last Commit or Undo.
func (t *Tour) Journal() []Change { return t.journal }

// Unchanged reports whether the changes in the journal have, almost surely, cancelled out.
func (t *Tour) Unchanged() bool { return t.hash == 0 }

// Commit empties the journal.
func (t *Tour) Commit() { t.journal, t.hash = t.journal[:0], 0 }

// Undo takes back the changes in the journal.
func (t *Tour) Undo() {
	for i := len(t.journal) - 1; i >= 0; i-- {
		c := &t.journal[i]
		t.flip(c.Ports[0], c.Links[0].To(), c.Links[0].Cost(), c.Links[1].Cost())
	}
	t.Commit()
}
