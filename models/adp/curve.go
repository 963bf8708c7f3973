package adp

// Curve gives the value of each of a night's rooms, for a guest who stays.
type Curve struct {
	rooms, batch float64
	// slopes holds the value of a room in the last free batch, the last but one, and so on.
	slopes []float64
	// From oversold books on, those who are expected to stay fill the hotel, and a room is worth highest.
	oversold, highest float64
}

// Value returns what the next room would earn if it were kept, with that many on the
// books. It never falls as the books rise. It passes the highest price where longer stays
// would bring more than that.
func (c *Curve) Value(books float64) float64 {
	if c.rooms == 0 {
		return c.highest
	}
	if last := c.rooms - 1; books > last {
		full := c.Value(last)
		return full + max(0, c.highest-full)*min(1, (books-last)/(c.oversold-last))
	}
	at := max(0, (c.rooms-books-0.5)/c.batch-0.5)
	i := int(at)
	return c.slope(i) + (at-float64(i))*(c.slope(i+1)-c.slope(i))
}

func (c *Curve) slope(i int) float64 {
	if i >= len(c.slopes) {
		return 0
	}
	return c.slopes[i]
}
