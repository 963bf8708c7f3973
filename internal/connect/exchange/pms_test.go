package exchange_test

import (
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
)

// pms is the fake, served on loopback as one vendor or the other.
type pms struct {
	*fake.PMS
	rig     *rig
	request exchange.Request

	mu     sync.Mutex
	writes []write
}

type write struct {
	fake.Cell
	rate hotel.Money
}

func newPMS(r *rig, kind hotel.ConnectionKind) *pms {
	p := &pms{PMS: fake.New(r.property, r.Now), rig: r}
	p.OnRate = func(c fake.Cell, rate hotel.Money) {
		if c.Plan != fake.Flexible {
			r.t.Errorf("%+v was not matched, and was overwritten", c)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.writes = append(p.writes, write{c, rate})
	}
	handler, credentials := p.Mews(), connect.Credentials{ClientToken: "client-of-the-test", AccessToken: fake.Token}
	if kind == hotel.Cloudbeds {
		handler, credentials = checkedAgainstOpenAPI(r.t, p.Cloudbeds()), connect.Credentials{APIKey: fake.Token}
	}
	server := httptest.NewServer(handler)
	r.t.Cleanup(server.Close)
	p.request = exchange.Request{Credentials: credentials, Connection: hotel.Connection{
		Kind: kind, URL: server.URL, Pull: []hotel.Topic{hotel.ReservationsTopic, hotel.OutOfOrderTopic}, Push: []hotel.Topic{hotel.RatesTopic, hotel.RestrictionsTopic},
		RoomTypes: []hotel.Match{{Code: "STD", VendorCode: fake.Double}, {Code: "SUITE", VendorCode: fake.Suite}},
		RatePlans: []hotel.Match{{Code: "BAR", VendorCode: fake.Flexible}},
	}}
	return p
}

func (p *pms) written() []write {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.writes
}

func (p *pms) revoke(revoked bool) {
	p.Accept(map[bool]string{false: fake.Token, true: "another"}[revoked])
}

func (p *pms) bar(night hotel.Date) hotel.Money {
	rate, _ := p.Holds(fake.Cell{Room: fake.Double, Plan: fake.Flexible, Night: night})
	return rate
}

func (p *pms) vendor() vendor {
	return vendor{request: p.request, revoke: p.revoke, holds: p.bar,
		limits: func(night hotel.Date) fake.Limits {
			_, limits := p.Holds(fake.Cell{Room: fake.Suite, Plan: fake.Flexible, Night: night})
			return limits
		},
		book: func(stays ...hotel.Reservation) {
			for _, s := range stays {
				p.Book(s, p.rig.Now())
			}
		},
		written: func() (nights []hotel.Date) {
			for _, w := range p.written() {
				if w.Room == fake.Double {
					nights = append(nights, w.Night)
				}
			}
			return nights
		}}
}

func eachPMS(t *testing.T, test func(*testing.T, *rig, *pms), changes ...func(*hotel.Property)) {
	t.Parallel()
	for _, kind := range []hotel.ConnectionKind{hotel.Cloudbeds, hotel.Mews} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			r := newRig(t, changes...)
			test(t, r, newPMS(r, kind))
		})
	}
}

func TestNothingReachesAPMSUntilItIsMatchedAndConfirmed(t *testing.T) {
	eachPMS(t, func(t *testing.T, r *rig, p *pms) {
		ctx, unmatched := t.Context(), p.request
		r.run()
		unmatched.RatePlans = nil
		r.put("pms", unmatched)
		r.settle()
		r.expect("pms", exchange.Unmatched)
		test, err := r.TestConnection(ctx, "inn", "pms")
		if err != nil || test.Hotel != "Harbour Inn" || len(test.RoomTypes) != 2 || len(test.RatePlans) != 2 {
			t.Errorf("the PMS has two room types, and two plans that are not derived: %+v, %v", test, err)
		}

		p.request.Preview, p.request.Credentials = true, connect.Credentials{}
		r.put("pms", p.request)
		r.settle()
		r.expect("pms", exchange.Unconfirmed)
		stale, _ := r.PreviewPush(ctx, "inn", "pms")
		r.override(r.today(), 120)
		if _, err := r.ConfirmPush(ctx, "test", "inn", "pms", stale.PushConfirmation); err == nil || len(p.written()) > 0 {
			t.Fatalf("a stale preview gave %v, and %d rates were set", err, len(p.written()))
		}
		seen, err := r.PreviewPush(ctx, "inn", "pms")
		if err != nil || len(seen.Lines) != 2 || seen.Lines[1].Week[0] != 150 {
			t.Fatalf("the preview is %+v, %v", seen, err)
		}
		r.must(r.ConfirmPush(ctx, "test", "inn", "pms", seen.PushConfirmation))
		r.settle()
		if suite, _ := p.Holds(fake.Cell{Room: fake.Suite, Plan: fake.Flexible, Night: r.today()}); suite != 150_00 {
			t.Errorf("tonight's suite sells at %d", suite)
		}
	})
}

func TestWhatAPMSChangesSilentlyIsFoundAndMended(t *testing.T) {
	eachPMS(t, func(t *testing.T, r *rig, p *pms) {
		r.run()
		stays := []hotel.Reservation{r.stay("old", -600, 2, 1), r.stay("new", 20, 2, 2)}
		for _, s := range stays {
			p.Book(s, r.Now().AddDate(0, 0, -5))
		}
		r.put("pms", p.request)
		r.settle()
		r.sameBooks(stays)

		stays[1].Nightly = []hotel.Money{160_00, 170_00}
		p.Amend(stays[1])
		night := r.today() + 40
		p.SetRate(fake.Cell{Room: fake.Double, Plan: fake.Flexible, Night: night}, 55_00)
		p.TakeOutOfOrder(hotel.Span{From: r.today() + 30, To: r.today() + 45})
		p.TakeOutOfOrder(hotel.Span{From: r.today() + 45, To: r.today() + 45})
		r.work(7 * time.Hour)
		r.work(time.Minute)
		r.work(7 * time.Hour)
		if note := r.status("pms").Pushes.Note; !strings.Contains(note, "holds 55.00 for STD on BAR on "+night.String()) || p.bar(night) != r.onSale().Rates[40] {
			t.Errorf("the PMS holds %d, and the note says %q", p.bar(night), note)
		}
		out, err := db.Read(t.Context(), r.Store, "inn", func(tx *db.Tx) ([]hotel.OutOfOrder, error) { return tx.OutOfOrder(t.Context(), hotel.Span{}) })
		slices.SortFunc(out, func(a, b hotel.OutOfOrder) int { return a.From.Sub(b.From) })
		if err != nil || len(out) != 2 || out[0].To.Sub(out[0].From) != 14 || out[0].Rooms != 1 || out[1].Rooms != 2 || out[1].RoomType != "STD" {
			t.Errorf("out of order: %+v, %v", out, err)
		}
		r.work(11 * time.Hour)
		r.sameBooks(stays)

		r.work(400 * 24 * time.Hour) // a clock that is wrong for a moment
		r.pass(-400 * 24 * time.Hour)
		stays = append(stays, r.stay("later", 5, 1, 1))
		p.Book(stays[2], r.Now())
		r.settle()
		r.sameBooks(stays)
		r.keepsSecret(fake.Guest)
	})
}

func TestAHotelInAnotherCurrencyIsRefused(t *testing.T) {
	eachPMS(t, func(t *testing.T, r *rig, inEuros *pms) {
		r.property.Currency.Code = "GBP"
		p := newPMS(r, inEuros.request.Kind)
		r.run()
		r.put("pms", p.request)
		r.settle()
		if c := r.expect("pms", exchange.Failing); !strings.Contains(c.Pulls.Problem, "EUR here") || len(p.written()) > 0 {
			t.Errorf("%d rates were set; %+v", len(p.written()), c.Pulls)
		}
	})
}
