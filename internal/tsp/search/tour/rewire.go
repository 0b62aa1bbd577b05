package tour

import "slices"

// Wire is an edge between two ports.
type Wire struct {
	A, B int32
	Cost int64
}

// Rewirer makes k-opt moves of any shape. It only holds scratch space.
type Rewirer struct {
	cuts   []uint64 // the ports of the wires by place: place<<32 | end, where wire i has the ends 2i and 2i+1
	across []int32  // for each end, the one at the far side of its uncut stretch
}

// Rewire replaces the edges at the wires' ports with the wires, if that leaves
// one tour, and reports whether it did. The mate of each port must be among the
// ports too. It takes O(k log k) to refuse and O(k √n) to accept k wires.
func (r *Rewirer) Rewire(t *Tour, wires []Wire) bool {
	port := func(end int32) int32 {
		if end&1 == 0 {
			return wires[end>>1].A
		}
		return wires[end>>1].B
	}
	r.cuts = r.cuts[:0]
	for end := range int32(2 * len(wires)) {
		r.cuts = append(r.cuts, uint64(t.Place(port(end)))<<32|uint64(end))
	}
	if !r.closesOneTour() {
		return false
	}
	// Follow the new tour, and fetch each next stretch with at most two flips.
	for end := int32(0); r.across[end^1] != 0; end = r.across[end^1] {
		from, to := port(end), port(end^1)
		if t.Mate(from) == to {
			continue
		}
		if (t.Place(from)^t.Place(to))&1 != 0 {
			t.Flip(t.Mate(to), port(r.across[end^1]), 0, 0)
		}
		t.Flip(from, to, 0, 0)
	}
	for _, w := range wires {
		join(t.Links, w.A, w.B, w.Cost)
	}
	return true
}

// closesOneTour pairs the cuts into stretches, and reports whether the wires string them all together.
func (r *Rewirer) closesOneTour() bool {
	slices.Sort(r.cuts)
	r.across = slices.Grow(r.across[:0], len(r.cuts))[:len(r.cuts)]
	// A stretch begins at a backward port, whose place is even.
	for i := int(r.cuts[0] >> 32 & 1); i < len(r.cuts); i += 2 {
		a, b := int32(r.cuts[i]), int32(r.cuts[(i+1)%len(r.cuts)])
		r.across[a], r.across[b] = b, a
	}
	stretches := 1
	for end := r.across[1]; end != 0; end = r.across[end^1] {
		stretches++
	}
	return 2*stretches == len(r.cuts)
}
