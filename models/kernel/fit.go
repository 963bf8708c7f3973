package kernel

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/models"
)

const (
	// maxNeighbours is the most pairs that a chosen setting averages.
	maxNeighbours = 64
	// The settings are compared on a fiftieth of the pairs, within these bounds.
	fewestTrials, mostTrials = 250, 1000
	// A setting that gives a pair all the say in its own prediction must make up for
	// it with a squared error this much lower. Among near equals, the smoother wins.
	sharpnessCost = 0.25
	// A kernel with a hard edge makes prices jump, and pays for that too.
	edgeCost = 0.03
	// Each bandwidth tried is this many times narrower than the last, from twice the usual distance to the farthest neighbour.
	narrowing = 1.4
)

// Fit stores the examples. Unless c names a kernel, it chooses the kernel, the
// bandwidth, and the mean or the line, that best predict a sample of pairs, each from other nights only.
func (c Config) Fit(examples models.Examples) (models.Model, error) {
	space, err := newSpace(examples)
	if err != nil {
		return nil, err
	}
	points, labels := make([]float32, 0, len(examples)*space.dims()), make([]label, len(examples))
	for i, e := range examples {
		points = space.appendPoint(points, &e.Inputs)
		labels[i] = label{float32(e.Adjustment), float32(e.Weight), int32(e.Night)}
	}
	s := &Smoother{config: c, space: space, tree: newTree(space.dims(), points, labels)}
	if c.Kernel == "" {
		last := slices.Clone(examples) // the axes were stretched to suit the first
		slices.Reverse(last)
		s.config = s.choose(last.Sample(min(max(len(examples)/50, fewestTrials), mostTrials)))
	}
	s.freedom = s.ownShare(examples.First(fewestTrials/2)) * float64(len(examples))
	return s, nil
}

// trial is a pair and its neighbours from other nights, nearest first.
type trial struct {
	*models.Example
	point []float32
	near  []neighbour
}

func (s *Smoother) choose(sample models.Examples) Config {
	var trials []trial
	var radii []float64
	search := s.tree.newSearch(maxNeighbours)
	for _, e := range sample {
		point := s.space.appendPoint(nil, &e.Inputs)
		if near := slices.Clone(search.nearest(point, int32(e.Night))); len(near) > 0 {
			slices.Sort(near)
			trials, radii = append(trials, trial{e, point, near}), append(radii, math.Sqrt(float64(near[len(near)-1].square())))
		}
	}
	best, least := Config{Kernel: Nearest, Neighbours: maxNeighbours}, math.Inf(1)
	if len(trials) == 0 {
		return best
	}
	try := func(c Config) {
		if loss := s.loss(c, trials); loss < least {
			best, least = c, loss
		}
	}
	// The best reach is much the same for every kernel, so one kernel finds it and the others are tried there.
	widest := 2 * max(features.Median(radii), 0.1)
	for reach := widest; reach > widest/6; reach /= narrowing {
		try(Config{Kernel: Biweight, Bandwidth: reach, Neighbours: maxNeighbours})
	}
	reach := best.Bandwidth
	try(Config{Kernel: Gaussian, Bandwidth: reach / Gaussian.reach(), Neighbours: maxNeighbours})
	try(Config{Kernel: Epanechnikov, Bandwidth: reach, Neighbours: maxNeighbours})
	try(Config{Kernel: Uniform, Bandwidth: reach / narrowing, Neighbours: maxNeighbours})
	for k := maxNeighbours; k >= 2; k /= 2 {
		try(Config{Kernel: Nearest, Neighbours: k})
	}
	try(Config{Kernel: Biweight, Bandwidth: min(widest, reach*narrowing*narrowing), Neighbours: maxNeighbours, Linear: true}) // a line needs more pairs than a mean
	return best
}

// loss is the squared error on the trials, raised by the costs of sharpness and edges.
func (s *Smoother) loss(c Config, trials []trial) float64 {
	var squares, ownShare float64
	local := s.newEstimator()
	for _, t := range trials {
		mean, total := local.estimate(c, t.point, t.near[:min(c.Neighbours, len(t.near))], float64(t.near[0].square()))
		squares += t.Weight * (mean - t.Adjustment) * (mean - t.Adjustment)
		w := float64(s.tree.labels[t.near[0].index()].Weight) // a trial's own weight was scaled by sampling
		ownShare += w / (w + total) / float64(len(trials))
	}
	if c.Kernel == Uniform || c.Kernel == Nearest {
		squares *= 1 + edgeCost
	}
	return squares * (1 + sharpnessCost*ownShare)
}

// ownShare returns the mean share that a stored pair has in its own prediction.
func (s *Smoother) ownShare(sample models.Examples) (share float64) {
	search, local := s.tree.newSearch(s.config.Neighbours), s.newEstimator()
	for _, e := range sample {
		point := s.space.appendPoint(nil, &e.Inputs)
		_, total := local.estimate(s.config, point, search.nearest(point, anyNight), 0)
		share += min(1, e.Weight/total)
	}
	return share / float64(len(sample))
}
