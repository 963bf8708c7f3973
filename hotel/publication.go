package hotel

import (
	"slices"
	"time"
)

// Cause says what led to a publication.
type Cause string

// The causes.
const (
	ByRun         Cause = "run"
	ByPolicy      Cause = "policy"      // a new live policy
	ByOverride    Cause = "override"    // one was set or ended
	ByExpiry      Cause = "expiry"      // an override's last day passed
	ByProducts    Cause = "products"    // room types, rate plans, or the floor and rounding of derived prices
	ByRestriction Cause = "restriction" // a person set or lifted one
	ByInventory   Cause = "inventory"   // rooms went out of order or came back, or less may be overbooked
	ByReprice     Cause = "reprice"     // prices followed the books within the day
	ByBooks       Cause = "books"       // a night or a room type filled, or had room again
	ByRestore     Cause = "restore"     // an earlier version went on sale again
	ByBackup      Cause = "backup"      // the database was restored
)

// Publication is everything that a booking system may sell from. A property's
// publications are only ever appended, and the latest is on sale.
type Publication struct {
	// PriceList holds the rates on sale: Recommended, with Overrides in their place.
	PriceList
	// Recommended holds the policy's rates, for the same nights and bases.
	Recommended PriceList
	// Overrides are those in force, by night. Some may lie beyond the price list.
	Overrides []Override
	Products  Products
	// Advice and Manual, which is by night, are what the Restrictions follow from.
	Advice Advice
	Manual []ManualRestriction
	// SoldOut holds the codes of the room types that are closed on each night. It is nil if none ever is.
	SoldOut [][]string

	// Run made the calendar that explains the rates, and Policy was live in it.
	Run    int64
	Policy string
	// ReadAt is when the records behind the rates were read.
	ReadAt time.Time
	// Day is the hotel's day on which this went on sale. In a Replay it is the replayed morning.
	Day    Date
	Replay bool

	// Version goes up when anything that is sold changes, and only then. ChangedIn
	// holds the version that last changed each night, and ProductsVersion the products.
	Version, ProductsVersion int64
	ChangedIn                []int64
	// Changed counts the nights that differ from the publication before.
	Changed int

	Cause        Cause
	Author, Note string
	At           time.Time
}

// RateOf returns the price of night i for a room type on a rate plan. The zero Product changes nothing.
func (p *Publication) RateOf(i int, room, plan Product) (Money, error) {
	night := p.AsOf.Add(i)
	return p.Products.Rate(p.Rates[i], room.On(night), plan.On(night))
}

// RestrictionsOf returns what restricts night i for a room type, or for the
// whole hotel if roomType is empty. A list from before restrictions has none.
func (p *Publication) RestrictionsOf(i int, roomType string) Restrictions {
	if p.Restrictions == nil {
		return Restrictions{MinStay: 1}
	}
	r := p.Restrictions[i]
	r.Closed = r.Closed || slices.Contains(p.SoldOutOn(i), roomType)
	return r
}

// SoldOutOn returns the codes of the room types that have no room left on night i.
func (p *Publication) SoldOutOn(i int) []string {
	if p.SoldOut == nil {
		return nil
	}
	return p.SoldOut[i]
}

// Follow numbers p as the successor of before, which is zero for a first one.
func (p *Publication) Follow(before *Publication) {
	next := before.Version + 1
	p.Version, p.ProductsVersion, p.ChangedIn, p.Changed = before.Version, before.ProductsVersion, make([]int64, len(p.Rates)), 0
	if before.Version == 0 || !p.Products.Equal(before.Products) {
		p.ProductsVersion = next
	}
	for i := range p.Rates {
		if j, ok := before.Index(p.AsOf.Add(i)); ok && p.ProductsVersion != next && p.sellsLike(i, before, j) {
			p.ChangedIn[i] = before.ChangedIn[j]
		} else {
			p.Version, p.ChangedIn[i], p.Changed = next, next, p.Changed+1
		}
	}
}

// sellsLike reports whether a booking system can tell night i of p from night j of other.
func (p *Publication) sellsLike(i int, other *Publication, j int) bool {
	now, was := p.RestrictionsOf(i, ""), other.RestrictionsOf(j, "")
	if other.Restrictions == nil {
		was.SellLimit = now.SellLimit // it was not recorded
	}
	return p.Rates[i] == other.Rates[j] && now == was && slices.Equal(p.SoldOutOn(i), other.SoldOutOn(j))
}

// Repeats reports whether p, numbered by Follow, adds nothing to before, not even an explanation.
func (p *Publication) Repeats(before *Publication) bool {
	return p.Version == before.Version && p.Run == before.Run && p.ReadAt.Equal(before.ReadAt) &&
		slices.Equal(p.Overrides, before.Overrides) && slices.Equal(p.Manual, before.Manual) && slices.Equal(p.Recommended.Rates, before.Recommended.Rates)
}

// Index returns the position of night in l, and false if it is not there.
func (l *PriceList) Index(night Date) (int, bool) {
	i := night.Sub(l.AsOf)
	return i, i >= 0 && i < len(l.Rates)
}

// OverrideOn finds a night's override in a list ordered by night.
func OverrideOn(overrides []Override, night Date) (Override, bool) {
	i, found := slices.BinarySearchFunc(overrides, night, func(o Override, night Date) int { return o.Date.Sub(night) })
	if !found {
		return Override{}, false
	}
	return overrides[i], true
}
