package eax

import (
	"slices"

	"anneal/internal/problem/tsp/search/graph"
	"anneal/internal/problem/tsp/search/tour"
)

// How many nodes from each cut are searched for a merger.
const (
	// nearWindow mostly holds the cheapest.
	nearWindow = 50
	// farWindow is for a second try. The last gains pair a cycle with a 2-opt move that can be anywhere along a long subtour.
	farWindow = 1000
)

// merger turns the subtours that a cycle leaves into one tour. It works on the tour's
// links in place, and leaves them as they were.
type merger struct {
	subtours
	g          *graph.Graph
	candidates []tour.Candidates

	window  int
	saved   []savedLink
	joins   []tour.Join
	best    twoOpt
	scanned int // nodes, since the caller last cleared this
}

type savedLink struct {
	port tour.Port
	link tour.Link
}

// twoOpt joins two ports of different subtours, and their mates.
type twoOpt struct {
	a, b tour.Port
	rise int64
}

// complete returns the joins that make a tour of those of an E-set, and what the mergers among them cost.
// It returns none if that is above slack, or if the mergers only take the set back.
func (m *merger) complete(t *tour.Tour, traded []tour.Join, slack int64, window int) (joins []tour.Join, rise int64) {
	m.window = window
	if m.find(t, traded); m.count == 1 {
		return traded, 0
	}
	for _, j := range traded {
		m.join(j)
	}
	for m.count > 1 && m.search(slack-rise) {
		a, b := m.best.a, m.best.b
		mateA, mateB := t.Mate(a), t.Mate(b)
		m.join(tour.Join{A: a, B: b, Cost: m.g.Cost(a.Node(), b.Node())})
		m.join(tour.Join{A: mateA, B: mateB, Cost: m.g.Cost(mateA.Node(), mateB.Node())})
		m.unite(a, b)
		rise += m.best.rise
	}
	m.joins = m.joins[:0]
	for i := 0; i < len(m.saved) && m.count == 1; i++ {
		// Clearing the link keeps a port that was saved twice from counting twice.
		if port := m.saved[i].port; port < t.Mate(port) {
			m.joins = append(m.joins, tour.Join{A: port, B: t.Mate(port), Cost: t.Links[port].Cost()})
			t.Links[port] = 0
		}
	}
	for _, s := range slices.Backward(m.saved) {
		t.Links[s.port] = s.link
	}
	m.saved = m.saved[:0]
	return slices.DeleteFunc(m.joins, func(j tour.Join) bool { return t.Mate(j.A) == j.B }), rise
}

func (m *merger) join(j tour.Join) {
	links := m.tour.Links
	m.saved = append(m.saved, savedLink{j.A, links[j.A]}, savedLink{j.B, links[j.B]})
	links.Join(j.A, j.B, j.Cost)
}

// search looks for the cheapest way to join the smallest subtour to another, and reports whether one costs at most slack.
func (m *merger) search(slack int64) bool {
	subtour := m.smallest()
	m.best = twoOpt{rise: slack + 1}
	for i, s := range m.stretches {
		if m.sets[i] == subtour && !m.scan(s, s.first.port(), s.last.port(), subtour) {
			m.scan(s, s.last.port(), s.first.port(), subtour)
		}
	}
	return m.best.rise <= slack
}

// scan tries the nodes at one end of a stretch, and reports whether it got to the other.
func (m *merger) scan(s stretch, port, end tour.Port, subtour tour.Node) bool {
	t := m.tour
	low, span := s.first.place(), s.last.place()-s.first.place()
	for range m.window {
		m.scanned++
		node := port.Node()
		// One of a merger's two new edges adds at most half of its rise to the edge that it replaces.
		longer := max(t.Links[port].Cost(), t.Links[port.Other()].Cost())
		for _, candidate := range &m.candidates[node] {
			if candidate.Cost()-longer > max(m.best.rise, 0)/2 {
				break
			}
			if place := t.Place(candidate.Node().Port(0)); place-low > span && m.sets[m.stretchAt(place)] != subtour {
				m.consider(node, candidate)
			}
		}
		if port.Other() == end {
			return true
		}
		port = t.Mate(port.Other())
	}
	return false
}

// consider tries the four mergers that join a node to a candidate.
func (m *merger) consider(node tour.Node, candidate tour.Neighbour) {
	m.scanned++
	links := m.tour.Links
	for _, a := range node.Ports() {
		for _, b := range candidate.Node().Ports() {
			if links[a].Fixed() || links[b].Fixed() {
				continue
			}
			rise := candidate.Cost() - links[a].Cost() - links[b].Cost()
			if x, y := links.Beyond(a), links.Beyond(b); m.g.MayCostLess(x, y, m.best.rise-rise) {
				if rise += m.g.Cost(x, y); rise < m.best.rise {
					m.best = twoOpt{a, b, rise}
				}
			}
		}
	}
}
