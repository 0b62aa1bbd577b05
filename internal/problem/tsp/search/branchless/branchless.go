// Package branchless serves the tight loops of the tour search, whose conditions no processor can predict.
package branchless

// Bit returns 1 for true and 0 for false. It compiles without a branch.
func Bit[T ~int | ~uint8](set bool) T {
	if set {
		return 1
	}
	return 0
}
