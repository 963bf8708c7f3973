package diagnose

import (
	"errors"
	"fmt"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"pricer/models"
)

const (
	folds = 5
	// maxTested and maxRecalled cap the unseen and the training pairs on which one
	// fit is scored. More would cost time and not move the figure.
	maxTested, maxRecalled = 4000, 2000
)

// Fit fits a model to the pairs and reports on it. The model is nil when there
// are no pairs or the learner failed, and the report's summary then says so.
func Fit(policy string, learner models.Learner, pairs []models.Pair) (models.Model, *Report) {
	examples, typos := models.Prepare(pairs)
	r := newReport(policy, pairs, examples, typos)
	if len(examples) == 0 {
		r.Verdict, r.Summary = TooLittleData, noPairs
		return nil, r
	}
	s := newStudy(examples)
	if err := s.run(learner); err != nil {
		r.Verdict, r.Summary = Failed, fmt.Sprintf("Training failed: %v.", err)
		return nil, r
	}
	s.describe(r)
	r.judge()
	return s.whole.model, r
}

// trial is one fit and its errors.
type trial struct {
	train, test             models.Examples
	recall                  int // the number of training pairs to score
	model                   models.Model
	recalled, unseen, naive score
}

// study holds all the fits behind a report. They are independent of each other.
type study struct {
	whole        *trial
	folds, curve []*trial
	latest       *trial // nil with a single stay date
	surfaces     []Surface
}

func newStudy(examples models.Examples) *study {
	s := &study{whole: &trial{train: examples, recall: maxRecalled}}
	nights := examples.Nights()
	if len(nights) < 2 {
		return s
	}
	split := func(held func(*models.Example) bool) *trial {
		train, test := examples.Split(held)
		return &trial{train: train, test: test}
	}
	fold := examples.Folds(folds)
	for k := range min(folds, len(nights)) {
		s.folds = append(s.folds, split(func(e *models.Example) bool { return fold(e) == k }))
	}
	from := nights[len(nights)*(folds-1)/folds]
	s.latest = split(func(e *models.Example) bool { return e.Night >= from })

	first := s.folds[0]
	first.recall = maxRecalled / 4
	for _, part := range []int{27, 9, 3} {
		if n := len(first.train) / part; n >= 5 {
			s.curve = append(s.curve, &trial{train: first.train.First(n), test: first.test, recall: first.recall})
		}
	}
	return s
}

func (s *study) run(learner models.Learner) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	trials := append([]*trial{s.whole}, s.folds...)
	if s.latest != nil {
		trials = append(append(trials, s.latest), s.curve...)
	}
	errs := make([]error, len(trials))
	for i, t := range trials {
		group.Go(func() error {
			errs[i] = guarded(func() error { return t.run(learner) })
			return nil
		})
	}
	_ = group.Wait() // errs holds the failures, in an order that does not depend on timing
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return guarded(func() (err error) {
		s.surfaces, err = surfaces(s.whole.model, s.whole.train)
		return err
	})
}

// guarded turns a panic, which is how gonum reports bad numbers, into an error.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	return work()
}

func (t *trial) run(learner models.Learner) (err error) {
	if t.model, err = learner.Fit(t.train); err != nil {
		return err
	}
	if t.recalled, err = measure(t.model, t.train.First(t.recall)); err != nil {
		return err
	}
	mean, tested := t.train.Spread().Mean, t.test.First(maxTested)
	t.naive = scoreOf(tested, func(int) float64 { return mean })
	t.unseen, err = measure(t.model, tested)
	return err
}

func measure(model models.Model, examples models.Examples) (score, error) {
	predictions, err := predict(model, examples.Inputs())
	return scoreOf(examples, func(i int) float64 { return predictions[i] }), err
}

func predict(model models.Predictor, inputs []models.Vector) ([]float64, error) {
	predictions := model.Predict(inputs)
	var sum float64
	for _, p := range predictions {
		sum += p * p
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return predictions, errors.New("the model gave an answer that is not a number")
	}
	return predictions, nil
}

func (s *study) describe(r *Report) {
	var unseen, naive score
	for _, t := range s.folds {
		unseen, naive = unseen.plus(t.unseen), naive.plus(t.naive)
	}
	r.setErrors(s.whole.recalled, unseen, naive)
	r.setParameters(s.whole.model.Parameters())
	r.setSurfaces(s.surfaces)
	r.Settings = s.whole.model.Settings()
	if t := s.latest; t != nil {
		r.Holdout = &Holdout{From: t.test.Nights()[0], Pairs: len(t.test), RMSE: *t.unseen.overall(), BaselineRMSE: *t.naive.overall()}
		for _, t := range append(s.curve, s.folds[0]) {
			r.LearningCurve = append(r.LearningCurve, CurvePoint{len(t.train), *t.recalled.overall(), *t.unseen.overall()})
		}
	}
}
