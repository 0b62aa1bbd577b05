package jobshop

// shift is a move: op leaves its place on its machine and goes in direction d to just beyond past.
type shift struct {
	op, past int32
	d        direction
}

// estimate returns the longest path through the operations that s reorders,
// taking the heads and tails of all others as they are (Balas and Vazacopoulos,
// 1998). No new path is longer, so a shift that passes on its estimate is never undone.
func (g *graph) estimate(s shift) int64 {
	heads, tails := g.nodes[s.d], g.nodes[s.d.opposite()]
	// Each path leaves the reordered operations along a job, or else after op.
	end, longest := int64(heads[heads[s.op].machine].end), int64(0)
	for op := s.op; op != s.past; {
		op = tails[op].machine
		end = max(end, int64(heads[heads[op].job].end)) + int64(heads[op].duration)
		longest = max(longest, end+int64(tails[tails[op].job].end))
	}
	end = max(end, int64(heads[heads[s.op].job].end)) + int64(heads[s.op].duration)
	return max(longest, end+int64(max(tails[tails[s.op].job].end, tails[tails[s.past].machine].end)))
}

// leastEstimate is a lower bound on the estimate in O(1), which refuses most shifts in a long block.
// The block has no idle time, so two heads give the work that op comes to wait for.
func (g *graph) leastEstimate(s shift) int64 {
	heads, tails := g.nodes[s.d], g.nodes[s.d.opposite()]
	work := heads[s.past].end - heads[s.op].end + heads[s.op].duration
	return int64(heads[heads[s.op].machine].end+work) + int64(tails[tails[s.op].job].end)
}

// makesCycle reports whether s would make the graph cyclic: whether a path leads from op's successor in its job to past.
func (g *graph) makesCycle(s shift) bool {
	heads, tails := g.nodes[s.d], g.nodes[s.d.opposite()]
	next := tails[s.op].job
	if next == s.past { // the job returns to the machine at once
		return true
	}
	// Nearly always, heads or tails leave no room for such a path.
	if next == g.none || tails[next].end-tails[next].duration < tails[s.past].end ||
		heads[next].end > heads[s.past].end-heads[s.past].duration {
		return false
	}
	from, to := g.position[s.op], g.position[s.past]
	for i := from; i != to; {
		i += s.d.step()
		op := g.order[i]
		g.dependent[op] = op == next || g.dependent[heads[op].job] || g.dependent[heads[op].machine]
	}
	reached := g.dependent[s.past]
	for _, op := range g.order[min(from, to) : max(from, to)+1] {
		g.dependent[op] = false
	}
	return reached
}

// apply makes a shift that makes no cycle.
func (g *graph) apply(s shift) {
	heads, tails := g.nodes[s.d], g.nodes[s.d.opposite()]
	g.link(s.d, heads[s.op].machine, tails[s.op].machine)
	g.link(s.d, s.op, tails[s.past].machine)
	g.link(s.d, s.past, s.op)
	from, to := g.position[s.op], g.position[s.past]
	g.reorder(s, from, to)
	g.updateLongestPaths(min(from, to), max(from, to))
}

// reorder repairs the topological order between the old positions of a shift's
// two operations: op, and all there that waits for it, goes beyond the rest
// (Marchetti-Spaccamela, Nanni and Rohnert, 1996).
func (g *graph) reorder(s shift, from, to int32) {
	nodes, step := g.nodes[s.d], s.d.step()
	order, position, dependent := g.order, g.position, g.dependent
	deferred := g.deferred[:0]
	deferred = append(deferred, s.op)
	dependent[s.op] = true
	free := from
	for i := from; i != to; {
		i += step
		op := order[i]
		if dependent[nodes[op].job] || dependent[nodes[op].machine] {
			dependent[op] = true
			deferred = append(deferred, op)
		} else {
			order[free], position[op] = op, free
			free += step
		}
	}
	for _, op := range deferred {
		order[free], position[op] = op, free
		dependent[op] = false
		free += step
	}
	g.deferred = deferred
}
