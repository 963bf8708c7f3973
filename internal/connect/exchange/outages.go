package exchange

import (
	"context"
	"maps"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/publish"
)

// outOfOrder is read hourly, since it takes many calls and seldom changes.
func (p *pulling) outOfOrder(ctx context.Context) error {
	now := p.now()
	if !p.account.Carries(hotel.OutOfOrderTopic) || now.Sub(p.OutOfOrderAt).Abs() < time.Hour {
		return nil
	}
	today := p.property.Today(now)
	nights := hotel.Span{From: today, To: today + hotel.Horizon - 1}
	outages, err := p.from.OutOfOrder(ctx, nights)
	if err != nil {
		return err
	}
	err = publish.Change(ctx, p.store, p.property.ID, p.connection.Name, p.now, func(_ *db.Tx, gate *publish.Gate) error {
		return gate.ReplaceOutOfOrder(ctx, p.connection.Name, today, p.entries(outages, nights))
	})
	if err != nil {
		return err
	}
	p.OutOfOrderAt = now
	return save(ctx, p.session, &p.cursor)
}

// entries sums the outages by the hotel's room type and merges like nights. The
// vendor's reasons are left behind, since they may name a guest.
func (p *pulling) entries(outages []connect.Outage, nights hotel.Span) (entries []hotel.OutOfOrder) {
	rooms := map[string]map[hotel.Date]int{}
	for _, o := range outages {
		code := p.account.RoomTypeOf(o.RoomType)
		if rooms[code] == nil {
			rooms[code] = map[hotel.Date]int{}
		}
		for night := max(o.Nights.From, nights.From); night <= min(o.Nights.To, nights.To); night++ {
			rooms[code][night] += o.Rooms
		}
	}
	var ranges []connect.Range[int]
	for code, byNight := range rooms {
		for _, night := range slices.Sorted(maps.Keys(byNight)) {
			ranges = connect.Extend(ranges, connect.Product{RoomType: code}, night, min(byNight[night], p.property.Rooms))
		}
	}
	for _, r := range ranges {
		entries = append(entries, hotel.OutOfOrder{From: r.Nights.From, To: r.Nights.To, Rooms: r.Value, RoomType: r.RoomType,
			Reason: "Out of order in " + KindOf(p.account.Kind).Title})
	}
	return entries
}
