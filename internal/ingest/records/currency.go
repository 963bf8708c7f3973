package records

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/bojanz/currency"
	symbols "golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/unicode/norm"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// spellings returns the ways of writing a currency: its code, and its symbols
// abroad and at home. "$" is one of every dollar's.
func spellings(code string) []string {
	country := code[:2]
	tongue, _ := language.Make("und-" + country).Base()
	all := append([]string{code}, otherSpellings[code]...)
	for _, locale := range []string{"en", tongue.String() + "-" + country} {
		symbol, _ := currency.GetSymbol(code, currency.NewLocale(locale))
		all = append(all, symbol)
	}
	if unit, err := symbols.ParseISO(code); err == nil {
		narrow := message.NewPrinter(language.English).Sprint(symbols.NarrowSymbol(unit))
		all = append(all, narrow, country+narrow, country[:1]+narrow, code+narrow)
	}
	return all
}

var otherSpellings = map[string][]string{
	"EUR": {"euro", "euros"}, "JPY": {"円", "yen"}, "CNY": {"元", "RMB"}, "INR": {"Rs"}, "CHF": {"Fr", "SFr"}, "TRY": {"TL"},
}

var unitPadding = strings.NewReplacer(".", "", " ", "")

func plainUnit(unit string) string {
	return strings.ToLower(unitPadding.Replace(norm.NFKC.String(unit)))
}

// moneyUnits holds the plainUnit of every way of writing any currency.
var moneyUnits = sync.OnceValue(func() map[string]bool {
	units := map[string]bool{}
	for _, code := range currency.GetCurrencyCodes() {
		for _, spelling := range spellings(code) {
			units[plainUnit(spelling)] = true
		}
	}
	return units
})

func isCurrency(code string) bool {
	_, err := hotel.ParseCurrency(code)
	return err == nil
}

// Spells reports whether unit is a way of writing a currency.
func Spells(unit string, money hotel.Currency) bool {
	return slices.ContainsFunc(spellings(money.Code), func(spelling string) bool { return plainUnit(spelling) == plainUnit(unit) })
}

func (s *scan) isOwnCurrency(unit string) bool {
	own, known := s.units[unit]
	if !known {
		own = Spells(unit, s.property.Currency)
		if len(s.units) < sampleRows {
			s.units[strings.Clone(unit)] = own
		}
	}
	return own
}

// isForeign reports whether unit is surely money, and not the property's.
func (s *scan) isForeign(unit string) bool {
	money := isCurrency(unit) && unit != "all" || strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	return money && !s.isOwnCurrency(unit)
}

// isPrice reports whether text is an amount of some currency.
func (s *scan) isPrice(text string) bool {
	_, unit, err := tabular.Amount(text, tabular.Point)
	return err == nil && (unit == "" || s.isOwnCurrency(unit) || s.isForeign(unit))
}

func (s *scan) failCurrency(column int, unit string) {
	s.fail(column, "%.20q is not the property's currency, %s; give amounts as numbers in %[2]s", unit, s.property.Currency)
}

func (s *scan) checkCurrencyCell() {
	if unit := s.cell(fCurrency); unit != "" && !s.isOwnCurrency(unit) {
		s.failCurrency(s.columns[fCurrency], unit)
	}
}

var statedCurrency = regexp.MustCompile(`(?i:currency|(?:prices|rates|amounts) in)\W+([A-Z]{3})\b`)

// checkStatedCurrency refuses a file whose titles, headers or row of units say
// that its amounts are in another currency.
func (s *scan) checkStatedCurrency() error {
	var stated []string
	for _, title := range s.table.Titles {
		if m := statedCurrency.FindStringSubmatch(title); m != nil {
			stated = append(stated, m[1])
		}
	}
	for _, column := range s.moneyColumns() {
		_, unit := splitUnit(tabular.Row{Cells: s.table.Header}.Cell(column))
		if stated = append(stated, unit); len(s.sample) > 0 && !hasDigit(s.sample[0].Cell(column)) {
			stated = append(stated, strings.Trim(s.sample[0].Cell(column), "()[]"))
		}
	}
	if i := slices.IndexFunc(stated, s.isForeign); i >= 0 && s.options.Kind != hotel.ForecastRecords {
		return hotel.Invalidf("the file's amounts are in %s and the property's currency is %s; export it in %[2]s", stated[i], s.property.Currency)
	}
	return nil
}

func (s *scan) moneyColumns() []int {
	columns := []int{s.columns[fRate], s.columns[fTotal]}
	for _, w := range s.wide {
		columns = append(columns, w.column)
	}
	return columns
}
