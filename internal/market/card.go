package market

import "pricer/hotel"

// Card is a rate for each month and weekday, in major units.
type Card struct {
	Months   [12]float64
	Weekdays [7]float64 // multiples of the month's rate, from Sunday
}

// Rate returns the card's rate for night.
func (c *Card) Rate(night hotel.Date) float64 {
	return c.Months[night.Time().Month()-1] * c.Weekdays[night.Weekday()]
}

// Times returns the card with every rate multiplied.
func (c Card) Times(multiple float64) Card {
	for i := range c.Months {
		c.Months[i] *= multiple
	}
	return c
}

// SearchCard returns the fixed card that earns most over that many years of the
// market, by coordinate search from its BAR within its guardrails. No
// comparison meets those years' guests.
func (m Market) SearchCard(years int) Card {
	const seed = 1 << 40
	first := hotel.NewDate(2000, 1, 1)
	s := cardSearch{world: m.World(seed, first, first.Add(years*hotel.Year)), card: m.BAR}
	s.best = s.earns(&s.card)
	for _, step := range []float64{1.12, 1.06, 1.03, 1.015, 1.008} {
		for moved := true; moved; {
			moved = s.tryMonths(step) || s.tryMonths(1/step)
		}
		for weekday := range s.card.Weekdays {
			_ = s.tryWeekday(weekday, step) || s.tryWeekday(weekday, 1/step)
		}
	}
	return s.card
}

type cardSearch struct {
	world *World
	card  Card
	best  [12]hotel.Money // what card earns in each month
}

// tryMonths moves every month at once, and keeps the move in those that it pays.
// Few stays span two months, so one trial judges all twelve.
func (s *cardSearch) tryMonths(step float64) bool {
	trial := s.card.Times(step)
	for month, revenue := range s.earns(&trial) {
		if revenue <= s.best[month] {
			trial.Months[month] = s.card.Months[month]
		}
	}
	return trial != s.card && s.try(trial)
}

func (s *cardSearch) tryWeekday(weekday int, step float64) bool {
	trial := s.card
	trial.Weekdays[weekday] *= step
	return s.try(trial)
}

// try keeps the trial if it earns more over the year.
func (s *cardSearch) try(trial Card) bool {
	earned, gain := s.earns(&trial), hotel.Money(0)
	for month := range earned {
		gain += earned[month] - s.best[month]
	}
	if gain > 0 {
		s.card, s.best = trial, earned
	}
	return gain > 0
}

func (s *cardSearch) earns(c *Card) (byMonth [12]hotel.Money) {
	w := s.world
	rate := func(night hotel.Date) hotel.Money {
		own := w.BAR.Rate(night)
		return w.Currency.Money(max(own*(1+w.Guardrails.MinAdjustment), min(own*(1+w.Guardrails.MaxAdjustment), c.Rate(night))))
	}
	for i, revenue := range w.Earns(rate) {
		byMonth[w.First.Add(i).Time().Month()-1] += revenue
	}
	return byMonth
}
