package recursive

// Swings is the number of swings in a Process.
const Swings = 5

// BySwing holds a number for each swing.
type BySwing [Swings]float64

func (a *BySwing) dot(b *BySwing) float64 {
	return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + a[4]*b[4]
}

type matrix [Swings]BySwing

func (m *matrix) times(v *BySwing) (product BySwing) {
	for i := range m {
		product[i] = m[i].dot(v)
	}
	return product
}

// Measurement describes how one point of a Process is measured.
type Measurement struct {
	// Loadings are the standard deviations with which the swings enter it.
	Loadings BySwing
	// Noise is the variance of the rest. It is infinite for a point that is not measured.
	Noise float64
}

// Process is a correlated belief about evenly spaced points, so that measuring one
// informs the others. It is a sum of swings with mean zero, each of covariance
// σ² exp(-β|x - x'|). That makes it Markov, so that the updates of Correlated
// become a Kalman filter, which takes time in proportion to the points.
type Process struct {
	lasting BySwing
	points  []point
}

// point holds the swings' covariance before its measurement, that measurement's
// precision, and how far its surprise moves the swings.
type point struct {
	loadings, gain BySwing
	covariance     matrix
	precision      float64
}

// NewProcess prepares for the measurements. lasting holds exp(-β) for each swing.
func NewProcess(lasting BySwing, measurements []Measurement) *Process {
	p := &Process{lasting, make([]point, len(measurements))}
	var covariance matrix
	for i := range covariance {
		covariance[i][i] = 1
	}
	for x := range measurements {
		m, at := &measurements[x], &p.points[x]
		link := covariance.times(&m.Loadings)
		*at = point{loadings: m.Loadings, covariance: covariance, precision: 1 / (link.dot(&m.Loadings) + m.Noise)}
		for i := range link {
			at.gain[i] = link[i] * at.precision
			for j := range link {
				covariance[i][j] = lasting[i] * lasting[j] * (covariance[i][j] - at.gain[i]*link[j])
			}
			covariance[i][i] += 1 - lasting[i]*lasting[i]
		}
	}
	return p
}

// Precision returns one over the variance of a point's surprise.
func (p *Process) Precision(x int) float64 { return p.points[x].precision }

// Surprises replaces each point's row of values by how far they lie from what the
// earlier points foretold. Surprises are independent, so least squares may be run on them.
func (p *Process) Surprises(rows [][]float64) {
	if len(rows) == 0 {
		return
	}
	means := make([]BySwing, len(rows[0]))
	for x, row := range rows {
		at := &p.points[x]
		for column := range row {
			row[column] -= means[column].dot(&at.loadings)
			p.advance(&means[column], at, row[column])
		}
	}
}

func (p *Process) advance(mean *BySwing, at *point, surprise float64) {
	for i := range mean {
		mean[i] = p.lasting[i] * (mean[i] + at.gain[i]*surprise)
	}
}

// Posterior returns the belief at each point x, given the values measured at all
// of them, about the sum of the swings with the loadings wanted(x).
func (p *Process) Posterior(values []float64, wanted func(x int) BySwing) []Normal {
	means, surprises := make([]BySwing, len(values)+1), make([]float64, len(values))
	for x, value := range values {
		surprises[x], means[x+1] = value-means[x].dot(&p.points[x].loadings), means[x]
		p.advance(&means[x+1], &p.points[x], surprises[x])
	}
	// Going back, score and information sum up what the points from x on say of the swings at x.
	beliefs := make([]Normal, len(values))
	var score BySwing
	var information matrix
	for x := len(values) - 1; x >= 0; x-- {
		at := &p.points[x]
		for i := range score {
			score[i] *= p.lasting[i]
			for j := range score {
				information[i][j] *= p.lasting[i] * p.lasting[j]
			}
		}
		z, link := &at.loadings, information.times(&at.gain)
		news, own := surprises[x]*at.precision-score.dot(&at.gain), at.precision+link.dot(&at.gain)
		for i := range score {
			score[i] += z[i] * news
			for j := range score {
				information[i][j] += own*z[i]*z[j] - z[i]*link[j] - link[i]*z[j]
			}
		}
		w := wanted(x)
		link = at.covariance.times(&w)
		known := information.times(&link)
		beliefs[x] = Normal{Mean: means[x].dot(&w) + link.dot(&score), Precision: 1 / max(1e-12, link.dot(&w)-link.dot(&known))}
	}
	return beliefs
}
