package search

import (
	"math"
	"time"

	"gonum.org/v1/gonum/floats"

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
	// ampleMembers, for each solution that is wanted, leave no gap that is worth a polish of its own.
	ampleMembers = 3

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
		s.endAim(rng)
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
func (s *FrontState) endAim(rng *sa.Rand) {
	share := frontPolishShare
	if s.m.Rows() > 0 {
		share = borderPolishShare
	}
	if s.front.options.Polish != nil && s.aimPolishing <= durationOf(share*float64(s.work()+s.archiving)) {
		s.polishEnd(rng)
	}
	feasible := float64(s.feasibleMoves) / float64(s.moves)
	scale := s.m.Scale() * math.Exp(frontScaleRate*(frontFeasibleShare-feasible))
	s.m.SetScale(min(max(scale, 1/greatestScale), greatestScale))
}

// polishEnd polishes the solution toward its aim. Under requirements, it turns to a gap if that brings nothing new.
func (s *FrontState) polishEnd(rng *sa.Rand) {
	s.m.Watched(0, s.costs)
	failed, covered := s.polishToward(s.aim, s.m.Value, s.position(), s.costs)
	if s.front.misled {
		s.noteEnd(failed)
	}
	if covered && s.m.Rows() > 0 {
		s.fillGap(rng)
	}
}

// fillGap polishes a member toward a gap beside it. On an equality only polishes add members,
// and where the front is concave, those toward far aims all slide to its ends.
func (s *FrontState) fillGap(rng *sa.Rand) {
	if n := s.front.Archive.Len(); n < 2 || n >= ampleMembers*s.front.options.Size {
		return
	}
	points := s.front.guides()
	aim := s.front.gapAim(rng, points)
	nearest := aim.nearest(points)
	s.polishToward(aim, s.front.Archive.Item(nearest).Value, points[nearest], s.front.Archive.Points()[nearest])
}

// polishToward polishes a solution with the given guides and costs, and offers the result to the archive.
func (s *FrontState) polishToward(aim Aim, value func(cell int) float64, guides, costs []float64) (failed, covered bool) {
	// The polish goes by the costs, which lie beside the guides.
	offsets := floats.SubTo(make([]float64, len(guides)), guides, costs)
	if aim.Point = floats.SubTo(make([]float64, len(guides)), aim.Point, offsets); !allFinite(aim.Point) {
		return false, false
	}
	cells, costs, took := s.front.options.Polish(value, aim, durationOf(polishAims*float64(s.work()-s.aimedAt)))
	if s.aimPolishing += took; cells == nil {
		return true, false
	}
	if covered = s.front.Archive.Covers(costs); !covered {
		s.front.add(costs, &Member{cells, floats.AddTo(offsets, offsets, costs)})
	}
	return false, covered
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
