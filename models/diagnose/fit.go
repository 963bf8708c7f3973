package diagnose

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"

	"pricer/hotel"
	"pricer/models"
)

const (
	folds = 5
	// The learning curve learns from 1, 3 and 9 of these parts of the stay dates, and then from all.
	curveParts = 27
	// maxTested and maxRecalled cap the unseen and the training pairs on which one
	// fit is scored. More would cost time and not move the figure.
	maxTested, maxRecalled = 4000, 2000
)

// Fit fits a model to the pairs and reports on it. The model is nil when there
// are no pairs or the learner failed, and the report's summary then says so.
func Fit(policy string, learner models.Learner, pairs []models.Pair) (models.Model, *Report) {
	examples, outliers := models.Prepare(pairs)
	r := newReport(policy, pairs, examples, outliers)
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
	from := latestFifth(examples, nights)
	s.latest = split(func(e *models.Example) bool { return e.Night >= from })

	part := examples.Folds(curveParts)
	for parts := 1; parts < min(curveParts, len(nights)); parts *= 3 {
		if t := split(func(e *models.Example) bool { return part(e) >= parts }); len(t.train) >= 5 {
			s.curve = append(s.curve, &trial{train: t.train, test: t.test.Sample(maxTested / 4), recall: maxRecalled / 4})
		}
	}
	return s
}

// latestFifth returns the night from which a fifth of the weight lies, and never
// the first. Counting nights instead would hold out only the far future, which no
// manager has priced yet.
func latestFifth(examples models.Examples, nights []hotel.Date) hotel.Date {
	var total, held float64
	weights := make(map[hotel.Date]float64, len(nights))
	for _, e := range examples {
		weights[e.Night] += e.Weight
		total += e.Weight
	}
	for i := len(nights) - 1; ; i-- {
		if held += weights[nights[i]]; held >= total/5 || i == 1 {
			return nights[i]
		}
	}
}

func (s *study) run(learner models.Learner) error {
	trials := append([]*trial{s.whole}, s.folds...)
	if s.latest != nil {
		trials = append(append(trials, s.latest), s.curve...)
	}
	var group sync.WaitGroup
	errs, turns := make([]error, len(trials)), make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, t := range trials {
		turns <- struct{}{}
		group.Go(func() {
			errs[i] = guarded(func() error { return t.run(learner) })
			<-turns
		})
	}
	group.Wait()
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	return guarded(s.inspect)
}

// inspect draws the final model's surfaces and makes sure that it can be stored.
func (s *study) inspect() (err error) {
	model := s.whole.model
	if _, err := json.Marshal([]any{model, model.Parameters()}); err != nil {
		return errNotANumber
	}
	s.surfaces, err = surfaces(model, s.whole.train)
	return err
}

var errNotANumber = errors.New("the model gave an answer that is not a number")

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
	if t.recalled, err = measure(t.model, t.train.Sample(t.recall)); err != nil {
		return err
	}
	mean, tested := t.train.Spread().Mean, t.test.Sample(maxTested)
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
		return predictions, errNotANumber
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
	if model, ok := s.whole.model.(models.Readable); ok {
		r.Rules = model.Rules()
	}
	if t := s.latest; t != nil {
		r.Holdout = &Holdout{From: t.test.Nights()[0], Pairs: len(t.test), RMSE: *t.unseen.overall(), BaselineRMSE: *t.naive.overall()}
		for _, t := range s.curve {
			r.LearningCurve = append(r.LearningCurve, CurvePoint{len(t.train), *t.recalled.overall(), *t.unseen.overall()})
		}
		r.LearningCurve = append(r.LearningCurve, CurvePoint{r.PairsUsed, *r.TrainRMSE, *r.CVRMSE})
	}
}
