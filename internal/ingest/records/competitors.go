package records

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// competitorColumns returns the columns of a rate shop that are each a competitor's,
// or nil if it has a row for each. "Hotel A" heads one of them, and no column of names.
func (s *scan) competitorColumns() (competitors []*column) {
	names := s.column(fCompetitor)
	if !s.has(fRate) && !names.claimed && s.holdsRates(names) {
		s.columns[fCompetitor] = -1
	}
	if s.has(fCompetitor) && s.has(fRate) {
		return nil
	}
	highest := 0.0
	for _, c := range s.all {
		if s.isFree(c) && !s.isOwn(c.header) && !isStatistic(s.table.Header[c.index]) && s.holdsRates(c) {
			if competitors = append(competitors, c); usualAmount(c) > highest {
				highest = usualAmount(c)
			}
		}
	}
	// Ranks, counts and differences are far below any rate.
	return slices.DeleteFunc(competitors, func(c *column) bool { return usualAmount(c) < min(highest/10, 15) })
}

// usualAmount returns the median of a column's amounts, or NaN if it has none.
func usualAmount(c *column) float64 {
	var amounts []float64
	for _, v := range c.values {
		if amount, _, _ := tabular.Amount(v.text, tabular.Point); isAmount(v.text) && amount != 0 {
			amounts = append(amounts, amount)
		}
	}
	if slices.Sort(amounts); amounts == nil {
		return math.NaN()
	}
	return amounts[len(amounts)/2]
}

// rateViews returns the sheets of a rate shop that hold rates of their own. Beside
// those it has an overview, and sheets that set them against earlier shops.
func (s *scan) rateViews(tables []*tabular.Table) (views []*tabular.Table) {
	var shown []string
	most := 0
	for _, t := range tables {
		view := &scan{Upload: s.Upload, mappings: s.mappings, units: s.units}
		view.open(t)
		competitors := view.competitorColumns()
		if view.has(fCompetitor) && view.has(fRate) {
			competitors = []*column{view.column(fCompetitor), view.column(fRate)}
		}
		if !view.has(fDate) || competitors == nil || len(view.sample) == 0 || comparison.MatchString(t.Sheet()) {
			continue
		}
		var cells []string
		for _, row := range view.sample {
			for _, c := range append(competitors, view.column(fDate)) {
				cells = append(cells, c.header, row.Cell(c.index))
			}
		}
		statistics := 0
		for _, header := range t.Header {
			if header != "" && isStatistic(header) {
				statistics++
			}
		}
		overview := statistics > len(competitors) && len(competitors) < most
		if rates := strings.Join(cells, "\n"); !overview && !slices.Contains(shown, rates) {
			views, shown, most = append(views, t), append(shown, rates), max(most, len(competitors))
		}
	}
	if views == nil {
		return tabular.Best(tables)
	}
	return views
}

var (
	comparison = regexp.MustCompile(`(?i)^\W*(vs|versus|ggü)\b`)
	ownLabel   = regexp.MustCompile(`^(my|our|own|your|mein|unser|ihr|eigenes|eigene|mon|notre|votre|mi|nuestro|su|tu|meu|nosso|seu|(il )?(mio|nostro|tuo)|mijn|ons|uw|eigen) ` +
		`(own |propio |proprio )?(hotel|property|rates?|price|bar|preis|tarifa?|etablissement|struttura)\b|\b(own|propio|proprio|eigenes) hotel\b|^(us|own|you)$`)
	ownRemark = regexp.MustCompile(`(?i)\((you|us|own|my hotel)\)`)
)

func (s *scan) isOwn(name string) bool {
	bare, _ := splitUnit(name)
	key := tabular.Key(bare)
	return key == tabular.Key(s.property.Name) || key == tabular.Key(s.property.ID) || tabular.Key(name) == tabular.Key(s.property.Name) ||
		ownLabel.MatchString(plainWords(name)) || ownRemark.MatchString(name) ||
		slices.ContainsFunc(s.mappings, func(m hotel.Mapping) bool {
			return m.Topic == hotel.ColumnMapping && m.Key == headerKey(name) && m.Meaning == Ignore
		})
}

func plainWords(text string) string { return strings.Join(tabular.Words(text), " ") }

// Words of the columns that rate shops put beside the competitors. One strong
// word marks such a column; weak ones only if it has no others, for "Market
// Street Inn" is a hotel.
var (
	strongWords = strings.Fields(`demand occupancy occ median average avg mean rank ranking compset variance diff difference
		vs otb pickup revpar adr forecast lowest highest cheapest
		nachfrage auslastung belegung durchschnitt rang demande occupation mediane moyenne classement ecart
		demanda ocupacion ocupacao mediana promedio procura classificacao domanda occupazione classifica vraag bezetting mediaan gemiddelde`)
	weakWords = strings.Fields(`market comp set competitor competitors min max minimum maximum low high rate rates price index position
		change delta gap events event holiday holidays notes note comments comment remarks los nights guests adults persons pax day days out
		week month year lead time rooms left sold available total count of to arrival channel source room type meal plan id no bar
		feiertage ferien veranstaltungen evenements vacances jours feries festivos eventos feriados eventi festivita evenementen`)
)

func isStatistic(header string) bool {
	words := tabular.Words(header)
	if len(words) == 2 && strings.HasPrefix(words[0], "comp") && len(words[1]) <= 2 { // "Competitor 1", "Comp A"
		return false
	}
	return strings.Contains(header, "%") || slices.ContainsFunc(words, func(w string) bool { return slices.Contains(strongWords, w) }) ||
		!slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(weakWords, w) })
}

// holdsRates reports whether a column is not mainly text, shares or dates.
func (s *scan) holdsRates(c *column) bool {
	return c.filled == 0 && len(s.sample) == 0 || c.share(func(text string) bool {
		value, _, _ := tabular.Amount(text, tabular.Point)
		return saysUnbookable(text) || s.isPrice(text) && value > 1
	}) >= 0.25
}

// unbookable matches, in plain words, what a shop says in place of a rate that anyone could book.
var unbookable = regexp.MustCompile(`sold|closed|unavailable|not available|no avail|no rooms?|no rates?|no flex|no bar|^full|stop ?sell|` +
	`restrict|\bm?(in)?los|\bmin(imum)?\b|\bct[ad]\b|only|^(x|so|s o)$|` +
	`ausgebucht|ausverkauft|geschlossen|nicht verfugbar|\bnur\b|\bkeine?\b|mindest|` +
	`complet|epuise|ferme|indisponi|non disponi|seulement|uniquement|\bpas de\b|` +
	`agotado|cerrado|no disponible|\bsolo\b|\bsin\b|esgotado|fechado|apenas|somente|\bsem\b|esaurito|chiuso|\bnessun|uitverkocht|gesloten|alleen|^vol$`)

func saysUnbookable(text string) bool { return text != "" && unbookable.MatchString(plainWords(text)) }
