package exact

import (
	"math/bits"
	"slices"
)

// goHome closes the best way through all nodes, whose layer is given. It returns nil if none is below the limit.
func (t *table) goHome(all *layer) []int {
	if len(all.sets) == 0 {
		return nil
	}
	var e ends
	e.gather(all.sets[0], all.costs, t.limit)
	if cost, last := e.cheapest(&t.cost[t.anchor]); cost < t.limit {
		return t.wayTo(all.sets[0], int(last))
	}
	return nil
}

// meet joins the best two ways that share only their last node and together
// visit all. Where costs are symmetric, the second is as good backward, which saves half of the table.
func (t *table) meet(out, back *layer) (circuit []int) {
	best := t.limit
	for _, set := range out.sets {
		others := ^set & (1<<t.anchor - 1)
		for rest := set; rest != 0; rest &= rest - 1 {
			node := bits.TrailingZeros32(rest)
			cost, partner := out.costs[t.entry(set, node)-out.base], others|1<<node
			if cost >= best || t.row[partner] == 0 {
				continue
			}
			if cost += back.costs[t.entry(partner, node)-back.base]; cost < best {
				home := t.wayTo(partner, node)
				slices.Reverse(home)
				best, circuit = cost, append(t.wayTo(set, node), home[1:len(home)-1]...)
			}
		}
	}
	return circuit
}

// wayTo returns the way from the anchor through a set that ends at last.
func (t *table) wayTo(set uint32, last int) []int {
	way := []int{last}
	for set != 0 {
		set, last = set&^(1<<last), int(t.before[t.entry(set, last)])
		way = append(way, last)
	}
	slices.Reverse(way)
	return way
}
