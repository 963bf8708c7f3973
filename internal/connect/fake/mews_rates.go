package fake

import (
	"errors"
	"fmt"
	"time"

	"pricer/hotel"
)

// timeUnits returns the nights from one of the hotel's midnights to another, and refuses any other time.
func (p *PMS) timeUnits(first, last time.Time, most int) (nights []hotel.Date, starts []time.Time, err error) {
	from, to := hotel.DateOf(first.In(p.zone)), hotel.DateOf(last.In(p.zone))
	if first.Location() != time.UTC || !first.Equal(p.at(from, 0)) || !last.Equal(p.at(to, 0)) || to < from || to.Sub(from) >= most {
		return nil, nil, fmt.Errorf("%v to %v is not up to %d time units in UTC", first, last, most)
	}
	for night := from; night <= to; night++ {
		nights, starts = append(nights, night), append(starts, p.at(night, 0))
	}
	return nights, starts, nil
}

func (p *PMS) availability(r *mewsRequest) (object, error) {
	nights, starts, err := p.timeUnits(r.FirstTimeUnitStartUtc, r.LastTimeUnitStartUtc, 367)
	blocks := make([]int, len(nights))
	for i, night := range nights {
		for _, o := range p.outages {
			if o.From <= night && night <= o.To {
				blocks[i]++
			}
		}
	}
	return object{"TimeUnitStartsUtc": starts,
		"ResourceCategoryAvailabilities": []object{{"ResourceCategoryId": Double, "Metrics": object{"OutOfOrderBlocks": blocks}}}}, err
}

func (p *PMS) updatePrice(r *mewsRequest) (object, error) {
	if planNames[r.RateID] == "" || r.RateID == Breakfast || len(r.PriceUpdates) > 1000 {
		return nil, errors.New("only a root rate can be updated, with at most 1000 prices")
	}
	for _, u := range r.PriceUpdates {
		nights, _, err := p.timeUnits(u.FirstTimeUnitStartUtc, u.LastTimeUnitStartUtc, 100)
		if err != nil || roomNames[u.CategoryID] == "" {
			return nil, errors.Join(err, errors.New("invalid price update"))
		}
		for _, night := range nights {
			p.setRate(Cell{u.CategoryID, r.RateID, night}, u.Value)
		}
	}
	return object{}, nil
}

func (p *PMS) pricing(r *mewsRequest) (object, error) {
	nights, starts, err := p.timeUnits(r.FirstTimeUnitStartUtc, r.LastTimeUnitStartUtc, 367)
	var categories []object
	for _, room := range codes(roomNames) {
		var prices []object
		for _, night := range nights {
			prices = append(prices, p.amount(p.rate(Cell{room, r.RateID, night})))
		}
		categories = append(categories, object{"CategoryId": room, "AmountPrices": prices})
	}
	return object{"Currency": p.property.Currency.Code, "TimeUnitStartsUtc": starts, "CategoryPrices": categories}, err
}

// restrict sets or clears. A later restriction with the same conditions takes an earlier one's place.
func (p *PMS) restrict(r *mewsRequest, set bool) (object, error) {
	if r.ServiceID != mewsService || len(r.Data) > 1000 {
		return nil, errors.New("invalid ServiceId or Data")
	}
	for _, d := range r.Data {
		nights, _, err := p.timeUnits(d.StartUtc, d.EndUtc, 5*366)
		var minStay int
		if err == nil && d.MinLength != "" {
			_, err = fmt.Sscanf(d.MinLength, "P0M%dDT0H0M0S", &minStay)
		}
		if err != nil || len(d.Days) != 7 || !set && minStay > 0 {
			return nil, errors.Join(err, errors.New("invalid restriction"))
		}
		for _, night := range nights {
			p.limit(Cell{d.ResourceCategoryID, d.BaseRateID, night}, func(l *Limits) {
				if d.Type == "Stay" {
					l.Closed = set
				} else {
					l.ClosedToArrival, l.MinStay = set && minStay == 0, minStay
				}
			})
		}
	}
	return object{}, nil
}
