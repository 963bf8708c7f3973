package tree

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
)

// Rules returns a rule for each leaf, in the order of models.Readable. Every state meets exactly one.
func (t *Tree) Rules() []models.Rule {
	var rules []models.Rule
	var walk func(at int, b box)
	walk = func(at int, b box) {
		n := &t.Nodes[at]
		if n.Right == 0 {
			rules = append(rules, t.rule(n, &b))
			return
		}
		left, right := b, b
		left[n.Input].high, right[n.Input].low = float64(n.Cut), float64(n.Cut)
		walk(at+1, left)
		walk(n.Right, right)
	}
	walk(0, everywhere())
	slices.SortStableFunc(rules, func(a, b models.Rule) int { return cmp.Or(b.Decisions-a.Decisions, cmp.Compare(b.Share, a.Share)) })
	return rules
}

// RuleFor returns the rule that a state meets.
func (t *Tree) RuleFor(v *models.Vector) models.Rule {
	b, at := everywhere(), 0
	for t.Nodes[at].Right != 0 {
		n := &t.Nodes[at]
		if at = t.next(at, v); at == n.Right {
			b[n.Input].low = float64(n.Cut)
		} else {
			b[n.Input].high = float64(n.Cut)
		}
	}
	return t.rule(&t.Nodes[at], &b)
}

// span is the values above low, up to and with high.
type span struct{ low, high float64 }

func (s span) holds(x float64) bool { return s.low < x && x <= s.high }
func (s span) hasLow() bool         { return !math.IsInf(s.low, 0) }
func (s span) hasHigh() bool        { return !math.IsInf(s.high, 0) }

// words writes the span with each end put by name, or "" if it has none.
func (s span) words(name func(float64) string) string {
	switch {
	case s.hasLow() && s.hasHigh():
		return name(s.low) + " to " + name(s.high)
	case s.hasLow():
		return "over " + name(s.low)
	case s.hasHigh():
		return "up to " + name(s.high)
	}
	return ""
}

// box is a span of each input.
type box [models.Width]span

func everywhere() (b box) {
	for i := range b {
		b[i] = span{math.Inf(-1), math.Inf(1)}
	}
	return b
}

func (t *Tree) rule(leaf *node, b *box) models.Rule {
	when := []string{b.daysOut(), b.hotelType()}
	for factor, unknown := range t.Unknown {
		when = append(when, b.factor(factor, unknown))
	}
	return models.Rule{
		When:       slices.DeleteFunc(when, func(condition string) bool { return condition == "" }),
		Adjustment: leaf.Mean, Pairs: leaf.Pairs, Decisions: leaf.Decisions, Share: leaf.Weight / t.Nodes[0].Weight,
	}
}

// dayInputs holds the inputs of each number of days out.
var dayInputs = func() (inputs [hotel.Horizon + 1]models.Vector) {
	for days := range inputs {
		inputs[days] = models.Encode(&features.State{DaysOut: days})
	}
	return inputs
}()

func (b *box) daysOut() string {
	first, last := -1, -1
	for days := range dayInputs {
		if v := &dayInputs[days]; b[models.DaysOut].holds(float64(v[models.DaysOut])) && b[models.Bucket].holds(float64(v[models.Bucket])) {
			if last = days; first < 0 {
				first = days
			}
		}
	}
	switch {
	case first == 0 && last == hotel.Horizon:
		return ""
	case last == hotel.Horizon:
		return fmt.Sprintf("days out are %d or more", first)
	case first == last:
		return fmt.Sprintf("days out are %d", first)
	}
	return fmt.Sprintf("days out are %d to %d", first, last)
}

func (b *box) hotelType() string {
	switch kind := b[models.Resort]; {
	case kind.hasLow():
		return "the hotel is a resort"
	case kind.hasHigh():
		return "the hotel is a city hotel"
	}
	return ""
}

// phrasing words a factor: its two signs, and its margin in a format.
type phrasing struct {
	subject, plus, minus, margin string
	// unit puts the ratio of the factor's two sides into the margin's words.
	unit func(ratio float64) string
}

var phrasings = [models.Margins]phrasing{
	features.Pace:        {"the books are", "ahead of last year", "not ahead of last year", "%s of last year's", percent},
	features.Price:       {"the price is", "above last year's", "not above last year's", "%s of last year's", percent},
	features.Pickup:      {"pickup is", "slower than last year", "no slower than last year", "%s of last year's", percent},
	features.Outlook:     {"the forecast is", "above last year's rooms", "not above last year's rooms", "%s of last year's rooms", percent},
	features.Competition: {"competitors' rates are", "above the base BAR", "not above the base BAR", "%s of the base BAR", percent},
	features.Elastic:     {"elasticity is", "over 1", "up to 1", "%s", func(ratio float64) string { return strconv.FormatFloat(ratio, 'f', 2, 64) }},
}

func percent(ratio float64) string { return fmt.Sprintf("%.0f%%", 100*ratio) }

// ratio turns a margin back into a/b. It leaves out the slack, which matters only for a few rooms.
func ratio(margin float64) float64 { return (2 + margin) / (2 - min(margin, 1.99)) }

// factor words what the box asks of a factor's sign and margin together, or "" for
// nothing. Where a factor is unknown, all its inputs are 0.
func (b *box) factor(factor int, everUnknown bool) string {
	p, sign, margin, gap := phrasings[factor], b[factor], b[models.Margins+factor], span{math.Inf(-1), math.Inf(1)}
	if factor == features.Pickup {
		gap = b[models.PickupGap]
	}
	plus, minus := sign.holds(1), sign.holds(-1)
	if !plus && !minus {
		return p.subject + " unknown"
	}
	unknown := everUnknown && sign.holds(0) && margin.holds(0) && gap.holds(0)
	var parts []string
	switch bounded := margin.hasLow() || margin.hasHigh(); { // beside a margin, a sign is one more bound
	case !minus && bounded:
		margin.low = max(margin.low, 0)
	case !plus && bounded:
		margin.high = min(margin.high, 0)
	case !minus:
		parts = append(parts, p.plus)
	case !plus:
		parts = append(parts, p.minus)
	}
	if factor == features.Pickup { // its inputs set last year against this one
		margin, gap = span{-margin.high, -margin.low}, span{-gap.high, -gap.low}
	}
	if words := margin.words(func(m float64) string { return p.unit(ratio(m)) }); words != "" {
		parts = append(parts, fmt.Sprintf(p.margin, words))
	}
	if words := gap.words(func(g float64) string { return fmt.Sprintf("%+.1f", 2*math.Sinh(g)) }); words != "" {
		parts = append(parts, words+" rooms a day against last year")
	}
	if parts == nil {
		return ""
	}
	words := p.subject + " " + strings.Join(parts, " and ")
	if unknown {
		words += ", or unknown"
	}
	return words
}
