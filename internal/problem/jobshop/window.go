package jobshop

import "anneal/internal/sa"

const (
	// narrowestWindow still holds many blocks of a critical path.
	narrowestWindow = 6000
	// windowDepth is the operations of each machine that a window holds at least, on average.
	windowDepth = 8
	// fewestWindows must fit in the order for them to save time.
	fewestWindows = 4
	// windowTries, for each window that fits in the order, outweigh the passes that moving one takes.
	windowTries = 48
)

// windowWidth returns the operations in a window, which are all of them unless the shop is large.
func (in *Instance) windowWidth() int {
	width := max(narrowestWindow, windowDepth*in.Machines)
	if fewestWindows*width > len(in.Operations) {
		return len(in.Operations)
	}
	return width
}

// window is the stretch of the topological order that shifts keep to. They then change no head before it and no tail
// after it, so all that a shift needs stays true if only the window is brought up to date.
type window struct {
	first, last int32 // positions
	bypass      int32 // the longest path that has no operation in it
}

func (g *graph) isWindowed() bool { return g.first > 0 || g.last < g.none-1 }

// widen makes the whole order the window.
func (g *graph) widen() {
	stale := g.window
	g.window = window{last: g.none - 1}
	g.updateLongestPaths(stale.first, stale.last)
}

// narrow makes a part of the order the window. It takes O(n), and must follow widen.
func (g *graph) narrow(first, last int32) {
	g.window = window{first: first, last: last}
	heads, tails := g.nodes[forward], g.nodes[backward]
	for _, op := range g.order[:first] {
		g.bypass = max(g.bypass, heads[op].end)
		for _, next := range [...]int32{tails[op].job, tails[op].machine} {
			if next != g.none && g.position[next] > last {
				g.bypass = max(g.bypass, heads[op].end+tails[next].end)
			}
		}
	}
	for _, op := range g.order[last+1:] {
		g.bypass = max(g.bypass, tails[op].end)
	}
	g.makespan, g.entry = g.longestThroughWindow()
}

// longestThroughWindow returns the makespan, and the window's first operation on a path of that length, or none.
func (g *graph) longestThroughWindow() (makespan, entry int32) {
	heads, tails := g.nodes[forward], g.nodes[backward]
	makespan, entry = g.bypass-1, g.none
	for _, op := range g.order[g.first : g.last+1] {
		if length := heads[op].end - heads[op].duration + tails[op].end; length > makespan {
			makespan, entry = length, op
		}
	}
	return max(makespan, g.bypass), entry
}

// windowedState is the state of a large shop, in which a whole pass for each shift would leave time for too few.
type windowedState struct {
	*state
	width     int32
	triesLeft int // in this window
}

// Try draws from the whole critical path until a shift passes, and then keeps to a window around that.
// So no window is paid for where all shifts are refused.
func (s *windowedState) Try(rng *sa.Rand, limit float64) (float64, bool) {
	if s.triesLeft--; s.triesLeft < 0 && s.isWindowed() {
		s.widen()
		s.listed = false
	}
	drawn, passes := s.draw(rng, limit)
	if !passes {
		return 0, false
	}
	if !s.isWindowed() {
		s.narrowAround(drawn)
	}
	return s.take(drawn), true
}

// narrowAround puts a shift in the middle of the window, unless it is too long for one.
func (s *windowedState) narrowAround(drawn shift) {
	a, b := s.position[drawn.op], s.position[drawn.past]
	first := min(max((a+b-s.width)/2, 0), s.none-s.width)
	if last := first + s.width - 1; first <= min(a, b) && max(a, b) <= last {
		s.narrow(first, last)
		s.triesLeft = windowTries * int(s.none/s.width)
	}
}
