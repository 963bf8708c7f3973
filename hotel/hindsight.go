package hotel

// PastForecast is what a run said of a night's final rooms, with its 80% interval.
type PastForecast struct {
	Night            Date
	DaysOut          int
	Rooms, Low, High float64
}

// OverriddenDay is a night's rate on one day on which a person's override was on sale.
type OverriddenDay struct {
	Night, Day        Date
	Rate, Recommended Money
	Reason            string
}
