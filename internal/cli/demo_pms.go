package cli

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/desk"
)

// demoHost can never be looked up. Only this process answers for it.
const demoHost = "made-up-pms.invalid"

type inProcess struct{ http.Handler }

func (h inProcess) RoundTrip(req *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, req)
	return answer.Result(), nil
}

// connectSample links a sample hotel to a made-up PMS, in which a guest books
// every little while. A property that anyone has worked on is left alone.
func connectSample(e *env, d *desk.Desk, id string) (disconnect func(), err error) {
	var p hotel.Property
	untouched, err := db.Read(e.ctx, d.Store, id, func(tx *db.Tx) (bool, error) {
		p = tx.Property
		return tx.Untouched(e.ctx, demoActor)
	})
	if err != nil || !untouched {
		return func() {}, err
	}
	pms, mews := fake.New(p, d.Now), exchange.KindOf(hotel.Mews)
	d.Runner.Exchange.Network.Local = map[string]http.RoundTripper{demoHost: inProcess{pms.Mews()}}
	_, err = d.PutConnection(e.ctx, demoActor, id, demoActor, exchange.Request{
		Connection: hotel.Connection{Kind: hotel.Mews, URL: "https://" + demoHost, EveryMinutes: 1,
			Pull: mews.Pulls, Push: mews.Pushes,
			RoomTypes: []hotel.Match{{VendorCode: fake.Double}}, RatePlans: []hotel.Match{{Code: hotel.PlainBAR, VendorCode: fake.Flexible}}},
		Credentials: connect.Credentials{ClientToken: fake.Token, AccessToken: fake.Token},
	})
	if err != nil {
		e.say("%s: not connected to the made-up PMS: %v", id, err)
		return func() {}, nil
	}
	e.say("%s: connected to a made-up PMS inside this process; see its Connections page", id)
	ctx, stop := context.WithCancel(e.ctx)
	var guests sync.WaitGroup
	guests.Go(func() {
		for tick := time.Tick(40 * time.Second); ; {
			select {
			case <-tick:
				book(pms, &p, d.Now())
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		stop()
		guests.Wait()
		if err := d.DeleteConnection(context.WithoutCancel(e.ctx), demoActor, id, demoActor); err != nil {
			e.say("%s: the connection to the made-up PMS is still there: %v", id, err)
		}
	}, nil
}

// book takes a stay at the rates that the PMS holds, unless one of its nights is closed.
func book(pms *fake.PMS, p *hotel.Property, now time.Time) {
	today := p.Today(now)
	r := hotel.Reservation{ID: fmt.Sprint("demo-", now.Unix()), BookedOn: today, Arrival: today.Add(7 + rand.N(120)), Rooms: 1, Status: hotel.Confirmed}
	r.Departure, r.Segment = r.Arrival.Add(2+rand.N(4)), "Direct"
	for night := r.Arrival; night < r.Departure; night++ {
		rate, limits := pms.Holds(fake.Cell{Room: fake.Double, Plan: fake.Flexible, Night: night})
		if r.Nightly = append(r.Nightly, rate); limits.Closed {
			return
		}
	}
	pms.Book(r, now)
}
