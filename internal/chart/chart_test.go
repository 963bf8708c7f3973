package chart_test

import (
	"strings"
	"testing"

	"pricer/internal/chart"
)

func TestLabels(t *testing.T) {
	for _, label := range [][2]string{
		{chart.Number(-1234.5, 2), "−1,234.50"}, {chart.Number(-0.004, 2), "0.00"}, {chart.Number(12345, 0), "12,345"},
		{chart.Change(0.125), "+12.5%"}, {chart.Change(0.0001), "0.0%"}, {chart.RoundPercent(0.0025), "0.25%"}, {chart.RoundPercent(1), "100%"},
		{chart.Compact(0), "0"}, {chart.Compact(1200), "1,200"}, {chart.Compact(12500), "12.5k"}, {chart.Compact(1250000), "1.25M"},
		{chart.Shade(-0.1, 0.2), "cool-2"}, {chart.Shade(0.01, 0.2), "warm-0"}, {chart.Shade(9, 0.2), "warm-4"},
	} {
		if label[0] != label[1] {
			t.Errorf("got %s, want %s", label[0], label[1])
		}
	}
}

func draw(name string, points ...chart.Point) string {
	return string(chart.Lines{About: name, YLabel: chart.Compact, FromZero: true, Series: []chart.Series{{Name: name, Points: points}}}.Draw())
}

func TestLinesSitOnRoundAxes(t *testing.T) {
	got := draw("<b>", chart.Point{X: 0, Y: 50}, chart.Point{X: 10, Y: 187})
	if !strings.Contains(got, `points="0.00,75.00 100.00,6.50 "`) || !strings.Contains(got, ">200</text>") || strings.Contains(got, "<b>") {
		t.Error(got)
	}
}

func TestLinesWithLittleToShow(t *testing.T) {
	if got := draw("none"); got != "" {
		t.Error(got)
	}
	for _, got := range []string{draw("one", chart.Point{X: 3, Y: 7}), draw("flat", chart.Point{}, chart.Point{X: 1})} {
		if strings.Contains(got, "NaN") || strings.Contains(got, "Inf") || !strings.Contains(got, "<polyline") {
			t.Error(got)
		}
	}
}

func TestAnEmptyNightIsDrawnInWholeRooms(t *testing.T) {
	empty := []chart.Series{{Points: []chart.Point{{X: -30}, {X: 0}}}}
	got := string(chart.Lines{Series: empty, YLabel: chart.Compact, FromZero: true, LeastSpan: 5}.Draw())
	if !strings.Contains(got, `"end">1</text>`) || !strings.Contains(got, `"end">5</text>`) || strings.Contains(got, `"end">0.`) {
		t.Error(got)
	}
}
