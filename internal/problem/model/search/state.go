package search

import (
	"math"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/problem/model/machine"
	"anneal/internal/sa"
)

// State is a solution under search.
type State struct {
	*Search
	m      *machine.Machine
	energy float64

	kept     []float64
	keptCost float64
	// fewest is the number of rows that the kept solution breaks. Until one is feasible, the nearest is kept.
	fewest  int
	changes sa.Changes

	// The move in hand.
	moved   []int32
	stepped int // the cell whose stride it tests, or -1
	spare   []float64

	proposals
	history
	weights
	nogoods
	doubts

	// These are for real variables.
	steppers     []continuous.Stepper
	cycle        int
	last         []float64 // where the latest cooling ended
	polishedCost float64
	polishing    time.Duration

	ownWork int64
}

// newState returns a state that has yet to be given a solution.
func (s *Search) newState(m *machine.Machine) *State {
	state := &State{
		Search: s, m: m, ownWork: -m.Work(),
		kept: make([]float64, m.Cells()), keptCost: math.Inf(1), fewest: math.MaxInt, changes: sa.NewChanges(m.Cells()),
		proposals: s.newProposals(m), weights: newWeights(m, s.HasGoal), polishedCost: math.Inf(1),
	}
	if s.HasReals() {
		state.steppers = make([]continuous.Stepper, m.Cells())
	}
	for c, cell := range s.cells {
		if cell.block == nil {
			m.Set(c, cell.low)
		}
	}
	return state
}

func (s *State) set(cell int, v float64) {
	if s.m.Set(cell, v) {
		s.moved = append(s.moved, int32(cell))
	}
}

// moveHash returns what the move in hand, or the one just committed, changes of the solution's hash.
func (s *State) moveHash() (hash uint64) {
	for i := range s.moved {
		hash ^= s.cellChange(i)
	}
	return hash
}

// cellChange is that for the i-th of the cells that have moved.
func (s *State) cellChange(i int) uint64 {
	c := int(s.moved[i])
	return zobrist(c, s.m.Replaced(i)) ^ zobrist(c, s.m.Value(c))
}

// commit takes the cells that were set, whatever they cost.
func (s *State) commit() {
	s.m.Propagate(math.Inf(1))
	s.m.Commit()
	s.afterCommit()
}

// refresh is commit for any number of cells. It leaves nothing of the solutions before.
func (s *State) refresh() {
	s.m.Refresh()
	s.moved, s.hash = s.moved[:0], 0
	for c := range s.cells {
		s.moved, s.hash = append(s.moved, int32(c)), s.hash^zobrist(c, s.m.Value(c))
	}
	if len(s.rejected) > 0 {
		s.rehashCoupled()
	}
	s.noteMoved()
}

func (s *State) afterCommit() {
	if s.hash ^= s.moveHash(); len(s.rejected) > 0 {
		s.coupledHash ^= s.coupledChange()
	}
	s.noteMoved()
}

func (s *State) noteMoved() {
	for _, c := range s.moved {
		s.changes.Add(c)
		cell := &s.cells[c]
		if cell.block == nil {
			continue
		}
		switch m, v := &s.movers[cell.block.index], s.m.Value(int(c)); {
		case m.sides != nil:
			m.sides.put(int(cell.place), v > cell.low)
		case m.order != nil:
			m.order.places[m.order.item(v)] = cell.place
		}
	}
	s.moved, s.energy = s.moved[:0], s.m.Energy()
	s.reportFault()
}

// undo takes the move back.
func (s *State) undo() {
	s.m.Undo()
	s.moved = s.moved[:0]
}

func (s *State) reportFault() {
	if s.m.TakeFault() {
		s.Fault(s.m.Value)
	}
}

// Kept returns a cell of the kept solution.
func (s *State) Kept(cell int) float64 { return s.kept[cell] }

// work returns a count of what the state has done, in the machine's units.
func (s *State) work() int64 { return s.ownWork + s.m.Work() }

// Cost returns the goal, or +Inf if that is undefined or a requirement is broken. A cost that would end the run is looked at more closely.
func (s *State) Cost() float64 {
	cost := s.machineCost()
	switch ends := cost <= s.Enough; {
	case cost >= s.keptCost:
	case ends && s.Rejects != nil && s.isRejected():
		return math.Inf(1)
	case s.distrusts, ends && s.Doubt != nil && continuous.Shows(s.doubt(), cost):
		return cost + s.doubt()
	}
	return cost
}

func (s *State) machineCost() float64 {
	if goal := s.m.Goal(); len(s.m.Broken()) == 0 && continuous.Finite(goal) {
		return goal
	}
	return math.Inf(1)
}

// Energy is the goal with its tie-breaks and penalties.
func (s *State) Energy() float64 { return s.energy }

// Keep is part of sa.State.
func (s *State) Keep() {
	for _, c := range s.changes.Drain() {
		s.kept[c] = s.m.Value(int(c))
	}
	s.keptCost, s.fewest = s.Cost(), len(s.m.Broken())
}

// Restore is part of sa.State.
func (s *State) Restore() {
	s.noteLast()
	for _, c := range s.changes.Drain() {
		s.set(int(c), s.kept[c])
	}
	s.commit()
}
