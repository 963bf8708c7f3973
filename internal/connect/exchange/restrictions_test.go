package exchange_test

import (
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/desk"
)

// checkRestrictions sets each restriction on two nights, across the change of the clocks, and lifts them again.
func checkRestrictions(r *rig, v vendor) {
	ctx, nights := r.t.Context(), hotel.Span{From: r.today() + 10, To: r.today() + 11}
	holds := func(want fake.Limits) {
		r.t.Helper()
		r.settle()
		r.expect("it", exchange.Current)
		for night, want := range map[hotel.Date]fake.Limits{nights.From - 1: {}, nights.From: want, nights.To: want, nights.To + 1: {}} {
			if got := v.limits(night); got != want {
				r.t.Errorf("%s is restricted there by %+v, want %+v", night, got, want)
			}
		}
	}
	for _, want := range []fake.Limits{{MinStay: 3}, {ClosedToArrival: true}, {Closed: true, MinStay: 2}} {
		check(r.t, r.Restrict(ctx, "test", "inn", nights, "", desk.RestrictionRequest{Closed: &want.Closed, ClosedToArrival: &want.ClosedToArrival, MinStay: &want.MinStay}))
		holds(want)
	}
	check(r.t, r.LiftRestrictions(ctx, "test", "inn", nights, ""))
	holds(fake.Limits{})
}
