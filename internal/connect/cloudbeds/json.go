package cloudbeds

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"pricer/hotel"
)

// text is an id or a name, which Cloudbeds' document types as a string here and a number there.
type text string

func (t *text) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' || raw[0] == 'n' {
		return json.Unmarshal(raw, (*string)(t))
	}
	*t = text(raw)
	return nil
}

// stamp is a date, with or without a time and an offset. One without is kept as if in UTC.
type stamp struct{ time.Time }

func (s *stamp) UnmarshalJSON(raw []byte) (err error) {
	written := string(bytes.Trim(raw, `"`))
	if written == "" || written == "null" || written[0] == '0' {
		return nil
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
		if s.Time, err = time.Parse(layout, written); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a date", written)
}

// date returns the date as it was written.
func (s stamp) date() hotel.Date { return hotel.DateOf(s.Time) }

// currencies is a list of them, or one by itself.
type currencies []struct{ CurrencyCode string }

func (c *currencies) UnmarshalJSON(raw []byte) error {
	if raw[0] == '{' {
		raw = fmt.Appendf(nil, "[%s]", raw)
	}
	return json.Unmarshal(raw, (*[]struct{ CurrencyCode string })(c))
}

// ratesByDate is an object, or an empty list in place of an empty one.
type ratesByDate map[hotel.Date]json.Number

func (r *ratesByDate) UnmarshalJSON(raw []byte) error {
	if string(raw) == "[]" {
		return nil
	}
	return json.Unmarshal(raw, (*map[hotel.Date]json.Number)(r))
}
