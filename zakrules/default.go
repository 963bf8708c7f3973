package zakrules

import (
	"math"

	"pricer/features"
)

// published holds the 21 rows in the lecture, in points, for 0-3 days out.
var published = [...]float64{20, -11, 16, -3, 9, 1, 6, -8, 5.5, -15, 14, -8, 12, -2, 12, -8, 15, -8, 7, -8, 7.5}

// ranges hold the size of each bucket's largest δ, in points.
var ranges = [features.Buckets]float64{20, 18, 16, 14, 12, 10, 9, 8, 6}

// Default returns the built-in table. Rows 22-32 are 0.7 times the row 16
// above, to the nearest half point; rows 33-64 are the row 32 above plus 4
// points, at most 20. Later buckets scale by their range.
func Default() *Table {
	var points [Rows]float64
	t := &Table{Convention: Discount}
	for row := range Rows {
		switch {
		case row < len(published):
			points[row] = published[row]
		case row < Rows/2:
			points[row] = math.Round(2*0.7*points[row-16]) / 2
		default:
			points[row] = min(20, points[row-32]+4)
		}
		for b := range features.Bucket(features.Buckets) {
			t.Cells[row][b] = Cell{scale(points[row]/100, b), Derived}
		}
		if row < len(published) {
			t.Cells[row][0].Source = Published
		}
	}
	return t
}

// scale carries a δ from the first bucket to bucket b.
func scale(delta float64, b features.Bucket) float64 { return tidy(delta * ranges[b] / ranges[0]) }
