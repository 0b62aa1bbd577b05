package jobshop

import (
	"math"
	"math/bits"
	"slices"

	"anneal/internal/sa"
)

// A further cooling begins up to perturbationShifts random shifts away from the best
// schedule. Leaving its local optimum can cost more than any temperature allows.
const perturbationShifts = 30

// state is a schedule under search, and the shifts that might shorten it.
type state struct {
	*graph
	in   *Instance
	kept []int32 // the topological order of the best schedule

	listed     bool // candidates belong to the current schedule
	candidates []candidate
	block      []int32 // scratch space of listCandidates
}

// candidate is a shift with its estimate, which is 0 until it is first drawn.
type candidate struct {
	shift
	estimate int64
}

func newState(in *Instance, order []int32) *state {
	return &state{graph: newGraph(in, order), in: in, kept: slices.Clone(order)}
}

func (s *state) Cost() float64 { return float64(s.makespan) }

func (s *state) Keep() { copy(s.kept, s.order) }

func (s *state) Restore() {
	s.setOrder(s.in, s.kept)
	s.listed = false
}

func (s *state) Restart(rng *sa.Rand) {
	s.Restore()
	for range min(len(s.order), perturbationShifts) {
		s.Try(rng, math.Inf(1))
	}
}

func (s *state) Try(rng *sa.Rand, limit float64) (float64, bool) {
	drawn, passes := s.draw(rng, limit)
	if !passes {
		return 0, false
	}
	return s.take(drawn), true
}

// draw returns a random shift, and reports whether it can be made within the limit.
func (s *state) draw(rng *sa.Rand, limit float64) (drawn shift, passes bool) {
	if !s.listed {
		s.listCandidates(rng)
	}
	if len(s.candidates) == 0 {
		return shift{}, false
	}
	c := &s.candidates[rng.IntN(len(s.candidates))]
	if c.estimate == 0 {
		if float64(s.leastEstimate(c.shift)-int64(s.makespan)) > limit {
			return shift{}, false
		}
		c.estimate = s.estimate(c.shift)
	}
	return c.shift, float64(c.estimate-int64(s.makespan)) <= limit && !s.makesCycle(c.shift)
}

// take makes a shift, and returns the new cost.
func (s *state) take(drawn shift) float64 {
	s.apply(drawn)
	s.listed = false
	return s.Cost()
}

// listCandidates follows a random critical path and lists the shifts of its blocks: the
// runs of operations on one machine. No other shift can shorten that path.
func (s *state) listCandidates(rng *sa.Rand) {
	s.listed = true
	s.candidates = s.candidates[:0]
	tails := s.nodes[backward]
	tieBreaks := rng.Uint64()
	block := s.block[:0]
	first, windowed := true, s.isWindowed()
	for op := s.criticalStart(rng); op != s.none && (!windowed || s.position[op] <= s.last); {
		block = append(block, op)
		n := tails[op]
		tieBreaks = bits.RotateLeft64(tieBreaks, 1)
		// The path goes on to the longer tail, and a random bit breaks a tie.
		if tails[n.machine].end+int32(tieBreaks&1) > tails[n.job].end && n.machine != s.none {
			op = n.machine
			continue
		}
		op = n.job
		if len(block) > 1 {
			s.listBlock(block, first, op == s.none)
		}
		block = block[:0]
		first = false
	}
	if len(block) > 1 { // the window has ended within it
		s.listBlock(block, first, true)
	}
	s.block = block
}

// criticalStart returns the first operation of a random job that begins a critical path, or where one enters the window.
func (s *state) criticalStart(rng *sa.Rand) int32 {
	if s.isWindowed() {
		return s.entry
	}
	tails := s.nodes[backward]
	firsts := s.jobStart[:s.in.Jobs]
	job := rng.IntN(len(firsts))
	for tails[firsts[job]].end != s.makespan {
		if job++; job == len(firsts) {
			job = 0
		}
	}
	return int32(firsts[job])
}

// listBlock lists the shifts of an operation to either end of its block: the N6
// neighbourhood. A new front gains nothing in the first block of a path, nor a new back in the last.
func (s *state) listBlock(block []int32, first, last bool) {
	front, back := block[0], block[len(block)-1]
	if !last {
		for _, op := range block[:len(block)-1] {
			s.candidates = append(s.candidates, candidate{shift: shift{op, back, forward}})
		}
	}
	if !first && (last || len(block) > 2) {
		for _, op := range block[1:] {
			s.candidates = append(s.candidates, candidate{shift: shift{op, front, backward}})
		}
	}
}
