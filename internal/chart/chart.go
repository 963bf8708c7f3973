// Package chart draws the dashboard's and the report's charts as inline SVG.
//
// Positions are percentages and text has a fixed size, so one drawing reads well
// at any width. A page that shows a chart must include CSS.
package chart

import (
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"math"
	"strings"
)

// CSS styles the charts, and the classes that Shade and Series return.
//
//go:embed chart.css
var CSS string

// Tone is the colour of a mark.
type Tone string

// The tones with a meaning of their own.
const (
	Main  Tone = "tone-main"
	Muted Tone = "tone-muted"
	Warm  Tone = "tone-warm"
)

// Nth returns the tone of the i-th of several equals.
func Nth(i int) Tone { return Tone(fmt.Sprintf("tone-%d", i%5)) }

// Shade returns the class that colours value on a scale from -full, cool, to +full, warm.
func Shade(value, full float64) string {
	const steps = 4
	step := int(math.Round(steps * max(-1, min(1, value/full))))
	if step < 0 {
		return fmt.Sprintf("cool-%d", -step)
	}
	return fmt.Sprintf("warm-%d", step)
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// scale maps values to percentages of a side of the plot.
type scale struct{ low, high float64 }

func emptyScale() scale { return scale{math.Inf(1), math.Inf(-1)} }

func (s *scale) include(values ...float64) {
	for _, v := range values {
		s.low, s.high = min(s.low, v), max(s.high, v)
	}
}

func (s scale) at(v float64) float64 {
	if s.high == s.low {
		return 50
	}
	return 100 * (v - s.low) / (s.high - s.low)
}

// round widens s to multiples of 1, 2 or 5 times a power of ten, and returns a tick at each.
func (s *scale) round(label func(float64) string) []Tick {
	const mostSteps = 5
	if s.high == s.low {
		s.high += max(math.Abs(s.high)/10, 0.01)
	}
	step := math.Pow10(int(math.Floor(math.Log10((s.high - s.low) / mostSteps))))
	for _, times := range []float64{1, 2, 5, 10} {
		if (s.high-s.low)/(step*times) <= mostSteps {
			step *= times
			break
		}
	}
	first, last := math.Floor(s.low/step), math.Ceil(s.high/step)
	s.low, s.high = first*step, last*step
	var ticks []Tick
	for n := first; n <= last; n++ {
		ticks = append(ticks, Tick{n * step, label(n * step)})
	}
	return ticks
}

// canvas collects markup. It escapes every string that it is given to fill in.
type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(c, format, args...)
}

func (c *canvas) html() template.HTML { return template.HTML(c.String()) }
