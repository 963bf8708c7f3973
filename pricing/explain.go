package pricing

import (
	"fmt"
	"math"
	"strconv"

	"pricer/features"
	"pricer/hotel"
)

// Explanation is one factor of a state in a revenue manager's words.
type Explanation struct {
	Name     string `json:"name"`
	Sign     int    `json:"sign" doc:"1, -1, or 0 when unknown."`
	Sentence string `json:"sentence"`
}

// wording describes a factor. In its sentence, 1 and 2 are the factor's Sides and
// 3 is the comparison, one of more, same and less.
type wording struct {
	name, sentence   string
	more, same, less string
}

var wordings = [len(features.Factors{})]wording{
	features.Pace:        {"Books", "Rooms on the books stand at %[1]s, %[3]s last year's %[2]s at the same days out.", "ahead of", "level with", "behind"},
	features.Price:       {"Price", "The price is %[1]s, %[3]s last year's %[2]s.", "above", "the same as", "below"},
	features.Pickup:      {"Pickup", "Rooms picked up over the last week average %[2]s a day, %[3]s last year's %[1]s.", "slower than", "the same as", "faster than"},
	features.Outlook:     {"Forecast", "The forecast of final rooms is %[1]s, %[3]s last year's %[2]s.", "above", "level with", "below"},
	features.Competition: {"Competitors", "Competitors ask %[1]s, %[3]s the base BAR of %[2]s.", "more than", "the same as", "less than"},
	features.Elastic:     {"Elasticity", "Elasticity is %[1]s, %[3]s.", "so guests are sensitive to price", "so price and rooms sold balance", "so guests are not very sensitive to price"},
}

// Explain puts the six factors into words, and says why any is unknown.
func Explain(s *features.State, money hotel.Currency) []Explanation {
	explanations := make([]Explanation, len(wordings))
	for factor, sign := range s.Factors() {
		w := wordings[factor]
		explanations[factor] = Explanation{w.name, sign, "Unknown: " + missing(s, factor) + "."}
		a, b, known := s.Sides(factor)
		if !known {
			continue
		}
		comparison := w.same
		if a > b {
			comparison = w.more
		} else if a < b {
			comparison = w.less
		}
		format := func(x float64) string { return strconv.FormatFloat(math.Round(100*x)/100+0, 'f', -1, 64) }
		if factor == features.Price || factor == features.Competition {
			format = func(x float64) string { return money.Format(money.Money(x)) }
		}
		explanations[factor].Sentence = fmt.Sprintf(w.sentence, format(a), format(b), comparison)
	}
	return explanations
}

func missing(s *features.State, factor int) string {
	switch {
	case factor == features.Elastic:
		return "the property sets no elasticity, and the estimate is not yet clearly on one side of 1"
	case factor == features.Competition:
		return fmt.Sprintf("no competitor had a bookable rate in the last %d days' shops", features.ShopLife)
	case factor == features.Outlook && s.ForecastTY == nil:
		return "there is too little history for a forecast"
	case factor == features.Outlook && s.RoomsLY != nil:
		return "last year's night is not over yet"
	case s.RoomsLY == nil:
		return "the history does not reach this point of last year"
	case factor == features.Price:
		return "one of the two years has no paid room on the books"
	}
	return "this year's figure is missing"
}
