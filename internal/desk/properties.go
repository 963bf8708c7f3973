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

// EditProperty changes a property's settings. A new live policy is served at
// once; the other settings act from the next run.
func (d *Desk) EditProperty(ctx context.Context, actor, id string, edit func(*hotel.Property) error) (p hotel.Property, err error) {
	err = d.change(ctx, id, func(tx *db.Tx) error {
		was := tx.Property
		if p, err = edited(was, edit); err != nil {
			return err
		}
		changes, err := differences(was, p)
		if err != nil || changes == "" {
			return err
		}
		if p.Currency != was.Currency {
			if err := refuseIfPriced(ctx, tx); err != nil {
				return err
			}
		}
		if err := errors.Join(tx.SetProperty(ctx, p), tx.Audit(ctx, actor, "changed the settings", changes)); err != nil || p.LivePolicy == was.LivePolicy {
			return err
		}
		return publish.Republish(ctx, tx, d.Now())
	})
	return p, err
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
	runs = slices.DeleteFunc(runs, func(r db.Run) bool { return r.Status == db.Failed })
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
			Events []hotel.Event `json:"events,omitempty"`
		}{SettingsOf(p), ProductsOf(p), p.Events})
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
