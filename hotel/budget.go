package hotel

// Budget is what a hotel plans to sell in one month. A figure that it did not give is nil.
type Budget struct {
	// Month is the month's first day.
	Month   Date
	Rooms   *int
	Revenue *Money
}
