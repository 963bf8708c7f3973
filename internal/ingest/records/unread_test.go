package records_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// withColumns returns a stay for each of cells, under more headers.
func withColumns(headers string, cells ...string) string {
	rows := []string{"id,booked_on,arrival,departure,rate," + headers}
	for i, cell := range cells {
		rows = append(rows, fmt.Sprintf("R%d,2026-02-1%d,2026-03-14,2026-03-16,100,%s", i, i, cell))
	}
	return strings.Join(rows, "\n") + "\n"
}

func TestAPlainHeaderDoesNotExcuseAColumnThatChangesTheBooks(t *testing.T) {
	t.Parallel()
	for answer, file := range map[string]string{
		"status=Guest status":  withColumns("Guest status", "IH", "CX", "IH"),
		"status=Code":          withColumns("Code", "R", "X", "R"),
		"status=Active":        withColumns("Active", "Y", "N", "Y"),
		"rooms=Number":         withColumns("Number", "1", "2", "1"),
		"is_cancelled=Removed": withColumns("Status,Removed", "Confirmed,no", "Confirmed,yes", "Confirmed,no"),
		"row_type=Kind":        withColumns("Status,Kind", "Confirmed,Booking", "Confirmed,Waitlist", "Confirmed,Booking"),
	} {
		_, _, err := read(t, file, records.Options{})
		open, asked := errors.AsType[*records.Unsettled](err)
		if !asked || !slices.ContainsFunc(open.Questions, func(q records.Question) bool { return slices.Contains(q.Answers, answer) }) {
			t.Errorf("no question offers %q: %v", answer, err)
		}
	}
}

func TestAFlagOfRowsThatStandIsReadAsAStatus(t *testing.T) {
	t.Parallel()
	h, _, err := read(t, withColumns("Valid", "1", "0", "1"), records.Options{Map: []string{"status=Valid"}, Status: []string{"1=confirmed", "0=cancelled"}})
	var got []hotel.Status
	for _, r := range h.Reservations {
		got = append(got, r.Status)
	}
	if want := []hotel.Status{hotel.Confirmed, hotel.Cancelled, hotel.Confirmed}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
