package features

import "math"

// scatter holds the means of pairs (x, y), and their sums of squares and products about those means.
type scatter struct{ n, x, y, xx, xy, yy float64 }

func (s *scatter) add(x, y float64) {
	s.n++
	dx, dy := x-s.x, y-s.y
	s.x, s.y = s.x+dx/s.n, s.y+dy/s.n
	s.xx, s.xy, s.yy = s.xx+dx*(x-s.x), s.xy+dx*(y-s.y), s.yy+dy*(y-s.y)
}

// slopeWithin returns the slope that the groups share, each about its own means, and
// its standard error, which is infinite if x never varies.
func slopeWithin(groups []scatter) (slope, doubt float64) {
	var sum scatter
	for _, g := range groups {
		sum.n, sum.xx, sum.xy, sum.yy = sum.n+max(0, g.n-1), sum.xx+g.xx, sum.xy+g.xy, sum.yy+g.yy
	}
	if sum.n < 2 || sum.xx < 1e-9 {
		return 0, math.Inf(1)
	}
	slope = sum.xy / sum.xx
	return slope, math.Sqrt(max(0, sum.yy-slope*sum.xy) / (sum.n - 1) / sum.xx)
}
