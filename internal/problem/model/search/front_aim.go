package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"anneal/internal/pareto"
	"anneal/internal/sa"
)

// The distance of an aim is drawn between these, each magnitude as likely as any other, in units of the front's extent.
const (
	// nearestAim reaches into a hollow of the front that is about as small.
	nearestAim = 0.03
	// farthestAim is as good as a weighted sum, which anneals best.
	farthestAim = 50
)

const (
	// endOdds is the aims for each that goes for one goal alone, to find the ends of the front.
	endOdds = 10
	// gapDraws are compared for the widest gap.
	gapDraws = 4
	// augmentation is the weight of a goal that is already better than the aim, so that it is not given away.
	augmentation = 1e-4
	// turn is how much a turn changes the logarithm of each goal's weight: so little that a solution can follow.
	turn = 0.2
	// turnFloor is added to each weight first, so that an aim turns away from an end too.
	turnFloor = 0.02
	// tinyExtent is the least whose inverse is safely finite.
	tinyExtent = 1e-300
)

// Aim is a point beyond the front. The solution nearest to it lies on the front, be that convex, concave or in pieces.
// This is Wierzbicki's reference point method, with a distance that has no corner on which a search could stick.
type Aim struct {
	Point []float64
	// Scale takes each goal to the units in which the front spans 1.
	Scale []float64
	// Distance is that from the solution by which it was drawn.
	Distance float64

	direction []float64 // from Point to that solution, of length 1
	factor    float64   // takes a distance to the units of the temperature
}

// newAim returns the aim at a distance from a point. Near that, a change of one unit in every goal changes the energy by 1.
func newAim(from, direction []float64, distance float64, scale, units []float64) Aim {
	a := Aim{Point: make([]float64, len(from)), Scale: scale, Distance: distance, direction: direction}
	floats.Scale(1/floats.Norm(direction, 2), direction)
	slope := 0.0
	for k, v := range direction {
		a.Point[k] = from[k] - distance*v/scale[k]
		slope += (v + augmentation) * units[k] * scale[k]
	}
	a.factor = 1 / slope
	return a
}

// energy returns how far some values of the goals are from the aim.
func (a *Aim) energy(values []float64) float64 {
	var sum, squares float64
	for k, v := range values {
		d := (v - a.Point[k]) * a.Scale[k]
		if sum += d; d > 0 {
			squares += d * d
		}
	}
	return a.factor * (math.Sqrt(squares) + augmentation*sum - a.Distance)
}

// nearest returns the number of the point with the least energy.
func (a *Aim) nearest(points [][]float64) (nearest int) {
	least := math.Inf(1)
	for i, p := range points {
		if energy := a.energy(p); energy < least {
			nearest, least = i, energy
		}
	}
	return nearest
}

// evenAim returns one that is a plain sum of the goals, each in its own unit, for all solutions that moves can reach.
func (f *Front) evenAim(from []float64) Aim {
	direction := slices.Repeat([]float64{1}, f.goals)
	return newAim(from, direction, farthestAim*farthestAim*float64(f.free+1), inverses(f.units), f.units)
}

// drawAim returns a random aim beyond some points.
func (f *Front) drawAim(rng *sa.Rand, points [][]float64) Aim {
	extents := f.extents(points)
	direction, distance := make([]float64, f.goals), float64(farthestAim)
	if rng.IntN(endOdds) == 0 {
		direction[rng.IntN(f.goals)] = 1
		distance *= farthestAim
	} else {
		for k := range direction {
			direction[k] = rng.Exp() + augmentation
		}
		distance *= math.Pow(nearestAim/farthestAim, rng.Float64())
	}
	units := f.units
	if f.onlyReals() {
		units = extents // their steps take any size
	}
	from, scale := points[rng.IntN(len(points))], inverses(extents)
	if len(points) > 1 && rng.IntN(2) == 0 {
		from = drawInGap(rng, points, scale)
	}
	return newAim(from, direction, distance, scale, units)
}

// gapAim returns the nearest aim beyond a gap between some points. It is for the polish, which has no temperature.
func (f *Front) gapAim(rng *sa.Rand, points [][]float64) Aim {
	scale := inverses(f.extents(points))
	return newAim(drawInGap(rng, points, scale), slices.Repeat([]float64{1}, f.goals), nearestAim, scale, f.units)
}

// extents returns how far some points spread in each goal, or its unit where they hardly do.
func (f *Front) extents(points [][]float64) []float64 {
	low, extents := pareto.Bounds(points)
	for k := range extents {
		if extents[k] -= low[k]; extents[k] < tinyExtent || (!f.onlyReals() && extents[k] < f.units[k]) {
			extents[k] = f.units[k]
		}
	}
	return extents
}

// drawInGap returns a place between two points in a row, most likely of two that are far apart.
func drawInGap(rng *sa.Rand, points [][]float64, scale []float64) (place []float64) {
	widest := -1.0
	for range gapDraws {
		i := rng.IntN(len(points) - 1)
		gap := floats.SubTo(make([]float64, len(scale)), points[i+1], points[i])
		if width := floats.Norm(floats.MulTo(make([]float64, len(scale)), gap, scale), 2); place == nil || width > widest {
			widest, place = width, floats.AddScaledTo(gap, points[i], rng.Float64(), gap)
		}
	}
	return place
}

// turnAim returns a far aim from a point, in nearly the direction of another.
func (f *Front) turnAim(rng *sa.Rand, a Aim, from []float64) Aim {
	direction := make([]float64, f.goals)
	for k, v := range a.direction {
		direction[k] = (v + turnFloor) * math.Exp(turn*rng.Norm())
	}
	return newAim(from, direction, farthestAim, a.Scale, f.units)
}

func inverses(values []float64) (inverses []float64) {
	for _, v := range values {
		inverses = append(inverses, 1/v)
	}
	return inverses
}
