package serving

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/schedule"
	"pricer/pricing"
)

// Snapshot is what is served for a property at one moment. It never changes.
type Snapshot struct {
	Property hotel.Property
	// Calendar is nil, and Run zero, before the property's first run.
	Calendar *pricing.Calendar
	Run      db.Run
	// Served and Overrides are nil for a calendar other than the one on sale.
	Served    *hotel.Publication
	Overrides []hotel.Override
	// Manual and OutOfOrder reach from the calendar's first night on.
	Manual     []hotel.ManualRestriction
	OutOfOrder []hotel.OutOfOrder
	// Booked holds today's bookings too, if the calendar is the one on sale.
	Booked     hotel.Booked
	Dismissals []db.Dismissal
	// Alert says why the latest attempt made no calendar, or is empty.
	Alert string
	// Held is the morning of that attempt if the checks held it, and else zero.
	Held    hotel.Date
	StaleAt time.Time
	// Undone is true if the prices on sale were made from an import that has been
	// undone. LastGood is then the version to restore, if there is one.
	Undone   bool
	LastGood int64

	// shadow is shadow mode's latest run, if that is newer than what is on sale.
	shadow *Snapshot

	announced int64
	// expiresAt is when an override next ends, or zero.
	expiresAt time.Time
	live      *pricing.Sheet
	standIn   string
	// restricted holds the restrictions, and capacity the rooms in order, beside the calendar's nights.
	restricted *hotel.Publication
	capacity   []int
}

// Stale reports whether a newer calendar should have been made by now.
func (s *Snapshot) Stale(now time.Time) bool { return !now.Before(s.StaleAt) }

// Policy names the policy that the snapshot's prices were published under. The
// property's live policy may be another, which waits for approval.
func (s *Snapshot) Policy() string {
	if s.Served != nil {
		return s.Served.Policy
	}
	return s.Property.LivePolicy
}

// Live returns the prices beneath the overrides. If they are the table's in
// another policy's place, why says so.
func (s *Snapshot) Live() (sheet *pricing.Sheet, why string) { return s.live, s.standIn }

// show makes c the snapshot's calendar. Where there is a publication, its rates
// are the live ones whatever c says: a calendar only explains them.
func (s *Snapshot) show(c *pricing.Calendar) *Snapshot {
	s.Calendar, s.StaleAt = c, schedule.StaleAt(&s.Property, s.Run)
	s.restricted, s.capacity = s.restrict(), hotel.Capacity(s.rooms(), s.OutOfOrder, c.AsOf, len(c.Nights))
	if s.live, s.standIn = c.Serving(s.Policy()); s.Served == nil {
		return s
	}
	sheet := *s.live
	sheet.Prices = slices.Clone(sheet.Prices)
	for i, rate := range s.Served.Recommended.Rates {
		if rate != sheet.Prices[i].Rate {
			sheet.Prices[i] = pricing.Priced{Rate: rate, Adjustment: rate.Over(s.Served.Base[i]), Reason: "It was restored from an earlier version."}
		}
	}
	s.live = &sheet
	return s
}

// OfCandidate returns the snapshot that publishing a candidate would serve.
func OfCandidate(p hotel.Property, c *publish.Candidate) *Snapshot {
	s := &Snapshot{Property: p, Run: c.Run, Served: c.Prices, Overrides: c.Prices.Overrides, Manual: c.Prices.Manual, Booked: c.Calendar.Booked()}
	return s.show(c.Calendar)
}

// Load reads a snapshot. It takes the calendar from old if it is still that run's.
func Load(ctx context.Context, tx *db.Tx, old *Snapshot) (s *Snapshot, err error) {
	s = &Snapshot{Property: tx.Property, announced: tx.Announced}
	if s.Overrides, err = tx.Overrides(ctx); err != nil {
		return nil, err
	}
	if s.Served, err = tx.OnSale(ctx); unlessMissing(err) != nil {
		return nil, err
	}
	if err = s.loadInventory(ctx, tx); err == nil && s.Served != nil {
		err = s.loadRun(ctx, tx, old)
	}
	if err != nil {
		return nil, err
	}
	if err := s.loadShadow(ctx, tx); err != nil {
		return nil, err
	}
	s.expiresAt = s.nextExpiry()
	latest, err := tx.LatestAttempt(ctx)
	if (latest.Status == db.Held || latest.Status == db.Failed) && latest.AsOf >= s.Latest().Run.AsOf {
		if s.Alert, s.Held = latest.Message, 0; latest.Status == db.Held {
			s.Held = latest.AsOf
		}
	}
	return s, unlessMissing(err)
}

func (s *Snapshot) loadInventory(ctx context.Context, tx *db.Tx) (err error) {
	first := cmp.Or(s.Served, &hotel.Publication{}).AsOf
	if s.Manual, err = tx.ManualRestrictions(ctx, first); err != nil {
		return err
	}
	if s.OutOfOrder, err = tx.OutOfOrder(ctx, hotel.Span{From: first}); err != nil || s.Served == nil {
		return err
	}
	if s.Dismissals, err = tx.Dismissals(ctx, first); err != nil {
		return err
	}
	books, err := tx.CheckedBooks(ctx)
	if s.Booked, s.Alert = books.Booked, books.Held; s.Alert != "" {
		s.Held = max(first, books.Booked.First)
	}
	return err
}

func (s *Snapshot) loadRun(ctx context.Context, tx *db.Tx, old *Snapshot) (err error) {
	if s.Run, err = tx.Run(ctx, s.Served.Run); err != nil {
		return err
	}
	c := old.Calendar
	if old.Run.ID != s.Run.ID || !old.Run.StartedAt.Equal(s.Run.StartedAt) {
		if c, err = tx.Calendar(ctx, s.Run.ID); err != nil {
			return err
		}
	}
	s.Run.Replay = s.Served.Replay
	if s.Undone, err = tx.UndoneSince(ctx, s.show(c).Served.ReadAt); err != nil || !s.Undone {
		return err
	}
	good, err := tx.LastGood(ctx)
	if err == nil {
		if s.Undone = good.Version != s.Served.Version; s.Undone {
			s.LastGood = good.Version
		}
	}
	return unlessMissing(err)
}

func (s *Snapshot) nextExpiry() time.Time {
	var lastDays []hotel.Date
	for _, o := range s.Overrides {
		if o.ExpiresOn != 0 {
			lastDays = append(lastDays, o.ExpiresOn)
		}
	}
	onSale := cmp.Or(s.Served, &hotel.Publication{})
	return publish.NextExpiry(&s.Property, onSale.Replay, onSale.At, lastDays)
}

func unlessMissing(err error) error {
	if errors.Is(err, hotel.ErrNotFound) {
		return nil
	}
	return err
}
