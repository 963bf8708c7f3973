// Package diagnose measures whether a model has learned the expert's rule or
// memorised the expert's examples.
//
// It compares √(Σ w(y - ŷ)² / Σ w) on the pairs learned from, on stay dates held out
// at random, and on the latest stay dates, each beside the error of one flat
// adjustment. Pairs of one night resemble each other, so a night is never split.
package diagnose

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models"
)

// Report is the overfitting report of one policy. Errors are root mean squares
// of adjustments, so 0.02 is two points of BAR; one that could not be measured is nil.
type Report struct {
	Policy     string   `json:"policy"`
	Pairs      int      `json:"pairs" doc:"State-action pairs supplied."`
	Parameters float64  `json:"parameters" doc:"Weights of the network, effective degrees of freedom of the kernel, cuts and leaves of the tree, cells of the table."`
	TrainRMSE  *float64 `json:"train_rmse" doc:"Error on pairs that the model learned from; 0.02 is two points of BAR. Null when it cannot be measured."`
	CVRMSE     *float64 `json:"cv_rmse" doc:"Error on stay dates that the model had not seen, over five folds. Settings are chosen anew inside each fold."`
	Verdict    Verdict  `json:"verdict" enum:"sound,overfit,underfit,too-little-data,failed"`
	Summary    string   `json:"summary" doc:"The verdict, in words for a revenue manager."`

	Settings          string   `json:"settings" doc:"What the learner chose."`
	PairsUsed         int      `json:"pairs_used" doc:"Pairs left after outliers and the table pairs that the manager's decisions have replaced."`
	Outliers          int      `json:"outliers" doc:"Pairs set aside as typos or one-offs, far outside the expert's usual range. They are in no error."`
	Nights            int      `json:"nights" doc:"Stay dates among the pairs used."`
	ParametersPerPair float64  `json:"parameters_per_pair" doc:"Parameters for each pair used."`
	BaselineRMSE      *float64 `json:"baseline_rmse" doc:"Error, on the same folds, of always choosing the mean adjustment."`

	Sources       []SourceErrors `json:"sources" doc:"Table and manager pairs apart: copying the table well is not evidence of pricing well."`
	Holdout       *Holdout       `json:"holdout,omitempty" doc:"A test on the latest stay dates, which hold a fifth of the pairs by weight."`
	LearningCurve []CurvePoint   `json:"learning_curve" doc:"Errors as the training set grows, each tested on the stay dates left out. The last point is pairs_used, train_rmse and cv_rmse."`
	Surfaces      []Surface      `json:"surfaces" doc:"How the adjustment responds to two inputs, with the others held at a typical state."`
	Roughness     float64        `json:"roughness" doc:"Mean roughness of the surfaces."`
	Rules         []models.Rule  `json:"rules,omitempty" doc:"For the tree only: its rules in words, those with most of the manager's decisions first."`
	Coverage      *Coverage      `json:"coverage,omitempty" doc:"For the table only: the past states in each cell."`
}

// SourceErrors are the errors on one expert's pairs.
type SourceErrors struct {
	Source       models.Source `json:"source" enum:"table,manager"`
	Pairs        int           `json:"pairs" doc:"Pairs supplied."`
	PairsUsed    int           `json:"pairs_used"`
	Share        float64       `json:"share" doc:"This source's part of the weight in training and in the overall errors."`
	TrainRMSE    *float64      `json:"train_rmse"`
	CVRMSE       *float64      `json:"cv_rmse"`
	BaselineRMSE *float64      `json:"baseline_rmse"`
}

// Holdout is the error on the latest stay dates of a model fitted to the earlier ones.
type Holdout struct {
	From         hotel.Date `json:"from" doc:"First stay date held out."`
	Pairs        int        `json:"pairs" doc:"Pairs held out."`
	RMSE         float64    `json:"rmse"`
	BaselineRMSE float64    `json:"baseline_rmse" doc:"Error of the earlier pairs' mean adjustment."`
}

// CurvePoint is one point of a learning curve.
type CurvePoint struct {
	Pairs     int     `json:"pairs" doc:"Pairs learned from."`
	TrainRMSE float64 `json:"train_rmse"`
	TestRMSE  float64 `json:"test_rmse"`
}

// Surface is the adjustment over a grid of two inputs.
type Surface struct {
	Name        string      `json:"name" example:"forecast × pace"`
	X           Axis        `json:"x"`
	Y           Axis        `json:"y"`
	Adjustments [][]float64 `json:"adjustments" doc:"A row for each value of y, holding an adjustment for each value of x."`
	Roughness   float64     `json:"roughness" doc:"Mean movement, along a line of the grid, that is later reversed. It is 0 for a surface that only rises or only falls."`
}

// Axis is one side of a Surface.
type Axis struct {
	Name   string    `json:"name" enum:"forecast,pace,price,hotel type"`
	Values []float64 `json:"values" doc:"Margins over last year, as a share of the two years' mean; for hotel type, 0 is city and 1 resort."`
	Labels []string  `json:"labels" doc:"The values, for display."`
}

// Coverage says how much of the table the hotel's history has visited.
type Coverage struct {
	States [][features.Buckets]int `json:"states" doc:"Past states in each of the 64 rows and 9 buckets. A state with unknown factors counts in every row that it matches."`
	Empty  int                     `json:"empty" doc:"Cells that no past state falls in."`
}
