package exchange_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/desk"
	"pricer/internal/market"
)

func overrideTo(rate float64) desk.OverrideRequest {
	return desk.OverrideRequest{Rate: &rate, Confirm: true}
}

// season is a simulated hotel whose guests book in a PMS, at the rates that the PMS holds.
type season struct {
	*rig
	pms   *pms
	hotel *market.Hotel
	// entered is the status with which each reservation was last entered in the PMS.
	entered []hotel.Status

	published []*hotel.Publication
	// oldest is, for each cell, the first of those that its rate can have come from. checked counts the writes looked at.
	oldest  map[fake.Cell]int
	checked int
}

func (s *season) trade() {
	list := hotel.PriceList{AsOf: s.hotel.Today}
	for night := list.AsOf; night < list.AsOf+300 && len(s.pms.written()) > 0; night++ {
		list.Rates = append(list.Rates, s.pms.bar(night))
	}
	s.hotel.Publish(list)
	s.hotel.TradeUntil(s.today() + 1)
	s.enter(s.Now())
}

func (s *season) enter(changed time.Time) {
	for i, r := range s.hotel.History.Reservations {
		if i == len(s.entered) {
			s.entered = append(s.entered, "")
		}
		if s.entered[i] != r.Status {
			s.pms.Book(r, changed)
			s.entered[i] = r.Status
		}
	}
}

// rateIn works a cell's rate out by hand: a suite is a quarter dearer, to the nearest cent.
func rateIn(p *hotel.Publication, c fake.Cell) hotel.Money {
	i, ok := p.Index(c.Night)
	switch {
	case !ok:
		return 0
	case c.Room == fake.Suite:
		return (p.Rates[i]*5 + 2) / 4
	}
	return p.Rates[i]
}

// watch checks that no rate has followed a newer one, and that what is shown as delivered has been.
func (s *season) watch() {
	if p := s.onSale(); len(s.published) == 0 || p.Version != s.published[len(s.published)-1].Version {
		s.published = append(s.published, p)
	}
	writes := s.pms.written()
	for _, w := range writes[s.checked:] {
		n := slices.IndexFunc(s.published[s.oldest[w.Cell]:], func(p *hotel.Publication) bool { return rateIn(p, w.Cell) == w.rate })
		if s.oldest[w.Cell] += n; n < 0 {
			s.t.Fatalf("on %s, %+v followed a newer rate", s.today(), w)
		}
	}
	s.checked = len(writes)
	if d := s.status("pms").Delivery; d != nil && d.Status == db.Delivered {
		s.holds(s.published[slices.IndexFunc(s.published, func(p *hotel.Publication) bool { return p.Version == d.Version })])
	}
}

func (s *season) holds(p *hotel.Publication) {
	for night := s.today(); night < p.AsOf+hotel.Horizon; night++ {
		for code, room := range map[string]string{"STD": fake.Double, "SUITE": fake.Suite} {
			cell, want := fake.Cell{Room: room, Plan: fake.Flexible, Night: night}, p.RestrictionsOf(night.Sub(p.AsOf), code)
			rate, limits := s.pms.Holds(cell)
			if rate != rateIn(p, cell) || limits.Closed != want.Closed || limits.ClosedToArrival != want.ClosedToArrival || max(1, limits.MinStay) != want.MinStay {
				s.t.Fatalf("on %s version %d counts as delivered, but %+v holds %d and %+v, not %d and %+v", s.today(), p.Version, cell, rate, limits, rateIn(p, cell), want)
			}
		}
	}
}

// work gives the connection up to that many turns, until it is up to date.
func (s *season) work(turns int) {
	for range turns {
		if s.rig.work(11 * time.Minute); s.status("pms").State == exchange.Current {
			return
		}
	}
}

func TestSixtyDaysUnattended(t *testing.T) {
	inn, err := market.Find("small")
	check(t, err)
	eachPMS(t, func(t *testing.T, r *rig, p *pms) {
		const days = 60
		first, random := r.today(), rand.New(rand.NewPCG(1, 2))
		s := &season{rig: r, pms: p, hotel: inn.World(1, first-90, first+days+hotel.Horizon).Open(), oldest: map[fake.Cell]int{}}
		s.hotel.TradeUntil(first)
		s.enter(r.Now().AddDate(0, 0, -3))

		faults := []fault{tooManyCalls, lostRequest, lostAnswer, errorIn200, killedWorker, emptyPage, repeatedPage, emptyPage, repeatedPage}
		link := flakyLink(r, p.request.URL)
		link.next = func() fault {
			if random.IntN(14) > 0 {
				return noFault
			}
			return faults[random.IntN(len(faults))]
		}
		r.put("pms", p.request)
		s.work(30)
		r.afterTurn = s.watch
		for day := range days {
			p.revoke(day >= 20 && day < 23)
			r.run()
			s.watch()
			s.work(2)
			s.trade()
			if day == 40 { // the server's clock is put back
				r.pass(-2 * time.Hour)
			}
			s.work(3)
			if day%4 == 0 { // a second version within the day
				check(t, r.Runner.Reprice(t.Context(), "inn"))
				s.watch()
				s.work(1)
			}
			r.pass(first.Add(day + 1).Time().Add(5 * time.Hour).Sub(r.Now()))
		}
		// An empty page that the vendor calls complete can only be mended by the next full read.
		link.next = func() fault { return noFault }
		r.pass(2 * time.Hour)
		s.work(3)
		r.pass(25 * time.Hour)
		r.run()
		s.watch()
		s.work(3)

		r.expect("pms", exchange.Current)
		r.sameBooks(s.hotel.History.Reservations)
		s.holds(r.onSale())
		if len(s.published) < days*9/10 || r.onSale().AsOf != r.today() {
			t.Errorf("%d versions were published, the last as of %s", len(s.published), r.onSale().AsOf)
		}
		for _, f := range faults {
			if link.struck[f] == 0 {
				t.Errorf("there was no %s", f)
			}
		}
		t.Logf("%d reservations, %d versions, %d rates set; calls: %v", len(s.entered), len(s.published), s.checked, link.struck)
	}, func(p *hotel.Property) { p.Rooms, p.BaseBAR = inn.Rooms, inn.OwnBAR(hotel.NewDate(2026, 4, 1)) })
}
