package points

import (
	"anneal/internal/io"
	"anneal/internal/points/cloud"
)

// MaxPoints bounds the points of a case.
const MaxPoints = 10_000_000

// Form is what the flags say of an input.
type Form struct {
	io.TableForm
	Goal Goal
}

// Validate checks the flags against each other.
func (f *Form) Validate() error {
	if misfit := f.Goal.misfit(f.Cols == io.XYW || f.Cols == io.XYZW, f.Cols == io.XYZ || f.Cols == io.IXYZ); misfit != "" {
		return io.FlagErrorf("--cols %s: %s", f.Cols, misfit)
	}
	return nil
}

// Read reads every case of an input.
func (f *Form) Read(text []byte) ([]*Instance, error) {
	form := f.TableForm
	form.MaxRows, form.Weights, form.Box = MaxPoints, true, f.Goal == Far
	if !form.Box {
		form.Rivals = []io.Rival{{Flag: "--goal far", Head: len("WHn"), Width: len(io.XY)}}
	}
	tables, err := io.ReadTables(text, form)
	if err != nil {
		return nil, err
	}
	cases := make([]*Instance, len(tables))
	for i, t := range tables {
		if misfit := f.Goal.misfit(t.W != nil, t.Z != nil); misfit != "" {
			return nil, io.LineErrorf(t.Line, "%s; rename that column of the header to have it skipped", misfit)
		}
		cases[i] = &Instance{cloud.Cloud{X: t.X, Y: t.Y, Z: t.Z, Weights: t.W}, f.Goal, t.Width, t.Height}
	}
	return cases, nil
}

// misfit says why the goal cannot use such columns, if it cannot. Beside a
// greatest or least distance a weight could be a factor, a divisor or a radius,
// and ignoring it would be as much of a guess.
func (g Goal) misfit(weights, z bool) string {
	switch {
	case weights && g != Sum:
		return "--goal " + string(g) + " takes no weights"
	case z && g == Far:
		return "--goal far takes no z, since its box is flat"
	}
	return ""
}
