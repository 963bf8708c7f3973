package chart

import (
	"html/template"
	"slices"
)

// Point is a place in a chart's own units.
type Point struct{ X, Y float64 }

// Series is one line, or, with Lower, a band between two.
type Series struct {
	Name   string
	Tone   Tone
	Points []Point
	Lower  []Point
	Dashed bool
	Dots   bool
}

// Lines is a chart of series over a shared axis.
type Lines struct {
	// About says what the chart shows, to someone who cannot see it.
	About    string
	Series   []Series
	XTitle   string
	XTicks   []Tick // default: round numbers
	YLabel   func(float64) string
	FromZero bool
	// LeastSpan keeps a nearly flat line off an axis too fine to mean anything.
	LeastSpan float64
}

// Draw returns the chart with its legend, or nothing if it has no points.
func (l Lines) Draw() template.HTML {
	series := slices.DeleteFunc(slices.Clone(l.Series), func(s Series) bool { return len(s.Points) == 0 })
	if len(series) == 0 {
		return ""
	}
	x, y := extent(series)
	if l.FromZero {
		y.include(0)
	}
	y.include(y.low + l.LeastSpan)
	if l.XTicks == nil {
		l.XTicks = x.round(Compact)
	}
	var c canvas
	c.add(`<figure class="chart"><figcaption>`)
	for _, s := range series {
		c.add(`<span class="key %s %s">%s</span>`, s.Tone, s.stroke(), s.Name)
	}
	c.add(`</figcaption><div class="plot"><svg role="img" aria-label="%s">`, l.About)
	for _, t := range y.round(l.YLabel) {
		c.add(`<line class="grid" x2="100%%" y1="%.2f%%" y2="%.2[1]f%%"/><text x="-8" y="%.2[1]f%%" dy="4" text-anchor="end">%s</text>`, 100-y.at(t.At), t.Label)
	}
	for _, t := range l.XTicks {
		if t.At >= x.low && t.At <= x.high {
			c.add(`<text x="%.2f%%" y="100%%" dy="18" text-anchor="middle">%s</text>`, x.at(t.At), t.Label)
		}
	}
	for _, s := range slices.Backward(series) { // the first is on top
		s.draw(&c, x, y, l.YLabel)
	}
	c.add(`</svg></div><div class="axis">%s</div></figure>`, l.XTitle)
	return c.html()
}

func extent(series []Series) (x, y scale) {
	x, y = emptyScale(), emptyScale()
	for _, s := range series {
		for _, p := range slices.Concat(s.Points, s.Lower) {
			x.include(p.X)
			y.include(p.Y)
		}
	}
	return x, y
}

func (s Series) stroke() string {
	switch {
	case s.Lower != nil:
		return "band"
	case s.Dashed:
		return "dashed"
	}
	return "solid"
}

func (s Series) draw(c *canvas, x, y scale, label func(float64) string) {
	back := slices.Clone(s.Lower)
	slices.Reverse(back)
	c.add(`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline class="%s %s" points="`, s.Tone, s.stroke())
	for _, p := range slices.Concat(s.Points, back) {
		c.add("%.2f,%.2f ", x.at(p.X), 100-y.at(p.Y))
	}
	c.add(`"/></svg>`)
	if s.Dots || len(s.Points) == 1 {
		for _, p := range s.Points {
			c.add(`<circle class="%s" cx="%.2f%%" cy="%.2f%%" r="3.5"><title>%s: %s</title></circle>`, s.Tone, x.at(p.X), 100-y.at(p.Y), s.Name, label(p.Y))
		}
	}
}
