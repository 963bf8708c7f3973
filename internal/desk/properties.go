package desk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/schedule"
	"pricer/internal/serving"
	"pricer/pricing"
)

// SetProperty is EditProperty that first creates the property, with the default
// settings, if there is none.
func (d *Desk) SetProperty(ctx context.Context, actor, id string, edit func(*hotel.Property) error) (hotel.Property, error) {
	p, err := d.EditProperty(ctx, actor, id, edit)
	if !errors.Is(err, hotel.ErrNotFound) {
		return p, err
	}
	if p, err = edited(hotel.NewProperty(id), edit); err != nil {
		return p, err
	}
	if created, err := d.Store.CreateProperty(ctx, p, actor); created || err != nil {
		return p, err
	}
	return d.EditProperty(ctx, actor, id, edit) // someone else has just created it
}

// EditProperty changes a property's settings. A new live policy, room types and
// rate plans go to the gate at once; the other settings act from the next run or repricing.
func (d *Desk) EditProperty(ctx context.Context, actor, id string, edit func(*hotel.Property) error) (hotel.Property, error) {
	return d.editProperty(ctx, actor, id, 0, edit)
}

// ChooseLive is EditProperty for someone who has seen what the change does to that version.
func (d *Desk) ChooseLive(ctx context.Context, actor, id string, seen int64, edit func(*hotel.Property) error) error {
	_, err := d.editProperty(ctx, actor, id, seen, edit)
	return err
}

func (d *Desk) editProperty(ctx context.Context, actor, id string, seen int64, edit func(*hotel.Property) error) (p hotel.Property, err error) {
	err = d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		was := tx.Property
		if p, err = edited(was, edit); err != nil {
			return err
		}
		changes, err := differences(was, p)
		if err := errors.Join(err, stillOnSale(gate, seen)); err != nil || changes == "" {
			return err
		}
		if p.Currency != was.Currency {
			if err := refuseIfPriced(ctx, tx); err != nil {
				return err
			}
		}
		if err := errors.Join(tx.SetProperty(ctx, p), tx.Audit(ctx, actor, "changed the settings", changes)); err != nil {
			return err
		}
		if err := gate.ChangePublishing(ctx, was.Publishing); err != nil {
			return err
		}
		if p.LivePolicy != was.LivePolicy {
			if err := gate.ChangePolicy(ctx); err != nil {
				return err
			}
		}
		cause := hotel.ByProducts
		if p.Rooms != was.Rooms || p.MaxOverbooking != was.MaxOverbooking || p.WalkCost != was.WalkCost || p.Reprice != was.Reprice {
			if err := tx.AskRepricing(ctx); err != nil {
				return err
			}
			cause = hotel.ByInventory
		}
		return gate.Amend(ctx, cause, fmt.Sprintf("%.*s", hotel.MaxText, changes))
	})
	return p, err
}

// Remarks says what looks wrong about a property's settings, against the books of its last run.
func Remarks(s *serving.Snapshot) (remarks []string) {
	const oversoldBy = 1.6
	fullest, night := 0.0, hotel.Date(0)
	for i := 0; s.Calendar != nil && i < len(s.Calendar.Nights); i++ {
		if state := &s.Calendar.Nights[i].State; state.RoomsTY != nil && *state.RoomsTY > fullest {
			fullest, night = *state.RoomsTY, state.Date
		}
	}
	if fullest > oversoldBy*float64(s.Property.Rooms) {
		remarks = append(remarks, fmt.Sprintf("%.0f rooms are booked for %s, and the property is set to %d. Check its number of rooms.", fullest, night, s.Property.Rooms))
	}
	return remarks
}

func edited(p hotel.Property, edit func(*hotel.Property) error) (hotel.Property, error) {
	if err := edit(&p); err != nil {
		return p, err
	}
	_, unknown := pricing.Find(p.LivePolicy)
	return p, errors.Join(p.Validate(), unknown, schedule.Check(p.Schedule))
}

// refuseIfPriced stops a change of currency from relabelling stored amounts.
func refuseIfPriced(ctx context.Context, tx *db.Tx) error {
	p := tx.Property
	records, err := tx.HasRecords(ctx)
	runs, runsErr := tx.Runs(ctx, 100)
	runs = slices.DeleteFunc(runs, func(r db.Run) bool { return r.Status == db.Failed || r.Status == db.Held })
	overrides, overridesErr := tx.Overrides(ctx)
	if err := errors.Join(err, runsErr, overridesErr); err != nil {
		return err
	}
	if records || len(runs)+len(overrides)+len(p.RoomTypes)+len(p.RatePlans) > 0 {
		return hotel.Conflictf("%s already holds amounts in %s, so its currency cannot change; create a new property", p.ID, p.Currency)
	}
	return nil
}

// differences lists the settings that differ, by their API names, for the audit log.
func differences(was, now hotel.Property) (string, error) {
	var fields [2]map[string]json.RawMessage
	for i, p := range []hotel.Property{was, now} {
		text, err := json.Marshal(struct {
			Settings
			Products
			Events   []hotel.Event   `json:"events,omitempty"`
			Segments []hotel.Segment `json:"segments,omitempty"`
		}{SettingsOf(p), ProductsOf(p), p.Events, p.Segments})
		if err == nil {
			err = json.Unmarshal(text, &fields[i])
		}
		if err != nil {
			return "", err
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(fields[0])), maps.Keys(fields[1]))
	slices.Sort(names)
	var changes []string
	for _, name := range slices.Compact(names) {
		if before, after := string(fields[0][name]), string(fields[1][name]); before != after {
			changes = append(changes, fmt.Sprintf("%s from %s to %s", name, cmp.Or(before, "none"), cmp.Or(after, "none")))
		}
	}
	return strings.Join(changes, "; "), nil
}
