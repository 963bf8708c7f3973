package publish

import (
	"fmt"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

const (
	// wildBase is the factor by which a night's base may never change unconfirmed,
	// however wide the guardrails are.
	wildBase = 4
	// strayBase is how far a night that is not on sale yet may stand from the year's
	// median base. A slipped decimal point is ten; a resort's dearest night, about four.
	strayBase = 6
)

// baseJumped finds the nights whose base BAR would carry the price past the daily
// move limit, since the adjustment bounds follow the base and overrule that limit.
func baseJumped(m *features.Morning, b baseline) finding {
	bases := make([]float64, hotel.Horizon)
	for i := range bases {
		bases[i] = float64(m.BaseBAR(m.AsOf.Add(i)).Rate)
	}
	usual, money := hotel.Money(features.Median(slices.Clone(bases))), m.Property.Currency
	var first string
	nights := 0
	for i := range bases {
		night := m.AsOf.Add(i)
		base := m.BaseBAR(night)
		against, words, odd := usual, "where the usual night has", pricing.Factor(base.Rate, usual) > strayBase && base.Source != features.Derived
		if j, onSale := b.prices.Index(night); onSale {
			against, words = b.prices.Base[j], "and was"
			odd = pricing.Factor(base.Rate, against) > wildBase || pricing.Rebased(m.Property.Guardrails, against, base, b.prices.Recommended.Rates[j])
		}
		if !odd {
			continue
		}
		if nights++; nights == 1 {
			first = fmt.Sprintf("The base BAR of %s is %s, %s %s", night, money.Format(base.Rate), words, money.Format(against))
		}
	}
	switch nights {
	case 0:
		return finding{}
	case 1:
		return saw("%s. Correct it, or undo its import.", first)
	}
	return saw("%s; %d nights are as far out. Correct them, or undo their import.", first, nights)
}
