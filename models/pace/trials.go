package pace

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// blockNights is the number of neighbouring nights that share one price test.
// Guests respond to the mean price of a stay, so tests drawn night by night
// would mostly cancel out.
const blockNights = 14

// BlockOf returns the number and the first night of the run of nights that share
// a price test with night. Runs start on a Sunday, which few stays run into.
func BlockOf(night hotel.Date) (block int, first hotel.Date) {
	const sunday = 3
	block = int(night-sunday) / blockNights
	return block, hotel.Date(block*blockNights + sunday)
}

// Trials returns the bookings made under Pricer's own rates, beside the usual.
func (d *Model) Trials(m *features.Morning) []response.Block {
	if len(m.PriceLists) == 0 {
		return nil
	}
	first, end := max(m.PriceLists[0].AsOf, m.AsOf-2*hotel.Year), min(m.AsOf+hotel.Horizon, lastArrival(m)+1)
	if first >= end {
		return nil
	}
	stays, toCome := measureStays(m.Holds, first, inBookings), d.Curves.toCome()
	daily := d.dailyBookings(m, first, end)
	cells := make([][]trialCell, end-first)
	for s := range sales(m, first, end, &stays, inBookings, roomy) {
		stage, sensitivity := stageOf[s.daysOut], d.Sensitivity(s.night)
		cells[s.night-first] = addTrial(cells[s.night-first], response.Trial{Price: response.Felt(s.price, sensitivity), Test: s.test * sensitivity,
			Expected: s.open * daily[s.night-first][stage], Booked: s.booked, Early: toCome[stage] > 0.5})
	}
	blocks := []response.Block{nil}
	for i := range cells {
		if _, start := BlockOf(first.Add(i)); start == first.Add(i) {
			blocks = append(blocks, nil)
		}
		if night := trialsOf(cells[i]); night != nil {
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], night)
		}
	}
	return slices.DeleteFunc(blocks, func(b response.Block) bool { return b == nil })
}

// dailyBookings returns the usual bookings a day in each stage of each night.
func (d *Model) dailyBookings(m *features.Morning, first, end hotel.Date) []ByStage {
	var perRoom [7][Stages]ratio
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := max(h.Arrival, h.From); night < min(h.Departure, h.From+hotel.Horizon); night++ {
			perRoom[night.Weekday()][stageOf[night-h.From]].add(1, ratio{inBookings(h), inRooms(h)})
		}
	}
	daily := make([]ByStage, end-first)
	for i := range daily {
		night := first.Add(i)
		usual := d.Season.usual(night, m.Property.Events)
		for stage, share := range d.Curves.shares(night) {
			daily[i][stage] = usual * share / width(stage) * perRoom[night.Weekday()][stage].toward(0.4, 5)
		}
	}
	return daily
}

// trialCell sums the days on which a night had about the same price and test.
// Price and Test hold sums weighted by Expected.
type trialCell struct {
	price, test int
	response.Trial
}

func addTrial(cells []trialCell, t response.Trial) []trialCell {
	const priceStep, testStep = 0.1, 0.04
	price, test := int(math.Round(t.Price/priceStep)), int(math.Round(t.Test/testStep))
	i := len(cells) - 1
	for i >= 0 && (cells[i].price != price || cells[i].test != test || cells[i].Early != t.Early) {
		i--
	}
	if i < 0 {
		i, cells = len(cells), append(cells, trialCell{price, test, response.Trial{Early: t.Early}})
	}
	c := &cells[i]
	c.Price, c.Test = c.Price+t.Expected*t.Price, c.Test+t.Expected*t.Test
	c.Expected, c.Booked = c.Expected+t.Expected, c.Booked+t.Booked
	return cells
}

// trialsOf returns a night's trials, or nil if it was never tested.
func trialsOf(cells []trialCell) (night response.Night) {
	if !slices.ContainsFunc(cells, func(c trialCell) bool { return c.Test != 0 }) {
		return nil
	}
	for _, c := range cells {
		if c.Expected > 0 {
			c.Price, c.Test = c.Price/c.Expected, c.Test/c.Expected
			night = append(night, c.Trial)
		}
	}
	return night
}
