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
// books. It never falls as the books rise.
func (c *Curve) Value(books float64) float64 {
	if last := c.rooms - 1; books > last {
		full := c.Value(last)
		return full + (c.highest-full)*min(1, (books-last)/(c.oversold-last))
	}
	at := max(0, (c.rooms-books-0.5)/c.batch-0.5)
	i := int(at)
	return min(c.highest, c.slope(i)+(at-float64(i))*(c.slope(i+1)-c.slope(i)))
}

func (c *Curve) slope(i int) float64 {
	if i >= len(c.slopes) {
		return 0
	}
	return c.slopes[i]
}
