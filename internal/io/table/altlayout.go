package table

import (
	"math"
	"strings"

	"anneal/internal/io/scan"
)

// The Widths of an AltLayout whose rows make a matrix, and one triangle of it.
const (
	Square     = -1
	Triangular = -2
)

// AltLayout is a layout that another setting would read.
type AltLayout struct {
	Name       string // how the user asks for it
	CountWidth int    // numbers on its count line
	Width      int    // numbers in a row, or Square or Triangular

	// Recognise, if set, knows the layout by its words, whatever its widths.
	Recognise func(Reader) bool
}

// nameAltLayouts returns the hint to ask for one of the form's other layouts, if any fits.
func (f *Form) nameAltLayouts(fits func(AltLayout) bool) Hint {
	var names []string
	for _, alt := range f.AltLayouts {
		if fits(alt) {
			names = append(names, alt.Name)
		}
	}
	if names == nil {
		return ""
	}
	return Hint("name the layout with " + strings.Join(names, " or "))
}

// showsLayout reports whether the input's labels or header give it away as of another layout.
func (r *Reader) showsLayout(alt AltLayout) bool {
	return alt.Recognise != nil && alt.Recognise(Reader{Scanner: r.Top, Top: r.Top, Form: Form{DecimalComma: r.DecimalComma}})
}

// rowsFit returns the test of a layout against the count line at s and the rows below it.
func rowsFit(s scan.Scanner) func(AltLayout) bool {
	first := s
	count, _ := first.TryNumber()
	triangular := atTriangle(s)
	countWidth, _ := s.SkipRow()
	triangular = triangular || (countWidth == 1 && atTriangle(s))
	width, rows := s.SkipEvenRows(math.MaxInt)
	showsWidth := rows > 1 || !s.More() || count == 1
	return func(alt AltLayout) bool {
		counted := countWidth == alt.CountWidth && showsWidth
		bare := countWidth == width && alt.CountWidth == 1
		switch alt.Width {
		case Square:
			counted, bare = counted && float64(width) == count, bare && width == rows+1
			return width > 2 && (counted || bare)
		case Triangular:
			return triangular
		}
		return width == alt.Width && (counted || bare)
	}
}

// oneLineFit returns the test of a layout against a count and its rows, all on the line at s.
func oneLineFit(s scan.Scanner) func(AltLayout) bool {
	numbers := float64(s.Width() - 1)
	count, _ := s.TryNumber()
	return func(alt AltLayout) bool {
		width := float64(alt.Width)
		if alt.Width == Square {
			width = count
		}
		return alt.CountWidth == 1 && count > 0 && count*width == numbers
	}
}
