package exchange

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
)

// readBackEvery is how often a PMS is asked for all the rates that it should hold.
const readBackEvery = 6 * time.Hour

// held is what the other side is known to hold. A night is taken out before it is
// sent and put back once it has been taken, so one in doubt is always sent again.
type held struct {
	Rates        digests `json:"rates"`
	Restrictions digests `json:"restrictions"`
}

// pushing is a session that pushes.
type pushing struct {
	*session
	to    connect.Pusher
	offer Offer
	held  held
}

// push brings the other side up to the newest publication that has been queued for it.
func (s *session) push(ctx context.Context, to connect.Pusher) (rest, error) {
	c, idle := &s.connection, rest{For: readBackEvery}
	if c.Latest == nil || c.Latest.Status == db.Stopped || c.Unconfirmed || isUnmatched(&c.Settings) {
		return idle, nil
	}
	// Prices made from part of the books are not worth selling.
	if c.Publishing == hotel.Shadow || c.Tasks[db.Pull].Progress != nil {
		return rest{For: settlingTime}, nil
	}
	publication, err := db.Read(ctx, s.store, c.Property, func(tx *db.Tx) (*hotel.Publication, error) { return tx.Publication(ctx, c.Latest.Version) })
	if err != nil {
		return idle, err
	}
	p := &pushing{s, to, NewOffer(&c.Settings, publication, s.property.Today(s.now())), held{digests{}, digests{}}}
	if err := load(s, &p.held); err != nil {
		return idle, err
	}
	if c.Latest.Status == db.Undelivered {
		err = s.store.Change(ctx, c.Property, func(tx *db.Tx) error { return tx.BeginAttempt(ctx, c.Name, c.Latest.Message, s.now()) })
		if err == nil {
			s.attempting = c.Latest
		}
	} else {
		err = p.audit(ctx)
	}
	if err != nil {
		return idle, err
	}
	switch {
	case KindOf(c.Settings.Kind).batch > 0:
		err = p.sendChanges(ctx)
	case s.attempting != nil:
		err = to.Push(ctx, connect.Update{Publication: publication, Message: c.Latest.Message, QueuedAt: c.Latest.CreatedAt})
	default:
		return idle, nil
	}
	return rest{readBackEvery, true}, err
}

// sendChanges sends the nearest nights first, and gives way to a newer publication between two batches.
func (p *pushing) sendChanges(ctx context.Context) error {
	owed, err := p.owed()
	if err != nil {
		return err
	}
	nights := slices.Concat(slices.Collect(maps.Keys(owed.Rates)), slices.Collect(maps.Keys(owed.Restrictions)))
	slices.Sort(nights)
	var refused []difference
	for batch := range slices.Chunk(slices.Compact(nights), max(1, KindOf(p.account.Kind).batch/max(1, len(p.offer.Lines)))) {
		differences, err := p.send(ctx, batch, owed)
		if err != nil {
			return err
		}
		refused = append(refused, differences...)
	}
	if len(refused) > 0 {
		return fmt.Errorf("the rates were sent, but %s", p.describe(refused))
	}
	if err := checkMatches(&p.account.Connection, p.offer.Products); err != nil {
		return connect.Refusedf("%v, so its rates are no longer sent", err)
	}
	return nil
}

func (p *pushing) owed() (owed held, err error) {
	for _, known := range []digests{p.held.Rates, p.held.Restrictions} {
		maps.DeleteFunc(known, func(night hotel.Date, _ uint64) bool { return night < p.offer.Nights.From })
	}
	if p.account.Carries(hotel.RatesTopic) {
		owed.Rates, err = unlike(p.offer, p.held.Rates, p.offer.Rate)
	}
	if err == nil && p.account.Carries(hotel.RestrictionsTopic) {
		owed.Restrictions, err = unlike(p.offer, p.held.Restrictions, p.offer.Restriction)
	}
	return owed, err
}

// send pushes what is owed on some nights, reads the rates back if it can, and returns those that did not take.
func (p *pushing) send(ctx context.Context, nights []hotel.Date, owed held) ([]difference, error) {
	each := func(f func(known digests, night hotel.Date, sum uint64)) {
		for _, night := range nights {
			if sum, ok := owed.Rates[night]; ok {
				f(p.held.Rates, night, sum)
			}
			if sum, ok := owed.Restrictions[night]; ok {
				f(p.held.Restrictions, night, sum)
			}
		}
	}
	each(func(known digests, night hotel.Date, _ uint64) { delete(known, night) })
	if err := save(ctx, p.session, &p.held); err != nil {
		return nil, err
	} else if p.task.Woken {
		return nil, db.ErrVoid
	}
	update := connect.Update{Publication: p.offer.Publication,
		Rates: rangesOf(p.offer, nights, owed.Rates, p.offer.Rate), Restrictions: rangesOf(p.offer, nights, owed.Restrictions, p.offer.Restriction)}
	if err := p.to.Push(ctx, update); err != nil {
		return nil, err
	}
	differences, err := p.readBack(ctx, hotel.Span{From: nights[0], To: nights[len(nights)-1]})
	if err != nil {
		return nil, err
	}
	each(func(known digests, night hotel.Date, sum uint64) { known[night] = sum })
	p.doubt(differences)
	return differences, save(ctx, p.session, &p.held)
}

// record writes the turn into the log, and into the delivery that it attempted.
func (s *session) record(ctx context.Context, end db.TaskEnd, took time.Duration) error {
	log := s.log.With("property", s.task.Property, "connection", s.task.Name)
	switch {
	case s.attempting == nil && end.Problem != "":
		log.Warn("connection failed", "flow", s.task.Flow, "problem", end.Problem)
		return nil
	case s.attempting == nil || !end.Succeeded && end.Problem == "":
		return nil
	case end.Succeeded:
		log.Info("rates delivered", "message", s.attempting.Message, "attempt", s.attempting.Attempts+1)
	default:
		log.Warn("delivery failed", "message", s.attempting.Message, "attempt", s.attempting.Attempts+1, "problem", end.Problem)
	}
	outcome := db.Outcome{Answer: s.account.Client.Status, Problem: end.Problem, Took: took, RetryAt: end.Next}
	return s.store.Change(ctx, s.task.Property, func(tx *db.Tx) error {
		err := tx.EndAttempt(ctx, s.task.Name, s.attempting.Message, outcome)
		if outcome.Answer == http.StatusGone && s.account.Kind == hotel.Webhook {
			err = errors.Join(err, tx.MarkGone(ctx, &s.connection))
		}
		return err
	})
}
