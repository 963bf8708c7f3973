package backtest

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/cancel"
)

const bands = 10

// Band compares, for the rooms that were given about the same chance to cancel or
// not show, that chance with what happened.
type Band struct {
	From      float64 `json:"from"`
	To        float64 `json:"to"`
	Rooms     int     `json:"rooms" doc:"A reservation counts once for each refit that found it on the books."`
	Predicted float64 `json:"predicted"`
	Actual    float64 `json:"actual"`
}

// band sums rooms: all of them, those expected to be lost, and those that were.
type band struct{ rooms, expected, lost float64 }

// calibrate scores the holds on the books on the morning of day that arrive within
// the span. One that was later changed has no outcome of its own and is left out.
func (t *trial) calibrate(model *cancel.Model, day hotel.Date) (sums [bands]band) {
	for r := range model.Risks(t.final.Books, day) {
		changed := r.Until != features.Open && !r.Lost
		if changed || !r.On(day) || r.Arrival < max(day, t.From) || r.Arrival > t.To {
			continue
		}
		chance, rooms := 1-r.Chance(day), float64(r.Rooms)
		b := &sums[min(int(chance*bands), bands-1)]
		b.rooms, b.expected = b.rooms+rooms, b.expected+rooms*chance
		if r.Lost {
			b.lost += rooms
		}
	}
	return sums
}

func calibration(stints []stint) []Band {
	table := []Band{}
	for i := range bands {
		var sum band
		for _, s := range stints {
			sum = band{sum.rooms + s.bands[i].rooms, sum.expected + s.bands[i].expected, sum.lost + s.bands[i].lost}
		}
		if sum.rooms > 0 {
			table = append(table, Band{From: float64(i) / bands, To: float64(i+1) / bands,
				Rooms: int(sum.rooms), Predicted: sum.expected / sum.rooms, Actual: sum.lost / sum.rooms})
		}
	}
	return table
}
