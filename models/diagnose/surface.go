package diagnose

import (
	"fmt"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
)

const gridPoints = 11

// sweep is an axis and the way to move a state along it.
type sweep struct {
	Axis
	set func(v *models.Vector, value float64)
}

// surfaces returns the lecture's four response surfaces.
func surfaces(model models.Predictor, examples models.Examples) ([]Surface, error) {
	examples = examples.First(1000)
	forecast := marginSweep("forecast", features.Outlook, examples)
	pace := marginSweep("pace", features.Pace, examples)
	price := marginSweep("price", features.Price, examples)
	kind := sweep{
		Axis{"hotel type", []float64{0, 1}, []string{string(hotel.City), string(hotel.Resort)}},
		func(v *models.Vector, value float64) { v[models.Resort] = float32(value) },
	}
	var all []Surface
	centre := typical(examples)
	for _, sides := range [][2]sweep{{forecast, pace}, {price, pace}, {price, kind}, {kind, pace}} {
		s, err := surface(model, centre, sides[0], sides[1])
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// typical returns the median of each input.
func typical(examples models.Examples) (v models.Vector) {
	for input := range v {
		v[input] = sorted(examples, input)[len(examples)/2]
	}
	return v
}

func sorted(examples models.Examples, input int) []float32 {
	values := make([]float32, len(examples))
	for i, e := range examples {
		values[i] = e.Inputs[input]
	}
	slices.Sort(values)
	return values
}

// marginSweep spans the middle 90% of a margin's values, and at least ±5%.
func marginSweep(name string, factor int, examples models.Examples) sweep {
	values := sorted(examples, models.Margins+factor)
	low, high := min(-0.05, float64(values[len(values)/20])), max(0.05, float64(values[len(values)*19/20]))
	s := sweep{Axis{Name: name}, func(v *models.Vector, value float64) { v.SetMargin(factor, float32(value)) }}
	for i := range gridPoints {
		value := math.Round(1000*(low+(high-low)*float64(i)/(gridPoints-1)))/1000 + 0
		s.Values, s.Labels = append(s.Values, value), append(s.Labels, fmt.Sprintf("%+.0f%%", 100*value))
	}
	return s
}

func surface(model models.Predictor, state models.Vector, x, y sweep) (Surface, error) {
	var grid []models.Vector
	for _, atY := range y.Values {
		for _, atX := range x.Values {
			x.set(&state, atX)
			y.set(&state, atY)
			grid = append(grid, state)
		}
	}
	adjustments, err := predict(model, grid)
	for i, a := range adjustments {
		adjustments[i] = math.Round(1e5*a) / 1e5
	}
	rows := slices.Collect(slices.Chunk(adjustments, len(x.Values)))
	return Surface{Name: x.Name + " × " + y.Name, X: x.Axis, Y: y.Axis, Adjustments: rows, Roughness: roughness(rows)}, err
}

// roughness returns the mean, over the rows and columns that are long enough to
// turn, of the lesser of a line's total rise and its total fall. A slope or a
// step scores 0, and only bumps count.
func roughness(rows [][]float64) float64 {
	lines := slices.Clone(rows)
	for x := range rows[0] {
		var column []float64
		for _, row := range rows {
			column = append(column, row[x])
		}
		lines = append(lines, column)
	}
	lines = slices.DeleteFunc(lines, func(line []float64) bool { return len(line) < 3 })
	var sum float64
	for _, line := range lines {
		var rise, fall float64
		for i := 1; i < len(line); i++ {
			rise, fall = rise+max(0, line[i]-line[i-1]), fall+max(0, line[i-1]-line[i])
		}
		sum += min(rise, fall)
	}
	return sum / float64(len(lines))
}

func (r *Report) setSurfaces(surfaces []Surface) {
	r.Surfaces = surfaces
	for _, s := range surfaces {
		r.Roughness += s.Roughness / float64(len(surfaces))
	}
}
