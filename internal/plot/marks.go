package plot

import (
	"image"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// maxShapes is the most dots or bars that are drawn as shapes. More are
	// painted into an image, which keeps every format quick and small.
	maxShapes = 3000
	// pathPiece is the most points stroked at once: the rasteriser's time grows faster than a path's length.
	pathPiece = 128
)

// strokePath draws a line through the points, however many.
func strokePath(c draw.Canvas, style draw.LineStyle, points []vg.Point) {
	for i := 0; i+1 < len(points); i += pathPiece {
		c.StrokeLines(style, points[i:min(i+pathPiece+1, len(points))])
	}
}

// spacing returns the distance between n marks that are spread evenly over c.
func spacing(c draw.Canvas, n int) vg.Length {
	return vg.Length(math.Sqrt(float64(c.Size().X*c.Size().Y) / float64(n)))
}

// sheet is a clear image that covers a canvas, pixel for pixel.
type sheet struct {
	*image.RGBA
	over draw.Canvas
}

func newSheet(c draw.Canvas) sheet {
	size := image.Pt(toPixels(c.Max.X)-toPixels(c.Min.X), toPixels(c.Max.Y)-toPixels(c.Min.Y))
	return sheet{image.NewRGBA(image.Rectangle{Max: size}), c}
}

// cover paints the pixels of a rectangle, and at least one.
func (s sheet) cover(r vg.Rectangle, p paint) {
	left, top := toPixels(r.Min.X-s.over.Min.X), toPixels(s.over.Max.Y-r.Max.Y)
	right, bottom := toPixels(r.Max.X-s.over.Min.X), toPixels(s.over.Max.Y-r.Min.Y)
	for y := top; y < max(bottom, top+1); y++ {
		for x := left; x < max(right, left+1); x++ {
			s.SetRGBA(x, y, p.opaque())
		}
	}
}

func (s sheet) paste() { s.over.DrawImage(s.over.Rectangle, s.RGBA) }

// drawBars draws n rectangles.
func drawBars(c draw.Canvas, n int, bar func(i int) (vg.Rectangle, paint)) {
	if n <= maxShapes {
		for i := range n {
			r, p := bar(i)
			fill(c, p, r.Path())
		}
		return
	}
	s := newSheet(c)
	for i := range n {
		s.cover(bar(i))
	}
	s.paste()
}

// drawDots draws n dots, each at its centre and with its radius.
func drawDots(c draw.Canvas, n int, p paint, dot func(i int) (vg.Point, vg.Length)) {
	if n <= maxShapes {
		for i := range n {
			fill(c, p, circle(dot(i)))
		}
		return
	}
	drawBars(c, n, func(i int) (vg.Rectangle, paint) {
		centre, radius := dot(i)
		reach := vg.Point{X: radius, Y: radius}
		return vg.Rectangle{Min: centre.Sub(reach), Max: centre.Add(reach)}, p
	})
}
