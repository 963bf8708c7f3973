package diagnose

import (
	"math"

	"pricer/models"
)

// squares accumulates a weighted root mean square.
type squares struct{ sum, weight float64 }

func (s *squares) add(miss, weight float64) {
	s.sum, s.weight = s.sum+weight*miss*miss, s.weight+weight
}

func (s squares) plus(t squares) squares { return squares{s.sum + t.sum, s.weight + t.weight} }

// root is nil when nothing was added.
func (s squares) root() *float64 {
	if s.weight == 0 {
		return nil
	}
	return new(math.Sqrt(s.sum / s.weight))
}

var sources = [...]models.Source{models.Table, models.Manager}

// score holds the errors on each of the sources.
type score [len(sources)]squares

func sourceIndex(source models.Source) int {
	if source == models.Manager {
		return 1
	}
	return 0
}

func (s score) plus(t score) score { return score{s[0].plus(t[0]), s[1].plus(t[1])} }
func (s score) overall() *float64  { return s[0].plus(s[1]).root() }

// scoreOf compares predictions with the examples that they are for.
func scoreOf(examples models.Examples, predict func(i int) float64) (s score) {
	for i, e := range examples {
		s[sourceIndex(e.Source)].add(predict(i)-e.Adjustment, e.Weight)
	}
	return s
}

// newReport counts the pairs, and those of them that are used.
func newReport(policy string, pairs []models.Pair, used models.Examples, outliers int) *Report {
	r := &Report{
		Policy: policy, Pairs: len(pairs), PairsUsed: len(used), Outliers: outliers, Nights: len(used.Nights()),
		LearningCurve: []CurvePoint{}, Surfaces: []Surface{},
	}
	for _, source := range sources {
		r.Sources = append(r.Sources, SourceErrors{Source: source})
	}
	for i := range pairs {
		r.Sources[sourceIndex(pairs[i].Source)].Pairs++
	}
	var weights [len(sources)]float64
	for _, e := range used {
		r.Sources[sourceIndex(e.Source)].PairsUsed++
		weights[sourceIndex(e.Source)] += e.Weight
	}
	for i, weight := range weights {
		r.Sources[i].Share = weight / max(1, weights[0]+weights[1])
	}
	return r
}

// Source returns the errors on one expert's pairs.
func (r *Report) Source(source models.Source) SourceErrors { return r.Sources[sourceIndex(source)] }

func (r *Report) setErrors(train, unseen, baseline score) {
	r.TrainRMSE, r.CVRMSE, r.BaselineRMSE = train.overall(), unseen.overall(), baseline.overall()
	for i := range r.Sources {
		s := &r.Sources[i]
		s.TrainRMSE, s.CVRMSE, s.BaselineRMSE = train[i].root(), unseen[i].root(), baseline[i].root()
	}
}

func (r *Report) setParameters(count float64) {
	r.Parameters = math.Round(10*count) / 10
	r.ParametersPerPair = r.Parameters / float64(max(1, r.PairsUsed))
}
