package tour

// Link is one end's view of an edge: its cost and where it leads, in one word.
// Links compare as their costs do.
type Link int64

const (
	targetBits = 24

	// MaxNodes is the most nodes whose ports a Link can name.
	MaxNodes = 1 << (targetBits - 1)
	// MaxCost bounds the size of a Link's cost.
	MaxCost = 1<<(63-targetBits) - 1
	// Locked is the cost of an edge that must stay: no gain can pay for its removal.
	Locked = -MaxCost
)

// NewLink returns the link to a port or a node.
func NewLink(to int32, cost int64) Link { return Link(cost<<targetBits | int64(to)) }

// To returns where the link leads.
func (l Link) To() int32 { return int32(l & (1<<targetBits - 1)) }

// Cost returns the cost of the edge.
func (l Link) Cost() int64 { return int64(l) >> targetBits }

// Chain returns the links of the tour that visits the nodes in the given order.
func Chain(order []int32, cost func(a, b int32) int64) []Link {
	links := make([]Link, 2*len(order))
	from := order[len(order)-1]
	for _, to := range order {
		join(links, 2*from+1, 2*to, cost(from, to))
		from = to
	}
	return links
}

// Order returns the nodes of a tour in sequence, from node 0.
func Order(links []Link) []int32 {
	order := make([]int32, len(links)/2)
	port := int32(0)
	for i := range order {
		order[i] = port >> 1
		port = links[port^1].To()
	}
	return order
}

func join(links []Link, a, b int32, cost int64) {
	links[a], links[b] = NewLink(b, cost), NewLink(a, cost)
}
