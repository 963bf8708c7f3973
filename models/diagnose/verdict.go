package diagnose

import (
	"fmt"

	"pricer/models"
)

// Verdict says how far a model can be trusted.
type Verdict string

// The verdicts.
const (
	Sound         Verdict = "sound"
	Overfit       Verdict = "overfit"
	Underfit      Verdict = "underfit"
	TooLittleData Verdict = "too-little-data"
	// Failed means that training gave no model at all.
	Failed Verdict = "failed"
)

const (
	// With fewer pairs or stay dates than these, even overfitting cannot be told from luck.
	fewestPairs, fewestNights = 20, folds
	// With fewer than these, a good score may be luck.
	enoughPairs, enoughNights = 150, 20
	// An overfit model errs more on unseen nights than in training, by overfitGap of
	// the baseline's error; and either overfitRatio times more, or more than the baseline.
	overfitRatio, overfitGap = 2, 0.25
	// An underfit model keeps more than this share of the baseline's error.
	underfitShare = 0.9
	// negligible is an error too small to matter to a price: a tenth of a point.
	negligible = 0.001
)

const noPairs = "There is nothing to learn from yet: import the hotel's past reservations or the revenue manager's decisions, and run again."

func (r *Report) judge() {
	if r.PairsUsed < fewestPairs || r.Nights < fewestNights {
		r.tooLittle()
		return
	}
	train, unseen, baseline := *r.TrainRMSE, *r.CVRMSE, *r.BaselineRMSE
	switch {
	case unseen-train > max(overfitGap*baseline, negligible) && (unseen > overfitRatio*train || unseen > baseline):
		r.Verdict = Overfit
		r.Summary = fmt.Sprintf("It has memorised its examples: it is off by %s on the nights it learned from but by %s on others, so do not trust its prices until it has more pairs.",
			points(train), points(unseen))
	case r.PairsUsed < enoughPairs || r.Nights < enoughNights:
		r.tooLittle()
	case unseen > max(underfitShare*baseline, negligible):
		r.Verdict = Underfit
		r.Summary = fmt.Sprintf("It has found little pattern: on nights it has not seen it is off by %s, and one flat adjustment would be off by %s.",
			points(unseen), points(baseline)) + r.evidence()
	case r.failsLatest():
		r.Verdict = Underfit
		r.Summary = fmt.Sprintf("Its pattern does not carry over to the latest nights. On unseen nights picked at random it is off by %s, and one flat adjustment by %s.",
			points(unseen), points(baseline)) + r.latest() + r.evidence()
	default:
		r.Verdict = Sound
		r.Summary = fmt.Sprintf("It has learned the pattern: on nights it has not seen it is off by %s, where one flat adjustment would be off by %s.",
			points(unseen), points(baseline)) + r.latest() + r.evidence()
	}
}

// latest gives the hold-out error beside its own baseline, since those nights may be easier or harder than the rest.
func (r *Report) latest() string {
	return fmt.Sprintf(" On the nights from %s it is off by %s, and a flat adjustment by %s.", r.Holdout.From, points(r.Holdout.RMSE), points(r.Holdout.BaselineRMSE))
}

// failsLatest holds the latest nights to the same two tests as the folds: the error
// must beat a flat adjustment's, and not be far above that on the other nights.
func (r *Report) failsLatest() bool {
	latest, unseen := r.Holdout.RMSE, *r.CVRMSE
	return latest > max(underfitShare*r.Holdout.BaselineRMSE, negligible) ||
		latest > overfitRatio*unseen && latest-unseen > max(overfitGap**r.BaselineRMSE, negligible)
}

func (r *Report) tooLittle() {
	r.Verdict = TooLittleData
	r.Summary = fmt.Sprintf("It has too little to go on (pairs: %d, stay dates: %d). It needs at least %d pairs over %d stay dates: import more history or more of the manager's decisions.",
		r.PairsUsed, r.Nights, enoughPairs, enoughNights)
}

// evidence says whose pattern it is, when the table had a part in it.
func (r *Report) evidence() string {
	switch manager := r.Source(models.Manager); {
	case r.Source(models.Table).PairsUsed == 0:
		return ""
	case manager.CVRMSE == nil:
		return " It has only the table to copy, and copying the table well is not evidence of pricing well."
	default:
		return fmt.Sprintf(" The manager's decisions have %.0f%% of the say, and it is off by %s on them.", 100*manager.Share, points(*manager.CVRMSE))
	}
}

func points(rmse float64) string { return fmt.Sprintf("%.2f%% of BAR", 100*rmse) }
