package hotel

// Product is a room type or a rate plan. Its price hangs off another: a room
// type's off the BAR, a rate plan's off the room type's.
type Product struct {
	Code    string  `json:"code"`
	Name    string  `json:"name"`
	Percent float64 `json:"percent"` // 25 is a quarter dearer
	Amount  Money   `json:"amount"`  // added per night, after Percent
}

// Price returns the product's nightly rate, given the rate that it hangs off.
func (p Product) Price(parent Money) Money { return parent.Adjust(p.Percent/100) + p.Amount }

func validateProducts(field string, products []Product) error {
	seen := make(map[string]bool, len(products))
	for _, p := range products {
		switch {
		case !ValidCode(p.Code):
			return invalidField(field, "code %q must be 1 to 64 letters, digits, dots, dashes or underscores", p.Code)
		case seen[p.Code]:
			return invalidField(field, "code %q is listed twice", p.Code)
		case !(p.Percent > -100 && p.Percent <= 10000):
			return invalidField(field, "percent of %q must be above -100 and at most 10000", p.Code)
		case p.Amount < -MaxMoney || p.Amount > MaxMoney:
			return invalidField(field, "amount of %q is too large for a room price", p.Code)
		}
		if err := CheckText(field, p.Name); err != nil {
			return err
		}
		seen[p.Code] = true
	}
	return nil
}
