package io

import "fmt"

// FlagError is a mistake in the flags, as opposed to one in the input. Its text names the flag.
type FlagError struct{ error }

// FlagErrorf returns a FlagError with a formatted text.
func FlagErrorf(format string, args ...any) error {
	return FlagError{fmt.Errorf(format, args...)}
}

// LineErrorf returns an error about a line of the input.
func LineErrorf(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
