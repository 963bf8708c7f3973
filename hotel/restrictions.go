package hotel

// Restrictions say which stays may be sold on one night.
type Restrictions struct {
	SellLimit       int  `json:"sell_limit" example:"187" doc:"The most rooms that may be on the books: rooms, less those out of order, plus overbooking."`
	Closed          bool `json:"closed" doc:"No stay may include this night: the books have reached sell_limit, or a person closed it."`
	MinStay         int  `json:"min_stay" example:"1" doc:"The fewest nights of a stay that arrives on this day. 1 is no restriction."`
	ClosedToArrival bool `json:"closed_to_arrival" doc:"No stay may start on this day. Stays may run through it."`
}
