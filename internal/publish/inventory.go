package publish

import (
	"cmp"
	"context"
	"slices"

	"pricer/hotel"
)

// ReplaceOutOfOrder makes entries all that a connection has out of order from a
// night on. If that is so already, nothing changes.
func (g *Gate) ReplaceOutOfOrder(ctx context.Context, source string, from hotel.Date, entries []hotel.OutOfOrder) error {
	stored, err := g.tx.OutOfOrder(ctx, hotel.Span{From: from})
	if err != nil {
		return err
	}
	stored = slices.DeleteFunc(stored, func(o hotel.OutOfOrder) bool { return o.Source != source })
	for _, o := range entries {
		if err := o.Validate(); err != nil {
			return err
		}
	}
	if entries = reportedBy(source, from, entries); slices.Equal(entries, reportedBy(source, from, stored)) {
		return nil
	}
	var ids []int64
	for _, o := range stored {
		ids = append(ids, o.ID)
	}
	if err := g.tx.EndOutOfOrder(ctx, ids, from); err != nil {
		return err
	}
	if err := g.tx.AddOutOfOrder(ctx, entries); err != nil {
		return err
	}
	return g.Amend(ctx, hotel.ByInventory, "rooms out of order, from "+source)
}

// reportedBy returns the entries' nights from a night on, in a form that can be compared.
func reportedBy(source string, from hotel.Date, entries []hotel.OutOfOrder) (cut []hotel.OutOfOrder) {
	for _, o := range entries {
		if o.ID, o.Source, o.From = 0, source, max(o.From, from); o.To >= from {
			cut = append(cut, o)
		}
	}
	slices.SortFunc(cut, func(a, b hotel.OutOfOrder) int {
		return cmp.Or(a.From.Sub(b.From), a.To.Sub(b.To), a.Rooms-b.Rooms, cmp.Compare(a.RoomType, b.RoomType), cmp.Compare(a.Reason, b.Reason))
	})
	return cut
}
