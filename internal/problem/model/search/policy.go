package search

import "anneal/internal/problem/model/machine"

// policy is how a search draws its moves.
type policy struct {
	favour float64 // of plain options
	burst  float64 // the work for which a draw stands
	// plainCulprits counts the cells of broken requirements as a plain source.
	plainCulprits bool
}

// newPolicy returns the one that suits a model.
func newPolicy(space *Space, m *machine.Machine) policy {
	p := policy{favour: plainFavour, burst: burstWork}
	if space.HasReals() {
		p.burst = 0 // their coolings are too short for bursts
	}
	switch {
	case m.Rows() <= fewRows:
	case m.HasWideRows():
		p.plainCulprits = true // no other source finds the cells that would mend one of many sums
	default:
		p.favour = 1 // the surcharges soon drive the search out of any corner
	}
	return p
}
