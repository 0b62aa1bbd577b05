package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderEqualsAStableSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 2, minItems - 1, minItems, 5000} {
		values, want := make([]int64, n), make([]uint32, n)
		for i := range values {
			// Both signs, every size, many ties, and no more digits than a key holds.
			values[i] = (rng.Int64N(1<<24) - 1<<23) >> rng.IntN(24) << rng.IntN(39)
			want[i] = uint32(i)
		}
		slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(values[a], values[b]) })
		if got := Order(n, func(i int) uint32 { return Key(values[i]) }); !slices.Equal(got, want) {
			t.Errorf("%d values are out of order", n)
		}
	}
}

func TestReorderEqualsASortByBothKeys(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{0, minItems - 1, 5000} {
		minor, major, want := make([]uint32, n), make([]uint32, n), make([]uint32, n)
		for i := range want {
			minor[i] = rng.Uint32() >> rng.IntN(32)
			major[i] = rng.Uint32N(8) << rng.IntN(30)
			want[i] = uint32(i)
		}
		slices.SortStableFunc(want, func(a, b uint32) int {
			return cmp.Or(cmp.Compare(major[a], major[b]), cmp.Compare(minor[a], minor[b]))
		})
		byMinor := Order(n, func(i int) uint32 { return minor[i] })
		if got := Reorder(byMinor, func(i int) uint32 { return major[i] }); !slices.Equal(got, want) {
			t.Errorf("%d pairs are out of order", n)
		}
	}
}
