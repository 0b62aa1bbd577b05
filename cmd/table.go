package cmd

import (
	"github.com/spf13/pflag"

	"anneal/internal/io"
)

// addTableFlags adds the flags that describe an input of coordinates. Set form.Weights first.
func addTableFlags(flags *pflag.FlagSet, form *io.TableForm) {
	usage := "the columns, if not x y and no header names them; i is an id to skip"
	if form.Weights {
		usage += ", w a weight"
	}
	flags.Var(choiceValue(&form.Cols, io.AllCols(form.Weights)...), "cols", usage)
	flags.Var(choiceValue(&form.Cases, io.OneCase, io.CountedCases, io.CasesToEOF), "cases",
		"count: the number of cases comes first; eof: until the end, or a count of 0")
	flags.BoolVar(&form.DecimalComma, "decimal-comma", false, "read 1,5 as one and a half")
}
