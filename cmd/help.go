package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpWidth is where the flags' descriptions wrap.
const helpWidth = 110

// newFlagGroup returns flags that the help lists under one title, in the order of their definition.
func newFlagGroup(title string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(title, pflag.ContinueOnError)
	flags.SortFlags = false
	return flags
}

// addFlagGroups gives cmd the flags, which its help lists by group. A nil group is passed over.
func addFlagGroups(cmd *cobra.Command, groups ...*pflag.FlagSet) {
	for _, group := range groups {
		cmd.Flags().AddFlagSet(group)
	}
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		var b strings.Builder
		fmt.Fprintf(&b, "Usage:\n  %s\n", cmd.UseLine())
		if cmd.HasExample() {
			fmt.Fprintf(&b, "\nExamples:\n%s\n", cmd.Example)
		}
		for _, group := range groups {
			if group != nil && group.HasFlags() {
				fmt.Fprintf(&b, "\n%s flags:\n%s", group.Name(), group.FlagUsagesWrapped(helpWidth))
			}
		}
		_, err := fmt.Fprint(cmd.OutOrStderr(), b.String())
		return err
	})
}
