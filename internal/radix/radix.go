// Package radix sorts by 32-bit keys in linear time, several times as fast as the standard library's comparisons.
package radix

import (
	"math"
	"slices"
)

const (
	// digitBits of a key are sorted in one pass, with counts that stay in the cache.
	digitBits = 11
	// Below minItems, comparing is quicker than clearing the counts.
	minItems = 200
)

// Order returns the indices from 0 to n-1 in the order of their keys. Equal keys keep their order.
// It asks for each key once, in the order of the indices. n must be below 2³¹.
func Order(n int, key func(i int) uint32) []uint32 {
	items := make([]uint64, n)
	for i := range items {
		items[i] = uint64(key(i))<<32 | uint64(i)
	}
	if n < minItems {
		slices.Sort(items)
	} else {
		sorted := make([]uint64, n)
		for shift := 32; shift < 64; shift += digitBits {
			sortByDigit(sorted, items, shift)
			items, sorted = sorted, items
		}
	}
	order := make([]uint32, n)
	for rank, item := range items {
		order[rank] = uint32(item)
	}
	return order
}

// Reorder returns an order sorted again, by a key that outranks the earlier ones.
func Reorder(order []uint32, key func(i int) uint32) []uint32 {
	again := Order(len(order), func(rank int) uint32 { return key(int(order[rank])) })
	for i, rank := range again {
		again[i] = order[rank]
	}
	return again
}

// Key returns a key that orders numbers as they compare once they are rounded to 24 bits.
func Key(v int64) uint32 {
	bits := math.Float32bits(float32(v))
	// A float's bits grow with its size. So those of a negative one are inverted, and a positive one goes above them.
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// sortByDigit is one stable pass, by the digit that begins at the given bit.
func sortByDigit(sorted, items []uint64, shift int) {
	const digits = 1 << digitBits
	var next [digits + 1]int32
	for _, item := range items {
		next[item>>shift%digits+1]++
	}
	for digit := range digits {
		next[digit+1] += next[digit]
	}
	for _, item := range items {
		digit := item >> shift % digits
		sorted[next[digit]] = item
		next[digit]++
	}
}
