package rulefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pricer/features"
	"pricer/internal/ingest/tabular"
)

// factorNames holds how each factor's header starts, as tabular.Key gives it:
// Pricer's name first, then the lecture's and others.
var factorNames = [len(features.Factors{})][]string{
	features.Pace:        {"pace", "abob", "books", "rooms", "otb", "onthebooks"},
	features.Price:       {"price", "aprice", "adr"},
	features.Pickup:      {"pickup", "avgpick"},
	features.Outlook:     {"forecast", "fly", "fty", "outlook"},
	features.Competition: {"competitor", "myprice", "comp"},
	features.Elastic:     {"elastic"},
}

var deltaNames = []string{"delta", "δ", "percentage", "percent", "pct", "discount", "markup", "value"}

// layout says which column holds what, or -1.
type layout struct {
	factors            [len(features.Factors{})]int
	bucket, convention int
	deltas             []deltaColumn
	// odd is a header that looks like a range of days out but is no bucket.
	odd string
}

// deltaColumn is a column of δ: of one bucket, or, if that is -1, of each row's own.
type deltaColumn struct {
	column int
	bucket features.Bucket
}

func layoutOf(header []string) layout {
	keys := make([]string, len(header))
	for i, h := range header {
		keys[i] = tabular.Key(h)
	}
	named := func(names ...string) int {
		return slices.IndexFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	l := layout{bucket: named("bucket", "daysout", "days", "daystoarrival", "leadtime"), convention: named("convention")}
	for f, names := range factorNames {
		n := f + 1
		if l.factors[f] = named(fmt.Sprint("factor", n), fmt.Sprint("f", n), fmt.Sprint("s", n), fmt.Sprint("st", n)); l.factors[f] < 0 {
			l.factors[f] = slices.IndexFunc(keys, func(key string) bool {
				return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(key, name) })
			})
		}
	}
	for i, h := range header {
		if bucket, ok := bucketIn(h); ok && !strings.HasPrefix(keys[i], "source") {
			l.deltas = append(l.deltas, deltaColumn{i, bucket})
		} else if !ok && dayRange.MatchString(h) {
			l.odd = h
		}
	}
	if column := max(named(deltaNames...), slices.Index(header, "%")); len(l.deltas) == 0 && column >= 0 {
		l.deltas = []deltaColumn{{column, -1}}
	}
	return l
}

func (l layout) score() int {
	found := min(len(l.deltas), 1)
	for _, column := range l.factors {
		if column >= 0 {
			found++
		}
	}
	return found
}

var dayRange = regexp.MustCompile(`(?i)(?:^|[^\d./-])(\d{1,3})\s*(?:(?:-|–|—|_|to)\s*(\d{1,3})(?:$|[^\d./-])|(\+|plus|or more))`)

// bucketIn finds a bucket in text such as "4 to 7 days out".
func bucketIn(text string) (b features.Bucket, ok bool) {
	m := dayRange.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	name := m[1] + "-" + m[2]
	if m[3] != "" {
		name = m[1] + "+"
	}
	err := b.UnmarshalText([]byte(name))
	return b, err == nil
}
