package importer

import (
	"strings"

	"pricer/hotel"
	"pricer/internal/sheet"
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
			words[sheet.Key(word)] = status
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
	key := sheet.Key(word)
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
	flagged, isFlag := sheet.YesNo(s.cell(fCancelledOn)) // a column "Cancelled" may hold dates or yes and no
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
			strings.Join(sheet.Words(word), " "))
	} else if len(s.statuses) < sampleRows {
		s.statuses[strings.Clone(word)] = status
	}
	return status
}
