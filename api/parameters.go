package api

import (
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"pricer/hotel"
)

// queryNames are the query parameters that a call documents.
type queryNames []string

func queryNamesOf(op *huma.Operation) (names queryNames) {
	for _, p := range op.Parameters {
		if p.In == "query" {
			names = append(names, p.Name)
		}
	}
	return names
}

// check refuses any other, since a misspelt filter or dry_run would be ignored in silence.
// It allocates nothing for a query that passes, which keeps rates and quotes fast.
func (known queryNames) check(rawQuery string) error {
	for rawQuery != "" {
		var pair string
		pair, rawQuery, _ = strings.Cut(rawQuery, "&")
		name, _, _ := strings.Cut(pair, "=")
		if pair == "" || slices.Contains(known, name) {
			continue
		}
		if plain, err := url.QueryUnescape(name); err == nil && slices.Contains(known, plain) {
			continue
		}
		if len(known) == 0 {
			return hotel.Invalidf("there is no option %.60q; this call takes none", name)
		}
		return hotel.Invalidf("there is no option %.60q; this call takes %s", name, strings.Join(known, ", "))
	}
	return nil
}
