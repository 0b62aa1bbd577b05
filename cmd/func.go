package cmd

import (
	"anneal/internal/formula"
	"anneal/internal/io"
	"anneal/internal/plot"
)

// funcDigits is the decimals of a formula's value unless --digits says otherwise.
const funcDigits = 6

func funcProblem() subcommands {
	var (
		variables, constraints []string
		maximize               bool
		domain                 formula.Domain
	)
	flags := newFlagGroup("Problem")
	flags.String("formula", "", "the formula as `TEXT`, in place of FILE")
	flags.StringArrayVar(&variables, "var", nil, "a variable and its range, as `NAME=LOW:HIGH`; repeat it for each")
	flags.StringArrayVar(&constraints, "subject-to", nil, "a `CONSTRAINT` with <=, >= or =, such as 'x+y<=1'; may be repeated")
	flags.BoolVar(&maximize, "max", false, "find the greatest value")

	return &problem[*formula.Instance]{
		name:    "func",
		summary: "Find the least value of a formula",
		format: `The input is one formula in the variables that --var declares, with + - * / %
and ^ for power, pi, e, and functions such as sin, exp, log, sqrt, abs, min and floor.`,
		example: `  anneal func --formula 'x^2 + 10*sin(x)' --var x=-10:10 --solution
  echo 'x*y' | anneal func --max --var x=0:9 --var y=0:9 --subject-to 'x+2*y<=8'`,
		sample: "x^2 - x", sampleFlags: "--var x=0:1",

		flags:  flags,
		inline: flags.Lookup("formula"),
		layout: layout{digits: funcDigits, fields: []string{formula.PointField}},
		validate: func() (err error) {
			domain, err = formula.NewDomain(variables, constraints)
			return err
		},
		read: func(text []byte) ([]*formula.Instance, error) {
			in, err := domain.Read(text, maximize)
			return []*formula.Instance{in}, err
		},
		picture:   plot.Formula,
		scorer:    func(in *formula.Instance) io.Scorer { return formula.Scorer{Instance: in} },
		maximizes: func(in *formula.Instance) bool { return in.Maximize },
	}
}
