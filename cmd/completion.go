package cmd

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// teachCompletion tells the shell what the flags of cmd and its subcommands take:
// a choice's words, a file where the help says FILE, and otherwise nothing to offer.
// Cobra itself filters the files of a flag marked by offerFiles.
func teachCompletion(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); strings.HasPrefix(placeholder, "FILE") {
			return
		}
		var words []string
		if v, ok := flag.Value.(*value); ok {
			words = v.choices
		}
		// The only error is for a flag that two commands share, which is taught already.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	})
	for _, sub := range cmd.Commands() {
		teachCompletion(sub)
	}
}

// completeFile offers one file, with one of the given extensions if there are any.
func completeFile(extensions []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) > 0:
			return nil, cobra.ShellCompDirectiveNoFileComp
		case len(extensions) > 0:
			return extensions, cobra.ShellCompDirectiveFilterFileExt
		default:
			return nil, cobra.ShellCompDirectiveDefault
		}
	}
}

// offerFiles narrows the completion of a flag to files with the given extensions.
func offerFiles(flags *pflag.FlagSet, name string, extensions ...string) {
	_ = cobra.MarkFlagFilename(flags, name, extensions...) // fails only for an unknown flag
}
