package hotel

import (
	"math"
	"strconv"
	"strings"

	"github.com/bojanz/currency"
)

// Money is an amount in a currency's minor unit: cents for EUR, yen for JPY.
type Money int64

// MaxMoney bounds the amounts in records, so that sums over a hotel's books
// stay exact.
const MaxMoney Money = 1e13

// Adjust returns m × (1 + adjustment), to the nearest minor unit.
func (m Money) Adjust(adjustment float64) Money { return round(float64(m) * (1 + adjustment)) }

// Over returns the adjustment that takes base to m.
func (m Money) Over(base Money) float64 { return float64(m-base) / float64(base) }

// round takes halves away from zero. The nudge keeps a decimal half, such as
// 1.005 × 100, from falling short in binary.
func round(x float64) Money { return Money(math.Round(x * (1 + 1e-15))) }

// Currency is an ISO 4217 code with the digits of its minor unit.
type Currency struct {
	Code   string
	Digits int
}

// ParseCurrency looks up an ISO 4217 code in any letter case.
func ParseCurrency(code string) (Currency, error) {
	code = strings.ToUpper(strings.TrimSpace(code))
	digits, ok := currency.GetDigits(code)
	if !ok || code == "" {
		return Currency{}, Invalidf("currency %q is not an ISO 4217 code such as EUR or JPY", code)
	}
	return Currency{Code: code, Digits: int(digits)}, nil
}

// Money converts major units to the nearest minor unit. Amounts too large to
// hold come back just past MaxMoney, where every record's Validate refuses them.
func (c Currency) Money(major float64) Money {
	const past = float64(MaxMoney + 1)
	if math.IsNaN(major) {
		return MaxMoney + 1
	}
	return round(max(-past, min(past, major*math.Pow10(c.Digits))))
}

// Major converts to major units: 10416 cents are 104.16.
func (c Currency) Major(m Money) float64 { return c.MajorOf(float64(m)) }

// MajorOf converts a statistic in minor units, such as a mean rate, to major units.
func (c Currency) MajorOf(minor float64) float64 { return minor / math.Pow10(c.Digits) }

// Format writes m in major units with all the currency's digits, as 104.10.
func (c Currency) Format(m Money) string { return strconv.FormatFloat(c.Major(m), 'f', c.Digits, 64) }

// String returns the code.
func (c Currency) String() string { return c.Code }

// MarshalText writes the code.
func (c Currency) MarshalText() ([]byte, error) { return []byte(c.Code), nil }

// UnmarshalText reads a code.
func (c *Currency) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCurrency(string(text))
	return err
}
