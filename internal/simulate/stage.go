package simulate

import (
	"context"
	"errors"
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
)

// historyDays are traded at the hotel's own BAR before a policy takes over:
// enough for every night to have a last year.
const historyDays = hotel.Year + 56

var epoch = hotel.NewDate(2022, 1, 3)

// stage is one world, traded up to the morning on which the policies take over.
type stage struct {
	Options
	seed  uint64
	world *market.World
	past  *market.Hotel
	// The nights from first up to, not including, end are measured.
	first, end hotel.Date
}

func newStage(m market.Market, o Options, seed uint64) *stage {
	// Steps of the golden ratio spread any run of seeds evenly round the year.
	_, turn := math.Modf(float64(seed%1e6) * math.Phi)
	opening := epoch.Add(int(turn * hotel.Year))
	// The first nights are not measured: most of their rooms were sold before the policy took over.
	s := &stage{Options: o, seed: seed, first: opening.Add(historyDays + m.Reach/3)}
	s.end = s.first.Add(o.Days)
	s.world = o.setUp(m).World(seed, opening, s.end.Add(m.Reach))
	s.past = s.world.Open()
	s.past.TradeUntil(opening.Add(historyDays))
	return s
}

// takings are what the measured nights earned, net of walks.
type takings struct {
	roomNights, walks int
	revenue           hotel.Money
}

func (s *stage) play(ctx context.Context, c Contender) (takings, error) {
	h, err := s.trade(ctx, c)
	if err != nil {
		return takings{}, err
	}
	roomNights, revenue := h.Takings(s.first, s.end)
	walks, cost := h.Walks(s.first, s.end)
	return takings{roomNights - walks, walks, revenue - cost}, nil
}

// trade runs the hotel as production does: one run a morning, retraining now and then.
func (s *stage) trade(ctx context.Context, c Contender) (*market.Hotel, error) {
	h, policy := s.past.Clone(), c.New(s.world)
	property := s.world.Property
	property.LivePolicy = policy.Name()
	if !s.world.NoBAR || c.Needs == Books {
		property.BaseBAR = s.world.OwnBAR(s.end) // for nights past the world's end, whose base would be derived every morning
	}
	run := pricing.Run{Table: s.Table, Policies: []pricing.Policy{policy}}
	if c.learn != nil {
		table, err := c.learn(ctx, s)
		if err != nil {
			return nil, err
		}
		run.Table = table
	}
	for day := 0; h.Today < s.end; day++ {
		run.Morning, run.Nights = features.NewMorning(property, c.Needs.of(&s.world.Market, h), h.Today), s.nights(h.Today)
		if day%s.retrainDays == 0 {
			run.Models = c.Needs.train(run.Morning, run.Table, policy)
		}
		calendar, err := pricing.Price(run)
		if err != nil {
			return nil, err
		}
		if failed := calendar.Sheet(policy.Name()).Failed; failed != "" {
			return nil, errors.New(failed) // or the table's revenue would pass for the policy's
		}
		h.Publish(calendar.PriceList(policy.Name()))
		if len(s.Controls) > 0 {
			h.Control(s.controls(policy, calendar))
		}
		h.TradeUntil(h.Today + 1)
		run.Previous = calendar
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// nights returns how many nights need a price: those that a guest may ask for
// today, up to a fortnight past the last one measured.
func (s *stage) nights(today hotel.Date) int {
	return min(s.world.Reach+s.world.LongestStay()-1, s.end.Sub(today)+14, hotel.Horizon)
}
