package search

import (
	"math"
	"slices"
	"time"

	"anneal/internal/continuous"
	"anneal/internal/lang"
	"anneal/internal/sa"
)

const (
	// aimSweeps is the moves toward one aim, for each cell that can change.
	aimSweeps = 8
	// shortestAim keeps the cost of choosing an aim small beside its moves.
	shortestAim = 300
	// turnOdds is the aims for each that starts from the archive, above the freezing point. The others turn a little and
	// go on, since a search that always goes back to its best solutions stays in their valleys.
	turnOdds = 10

	// hopOdds is the moves of reals for each that is a hop.
	hopOdds = 3
	// hopHalvings is the scales of a hop, from the width of the range down.
	hopHalvings = 7

	// archiveShare is the most work that the archive may take, beside that of the moves.
	archiveShare = 0.6
	// pointWork is what it costs the archive to look at a point, in the machine's units.
	pointWork = 8

	// frontPolishShare is the most work that the polish may take, beside that of the search.
	frontPolishShare = 0.3
	// borderPolishShare is that under requirements, whose borders moves can hardly follow, least of all an equality's.
	borderPolishShare = 1
	// polishAims is the time of one polish, in that of the moves toward an aim.
	polishAims = 50

	// frontFeasibleShare of the moves start from a feasible solution, since most of those that reach the archive do.
	frontFeasibleShare = 0.4
	// frontScaleRate is how fast the weights of the requirements follow that, at each aim.
	frontScaleRate = 0.3
	// undefinedEnergy stands for that of a solution with an undefined goal. It is far above any that a search comes to.
	undefinedEnergy = 1e9
)

// FrontState is a solution on its way toward an aim. Its Cost is that of the first goal.
type FrontState struct {
	*State
	front *Front
	aim   Aim

	costs, guides []float64 // scratch
	offering      bool      // the moves go to the archive

	// These are of the aim in hand.
	moves, feasibleMoves int
	aimedAt              int64 // the work until it was drawn

	archiving    int64 // the work that the moves have caused the archive
	mirrorWork   int64 // the points that a proof has looked at outside it
	aimPolishing time.Duration
}

func (f *Front) attach(state *State) *FrontState {
	return &FrontState{State: state, front: f, costs: make([]float64, f.goals), guides: make([]float64, f.goals), offering: true}
}

// position returns what guides each goal.
func (s *FrontState) position() []float64 {
	guides := make([]float64, s.front.goals)
	s.m.Watched(len(guides), guides)
	return guides
}

// definedPosition has 0 for each goal that is undefined.
func (s *FrontState) definedPosition() []float64 {
	guides := s.position()
	for k, v := range guides {
		if !continuous.Finite(v) {
			guides[k] = 0
		}
	}
	return guides
}

// AimEnergy is part of machine.Aim.
func (s *FrontState) AimEnergy() float64 {
	s.m.Watched(len(s.guides), s.guides)
	return s.aim.energy(s.guides)
}

// Tried is part of machine.Aim.
func (s *FrontState) Tried() {
	if s.offering && float64(s.archiving) <= archiveShare*float64(s.work()) && s.m.WouldMeetAll() {
		before, judged := s.front.Archive.Work(), s.front.judging
		if s.offer() {
			s.archiving += int64(len(s.cells)) * pointWork
		}
		s.archiving += (s.front.Archive.Work()-before)*pointWork + s.front.judging - judged
	}
}

func (s *FrontState) offerCurrent() {
	if len(s.m.Broken()) == 0 {
		s.offer()
	}
}

// offer gives the archive the machine's solution, which is feasible, and reports whether it was taken.
func (s *FrontState) offer() bool {
	if s.m.Watched(0, s.costs); !allFinite(s.costs) || s.front.Archive.Covers(s.costs) {
		return false
	}
	member := &Member{Cells: make([]float64, len(s.cells)), guides: s.position()}
	for c := range member.Cells {
		member.Cells[c] = s.m.Value(c)
	}
	s.front.add(s.costs, member)
	return true
}

func allFinite(values []float64) bool {
	for _, v := range values {
		if !continuous.Finite(v) {
			return false
		}
	}
	return true
}

// Try is part of sa.State.
func (s *FrontState) Try(rng *sa.Rand, limit float64) (cost float64, taken bool) {
	if s.moves >= max(shortestAim, aimSweeps*s.free) {
		s.endAim()
		s.nextAim(rng)
	}
	if s.moves++; len(s.m.Broken()) == 0 {
		s.feasibleMoves++
	}
	if s.steppers != nil && rng.IntN(hopOdds) == 0 {
		if c := rng.IntN(len(s.cells)); s.cells[c].block != nil && s.cells[c].block.kind == lang.RealVariable {
			return s.hop(rng, c, limit)
		}
	}
	return s.State.Try(rng, limit)
}

// hop tries to take a real to another valley. With one goal, fresh starts find those. Here every aim starts from the
// archive, and the usual moves turn to the short steps that are taken most.
func (s *FrontState) hop(rng *sa.Rand, c int, limit float64) (cost float64, taken bool) {
	x := s.m.Value(c)
	s.putNearest(c, x+continuous.Signed(rng)*s.steppers[c].Span(x)/float64(int(1)<<rng.IntN(hopHalvings)))
	s.ownWork += moveWork
	if len(s.moved) > 0 {
		_, taken = s.acceptIfWithin(limit)
	}
	if !taken {
		s.undo()
	}
	return s.Cost(), taken
}

// endAim polishes where the moves have led, and adapts the weights of the requirements.
func (s *FrontState) endAim() {
	share := frontPolishShare
	if s.m.Rows() > 0 {
		share = borderPolishShare
	}
	if s.front.options.Polish != nil && s.aimPolishing <= durationOf(share*float64(s.work()+s.archiving)) {
		s.polishTowardAim()
	}
	feasible := float64(s.feasibleMoves) / float64(s.moves)
	scale := s.m.Scale() * math.Exp(frontScaleRate*(frontFeasibleShare-feasible))
	s.m.SetScale(min(max(scale, 1/greatestScale), greatestScale))
}

func (s *FrontState) polishTowardAim() {
	// The polish goes by the costs, which lie beside the guides.
	aim, guides := s.aim, s.position()
	s.m.Watched(0, s.costs)
	aim.Point = slices.Clone(aim.Point)
	for k := range guides {
		guides[k] -= s.costs[k]
		aim.Point[k] -= guides[k]
	}
	if !allFinite(aim.Point) {
		return
	}
	cells, costs, took := s.front.options.Polish(s.m.Value, aim, durationOf(polishAims*float64(s.work()-s.aimedAt)))
	if s.front.misled {
		s.noteEnd(cells == nil)
	}
	if s.aimPolishing += took; cells != nil && !s.front.Archive.Covers(costs) {
		for k := range guides {
			guides[k] += costs[k]
		}
		s.front.add(costs, &Member{cells, guides})
	}
}

func (s *FrontState) nextAim(rng *sa.Rand) {
	if s.heat > s.front.freezing && rng.IntN(turnOdds) != 0 {
		s.aim = s.front.turnAim(rng, s.aim, s.definedPosition())
	} else {
		s.drawAim(rng)
	}
	s.commit()
	s.moves, s.feasibleMoves, s.aimedAt = 0, 0, s.work()
}

// drawAim draws one, and sets the cells to the solution of the archive that is nearest to it.
func (s *FrontState) drawAim(rng *sa.Rand) {
	s.offerCurrent()
	points := s.front.guides()
	if len(points) == 0 {
		s.aim = s.front.drawAim(rng, [][]float64{s.definedPosition()})
		return
	}
	s.aim = s.front.drawAim(rng, points)
	start := s.front.Archive.Item(s.aim.nearest(points))
	for c, v := range start.Cells {
		s.set(c, v)
	}
	s.front.review(start)
}
