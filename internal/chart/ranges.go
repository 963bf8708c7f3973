package chart

import "html/template"

// Range is a value with the interval around it.
type Range struct {
	Name             string
	Tone             Tone
	Low, Value, High float64
}

// Ranges is a chart with a row for each range, on an axis that includes zero.
type Ranges struct {
	About  string
	Ranges []Range
	XTitle string
	Label  func(float64) string
}

// Draw returns the chart.
func (r Ranges) Draw() template.HTML {
	const rowHeight = 30
	var x scale
	for _, row := range r.Ranges {
		x.include(row.Low, row.High)
	}
	var c canvas
	c.add(`<figure class="chart ranges"><div class="plot"><svg role="img" aria-label="%s" height="%d">`, r.About, rowHeight*len(r.Ranges))
	for _, t := range x.round(r.Label) {
		c.add(`<line class="grid" y2="100%%" x1="%.2f%%" x2="%.2[1]f%%"/><text x="%.2[1]f%%" y="100%%" dy="18" text-anchor="middle">%s</text>`, x.at(t.At), t.Label)
	}
	c.add(`<line class="zero" y2="100%%" x1="%.2f%%" x2="%.2[1]f%%"/>`, x.at(0))
	for i, row := range r.Ranges {
		y := rowHeight*i + rowHeight/2
		c.add(`<text class="name" x="-12" y="%d" dy="4" text-anchor="end">%s</text>`, y, row.Name)
		c.add(`<line class="range %s" x1="%.2f%%" x2="%.2f%%" y1="%d" y2="%[4]d"/>`, row.Tone, x.at(row.Low), x.at(row.High), y)
		c.add(`<circle class="%s" cx="%.2f%%" cy="%d" r="5"/>`, row.Tone, x.at(row.Value), y)
	}
	c.add(`</svg></div><div class="axis">%s</div></figure>`, r.XTitle)
	return c.html()
}
