package plot

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The axes are drawn here, on gonum's canvases, because its root package parses
// a dozen fonts whenever the program starts, with or without a picture to draw.

const (
	tickLength = 3
	// numberRoom and labelRoom are the heights of a row of numbers and of an axis's name.
	numberRoom, labelRoom = tickLength + tickSize + 3, labelSize + 5
)

// chart is the area between two axes.
type chart struct {
	draw.Canvas
	x, y axis
}

// newChart leaves room within c for the numbers and the names of two axes.
func newChart(c draw.Canvas, x, y axis) chart {
	style := lettering(tickSize, ink, draw.XLeft, draw.YBottom)
	widest := func(a axis) (width vg.Length) {
		for _, v := range a.marks() {
			width = max(width, style.Width(a.number(v)))
		}
		return width
	}
	foot := vg.Length(tickLength)
	if x.label != "" {
		foot = numberRoom + labelRoom
	}
	return chart{draw.Crop(c, labelRoom+widest(y)+2*tickLength, -widest(x)/2, foot, 0), x, y}
}

// drawChart draws two axes, and returns the area between them.
func drawChart(c draw.Canvas, x, y axis) chart {
	on := newChart(c, x, y)
	on.drawAxes(c)
	return on
}

// drawAxes draws the axes, with their names at the edges of the room around the chart.
func (c chart) drawAxes(room draw.Canvas) {
	line := pen(grey, 0.5)
	c.StrokeLines(line, []vg.Point{{X: c.Min.X, Y: c.Max.Y}, c.Min, {X: c.Max.X, Y: c.Min.Y}})
	for _, v := range c.x.marks() {
		tip := vg.Point{X: c.X(c.x.share(v)), Y: c.Min.Y - tickLength}
		c.StrokeLine2(line, tip.X, tip.Y, tip.X, c.Min.Y)
		c.FillText(lettering(tickSize, ink, draw.XCenter, draw.YTop), tip, c.x.number(v))
	}
	for _, v := range c.y.marks() {
		tip := vg.Point{X: c.Min.X - tickLength, Y: c.Y(c.y.share(v))}
		c.StrokeLine2(line, tip.X, tip.Y, c.Min.X, tip.Y)
		c.FillText(lettering(tickSize, ink, draw.XRight, draw.YCenter), tip.Add(vg.Point{X: -2, Y: 1}), c.y.number(v))
	}
	c.FillText(lettering(labelSize, ink, draw.XCenter, draw.YBottom), vg.Point{X: c.Center().X, Y: room.Min.Y}, c.x.label)
	upright := lettering(labelSize, ink, draw.XCenter, draw.YTop)
	upright.Rotation = math.Pi / 2
	c.FillText(upright, vg.Point{X: room.Min.X, Y: c.Center().Y}, c.y.label)
}

func (c chart) at(x, y float64) vg.Point {
	return vg.Point{X: c.X(c.x.share(x)), Y: c.Y(c.y.share(y))}
}

// rule draws a faint line across the chart at each number of y.
func (c chart) rule() {
	for _, v := range c.y.marks() {
		if y := c.at(0, v).Y; y > c.Min.Y+1 {
			c.StrokeLine2(pen(faint, 0.5), c.Min.X, y, c.Max.X, y)
		}
	}
}

// tier is one of several charts above each other.
type tier struct {
	x, y  axis
	share float64 // of the height
}

// stack draws tiers from the top down, with their sides in line.
func stack(page draw.Canvas, tiers []tier) []chart {
	rooms, charts := make([]draw.Canvas, len(tiers)), make([]chart, len(tiers))
	top, left, right := page.Max.Y, page.Min.X, page.Max.X
	for i, t := range tiers {
		rooms[i] = page
		rooms[i].Max.Y, rooms[i].Min.Y = top-labelRoom, top-vg.Length(t.share)*page.Size().Y
		charts[i] = newChart(rooms[i], t.x, t.y)
		top, left, right = rooms[i].Min.Y, max(left, charts[i].Min.X), min(right, charts[i].Max.X)
	}
	for i := range charts {
		charts[i].Min.X, charts[i].Max.X = left, right
		charts[i].rule()
		charts[i].drawAxes(rooms[i])
	}
	return charts
}
