package table

import (
	"iter"

	"anneal/internal/io/scan"
)

// Shape is the part of a matrix that some rows hold.
type Shape int

// The shapes.
const (
	NoTriangle    Shape = iota
	LowerTriangle       // each row is one wider than the one above it, from 1 or 0
	UpperTriangle       // each is one narrower, down to 1 or 0
)

// MinTriangleRows is the fewest rows that show a triangle by their widths alone.
const MinTriangleRows = 3

// ShapeOf returns the shape of rows with these widths, and the number of rows of a triangle.
func ShapeOf(widths iter.Seq[int]) (shape Shape, rows int) {
	var last int
	grows, shrinks := true, true
	for width := range widths {
		if rows == 0 {
			grows = width <= 1
		} else {
			grows, shrinks = grows && width == last+1, shrinks && width == last-1
		}
		if last, rows = width, rows+1; !grows && !shrinks {
			return NoTriangle, 0
		}
	}
	switch {
	case grows:
		return LowerTriangle, rows
	case last <= 1:
		return UpperTriangle, rows
	}
	return NoTriangle, 0
}

// TriangleRows returns the number of lines that are left if their words make a triangle, and else 0.
func TriangleRows(s scan.Scanner) int {
	_, rows := ShapeOf(func(yield func(int) bool) {
		for s.More() && yield(s.Width()) {
			s.RestOfLine()
		}
	})
	return rows
}

func atTriangle(s scan.Scanner) bool { return TriangleRows(s) >= MinTriangleRows }
