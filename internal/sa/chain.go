package sa

import (
	"cmp"
	"math"
	"time"
)

// batchTime is how long the engine aims to go between looks at the clock:
// long beside the 40 ns that a look costs, and short beside any deadline.
const batchTime = 100 * time.Microsecond

// tally sums up the moves at one temperature.
type tally struct {
	moves, taken int64
	origin       float64 // costs are summed relative to this, to keep their digits
	sum, squares float64
}

// hold counts a cost that lasted for some moves.
func (t *tally) hold(cost float64, moves int64) {
	d := cost - t.origin
	t.sum += d * float64(moves)
	t.squares += d * d * float64(moves)
}

func (t *tally) acceptance() float64 { return float64(t.taken) / float64(max(t.moves, 1)) }

// spread returns the standard deviation of the cost.
func (t *tally) spread() float64 {
	n := float64(max(t.moves, 1))
	return math.Sqrt(max(0, t.squares/n-(t.sum/n)*(t.sum/n)))
}

// chain tries the given number of moves at temperature t, or as many as fit
// before until if that is set.
func (a *annealer) chain(w *walker, t float64, moves int64, until time.Time) tally {
	if h, ok := w.state.(Heated); ok {
		h.SetTemperature(t)
	}
	sums := tally{origin: w.cost}
	now := time.Now()
	for a.result.Stop = a.bound(now); a.result.Stop == "" && sums.moves < moves; {
		size := min(a.batch, moves-sums.moves, cmp.Or(a.run.Steps, unlimited)-a.result.Steps)
		a.walk(w, t, size, &sums)
		began := now
		now = time.Now()
		a.resize(size, now.Sub(began))
		a.result.Stop = cmp.Or(a.result.Stop, a.bound(now))
		if a.run.Progress != nil {
			a.run.Progress(a.sample(w, t, &sums), a.done(now))
		}
		if !until.IsZero() && !now.Before(until) {
			break
		}
	}
	if sums.moves > 0 {
		a.review(w, t, &sums)
	}
	return sums
}

// walk is the acceptance rule. Drawing the limit T·Exp(1) first takes a rise of
// d with probability exp(-d/T), and needs no exponential a move.
func (a *annealer) walk(w *walker, t float64, moves int64, sums *tally) {
	state, rng := w.state, a.run.Rand
	metropolis := a.result.Accept == Metropolis
	limit := math.Nextafter(t, 0)
	var done, held, taken int64
	for done < moves {
		if metropolis {
			limit = t * rng.Exp()
		}
		cost, ok := state.Try(rng, limit)
		done++
		if !ok {
			continue
		}
		taken++
		sums.hold(w.cost, done-held)
		w.cost, held = cost, done
		if cost < a.best {
			if a.offer(w); a.result.Stop != "" {
				break
			}
		}
	}
	sums.hold(w.cost, done-held)
	sums.moves += done
	sums.taken += taken
	a.result.Steps += done
	a.result.Accepted += taken
}

// resize steers the batch toward batchTime. Batches only decide when the clock
// is read, so their sizes never change the moves.
func (a *annealer) resize(size int64, took time.Duration) {
	switch {
	case took > 2*batchTime:
		a.batch = max(1, size/2)
	case took < batchTime/2 && size == a.batch:
		a.batch *= 2
	}
}

// bound returns the bound that has been reached, if any.
func (a *annealer) bound(now time.Time) Stop {
	if a.run.Steps != 0 && a.result.Steps >= a.run.Steps {
		return OutOfSteps
	}
	return a.run.cutShort(now)
}

// review closes a temperature: it refines, counts toward a stall, and traces.
func (a *annealer) review(w *walker, t float64, sums *tally) {
	if r, ok := w.state.(Refiner); ok && w.state == a.leader {
		if kept := r.Refine(); kept < a.best {
			a.improve(kept)
		}
		if p, ok := r.(Prover); ok && p.Proved() && a.run.MayEndAtProof() {
			a.result.Stop = Proved
		}
	}
	if a.idle++; sums.taken > 0 {
		a.idle = 0
	}
	if a.run.Stall != 0 && a.idle >= a.run.Stall {
		a.result.Stop = cmp.Or(a.result.Stop, Stalled)
	}
	if a.run.Trace != nil {
		a.run.Trace(a.sample(w, t, sums))
	}
}

func (a *annealer) sample(w *walker, t float64, sums *tally) Sample {
	return Sample{
		Steps: a.result.Steps, Temperature: t,
		Current: a.value(w.cost), Best: a.value(a.best),
		Acceptance: sums.acceptance(),
	}
}

// done returns the share of the budget that is spent.
func (a *annealer) done(now time.Time) float64 {
	share := float64(a.result.Steps) / float64(a.effort)
	if a.run.Timed() {
		share = max(share, float64(now.Sub(a.began))/float64(max(a.run.Deadline.Sub(a.began), 1)))
	}
	return min(share, 1)
}
