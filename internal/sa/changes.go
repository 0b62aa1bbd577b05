package sa

// Changes is the set of positions at which a current solution may differ from
// the kept one. With it, [State.Keep] costs O(1) a move, amortised, where a
// full copy would cost O(n) an improvement.
type Changes struct {
	listed []bool
	list   []int32
}

// NewChanges returns an empty set over the positions 0 to n-1.
func NewChanges(n int) Changes {
	return Changes{listed: make([]bool, n)}
}

// Add records a change at position i.
func (c *Changes) Add(i int32) {
	if !c.listed[i] {
		c.listed[i] = true
		c.list = append(c.list, i)
	}
}

// Drain empties the set and returns what it held, valid until the next Add.
func (c *Changes) Drain() []int32 {
	list := c.list
	for _, i := range list {
		c.listed[i] = false
	}
	c.list = list[:0]
	return list
}
