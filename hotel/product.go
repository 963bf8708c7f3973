package hotel

import "slices"

// Product is a room type or a rate plan. Its price hangs off another: a room
// type's off the BAR, a rate plan's off the room type's.
type Product struct {
	Code    string  `json:"code"`
	Name    string  `json:"name"`
	Percent float64 `json:"percent"` // 25 is a quarter dearer
	Amount  Money   `json:"amount"`  // added per night, after Percent
	// Seasons replace Percent and Amount on their nights: see On.
	Seasons []Season `json:"seasons,omitempty"`
	// Rooms is how many a room type has. With zero it never closes by itself.
	Rooms int `json:"rooms,omitempty"`
}

// IsCalled reports whether a reservation's room type is p's code or name, in any letter case and spacing.
func (p Product) IsCalled(name string) bool {
	key := SegmentKey(name)
	return key != "" && (key == SegmentKey(p.Code) || key == SegmentKey(p.Name))
}

func (p Product) equal(other Product) bool {
	return p.Code == other.Code && p.Name == other.Name && p.Percent == other.Percent && p.Amount == other.Amount &&
		p.Rooms == other.Rooms && slices.Equal(p.Seasons, other.Seasons)
}

// Limits on products. The length of a code is OpenTravel's.
const maxProducts, maxProductCode = 50, 16

// Products are everything that is priced from the BAR, and how.
type Products struct {
	RoomTypes []Product `json:"room_types"`
	RatePlans []Product `json:"rate_plans"`
	MinRate   Money     `json:"min_rate"`
	Rounding  Money     `json:"rounding"`
}

// Products returns p's room types and rate plans. Without any it is zero.
func (p *Property) Products() Products {
	if len(p.RoomTypes)+len(p.RatePlans) == 0 {
		return Products{}
	}
	return Products{p.RoomTypes, p.RatePlans, p.Guardrails.MinRate, p.Guardrails.Rounding}
}

// Equal reports whether the two sell the same things at the same prices.
func (ps Products) Equal(other Products) bool {
	return slices.EqualFunc(ps.RoomTypes, other.RoomTypes, Product.equal) && slices.EqualFunc(ps.RatePlans, other.RatePlans, Product.equal) &&
		ps.MinRate == other.MinRate && max(1, ps.Rounding) == max(1, other.Rounding)
}

// Rate returns the nightly rate of a room type on a rate plan, rounded, and no
// lower than MinRate unless the BAR itself is. The zero Product changes nothing.
// It never gives a room away. Pass each product as it is On the night.
func (ps Products) Rate(bar Money, room, plan Product) (Money, error) {
	rate := room.price(bar)
	if rate > 0 {
		rate = plan.price(rate)
	}
	step := max(1, ps.Rounding)
	switch {
	case rate == bar:
		return bar, nil
	case rate <= 0 && ps.MinRate == 0:
		return 0, Conflictf("room type %q on rate plan %q would cost nothing or less; mend their amounts", room.Code, plan.Code)
	}
	floor := min(bar, (max(1, ps.MinRate)+step-1)/step*step)
	return max(floor, (rate+step/2)/step*step), nil
}

func (p Product) price(parent Money) Money { return parent.Adjust(p.Percent/100) + p.Amount }

func validateProducts(field string, products []Product) error {
	if len(products) > maxProducts {
		return invalidField(field, "%s has more than %d entries", field, maxProducts)
	}
	seen := make(map[string]bool, len(products))
	for _, p := range products {
		switch {
		case !ValidCode(p.Code) || len(p.Code) > maxProductCode:
			return invalidField(field, "code %q must be 1 to %d letters, digits, dots, dashes or underscores", p.Code, maxProductCode)
		case seen[p.Code]:
			return invalidField(field, "code %q is listed twice", p.Code)
		case p.Rooms < 0 || p.Rooms > MaxRooms:
			return invalidField(field, "the rooms of %q must be between 0 and %d", p.Code, MaxRooms)
		case p.Rooms > 0 && field == "rate_plans":
			return invalidField(field, "the rate plan %q has no rooms of its own; give them to a room type", p.Code)
		}
		if err := firstError(validatePrice(field, p.Code, p.Percent, p.Amount), validateSeasons(field, p), CheckText(field, p.Name)); err != nil {
			return err
		}
		seen[p.Code] = true
	}
	return nil
}

func validatePrice(field, code string, percent float64, amount Money) error {
	switch {
	case !(percent > -100 && percent <= 10000):
		return invalidField(field, "percent of %q must be above -100 and at most 10000", code)
	case amount < -MaxMoney || amount > MaxMoney:
		return invalidField(field, "amount of %q is too large for a room price", code)
	}
	return nil
}
