package pace

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// blockNights is the number of neighbouring nights that share one price test.
// Guests respond to the mean price of a stay, so tests drawn night by night
// would mostly cancel out.
const blockNights = 14

// BlockOf numbers the runs of nights that share a price test. They start on a
// Sunday, which few stays run into.
func BlockOf(night hotel.Date) int { return int(night-3) / blockNights }

// Trials returns the bookings made under Pricer's own rates, beside the usual.
func (d *Model) Trials(m *features.Morning) []response.Block {
	if len(m.PriceLists) == 0 {
		return nil
	}
	first, end := max(m.PriceLists[0].AsOf, m.AsOf-2*hotel.Year), m.AsOf+hotel.Horizon
	stays, toCome := measureStays(m.Holds, first, inBookings), d.Curves.toCome()
	daily := d.dailyBookings(m, first, end)
	cells := make([]trialCells, BlockOf(end)-BlockOf(first)+1)
	for s := range sales(m, first, end, &stays, inBookings) {
		stage := stageOf[s.daysOut]
		cells[BlockOf(s.night)-BlockOf(first)].add(s, s.open*daily[s.night-first][stage], toCome[stage] > 0.5)
	}
	var blocks []response.Block
	for i := range cells {
		if block, tested := cells[i].block(); tested {
			blocks = append(blocks, block)
		}
	}
	return blocks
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

// trialCells sum a block's sales by half of the booking curve, price and test.
// Price and Test hold sums weighted by Expected.
type trialCells [2][priceCells][testCells]response.Trial

const (
	priceCells, priceCell = 40, 0.05
	testCells, testCell   = 9, 0.025
)

func (c *trialCells) add(s *sale, expected float64, early bool) {
	half := 0
	if early {
		half = 1
	}
	price := min(priceCells-1, int(s.price/priceCell))
	test := max(0, min(testCells-1, int(math.Round(s.test/testCell))+testCells/2))
	t := &c[half][price][test]
	*t = response.Trial{Price: t.Price + expected*s.price, Test: t.Test + expected*s.test,
		Expected: t.Expected + expected, Booked: t.Booked + s.booked, Early: early}
}

func (c *trialCells) block() (block response.Block, tested bool) {
	for half := range c {
		for price := range c[half] {
			for _, t := range c[half][price] {
				if t.Expected > 0 {
					t.Price, t.Test = t.Price/t.Expected, t.Test/t.Expected
					block, tested = append(block, t), tested || t.Test != 0
				}
			}
		}
	}
	return block, tested
}
