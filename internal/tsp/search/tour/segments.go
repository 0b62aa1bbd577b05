package tour

import "math"

// A segment is a stretch of the tour whose ports hold consecutive slots.
type segment struct {
	ends [2]int32 // the outward ports at its lowest and its highest slot
}

// spot says where a node's port 0 is; port 1 has the slot that differs in the last bit.
type spot struct{ segment, slot uint16 }

const (
	slotBits = 16
	slotMask = 1<<slotBits - 1
	// segmentScale times √n nodes make a segment. It is below 1 because a node
	// is reached through a link, which is slower than a segment in an array.
	segmentScale = 0.6
)

// renumber deals the tour into equal segments, each in the middle of its slots.
func (t *Tour) renumber() {
	n := len(t.spots)
	size := max(2, int(segmentScale*math.Sqrt(float64(n))))
	t.keys, t.segments, t.ranked = t.keys[:0], t.segments[:0], t.ranked[:0]
	port := int32(0)
	for id := uint16(0); n > 0; id++ {
		count := min(size, n)
		n -= count
		last := t.fill(port, count, id, (slotMask+1)/2-count&^1, 1)
		t.segments = append(t.segments, segment{[2]int32{port, last}})
		t.keys = append(t.keys, uint32(id)<<slotBits)
		t.ranked = append(t.ranked, id)
		port = t.Mate(last)
	}
}

// fill enters a node by a port and walks on through count nodes, putting them in
// a segment from a slot upward (step 1) or downward (step -1). It returns the last port.
func (t *Tour) fill(port int32, count int, id uint16, slot, step int) int32 {
	spots, links := t.spots, t.Links
	for {
		spots[port>>1] = spot{id, uint16(slot) ^ uint16(port&1)}
		if count--; count == 0 {
			return port ^ 1
		}
		slot += 2 * step
		port = links[port^1].To()
	}
}

func (t *Tour) segmentOf(port int32) uint16 { return t.spots[port>>1].segment }
func (t *Tour) slotOf(port int32) int       { return int(t.spots[port>>1].slot) ^ int(port&1) }

// reverse renumbers the ports for a flip at a and b. It gives up, with the tour
// still sound, if a segment runs out of slots.
func (t *Tour) reverse(a, b int32) bool {
	mateA, mateB := t.Mate(a), t.Mate(b)
	if t.Place(a)&1 == 0 {
		a, mateA, b, mateB = mateA, a, mateB, b
	}
	// The second split cannot undo the first: a stretch that would make it do
	// so lies within one segment, and is reversed there.
	for _, cut := range [2]int32{a, b} {
		if t.reverseWithin(mateA, b) || t.reverseWithin(mateB, a) {
			return true
		}
		if !t.split(cut) {
			return false
		}
	}
	count := len(t.ranked)
	first, last := int(t.Place(mateA)>>slotBits), int(t.Place(b)>>slotBits)
	length := last - first + 1
	if length <= 0 {
		length += count
	}
	if 2*length > count {
		first, last, length = int(t.Place(mateB)>>slotBits), int(t.Place(a)>>slotBits), count-length
	}
	t.reverseSegments(first, last, length)
	return true
}

// reverseWithin reverses the stretch from the port first to the port last, if one segment holds it.
func (t *Tour) reverseWithin(first, last int32) bool {
	id := t.segmentOf(first)
	if id != t.segmentOf(last) || t.Place(first) > t.Place(last) {
		return false
	}
	from, to := t.slotOf(first), t.slotOf(last)
	if from > to {
		first, last, from, to = last, first, to, from
	}
	t.fill(first, (to-from+1)/2, id, to, -1)
	ends := &t.segments[id].ends
	if ends[0] == first {
		ends[0] = last
	}
	if ends[1] == last {
		ends[1] = first
	}
	return true
}

// split makes the edge at a port a border between segments, by handing the
// smaller part of its segment to the neighbour on that side.
func (t *Tour) split(port int32) bool {
	low, high := port, t.Mate(port)
	id := t.segmentOf(low)
	if id != t.segmentOf(high) {
		return true
	}
	if t.slotOf(low) > t.slotOf(high) {
		low, high = high, low
	}
	ends := &t.segments[id].ends
	side, newEnd, count := 0, high, (t.slotOf(high)-t.slotOf(ends[0]))/2
	if above := (t.slotOf(ends[1]) - t.slotOf(low)) / 2; above < count {
		side, newEnd, count = 1, low, above
	}
	border := t.Mate(ends[side])
	neighbour, slot := t.segmentOf(border), t.slotOf(border)
	step := 2*(slot&1) - 1
	if reach := slot + 2*step*count; reach < 0 || reach > slotMask {
		return false
	}
	t.segments[neighbour].ends[slot&1] = t.fill(ends[side], count, neighbour, slot+step, step)
	ends[side] = newEnd
	return true
}

// reverseSegments reverses the length segments from the rank first to the rank last, wrapping round.
func (t *Tour) reverseSegments(first, last, length int) {
	ranked, keys := t.ranked, t.keys
	for range (length + 1) / 2 {
		a, b := ranked[first], ranked[last]
		ranked[first], ranked[last] = b, a
		keys[a], keys[b] = uint32(last)<<slotBits|^keys[a]&slotMask, uint32(first)<<slotBits|^keys[b]&slotMask
		if first++; first == len(ranked) {
			first = 0
		}
		if last--; last < 0 {
			last = len(ranked) - 1
		}
	}
}
