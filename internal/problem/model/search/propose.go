package search

import (
	"math"
	"math/bits"
	"slices"

	"anneal/internal/lang"
	"anneal/internal/problem/model/machine"
	"anneal/internal/sa"
)

// A move is drawn in three steps: a source gives the first cell, the cell's
// block gives the kind of move, and a kind that needs one takes a partner.

// source is a way to draw the first cell of a move.
type source struct {
	kind  sourceKind
	block *block // of anyCell; nil for all blocks in turn
}

type sourceKind uint8

const (
	anyCell       sourceKind = iota
	recentCell               // one that has lately changed, as the few that are free to move do
	besideCell               // one that shares a term with such a one
	culpritCell              // one on which a broken requirement depends
	costlyCell               // one on which a term of the goal depends that is not at its best
	anchoredCells            // those of one term, with values from its data
	sourceKinds
)

// partnerKind is a way to draw a second cell of the same block.
type partnerKind uint8

const (
	anyPartner partnerKind = iota
	nearPartner
	rowPartner
	columnPartner
	recentPartner
	neighbourPartner
	formerPartner
	valuePartner
)

// move changes some cells of a block, of which one is at the given place. It may come to nothing.
type move func(s *State, rng *sa.Rand, b *block, place int)

// proposals holds the choices from which moves are drawn.
type proposals struct {
	sources *choice[source]
	movers  []mover // by block

	// These are the choices that the move in hand was drawn from, or nil.
	moves    *choice[move]
	partners *choice[partnerKind]
}

// mover is the choices of one block.
type mover struct {
	moves    [sourceKinds]*choice[move]
	partners *choice[partnerKind]
	sides    *sides // of a binary block
	order    *order // of some shuffles
}

// maxSources is the most blocks that are each a source of their own.
const maxSources = 32

func (s *Search) newProposals(m *machine.Machine) (p proposals) {
	var sources []source
	for _, b := range s.blocks {
		sources, p.movers = append(sources, source{anyCell, b}), append(p.movers, s.newMover(b))
	}
	if len(s.blocks) > maxSources {
		sources = []source{{kind: anyCell}}
	}
	plain := len(sources)
	sources = append(sources, source{kind: recentCell}, source{kind: besideCell})
	switch culprit := (source{kind: culpritCell}); {
	case s.policy.plainCulprits:
		sources, plain = slices.Insert(sources, plain, culprit), plain+1
	case m.Rows() > 0:
		sources = append(sources, culprit)
	}
	if s.HasGoal {
		sources = append(sources, source{kind: costlyCell})
	}
	if m.HasAnchors() {
		sources = append(sources, source{kind: anchoredCells})
	}
	p.sources = newChoice(plain, sources, s.policy)
	return p
}

func (s *Search) newMover(b *block) (m mover) {
	partners := []partnerKind{anyPartner, nearPartner, recentPartner, neighbourPartner}
	if b.width > 1 && b.width < len(b.cells) {
		partners = append(partners, rowPartner, columnPartner)
	}
	if m.order = newOrder(b); m.order != nil {
		partners = append(partners, formerPartner, valuePartner)
	}
	m.partners = newChoice(1, partners, s.policy)
	moves, plain := movesOf(b), 1
	if b.kind == lang.Shuffle {
		plain = plainShuffleMoves
	}
	for kind := range m.moves {
		m.moves[kind] = newChoice(plain, moves, s.policy)
	}
	if b.binary() {
		m.sides = newSides(len(b.cells))
	}
	return m
}

func movesOf(b *block) []move {
	switch b.kind {
	case lang.Shuffle:
		return shuffleMoves(b)
	case lang.IntVariable:
		return intMoves(b)
	default:
		return realMoves(b)
	}
}

// propose sets the cells of a move.
func (s *State) propose(rng *sa.Rand) {
	s.stepped, s.moves, s.partners = -1, nil, nil
	from := s.sources.draw(rng)
	if first := s.firstCell(rng, from); first >= 0 && s.cells[first].block != nil {
		cell := &s.cells[first]
		s.moves = s.movers[cell.block.index].moves[from.kind]
		s.moves.draw(rng)(s, rng, cell.block, int(cell.place))
	}
}

// credit tells the choices that led to the move how it went.
func (p *proposals) credit(gain, work float64) {
	if p.sources.credit(gain, work); p.moves != nil {
		p.moves.credit(gain, work)
	}
	if p.partners != nil {
		p.partners.credit(gain, work)
	}
}

// walkWork is what it costs to follow the model's terms from one cell to another.
const walkWork = 120

func (s *State) firstCell(rng *sa.Rand, from source) int {
	switch from.kind {
	case recentCell:
		return s.recentCell(rng)
	case besideCell:
		if cell := s.recentCell(rng); cell >= 0 {
			s.ownWork += walkWork
			return s.m.Neighbour(cell, rng)
		}
	case costlyCell:
		s.ownWork += walkWork
		return s.m.Costly(rng)
	case anchoredCells:
		s.anchor(rng)
		return -1
	case culpritCell:
		if broken := s.m.Broken(); len(broken) > 0 {
			s.ownWork += walkWork
			return s.m.Culprit(int(broken[rng.IntN(len(broken))]), rng)
		}
	}
	b := from.block
	if b == nil {
		b = s.blocks[rng.IntN(len(s.blocks))]
	}
	if b.binary() {
		return int(b.cells[s.movers[b.index].sides.draw(rng, rng.IntN(2) == 0)])
	}
	return int(b.cells[rng.IntN(len(b.cells))])
}

// partner returns another place in the block, with another value if that can soon be found.
func (s *State) partner(rng *sa.Rand, b *block, place int) (other int) {
	const draws = 4
	s.partners = s.movers[b.index].partners
	kind, own := s.partners.draw(rng), s.at(b, place)
	for range draws {
		if other = s.drawPartner(rng, kind, b, place); s.at(b, other) != own {
			break
		}
	}
	return other
}

func (s *State) drawPartner(rng *sa.Rand, kind partnerKind, b *block, place int) int {
	n, cell := len(b.cells), -1
	switch kind {
	case nearPartner:
		return (place + n + sign(rng)*logUniform(rng, max(n/2, 1))) % n
	case rowPartner:
		return place - place%b.width + rng.IntN(b.width)
	case columnPartner:
		return place%b.width + b.width*rng.IntN(n/b.width)
	case formerPartner:
		return s.besideFormer(rng, b, place)
	case valuePartner:
		return s.ofNearValue(rng, b, place)
	case recentPartner:
		cell = s.recentCell(rng)
	case neighbourPartner:
		s.ownWork += walkWork
		cell = s.m.Neighbour(int(b.cells[place]), rng)
	}
	switch {
	case cell >= 0 && s.cells[cell].block == b:
		return int(s.cells[cell].place)
	case b.binary():
		return s.movers[b.index].sides.draw(rng, s.at(b, place) == s.cells[b.cells[place]].low)
	}
	return rng.IntN(n)
}

func (s *State) at(b *block, place int) float64 { return s.m.Value(int(b.cells[place])) }

// put sets a cell of a block, or does nothing if the value is outside its range.
func (s *State) put(b *block, place int, v float64) {
	if c := int(b.cells[place]); s.cells[c].low <= v && v <= s.cells[c].high {
		s.set(c, v)
	}
}

// anchor gives the variables of one term the values that it compares them with, or the nearest that they can take.
func (s *State) anchor(rng *sa.Rand) {
	s.ownWork += walkWork
	s.m.Anchors(rng, func(c int, v float64) {
		cell := s.cells[c]
		for _, moved := range s.moved {
			if int(moved) == c {
				return
			}
		}
		switch {
		case cell.block == nil || cell.block.kind == lang.Shuffle || math.IsInf(v, 0):
			return
		case cell.block.kind == lang.IntVariable:
			v = math.Round(v)
		}
		s.set(c, min(max(v, cell.low), cell.high))
	})
}

func sign(rng *sa.Rand) int { return 2*rng.IntN(2) - 1 }

// logUniform returns a number from 1 to most, each doubling about as likely as any other.
func logUniform(rng *sa.Rand, most int) int {
	low := 1 << rng.IntN(bits.Len(uint(most)))
	return low + rng.IntN(min(low, most-low+1))
}
