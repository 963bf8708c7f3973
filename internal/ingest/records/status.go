package records

import (
	"errors"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// ignored is the status of a row that never held a room for a guest.
const ignored hotel.Status = ignore

// statusWords holds the words that mean the same in every system. Those that do
// not, such as "tentative" and "option", are for the hotel to say.
var statusWords = func() map[string]hotel.Status {
	words := map[string]hotel.Status{}
	for status, list := range map[hotel.Status]string{
		hotel.Confirmed: `confirmed, ok, booked, reserved, new, modified, amended, active, accepted, guaranteed, definite,
			checked in, check in, checked out, check out, in house, due in, due out, arrived, departed, stayed, completed,
			pre stay, post stay, started, processed, walk in, ckin, ckot, not canceled, not cancelled, past guest, currently hosting,
			upcoming, review guest, awaiting guest review, trip change requested, bestatigt, confirmada, confirmado, confirmee, confermata`,
		hotel.Cancelled: `cancelled, canceled, cancel, cancellation, cxl, cxld, canc, storniert, cancelada, cancelado, annulee, annule, cancellata`,
		hotel.NoShow:    `no_show, no showed, nosh, ns`,
		ignored:         `ignore, inquiry, enquiry, black`,
	} {
		for word := range strings.SplitSeq(list, ",") {
			words[tabular.Key(word)] = status
		}
	}
	return words
}()

// statusPrefixes covers "cancelled_by_guest" and "Arriving in 3 days".
var statusPrefixes = map[string]hotel.Status{
	"cancelledby": hotel.Cancelled, "canceledby": hotel.Cancelled,
	"arriving": hotel.Confirmed, "checkingout": hotel.Confirmed, "reviewguest": hotel.Confirmed,
}

// statusOf returns what a word means, or "".
func statusOf(word string, aliases []Alias) hotel.Status {
	key := tabular.Key(word)
	for _, a := range aliases {
		if a.IsStatus && a.Word == key {
			return hotel.Status(a.Meaning)
		}
	}
	for prefix, status := range statusPrefixes {
		if strings.HasPrefix(key, prefix) {
			return status
		}
	}
	return statusWords[key]
}

// status reads whether the row's reservation stands, and if not, since when.
func (s *reservationScan) status() (hotel.Status, hotel.Date) {
	flagged, isFlag := tabular.YesNo(s.cell(fCancelledOn)) // a column "Cancelled" may hold dates or yes and no
	var on hotel.Date
	if !isFlag {
		on = s.optionalDate(fCancelledOn)
	}
	flagged = flagged || s.flag(fIsCancelled)
	status := s.statusWord()
	switch {
	case status == "" && (flagged || on != 0), status == hotel.Confirmed && flagged:
		status = hotel.Cancelled
	case status == "":
		s.watchUnread()
		s.Report.noteIf(s.has(fStatus) && s.fault == nil, withoutStatus)
		return hotel.Confirmed, 0
	case status == hotel.Confirmed:
		s.Report.noteIf(on != 0, reinstated)
		return status, 0
	}
	if on == 0 {
		on = s.optionalDate(fStatusDate)
	}
	return status, on
}

// findStatus adopts a column of status words whose header is not known. If there
// is none, the columns that are not read are watched.
func (s *reservationScan) findStatus() {
	for i := 0; i < len(s.table.Header) && !s.has(fStatus); i++ {
		if s.claimed[i] || slices.Contains(s.columns[:], i) {
			continue
		}
		s.unread = append(s.unread, i)
		gone := func(row tabular.Row) bool { return saysCancelled(row.Cell(i)) }
		other := func(row tabular.Row) bool { return row.Cell(i) != "" && statusOf(row.Cell(i), s.aliases) == "" }
		stands := func(row tabular.Row) bool { return statusOf(row.Cell(i), s.aliases) == hotel.Confirmed }
		if slices.ContainsFunc(s.sample, gone) && slices.ContainsFunc(s.sample, stands) && !slices.ContainsFunc(s.sample, other) {
			s.columns[fStatus], s.unread = i, nil
		}
	}
}

func saysCancelled(text string) bool {
	if len(text) < len("cxl") || len(text) > len("cancelled by the property") || !strings.ContainsRune("cCnNsSaA", rune(text[0])) {
		return false
	}
	status := statusOf(text, nil)
	return status == hotel.Cancelled || status == hotel.NoShow
}

// watchUnread asks about a column that says a row is cancelled which would otherwise stand.
func (s *reservationScan) watchUnread() {
	for _, i := range s.unread {
		text, header, field := s.row.Cell(i), s.table.Header[i], ""
		if saysCancelled(text) {
			field = "status"
		} else if text != "" && !s.has(fCancelledOn) && !s.has(fIsCancelled) && strings.Contains(strings.ToLower(header), "cancel") {
			yes, _ := tabular.YesNo(text)
			if _, err := s.dates.Parse(text); yes || !errors.Is(err, tabular.ErrDate) {
				field = "cancelled_on"
			}
		}
		if field != "" && s.fault == nil {
			s.fault = ask("map", `row %d, column %q, value %.40q: this may be a cancellation; read the column with --map "%s=%[2]s", `+
				`or leave it out with --map "ignore=%[2]s" (map= in the API)`, s.row.Number, header, text, field)
		}
	}
}

func (s *reservationScan) statusWord() hotel.Status {
	word := s.row.Cell(s.columns[fStatus])
	if s.columns[fStatus] >= len(s.row.Cells) && !s.table.IsWorkbook() {
		s.fail(s.columns[fStatus], "the row ends before this column; the file may be cut short")
	}
	status, known := s.statuses[word]
	if known || word == "" {
		return status
	}
	if status = statusOf(word, s.aliases); status == "" {
		s.fail(s.columns[fStatus], `unknown status; say what it means with --status "%.40s=confirmed", or cancelled, no_show or ignore (status= in the API)`,
			strings.Join(tabular.Words(word), " "))
	} else if len(s.statuses) < sampleRows {
		s.statuses[strings.Clone(word)] = status
	}
	return status
}
