package records_test

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// validFile is a text export that is read rightly without options.
type validFile struct {
	name, currency string
	separator      rune
	rows           [][]string
}

func validFiles(t *testing.T) (files []validFile) {
	add := func(name, currency, text string) {
		header, _, _ := strings.Cut(text, "\n")
		separator := slices.MaxFunc([]rune(",;\t"), func(a, b rune) int { return strings.Count(header, string(a)) - strings.Count(header, string(b)) })
		r := csv.NewReader(strings.NewReader(text))
		r.Comma = separator
		rows, err := r.ReadAll()
		if err != nil {
			t.Fatal(name, err)
		}
		files = append(files, validFile{name, currency, separator, rows})
	}
	for _, name := range []string{"plain.csv", "ota-extranet.csv", "month-first.tsv", "row-per-night.csv"} {
		add(name, "EUR", sample(t, name))
	}
	for currency, names := range map[string]string{
		"USD": "airbnb-instalments.csv airbnb-cohost-and-fee.csv airbnb-payout-rows.csv cloudbeds-named-rooms.csv", "BRL": "beds24-pt.csv",
		"EUR": "airbnb-fr.csv channel-manager-fr.csv night-without-price.csv opera-posting-master.tsv total-rooms.csv multiroom-1.csv",
	} {
		for name := range strings.FieldsSeq(names) {
			add(name, currency, sample(t, "../field/"+name))
		}
	}
	for name, text := range layouts {
		if !strings.HasPrefix(text, "<") {
			add(name, "EUR", text)
		}
	}
	slices.SortFunc(files, func(a, b validFile) int { return strings.Compare(a.name, b.name) })
	return files
}

// read returns the books on two mornings, so that a lost day of cancellation shows too.
func (f validFile) read(t *testing.T, rename func(row, column int, text string) string, o records.Options) (string, records.Report, error) {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = f.separator
	for i, row := range f.rows {
		row = slices.Clone(row)
		for j := range row {
			row[j] = rename(i, j, row[j])
		}
		_ = w.Write(row)
	}
	w.Flush()
	h, report, err := read(t, text.String(), o, func(p *hotel.Property) { p.Currency, _ = hotel.ParseCurrency(f.currency) })
	var nights []string
	for _, morning := range []hotel.Date{hotel.NewDate(2026, 2, 25), hotel.NewDate(2027, 6, 1)} {
		all := features.NewBooks(h.Reservations, morning)
		for night := hotel.NewDate(2026, 3, 1); night < hotel.NewDate(2027, 2, 10) && err == nil; night++ {
			if tally := all.Tally(night, morning); tally.Rooms > 0 {
				nights = append(nights, fmt.Sprint(night, tally.Rooms, tally.Revenue))
			}
		}
	}
	return fmt.Sprint(nights), report, err
}

func nonsense(rng *rand.Rand) string {
	word := make([]byte, 4+rng.IntN(5))
	for i := range word {
		word[i] = []string{"bdfgkmpqvxz", "aeiou"}[i%2][rng.IntN(5)]
	}
	return "Z" + string(word)
}

// Once the questions are answered, and no more than those, the books must be right too.
func TestUnknownNamesGiveTheRightBooksOrAQuestion(t *testing.T) {
	t.Parallel()
	rng, variants, asked := rand.New(rand.NewPCG(15, 0)), 0, 0
	for _, f := range validFiles(t) {
		want, original, err := f.read(t, func(_, _ int, text string) string { return text }, records.Options{})
		if err != nil {
			t.Fatal(f.name, err)
		}
		meanings, names := map[string]string{}, []string{}
		for _, c := range original.Survey.Columns {
			meanings[c.Header], names = c.Field, append(names, c.Header)
		}
		for _, w := range original.Survey.Words {
			meanings["="+w.Word], names = string(w.Meaning), append(names, "="+w.Word)
		}
		sets := [][]string{names, names[:len(f.rows[0])], names[len(f.rows[0]):]}
		for _, name := range names {
			sets = append(sets, []string{name}, []string{name, names[rng.IntN(len(names))]})
		}
		for _, set := range sets {
			renamed := map[string]string{}
			for _, name := range set {
				renamed[name] = nonsense(rng)
			}
			rename := func(row, column int, text string) string {
				name := text
				if meaning := meanings[f.rows[0][column]]; row > 0 && meaning != "status" && meaning != "row_type" {
					return text
				} else if row > 0 {
					name = "=" + text
				}
				if word, ok := renamed[name]; ok {
					return word
				}
				return text
			}
			var o records.Options
			got, _, err := f.read(t, rename, o)
			for round := 0; round < 5 && answer(&o, err, meanings, renamed); round++ {
				got, _, err = f.read(t, rename, o)
			}
			if variants++; o.Map != nil || o.Status != nil {
				asked++
			}
			if err != nil || got != want {
				t.Errorf("%s with new names for %q and answers %q: wrong books, or %v", f.name, slices.Sorted(maps.Keys(renamed)), o.Map, err)
			}
		}
	}
	t.Logf("%d variants, of which %d were asked about", variants, asked)
}

// answer says what the columns and words meant in the original file, but only those that err asks about.
func answer(o *records.Options, err error, meanings, renamed map[string]string) (answered bool) {
	open, asked := errors.AsType[*records.Unsettled](err)
	if !asked {
		return false
	}
	mayGive := map[string]string{"total": "rate", "night_total": "rate", "nights": "departure", "stay_date": "arrival"}
	for _, name := range slices.Sorted(maps.Keys(meanings)) {
		meaning, shown := meanings[name], cmp.Or(renamed[name], strings.TrimPrefix(name, "="))
		list, pair := &o.Map, cmp.Or(meaning, "ignore")+"="+shown
		if strings.HasPrefix(name, "=") {
			list, pair = &o.Status, shown+"="+meaning
		}
		if !slices.Contains(*list, pair) && slices.ContainsFunc(open.Questions, func(q records.Question) bool {
			if q.Option == "status" || list == &o.Status {
				return slices.Contains(q.Answers, pair)
			}
			wanted, missing := strings.CutSuffix(strings.Join(q.Answers[:min(1, len(q.Answers))], ""), "=Header")
			return q.Column == shown || missing && meaning != "" && (meaning == wanted || mayGive[meaning] == wanted)
		}) {
			*list, answered = append(*list, pair), true
		}
	}
	return answered
}
