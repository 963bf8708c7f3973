package hotel

import "time"

// Season gives a product another price on the same nights of every year.
type Season struct {
	// From and To are the first and last night, as 07-15. A season may run over the new year.
	From    string  `json:"from"`
	To      string  `json:"to"`
	Percent float64 `json:"percent"`
	Amount  Money   `json:"amount"`
}

const monthDay = "01-02"

func (s Season) covers(day string) bool {
	if s.From <= s.To {
		return s.From <= day && day <= s.To
	}
	return s.From <= day || day <= s.To
}

// On returns p with the Percent and Amount that hold on a night.
func (p Product) On(night Date) Product {
	if len(p.Seasons) == 0 {
		return p
	}
	day := night.String()[len("2006-"):]
	for _, s := range p.Seasons {
		if s.covers(day) {
			p.Percent, p.Amount = s.Percent, s.Amount
		}
	}
	return p
}

func validateSeasons(field string, p Product) error {
	const most = 53
	if len(p.Seasons) > most {
		return invalidField(field, "%q has more than %d seasons", p.Code, most)
	}
	for i, s := range p.Seasons {
		for _, day := range []string{s.From, s.To} {
			if _, err := time.Parse(monthDay, day); err != nil {
				return invalidField(field, "a season of %q has the night %q; write the month and the day, as 07-15", p.Code, day)
			}
		}
		if err := validatePrice(field, p.Code, s.Percent, s.Amount); err != nil {
			return err
		}
		for _, earlier := range p.Seasons[:i] {
			if earlier.covers(s.From) || s.covers(earlier.From) {
				return invalidField(field, "the seasons of %q that start on %s and %s overlap", p.Code, earlier.From, s.From)
			}
		}
	}
	return nil
}
