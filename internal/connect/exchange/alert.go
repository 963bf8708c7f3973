package exchange

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
)

const (
	alertEvery = time.Minute
	// patience is how long a fault that may pass by itself lasts before a person is told.
	patience = 15 * time.Minute
	// summaryHour is by the hotel's clock.
	summaryHour = 7
)

// trouble is something that a person should know. It is told once, by its Key, and again when it has gone.
type trouble struct {
	Key     string `json:"key"`
	Subject string `json:"subject"`
	// Mended is the subject of the second message.
	Mended string `json:"mended"`

	detail string
	// young marks one that is not yet worth telling, but is not mended either.
	young bool
}

// told is what one channel has been told.
type told struct {
	Troubles  []trouble  `json:"troubles"`
	SummaryOn hotel.Date `json:"summary_on,omitzero"`
}

// alert works from what is wrong now, not from events, so none is lost while a channel is down.
func (s *session) alert(ctx context.Context, to connect.Notifier) (rest, error) {
	var state told
	next := rest{For: alertEvery}
	if err := load(s, &state); err != nil {
		return next, err
	}
	troubles, err := db.Read(ctx, s.store, s.property.ID, func(tx *db.Tx) ([]trouble, error) { return s.troubles(ctx, tx) })
	if err != nil {
		return next, err
	}
	tell := func(subject, text string, remember func()) {
		if err == nil {
			err = to.Notify(ctx, s.property.Name+": "+subject, text)
		}
		if err == nil {
			remember()
			next.Done, err = true, save(ctx, s, &state)
		}
	}
	for _, t := range slices.Clone(state.Troubles) {
		if !slices.ContainsFunc(troubles, t.is) {
			tell(t.Mended, "This follows the alert “"+t.Subject+"”.", func() { state.Troubles = slices.DeleteFunc(state.Troubles, t.is) })
		}
	}
	for _, t := range troubles {
		if s.account.Carries(hotel.AlertsTopic) && !t.young && !slices.ContainsFunc(state.Troubles, t.is) {
			tell(t.Subject, t.detail, func() { state.Troubles = append(state.Troubles, t) })
		}
	}
	if now := s.now().In(s.property.Location()); err == nil && s.account.Carries(hotel.SummaryTopic) && now.Hour() >= summaryHour && state.SummaryOn < hotel.DateOf(now) {
		var text string
		text, err = db.Read(ctx, s.store, s.property.ID, func(tx *db.Tx) (string, error) { return summary(ctx, tx, hotel.DateOf(now), troubles) })
		tell("the morning of "+now.Format("Monday 2 January"), text, func() { state.SummaryOn = hotel.DateOf(now) })
	}
	return next, err
}

func (t trouble) is(other trouble) bool { return t.Key == other.Key }

func (s *session) troubles(ctx context.Context, tx *db.Tx) (troubles []trouble, err error) {
	const staysOnSale = "The prices on sale stay as they are until then."
	latest, err := tx.LatestAttempt(ctx)
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	if outcome := map[db.RunStatus]string{db.Held: "was held", db.Failed: "failed"}[latest.Status]; outcome != "" && (latest.Scheduled || !latest.Replay) {
		troubles = append(troubles, trouble{Key: "run", Subject: fmt.Sprintf("the run of %s %s", latest.AsOf, outcome), Mended: "prices are being made again",
			detail: latest.Message + "\n\nOpen Today in Pricer to mend it. " + staysOnSale})
	}
	waiting, err := tx.WaitingRun(ctx)
	if err == nil {
		troubles = append(troubles, trouble{Key: "approval", Subject: "new prices wait for approval", Mended: "no prices wait for approval now",
			detail: fmt.Sprintf("Open Act in Pricer to review the prices of %s. %s", waiting.AsOf, staysOnSale)})
	} else if !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	connections, err := tx.Connections(ctx)
	for _, c := range connections {
		switch health, failing := worst(c); {
		case c.Name == s.connection.Name:
		case StatusOf(c).State == Working: // new settings have yet to prove themselves
			troubles = append(troubles, trouble{Key: "connection " + c.Name, young: true})
		case failing:
			troubles = append(troubles, trouble{Key: "connection " + c.Name,
				Subject: "the connection “" + c.Name + "” is not working", Mended: "the connection “" + c.Name + "” no longer fails",
				detail: fmt.Sprintf("Since %s: %s\n\nOpen Connections in Pricer.", health.FailingSince.In(s.property.Location()).Format("2 Jan, 15:04"), health.Problem),
				young:  c.Hold == db.Paused || c.Hold == "" && !health.NeedsPerson && s.now().Sub(*health.FailingSince) < patience})
		}
	}
	return troubles, err
}

// summary is last night, the pickup, the coming week's BAR, and whatever is wrong.
func summary(ctx context.Context, tx *db.Tx, today hotel.Date, troubles []trouble) (string, error) {
	var text strings.Builder
	for _, t := range troubles {
		if !t.young {
			fmt.Fprintf(&text, "Needs attention: %s.\n", t.Subject)
		}
	}
	onSale, err := tx.OnSale(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		return text.String() + "No prices have been made yet.", nil
	} else if err != nil {
		return "", err
	}
	money := tx.Property.Currency
	if onSale.AsOf == today {
		calendar, err := tx.Calendar(ctx, onSale.Run)
		if err != nil {
			return "", err
		}
		recap := calendar.Recap.ThisYear
		fmt.Fprintf(&text, "Last night: %d of %d rooms, %s %s.\nYesterday's pickup: %+d room nights net, with %d cancelled.\n",
			recap.LastNight.Rooms, tx.Property.Rooms, money.Format(recap.LastNight.Revenue), money, recap.Day.Net, recap.Day.Cancelled)
	} else {
		fmt.Fprintf(&text, "The latest prices are from the morning of %s.\n", onSale.AsOf)
	}
	fmt.Fprintf(&text, "\nBAR in %s, version %d:\n", money, onSale.Version)
	for night := today; night < today+7; night++ {
		if i, ok := onSale.Index(night); ok {
			fmt.Fprintf(&text, "%s  %s\n", night.Time().Format("Mon 2 Jan"), money.Format(onSale.Rates[i]))
		}
	}
	return text.String(), nil
}
