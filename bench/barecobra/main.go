// Barecobra is the least that a Cobra program can be. The benchmarks measure start-up against it.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	cmd := &cobra.Command{Use: "barecobra", Run: func(*cobra.Command, []string) { fmt.Println(0) }}
	if cmd.Execute() != nil {
		os.Exit(1)
	}
}
