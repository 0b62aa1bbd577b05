package tour

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// naive is the twin: the nodes in order.
type naive []int32

func price(a, b int32) int64 { return int64(a^b) - 3 }

func shuffled(n int, rng *rand.Rand) naive {
	order := make(naive, n)
	for i, node := range rng.Perm(n) {
		order[i] = int32(node)
	}
	return order
}

// portTo returns the port of the node at index i that leads to the next one.
func (order naive) portTo(t *Tour, i int) int32 {
	if port := 2 * order[i]; t.Mate(port)>>1 == order[(i+1)%len(order)] {
		return port
	}
	return 2*order[i] + 1
}

// flip makes the same 2-opt move on both, after the indices i < j.
func (order naive) flip(t *Tour, i, j int) {
	a, b := order.portTo(t, i), order.portTo(t, j)
	t.Flip(a, b, price(a>>1, b>>1), price(t.Mate(a)>>1, t.Mate(b)>>1))
	slices.Reverse(order[i+1 : j+1])
}

// check holds the links, their costs and the places to the twin.
func (order naive) check(tb testing.TB, t *Tour) {
	tb.Helper()
	var places []uint32
	for i, node := range order {
		port, next := order.portTo(t, i), order[(i+1)%len(order)]
		if link := t.Links[port]; link.To()>>1 != next || link.Cost() != price(node, next) || t.Links[link.To()] != NewLink(port, link.Cost()) {
			tb.Fatalf("node %d does not lead to %d", node, next)
		}
		places = append(places, t.Place(port^1), t.Place(port))
	}
	if places[0]&1 == 1 {
		slices.Reverse(places)
	}
	lowest := slices.Index(places, slices.Min(places))
	if places = slices.Concat(places[lowest:], places[:lowest]); !slices.IsSorted(places) || places[0]&1 != 0 {
		tb.Fatalf("places out of order: %v", places)
	}
}

func TestFlipsAndUndoMatchNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		order := shuffled(3+rng.IntN(1+rng.IntN(200)), rng)
		tour := New(Chain(order, price))
		for range 20 {
			before := slices.Clone(order)
			for range rng.IntN(6) {
				j := 1 + rng.IntN(len(order)-1)
				order.flip(tour, rng.IntN(j), j)
				order.check(t, tour)
			}
			if same := slices.Equal(edgeSet(before), edgeSet(order)); tour.Unchanged() != same {
				t.Fatalf("Unchanged is %t from %v to %v", !same, before, order)
			}
			if rng.IntN(2) == 0 {
				tour.Undo()
				order = before
			}
			tour.Commit()
			order.check(t, tour)
		}
	}
}

func edgeSet(order naive) (edges []int32) {
	for i, a := range order {
		b := order[(i+1)%len(order)]
		edges = append(edges, min(a, b)<<16|max(a, b))
	}
	slices.Sort(edges)
	return edges
}

func TestFlipsSurviveRunningOutOfSlots(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		order := shuffled(100, rng)
		tour := New(Chain(order, price))
		// Slots drift this far only after millions of flips.
		for id, s := range tour.segments {
			count := (tour.slotOf(s.ends[1]) - tour.slotOf(s.ends[0]) + 1) / 2
			tour.fill(s.ends[0], count, uint16(id), id%2*(slotMask+1-2*count), 1)
		}
		for range 5 {
			order.flip(tour, rng.IntN(40), 50+rng.IntN(50))
			order.check(t, tour)
		}
	}
}

func TestRewireTakesExactlyTheMovesThatLeaveOneTour(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var rewirer Rewirer
	taken := 0
	for range 3000 {
		order := shuffled(8+rng.IntN(40), rng)
		tour := New(Chain(order, price))
		var ports []int32
		for _, i := range rng.Perm(len(order))[:2+rng.IntN(6)] {
			ports = append(ports, order.portTo(tour, i), tour.Mate(order.portTo(tour, i)))
		}
		rng.Shuffle(len(ports), func(i, j int) { ports[i], ports[j] = ports[j], ports[i] })
		var wires []Wire
		links := slices.Clone(tour.Links)
		for pair := range slices.Chunk(ports, 2) {
			wires = append(wires, Wire{pair[0], pair[1], price(pair[0]>>1, pair[1]>>1)})
			join(links, pair[0], pair[1], 0)
		}
		want := naive(Order(links))
		oneTour := len(slices.Compact(slices.Sorted(slices.Values(want)))) == len(want)
		if got := rewirer.Rewire(tour, wires); got != oneTour {
			t.Fatalf("Rewire is %t for %v on %v", got, wires, order)
		}
		if oneTour {
			taken++
			want.check(t, tour)
			tour.Undo()
		}
		order.check(t, tour)
	}
	if taken < 500 {
		t.Errorf("only %d moves left one tour", taken)
	}
}
