// Package gen makes the random sets of points that several problems take as
// input. The same shape, size and seed give the same points.
package gen

import (
	"math"
	"slices"
	"strconv"

	"anneal/internal/sa"
)

// Shape names a way to lay out points.
type Shape string

// The shapes. All but Uniform are hard on some solver's assumptions.
const (
	Uniform   Shape = "uniform"
	Clustered Shape = "clustered" // normal clouds around uniform centres
	Grid      Shape = "grid"      // a square lattice filled row by row, in random order: ties everywhere
	Line      Shape = "line"      // exactly on the square's diagonal
	Circle    Shape = "circle"    // on the inscribed circle, to the nearest whole coordinates
)

const (
	// Side bounds the coordinates, which are whole numbers from 0 to Side.
	Side = 1_000_000
	// MaxPoints keeps the text within the limit on an input.
	MaxPoints = 10_000_000

	// clusterSize makes a cloud larger than any list of nearest neighbours.
	clusterSize = 100
	// minClusters keeps a small input clustered too.
	minClusters = 3
)

// Point is a point of the square.
type Point struct{ X, Y int }

// Points returns n points of the given shape, for n from 1 to MaxPoints. Some may coincide.
func Points(shape Shape, n int, rng *sa.Rand) []Point {
	draw := sampler(shape, n, rng)
	points := make([]Point, n)
	for i := range points {
		points[i] = draw(i)
	}
	return points
}

// AppendPoints appends the count of the points and then a row "x y" for each.
func AppendPoints(dst []byte, points []Point) []byte {
	dst = slices.Grow(dst, len(points)*len("999999 999999\n"))
	dst = append(strconv.AppendInt(dst, int64(len(points)), 10), '\n')
	for _, p := range points {
		dst = append(strconv.AppendInt(dst, int64(p.X), 10), ' ')
		dst = append(strconv.AppendInt(dst, int64(p.Y), 10), '\n')
	}
	return dst
}

// sampler returns the function that draws the i-th of n points.
func sampler(shape Shape, n int, rng *sa.Rand) func(i int) Point {
	switch shape {
	case Clustered:
		centres := Points(Uniform, max(minClusters, n/clusterSize), rng)
		// A tenth of the distance between centres leaves gaps between the clouds.
		spread := Side / math.Sqrt(float64(len(centres)*clusterSize))
		return func(int) Point {
			c := centres[rng.IntN(len(centres))]
			return Point{near(c.X, spread, rng), near(c.Y, spread, rng)}
		}
	case Grid:
		columns, order := int(math.Ceil(math.Sqrt(float64(n)))), rng.Perm(n)
		step := Side / columns
		return func(i int) Point { return Point{order[i] % columns * step, order[i] / columns * step} }
	case Line:
		return func(int) Point {
			t := rng.IntN(Side + 1)
			return Point{t, t}
		}
	case Circle:
		const radius = Side / 2
		return func(int) Point {
			sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
			return Point{radius + int(math.Round(radius*cos)), radius + int(math.Round(radius*sin))}
		}
	default:
		return func(int) Point { return Point{rng.IntN(Side + 1), rng.IntN(Side + 1)} }
	}
}

// near draws a coordinate within the square from a normal distribution.
func near(centre int, spread float64, rng *sa.Rand) int {
	for {
		if v := centre + int(math.Round(spread*rng.Norm())); 0 <= v && v <= Side {
			return v
		}
	}
}
