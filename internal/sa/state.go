// Package sa is the simulated annealer that every problem runs on: the
// schedule, the acceptance rule, the stopping rules and the random generator.
// It knows no problem. A problem supplies a [State] and a [Plan] to [Anneal].
package sa

import "errors"

// ErrNoSolution reports that a run found no feasible solution and ruled none out.
var ErrNoSolution = errors.New("no feasible solution was found")

// State is a solution under search, together with the best one that it has kept.
type State interface {
	// Cost returns the cost of the current solution. Lower is better.
	Cost() float64

	// Try draws one move and takes it exactly when it raises the cost by at
	// most limit. Knowing the limit first lets a costly move give up early.
	// A taken move returns the new cost; any other leaves the solution as it was.
	Try(rng *Rand, limit float64) (cost float64, taken bool)

	// Keep remembers the current solution as the best. It is called at every
	// improvement, so a large state copies only what changed: see [Changes].
	Keep()

	// Restore makes the kept solution the current one.
	Restore()
}

// Heated is a State whose moves depend on the temperature.
type Heated interface {
	// SetTemperature is called before the moves of each temperature.
	SetTemperature(t float64)
}

// Refiner is a State that can improve its kept solution by other means than moves.
type Refiner interface {
	// Refine is called after the moves of each temperature, and returns the
	// cost of the kept solution, which must not have risen.
	Refine() (kept float64)
}

// Prover is a Refiner whose other means can also show that no cost is below the kept one.
type Prover interface {
	// Proved is asked after Refine, and true ends the run as reaching [Plan.Floor] does.
	Proved() bool
}

// Restarter is a State that chooses where the further cycles of a run begin.
// Without it, and always under --restarts, they begin at the kept solution.
type Restarter interface {
	// Restart replaces the current solution and leaves the kept one alone.
	Restart(rng *Rand)
}
