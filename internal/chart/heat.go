package chart

import "html/template"

// Heat is a grid of shares, coloured by Shade.
type Heat struct {
	About          string
	XTitle, YTitle string
	Columns, Rows  []string    // the first row is at the bottom
	Values         [][]float64 // by row, then column
	Full           float64     // the value with the deepest colour
}

// Draw returns the chart.
func (h Heat) Draw() template.HTML {
	width, height := 100/float64(len(h.Columns)), 100/float64(len(h.Rows))
	var c canvas
	c.add(`<figure class="chart heat"><figcaption>%s</figcaption><div class="plot"><svg role="img" aria-label="%s">`, h.YTitle, h.About)
	for i, row := range h.Values {
		top := 100 - height*float64(i+1)
		for j, value := range row {
			c.add(`<rect class="%s" x="%.2f%%" y="%.2f%%" width="%.2f%%" height="%.2f%%"><title>%s</title></rect>`,
				Shade(value, h.Full), width*float64(j), top, width, height, Change(value))
		}
		if labelled(i, len(h.Rows)) {
			c.add(`<text x="-6" y="%.2f%%" dy="4" text-anchor="end">%s</text>`, top+height/2, h.Rows[i])
		}
	}
	for j, name := range h.Columns {
		if labelled(j, len(h.Columns)) {
			c.add(`<text x="%.2f%%" y="100%%" dy="16" text-anchor="middle">%s</text>`, width*(float64(j)+0.5), name)
		}
	}
	c.add(`</svg></div><div class="axis">%s</div></figure>`, h.XTitle)
	return c.html()
}

// labelled picks the two ends of an axis and its middle.
func labelled(i, n int) bool { return i == 0 || i == n/2 || i == n-1 }
