// Package io turns bytes into tokens, tables and cases, and answers into text.
// It knows no problem.
package io

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxInputBytes bounds an input, which is held in memory whole.
const MaxInputBytes = 256 << 20

// readSize saves system calls: the decoder alone asks for 4 KiB at a time.
const readSize = 64 << 10

// ReadText returns the contents of the named file, or of standard input for "-",
// as UTF-8 without a byte order mark. Bytes that begin with no mark are unchanged.
func ReadText(name string) ([]byte, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	var text bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if info.Size() > MaxInputBytes {
			return nil, errTooLarge()
		}
		text.Grow(int(info.Size()) + bytes.MinRead)
	}
	decoded := transform.NewReader(bufio.NewReaderSize(file, readSize), unicode.BOMOverride(transform.Nop))
	if _, err := text.ReadFrom(io.LimitReader(decoded, MaxInputBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > MaxInputBytes {
		return nil, errTooLarge()
	}
	return text.Bytes(), nil
}

func errTooLarge() error {
	return fmt.Errorf("the input is larger than the limit of %d MiB", MaxInputBytes>>20)
}
