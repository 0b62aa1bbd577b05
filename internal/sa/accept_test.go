package sa_test

import (
	"math"
	"testing"

	"anneal/internal/sa"
)

func TestUphillMovesAreTakenAtTheMetropolisRate(t *testing.T) {
	const moves = 200_000
	for _, c := range []struct{ d, t float64 }{{0, 1}, {1, 10}, {1, 1}, {3e6, 1e6}, {6e-9, 1e-9}} {
		result, _ := anneal(t.Context(), sa.Settings{Schedule: fixed(c.t, moves)}, sa.Plan{}, slope(c.d))
		want := math.Exp(-c.d / c.t)
		if got := float64(result.Accepted) / moves; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/moves) {
			t.Errorf("d=%v, T=%v: rate %v, want %v", c.d, c.t, got, want)
		}
	}
}

func TestThresholdTakesExactlyTheMovesBelowT(t *testing.T) {
	for d, want := range map[slope]int64{1.999: 1000, 2: 0, 2.001: 0} {
		settings := sa.Settings{Schedule: fixed(2, 1000), Variant: sa.Variant{Accept: sa.Threshold}}
		if result, _ := anneal(t.Context(), settings, sa.Plan{}, d); result.Accepted != want {
			t.Errorf("d=%v: %d taken, want %d", d, result.Accepted, want)
		}
	}
}

func checkBoltzmann(t *testing.T, costs []float64, temperature float64, visits []int) {
	t.Helper()
	var partition, total float64
	for i, cost := range costs {
		partition, total = partition+math.Exp(-cost/temperature), total+float64(visits[i])
	}
	for i, cost := range costs {
		if got, want := float64(visits[i])/total, math.Exp(-cost/temperature)/partition; math.Abs(got-want) > 0.015 {
			t.Errorf("T=%v, state %d: share %.4f, want %.4f", temperature, i, got, want)
		}
	}
}

func TestFixedTemperatureSamplesBoltzmann(t *testing.T) {
	r := newRing(0, 1, 3, 0.5, 2)
	anneal(t.Context(), sa.Settings{Schedule: fixed(1.5, 400_000)}, sa.Plan{}, r)
	checkBoltzmann(t, r.costs, 1.5, r.visits[1.5])
}

// At the coldest rung a walker cannot cross the barriers, so only exchanges can give both wells their share.
func TestReplicasSampleBoltzmannAtEveryRung(t *testing.T) {
	costs, visits := []float64{0.3, 8, 0, 8}, map[float64][]int{}
	settings := sa.Settings{Schedule: sa.Schedule{ST: 8, ET: 0.25, L: 5}, Steps: 2_000_000, Variant: sa.Variant{Replicas: 6}}
	sa.Anneal(sa.NewRun(t.Context(), settings), sa.Plan{}, func() *ring { return &ring{costs: costs, visits: visits} })
	if len(visits) != 6 {
		t.Fatalf("%d temperatures, want 6", len(visits))
	}
	for temperature, counts := range visits {
		checkBoltzmann(t, costs, temperature, counts)
	}
}
