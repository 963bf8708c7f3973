package kernel

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/blas"
	lapack "gonum.org/v1/gonum/lapack/gonum"
)

const (
	// sloped is the most axes along which a local line tilts. Its cost grows with
	// their square, and 64 neighbours cannot place many more slopes.
	sloped = 6
	// ridge shrinks the slopes by this share of the neighbours' mean scatter along
	// an axis, so that they stay finite where the neighbours all but coincide.
	ridge = 0.1
)

var factoriser lapack.Implementation

// slopedAxes returns the positions in a point of the axes that matter most.
func (s *space) slopedAxes() []int {
	stretches := s.stretches()
	order := make([]int, len(stretches))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(stretches[b], stretches[a]) })
	return order[:min(sloped, len(order))]
}

// line is the working memory of one goroutine's locally linear fits.
type line struct {
	*tree
	axes    []int
	scatter [sloped * sloped]float64
	sides   [sloped * 2]float64
}

// at fits y = a + b·(x - query) to the neighbours by weighted least squares and
// returns a, held within the neighbours' adjustments. With x̄ and ȳ their weighted
// means, S the scatter of x about x̄ and c that of x with y,
//
//	a = ȳ - (x̄ - query)·S⁻¹c
//
// which takes out the bias of a plain mean when the neighbours lie to one side.
// total is the weight that a plain mean would need to be as steady:
// 1/total = 1/Σw + (x̄ - query)·S⁻¹(x̄ - query).
func (l *line) at(query []float32, near []neighbour, weights []float64) (adjustment, total float64) {
	var x, centre, cross [sloped]float64
	var mean, trace float64
	n, low, high := len(l.axes), float32(far), float32(-far)
	clear(l.scatter[:])
	for k, found := range near {
		w, y, point := weights[k], l.labels[found.index()].Adjustment, l.point(found.index())
		if w == 0 {
			continue
		}
		total, mean, low, high = total+w, mean+w*float64(y), min(low, y), max(high, y)
		for i, axis := range l.axes {
			x[i] = float64(point[axis] - query[axis])
			wx, row := w*x[i], l.scatter[i*sloped:][:i+1]
			centre[i], cross[i] = centre[i]+wx, cross[i]+wx*float64(y)
			for j := range row {
				row[j] += wx * x[j]
			}
		}
	}
	mean /= total
	for i := range n {
		centre[i] /= total
		for j := range i + 1 {
			l.scatter[i*sloped+j] -= total * centre[i] * centre[j]
		}
		l.sides[2*i], l.sides[2*i+1] = cross[i]-total*centre[i]*mean, centre[i]
		trace += l.scatter[i*sloped+i]
	}
	for i := range n {
		l.scatter[i*sloped+i] += ridge*trace/float64(n) + 1e-4*total
	}
	if !factoriser.Dpotf2(blas.Lower, n, l.scatter[:], sloped) {
		return mean, total
	}
	factoriser.Dpotrs(blas.Lower, n, 2, l.scatter[:], sloped, l.sides[:], 2)
	leverage := 1 / total
	for i := range n {
		mean, leverage = mean-centre[i]*l.sides[2*i], leverage+centre[i]*l.sides[2*i+1]
	}
	return min(max(mean, float64(low)), float64(high)), 1 / leverage
}
