package sa

import (
	"math/bits"
	"math/rand/v2"
)

// Rand is Wang Yi's wyrand generator. It is small enough to inline, which
// halves the cost of a cheap move beside [rand.Rand].
type Rand struct{ state uint64 }

// NewRand returns a generator whose stream depends only on seed.
func NewRand(seed uint64) *Rand {
	// Scrambling keeps the streams of neighbouring seeds unrelated.
	return &Rand{state: rand.NewPCG(seed, seed).Uint64()}
}

// Uint64 returns 64 random bits. It makes Rand a [rand.Source].
func (r *Rand) Uint64() uint64 {
	r.state += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	return hi ^ lo
}

// IntN returns an integer in [0, n), with a bias below n/2⁶⁴.
func (r *Rand) IntN(n int) int {
	hi, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(hi)
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 {
	return float64(int64(r.Uint64()>>11)) / (1 << 53)
}

// Exp returns an exponential variate of mean 1.
func (r *Rand) Exp() float64 { return rand.New(r).ExpFloat64() }

// Norm returns a standard normal variate.
func (r *Rand) Norm() float64 { return rand.New(r).NormFloat64() }

// Perm returns a random order of 0 to n-1.
func (r *Rand) Perm(n int) []int { return rand.New(r).Perm(n) }
