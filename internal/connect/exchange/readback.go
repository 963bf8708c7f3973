package exchange

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pricer/hotel"
	"pricer/internal/connect"
)

// difference is a rate that the other side holds in place of the published one.
type difference struct {
	line         Line
	night        hotel.Date
	theirs, ours hotel.Money
}

// readBack compares the other side's rates with the offer's, if it can say what it holds.
func (p *pushing) readBack(ctx context.Context, nights hotel.Span) (differences []difference, err error) {
	reader, ok := p.to.(connect.RateReader)
	if !ok || !p.account.Carries(hotel.RatesTopic) || nights.To < nights.From || len(p.offer.Lines) == 0 {
		return nil, nil
	}
	products := p.offer.products()
	ranges, err := reader.Rates(ctx, products, nights)
	if err == nil && len(ranges) == 0 {
		err = errors.New("no rates came when they were read back")
	}
	for _, r := range ranges {
		line := p.offer.Lines[slices.Index(products, r.Product)]
		for night := max(r.Nights.From, nights.From); night <= min(r.Nights.To, nights.To); night++ {
			if ours, err := p.offer.Rate(line, night); err == nil && ours != r.Value {
				differences = append(differences, difference{line, night, r.Value, ours})
			}
		}
	}
	return differences, err
}

// doubt has those nights sent again.
func (p *pushing) doubt(differences []difference) {
	for _, d := range differences {
		delete(p.held.Rates, d.night)
	}
}

// audit looks for rates that have been changed at the vendor's since they were delivered.
func (p *pushing) audit(ctx context.Context) error {
	differences, err := p.readBack(ctx, p.offer.Nights)
	if err != nil || len(differences) == 0 {
		return err
	}
	p.doubt(differences)
	p.note("%s. They are being set back. To sell at another price, override the night in Pricer.", p.describe(differences))
	return save(ctx, p.session, &p.held)
}

func (p *pushing) describe(differences []difference) string {
	first, money := differences[0], p.property.Currency
	product := first.line.Plan.Code
	if first.line.Room.Code != "" {
		product = first.line.Room.Code + " on " + product
	}
	text := fmt.Sprintf("%s holds %s for %s on %s, where %s is on sale", KindOf(p.account.Kind).Title,
		money.Format(first.theirs), product, first.night, money.Format(first.ours))
	if len(differences) > 1 {
		text += fmt.Sprintf(", and differs in %d more", len(differences)-1)
	}
	return text
}
