// Anneal solves contest-format optimisation problems by simulated annealing.
package main

import (
	"os"

	"anneal/cmd"
)

func main() {
	os.Exit(cmd.Main())
}
