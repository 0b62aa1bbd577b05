// Package pixels rearranges the pixels of a picture so that like colours lie
// together. The energy is the sum, over the pairs of pixels that share an edge,
// of the Euclidean distance between their 8-bit red, green, blue and alpha.
package pixels

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format with image.Decode

	"github.com/disintegration/imaging"
)

// MaxPixels is 4096×4096, which takes about 1 GB.
const MaxPixels = 1 << 24

// OrderField names the solution: for each place, row by row, the place in the input that its pixel came from.
const OrderField = "order"

// Instance is a picture.
type Instance struct {
	Width, Height int
	colours       []color.NRGBA64 // row by row
	deep          bool            // the file has 16 bits a channel
	space         colourSpace
}

// Read decodes a PNG, or a JPEG the way up that its Exif orientation says.
func Read(data []byte) (*Instance, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) == 0:
		return nil, errors.New("expected a PNG or JPEG picture, found the end of the input")
	case format != "png" && format != "jpeg":
		return nil, fmt.Errorf("expected a PNG or JPEG picture, found %.12q", data)
	case err != nil:
		return nil, fmt.Errorf("the picture cannot be decoded: %w", err)
	case config.Width < 1 || config.Height < 1 || config.Width > MaxPixels/config.Height:
		return nil, fmt.Errorf("expected from 1 to %d pixels, found %d×%d", MaxPixels, config.Width, config.Height)
	}
	picture, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be decoded: %w", err)
	}
	model := picture.ColorModel()
	in := &Instance{
		Width: picture.Bounds().Dx(), Height: picture.Bounds().Dy(),
		deep: model == color.NRGBA64Model || model == color.RGBA64Model || model == color.Gray16Model,
	}
	if format == "png" {
		in.space = pngColourSpace(data)
	} else {
		in.space = jpegColourSpace(data, config.ColorModel)
	}
	in.colours = make([]color.NRGBA64, 0, in.Width*in.Height)
	for y := range in.Height {
		for x := range in.Width {
			in.colours = append(in.colours, in.unpremultiplied(picture.At(x, y)))
		}
	}
	return in, nil
}

// unpremultiplied returns a colour as its file holds it. The standard conversions go
// by way of premultiplied alpha, which would change translucent pixels.
func (in *Instance) unpremultiplied(c color.Color) color.NRGBA64 {
	if in.deep {
		return color.NRGBA64Model.Convert(c).(color.NRGBA64)
	}
	const widen = 0x101
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return color.NRGBA64{R: uint16(n.R) * widen, G: uint16(n.G) * widen, B: uint16(n.B) * widen, A: uint16(n.A) * widen}
}

func narrow(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
}
