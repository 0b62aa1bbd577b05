// Package satest holds what the tests of every problem share.
package satest

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"anneal/internal/sa"
)

// tolerance allows for the float error of a running cost.
const tolerance = 1e-9

// Failer is the part of testing.T and rapid.T that CheckMoves needs.
type Failer interface {
	Helper()
	Errorf(format string, args ...any)
}

// CheckMoves holds state to the contract of [sa.State] over some moves at
// temperature t. Score must recompute the current solution's cost from scratch.
func CheckMoves(tb Failer, state sa.State, score func() float64, t float64, moves int) {
	tb.Helper()
	agree := func(what string, got, want float64) bool {
		ok := got == want || math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
		if !ok {
			tb.Errorf("%s: cost %v, want %v", what, got, want)
		}
		return ok
	}
	if h, ok := state.(sa.Heated); ok {
		h.SetTemperature(t)
	}
	rng := sa.NewRand(1)
	state.Keep()
	current := score()
	kept := current
	for range moves {
		limit := t * rng.Exp()
		cost, taken := state.Try(rng, limit)
		if !taken {
			cost = current
		}
		if !agree("recomputed after a move", score(), cost) || !agree("Cost after a move", state.Cost(), cost) {
			return
		}
		if cost > current+limit && !agree("taken above the limit", cost, current+limit) {
			return
		}
		current = cost
		switch rng.IntN(20) {
		case 0:
			state.Keep()
			kept = current
		case 1:
			state.Restore()
			current = kept
			if !agree("recomputed after Restore", score(), kept) {
				return
			}
		}
	}
}

// Shared returns the path of a file in the folder of public test data, which
// lies beside the project. Where it is absent, the test is skipped.
func Shared(tb testing.TB, path ...string) string {
	tb.Helper()
	_, here, _, _ := runtime.Caller(0)
	name := filepath.Join(filepath.Dir(here), "../../../../shared", filepath.Join(path...))
	if _, err := os.Stat(name); err != nil {
		tb.Skipf("public test data is absent: %v", err)
	}
	return name
}
