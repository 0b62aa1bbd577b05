// Package cmd is the command line: flags in, answer out. It holds no algorithms.
package cmd

import (
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"anneal/internal/io"
)

// version is set by release builds, with -ldflags "-X anneal/cmd.version=…".
var version string

// problems lists every problem, in the order of the help.
func problems() []subcommands {
	return []subcommands{
		pointsProblem(),

		// tsp

		// sat

		jobshopProblem(),

		foldProblem(),

		// func

		// pixels
	}
}

// Main runs the command line in os.Args and returns the exit status.
func Main() int {
	root := newRoot()
	root.SetArgs(doubleDashes(os.Args[1:]))
	return report(root.Execute())
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "anneal",
		Short:         "Solve contest-format problems by simulated annealing",
		Example:       `  printf '4\n0 0\n0 3\n4 3\n4 0\n' | anneal tsp`,
		Version:       buildVersion(),
		Args:          noUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetGlobalNormalizationFunc(normalizeFlagName)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return io.FlagErrorf("%w", err) })
	check, gen := newCheck(), newGen()
	for _, p := range problems() {
		root.AddCommand(p.solveCommand())
		if cmd := p.checkCommand(); cmd != nil {
			check.AddCommand(cmd)
		}
		if cmd := p.genCommand(); cmd != nil {
			gen.AddCommand(cmd)
		}
	}
	root.AddCommand(check, gen)
	return root
}

func needProblem(cmd *cobra.Command, _ []string) error {
	return io.FlagErrorf("expected the name of a problem; see %s --help", cmd.CommandPath())
}

func noUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return io.FlagErrorf("unknown command %q; see %s --help", args[0], cmd.CommandPath())
	}
	return nil
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// doubleDashes rewrites -ST, -et, -k and the like to their long forms. Pflag
// would read -ST as the two shorthands S and T.
func doubleDashes(args []string) []string {
	args = slices.Clone(args)
	schedule := regexp.MustCompile(`^-(?i:st|et|k|l)(=|$)`)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if strings.HasPrefix(arg, "-") && schedule.MatchString(arg) {
			args[i] = "-" + arg
		}
	}
	return args
}
