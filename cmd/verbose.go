package cmd

import (
	"fmt"
	"math"
	"strings"

	"anneal/internal/io"
	"anneal/internal/sa"
)

// describe returns what --verbose says of a case.
func describe(o outcome, given sa.Settings) string {
	var b strings.Builder
	fmt.Fprintf(&b, "schedule: -K %v --ST %v --ET %v -L %d --seed %d", o.K, o.ST, o.ET, o.L, given.Seed)
	fmt.Fprintf(&b, " --accept %s --cooling %s --replicas %d", o.Accept, o.Cooling, o.Replicas)
	if given.Restarts > 0 {
		fmt.Fprintf(&b, " --restarts %d", given.Restarts)
	}
	if given.Steps > 0 {
		fmt.Fprintf(&b, " --steps %d", given.Steps)
	}
	if given.Target != nil {
		fmt.Fprintf(&b, " --target %v", *given.Target)
	}
	if given.Stall > 0 {
		fmt.Fprintf(&b, " --stall %d", given.Stall)
	}
	if given.AnnealOnly {
		b.WriteString(" --anneal-only")
	}
	fmt.Fprintf(&b, "\nstop: %s after %d moves, %d accepted, in %.3f s\n", o.Stop, o.Steps, o.Accepted, o.took.Seconds())
	switch {
	case o.None:
		b.WriteString("proof: no solution exists\n")
	case o.Proved:
		b.WriteString("proof: the answer is optimal\n")
	case o.Ceiling != nil:
		fmt.Fprintf(&b, "proof: the optimum is at most %s\n", io.AppendNumber(nil, *o.Ceiling, io.AllDigits, io.Ceil))
	case o.Bound != nil && *o.Bound > 0:
		// Rounding up keeps the claim true.
		gap := math.Ceil(1e4*(o.Value / *o.Bound - 1)) / 100
		bound := io.AppendNumber(nil, *o.Bound, io.AllDigits, io.Floor)
		fmt.Fprintf(&b, "proof: at most %v%% above the optimum, which is at least %s\n", gap, bound)
	}
	return b.String()
}
