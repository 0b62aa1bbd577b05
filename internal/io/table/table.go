// Package table holds what all inputs of counts and rows share. It knows no problem. Each kind of input has a package
// below this one, and a newcomer best starts at its Read:
//
//	coords  rows of coordinates
//	edges   lists of edges
//	matrix  square matrices of costs
//
// All three take the same steps, and name their files for them:
//
//	step                                            there          with the help of
//	1. part the input into cases                    Read           reader.go, lists.go
//	2. decide the layout of a case: decideLayout    layout.go      header.go, delimiter.go, triangle.go
//	3. read its rows as the layout says                            layout.go, words.go, records.go, hashes.go
//	4. refuse a second reading                      ambiguous.go   terms.go
//	5. add to an error its likely cause                            explain.go, altlayout.go, errors.go
//
// A matrix's labels show only in the whole, so its step 2 parts all of it into cells, and its step 4 comes before step 3.
//
// Step 4 mostly concerns tables without a count, since only a count shows whether a row was lost or added. Steps 4 and 5 never change what is read,
// so a rule that is only likely belongs in them, and not in step 2.
package table

// Cases names the way that several cases share an input.
type Cases string

// The ways.
const (
	OneCase      Cases = "one"
	CountedCases Cases = "count" // the number of cases comes first
	CasesToEOF   Cases = "eof"   // until the end, or a count of 0
)

// Several reports whether an input may hold more than one case.
func (c Cases) Several() bool { return c == CountedCases || c == CasesToEOF }

// The limits that all tables share.
const (
	MaxCases = 1_000_000
	// MaxMagnitude bounds coordinates, weights and costs. Whole numbers are exact up to it.
	MaxMagnitude = 1e15
)

// Form is what the user says of an input made of counts and rows. A zero field was not given.
type Form struct {
	Cases        Cases
	DecimalComma bool

	// AltLayouts are the layouts that other settings would read. An error names those that fit.
	AltLayouts []AltLayout
}

// The ranges of places on the globe, in degrees.
const (
	MaxLatitude  = 90
	MaxLongitude = 360
)

// EarthRadius is that of the globe, in kilometres: the mean radius that great-circle calculators use.
const EarthRadius = 6371.0
