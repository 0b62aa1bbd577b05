package cmd

import (
	"path/filepath"
	"strings"

	"anneal/internal/io/answer"
	"anneal/internal/io/outfile"
	"anneal/internal/problem/pixels"
)

func pixelsProblem() subcommands {
	var out string
	flags := newFlagGroup("Problem")
	flags.StringVar(&out, "out", "", "write the rearranged picture to this PNG `FILE`")
	offerFiles(flags, "out", "png")

	return &problem[*pixels.Instance]{
		name:    "pixels",
		summary: "Rearrange a picture's pixels so that like colours lie together",
		format: `The input is a PNG or JPEG picture. The answer is the energy: the sum of the
colour distances between pixels that share an edge. The picture goes to --out.`,
		example: `  anneal gen pixels --n 64 | anneal pixels --out slow.png
  anneal gen pixels --n 64 | anneal pixels --out fast.png --steps 2e4`,
		flags:      flags,
		layout:     layout{nonNegative: true},
		extensions: []string{"png", "jpg", "jpeg"},
		validate: func() error {
			if !flags.Changed("out") {
				return nil
			}
			if ext := filepath.Ext(out); out == "" || out == "-" || ext != "" && !strings.EqualFold(ext, ".png") {
				return flagErrorf("--out: expected the name of a .png file, found %q", out)
			}
			return nil
		},
		read: func(data []byte) ([]*pixels.Instance, error) {
			in, err := pixels.Read(data)
			return []*pixels.Instance{in}, err
		},
		save: func(in *pixels.Instance, a answer.Answer) error {
			if out == "" {
				return nil
			}
			file, err := in.PNG(a)
			if err != nil {
				return err
			}
			return outfile.WriteFile(out, file)
		},
		saveTo:    flags.Lookup("out"),
		picture:   pixels.Picture,
		scorer:    func(in *pixels.Instance) answer.Scorer { return pixels.Scorer{Instance: in} },
		recognize: func(data []byte, _ []*pixels.Instance) ([]answer.Claim, error) { return pixels.Recognize(data), nil },
		generate:  blamingSize(pixels.Generate),
	}
}
