package refine_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/sharedtest"
	"pricer/models/demand"
	"pricer/models/refine"
	"pricer/models/response"
	"pricer/pricing"
	"pricer/zakrules"
)

var today = hotel.NewDate(2026, 3, 2)

// inn sells each of its past nights at 100, to as many one-night guests as
// wanted says, who book 1, 2, 3... days ahead, starting again after 10.
func inn(rooms, nights int, wanted func(hotel.Date) int) *features.Morning {
	p := hotel.NewProperty("inn")
	p.Rooms, p.Currency, p.BaseBAR = rooms, hotel.Currency{Code: "EUR", Digits: 2}, 100_00
	var h hotel.History
	for night := today.Add(-nights); night < today; night++ {
		for i := range wanted(night) {
			h.Reservations = append(h.Reservations, hotel.Reservation{BookedOn: night.Add(-1 - i%10), Arrival: night, Departure: night + 1,
				Rooms: 1, Total: 100_00, Status: hotel.Confirmed})
		}
	}
	return features.NewMorning(p, h, today)
}

// propose takes sales to be exp(-e(x - 1)) at x times the base. With rooms to
// spare the best x is then 1/e, and otherwise the one that just fills them.
func propose(m *features.Morning, table *zakrules.Table, e float64) (*refine.Proposal, error) {
	guests := new(response.Evidence).Believe(response.Prior{Implied: e, Own: e, Cautious: true})
	curve := response.NewCurve(func(x float64) float64 { return math.Exp(-e * (x - 1)) })
	guests.Early, guests.Late = *curve, *curve
	model, err := demand.Fit(m)
	if err != nil {
		return nil, err
	}
	return refine.Propose(m, table, model, guests)
}

func refined(t *testing.T, m *features.Morning, table *zakrules.Table, e float64) (*refine.Proposal, *zakrules.Table) {
	t.Helper()
	p, err := propose(m, table, e)
	if err != nil {
		t.Fatal(err)
	}
	if table, err = p.Apply(table); err != nil {
		t.Fatal(err)
	}
	return p, table
}

func always(rooms int) func(hotel.Date) int { return func(hotel.Date) int { return rooms } }

func TestAHotelWithRoomsToSpareLearnsTheMonopolyPrice(t *testing.T) {
	t.Parallel()
	m := inn(100, 200, always(20))
	for convention, want := range map[zakrules.Convention]float64{zakrules.Discount: 0.2, zakrules.Markup: -0.2} {
		start := zakrules.Default()
		start.Convention = convention
		p, table := refined(t, m, start, 1.25)
		if got := table.Delta(features.Factors{}, 1); math.Abs(got-want) > 0.01 {
			t.Errorf("%s: δ is %.3f, want %g", convention, got, want)
		}
		for _, c := range p.Changes {
			if c.Low > c.Delta || c.High < c.Delta || c.Filled != 0 {
				t.Fatalf("%s: %+v", convention, c)
			}
		}
	}
}

func TestWithoutEvidenceNightsThatWillNotFillStayAtTheBase(t *testing.T) {
	t.Parallel()
	p, err := pricing.Refine(inn(100, 200, always(20)), zakrules.Default())
	if err != nil {
		t.Fatal(err)
	}
	table, err := p.Apply(zakrules.Default())
	if got := table.Delta(features.Factors{}, 1); err != nil || math.Abs(got) > 0.01 {
		t.Errorf("δ is %.3f (%v), want 0", got, err)
	}
}

// Every other week has 90 guests for 100 rooms, and the rest 30. A year being an
// even number of weeks, the pattern is turned over after one, so that a busy night
// is always ahead of last year. At e = 1.25 a quiet night is best 20% below the
// base, and a busy one fills at 1 - ln(100/90)/1.25, which is 8.4% below.
func TestNightsAheadOfLastYearLearnThePriceThatFillsThem(t *testing.T) {
	t.Parallel()
	m := inn(100, 2*hotel.Year, func(night hotel.Date) int {
		if age := today.Sub(night) - 1; (age/7+age/hotel.Year)%2 == 0 {
			return 90
		}
		return 30
	})
	p, table := refined(t, m, zakrules.Default(), 1.25)
	ahead, behind := features.Factors{1, -1, -1, 1, 0, 0}, features.Factors{-1, -1, 1, -1, 0, 0}
	const bucket = 2 // 8-14 days out, when few rooms have gone at the base
	if busy, quiet := table.Delta(ahead, bucket), table.Delta(behind, bucket); math.Abs(busy-0.084) > 0.03 || math.Abs(quiet-0.2) > 0.03 {
		t.Errorf("δ is %.3f ahead of last year and %.3f behind; want 0.084 and 0.2", busy, quiet)
	}
	if !slices.ContainsFunc(p.Changes, func(c refine.Change) bool { return c.Nights > 100 && c.Filled > 0.6 }) {
		t.Error("no change shows nights that filled as its evidence")
	}
}

func TestAnAdoptedTableIsMarkedAndNeedsNoFurtherChange(t *testing.T) {
	t.Parallel()
	m := inn(30, 420, func(night hotel.Date) int { return 10 + int(night*night)%19 })
	p, table := refined(t, m, zakrules.Default(), 1.25)
	first := p.Changes[0]
	if cell := table.Cells[zakrules.MatchingRows(first.Factors)[0]][first.Bucket]; cell.Source != zakrules.Learned || table.LearnedOn != today {
		t.Errorf("got %+v, learned on %s", cell, table.LearnedOn)
	}
	if again, _ := refined(t, m, table, 1.25); len(again.Changes) != 0 {
		t.Errorf("the same nights gave %d more changes", len(again.Changes))
	}
}

func TestChangesStayWithinTheGuardrails(t *testing.T) {
	t.Parallel()
	m := inn(100, 200, always(20))
	m.Property.Guardrails.MaxAdjustment = 0.1
	p, _ := refined(t, m, zakrules.Default(), 0.4)
	for _, c := range p.Changes {
		if c.Delta < -0.1 || c.Delta > 0.3 {
			t.Fatalf("%+v", c)
		}
	}
	// Guests so insensitive would pay far more than the guardrail allows.
	if !slices.ContainsFunc(p.Changes, func(c refine.Change) bool { return c.Limited && c.Delta == -0.1 && c.High < -0.2 }) {
		t.Error("no interval shows that the best price lies beyond the guardrail")
	}
}

func TestEvidenceCountsANightOnceAndIntervalsAreNotTheGuardrails(t *testing.T) {
	t.Parallel()
	m := features.NewMorning(sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}, hotel.NewDate(2017, 3, 1))
	limits := m.Property.Guardrails
	p, err := pricing.Refine(m, zakrules.Default())
	if err != nil || len(p.Changes) == 0 {
		t.Fatal(p, err)
	}
	for _, c := range p.Changes {
		if c.Nights > p.Nights || c.Nights > 100 && c.High-c.Low > (limits.MaxAdjustment-limits.MinAdjustment)/2 || c.ElasticityDoubt <= 0 {
			t.Fatalf("of %d nights: %+v", p.Nights, c)
		}
	}
}

func TestTooFewNightsAreRefused(t *testing.T) {
	t.Parallel()
	for _, nights := range []int{0, refine.MinNights - 1} {
		if _, err := propose(inn(100, nights, always(20)), zakrules.Default(), 1); !errors.Is(err, hotel.ErrInvalid) {
			t.Errorf("%d nights: got %v", nights, err)
		}
	}
}
