package records

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"pricer/hotel"
)

const (
	previewRows = 5
	// shownProblems bad rows are named when a file is refused, and listedProblems when they are skipped.
	shownProblems  = 10
	listedProblems = 1000
)

// Report says how an upload was read and what it changed.
type Report struct {
	Import   int64            `json:"import,omitzero" doc:"The number to undo it by. A dry run has none."`
	Kind     hotel.RecordKind `json:"kind"`
	DryRun   bool             `json:"dry_run"`
	Replaces []int64          `json:"replaces,omitzero" doc:"Imports that read this same file another way, and are undone by this one."`

	Sheet     string     `json:"sheet,omitzero" doc:"The worksheet that was read."`
	Mapping   []Column   `json:"mapping,omitzero" doc:"The columns that were read. No other is."`
	Unread    []string   `json:"unread,omitzero" doc:"The other columns that hold something."`
	Survey    *Survey    `json:"-"`
	DateOrder string     `json:"date_order,omitzero" doc:"How dates such as 03/04/2026 were read."`
	Dated     hotel.Date `json:"dated,omitzero" doc:"The day given to records that do not say when they were shopped or made."`
	Preview   Preview    `json:"preview,omitzero" doc:"The first records, as understood."`

	Rows      int `json:"rows" doc:"Rows that were read without fault."`
	Records   int `json:"records" doc:"The records that those rows make."`
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Lacking   int `json:"lacking,omitzero" doc:"Stored reservations that are cancelled because a complete upload lacks them."`

	From       hotel.Date `json:"from,omitzero" doc:"The first night."`
	To         hotel.Date `json:"to,omitzero" doc:"The last night."`
	RoomNights int        `json:"room_nights,omitzero" doc:"Of the reservations that stand."`
	Revenue    float64    `json:"revenue,omitzero" doc:"Of the reservations that stand."`
	Currency   string     `json:"currency"`
	Cancelled  int        `json:"cancelled,omitzero" doc:"Cancellations and no-shows."`
	Months     []Month    `json:"months,omitzero" doc:"The books that the file, or a dry run of JSON, makes by itself."`

	Oddities []Oddity  `json:"oddities,omitzero" doc:"What is worth a look, though it is no fault."`
	Skipped  int       `json:"skipped" doc:"Bad rows that were left out."`
	Problems []Problem `json:"problems,omitzero" doc:"The first 1,000 of those rows."`
}

// Column says which field a file's column fills.
type Column struct {
	Field  string `json:"field"`
	Header string `json:"header"`
}

// Preview is a small table of records.
type Preview struct {
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// Oddity counts the rows or records of which Note is true.
type Oddity struct {
	Note  string `json:"note"`
	Count int    `json:"count"`
}

// The oddities.
const (
	undated         = "cancellations without a date, which never count"
	dayUse          = "day use, with no night"
	unpaid          = "complimentary, or priced below zero"
	bookedLate      = "entered after arrival"
	bookedAhead     = "dated after today, and not seen until then"
	withoutID       = "without an id, so matched to earlier imports by their dates"
	withoutStatus   = "with an empty status, taken as standing"
	reinstated      = "standing, though they have a cancellation date"
	repeatedID      = "rows that repeat an id for the same room, counted once"
	conflictingID   = "rows that repeat an id with other values, taken as corrections; if they are further rooms, say which column holds the room number"
	severalVersions = "reservations whose rows were modified at different times, taken as versions; if they are rooms, say which column holds the room number"
	severalRooms    = "reservations of several rows, one for each room"
	notReservation  = "rows left out for their status or type, such as requests, blocks, payouts and fees"
	noRoomHeld      = "rows that hold no room, such as posting masters and sharers, left out"
	instalment      = "rows that are further instalments of a stay, added to its price"
	hostPayout      = "priced at the host's earnings, which are not what the guest paid: the platform's fees make the rates lower"
	withoutPrice    = "rows without a price, which still hold their rooms"
	totalDiffers    = "whose total is far from the rate times the nights; the total is taken"
	overfull        = "nights with far more rooms than the hotel has: check the number of rooms, and that no stay is listed twice"
	otherHotel      = "rows of other hotels, left out"
	notRecord       = "totals, notes or repeated headers, left out"
	overwritten     = "given twice with different values; the later row holds"
	noValue         = "without a value, left out"
	unavailable     = "sold out, closed or restricted"
	overCapacity    = "with more rooms than the hotel has"
	ownRate         = "rates of the hotel itself or of the whole market, left out"
)

// Problem is a row that cannot be used.
type Problem struct {
	Row     int    `json:"row" doc:"Counted from the top of the file, or of the JSON array."`
	Column  string `json:"column,omitzero"`
	Value   string `json:"value,omitzero"`
	Message string `json:"message"`
}

func (p *Problem) Error() string {
	where := fmt.Sprintf("row %d", p.Row)
	if p.Column != "" {
		where += fmt.Sprintf(", column %q", p.Column)
	}
	if p.Value != "" {
		where += fmt.Sprintf(", value %q", p.Value)
	}
	return where + ": " + p.Message
}

// Note counts one more of an oddity.
func (r *Report) Note(oddity string) { r.NoteMany(oddity, 1) }

// NoteMany counts several.
func (r *Report) NoteMany(oddity string, count int) {
	if i := slices.IndexFunc(r.Oddities, func(o Oddity) bool { return o.Note == oddity }); i >= 0 {
		r.Oddities[i].Count += count
	} else if count > 0 {
		r.Oddities = append(r.Oddities, Oddity{oddity, count})
	}
}

func (r *Report) noteIf(holds bool, oddity string) {
	if holds {
		r.Note(oddity)
	}
}

func (r *Report) cover(first, last hotel.Date) {
	if r.From == 0 || first < r.From {
		r.From = first
	}
	r.To = max(r.To, last)
}

func (r *Report) wantsPreview() bool { return len(r.Preview.Rows) < previewRows }

func (r *Report) preview(header string, cells ...string) {
	r.Preview.Header, r.Preview.Rows = strings.Fields(header), append(r.Preview.Rows, cells)
}

// skip leaves out a bad row. id is its reservation's, if that is known.
func (u *Upload) skip(p *Problem, id string) {
	const mostIDs = 100_000
	r := &u.Report
	if r.Skipped++; len(r.Problems) < listedProblems {
		r.Problems = append(r.Problems, *p)
	}
	if u.skippedIDs == nil {
		u.skippedIDs = map[string]bool{}
	} else if len(u.skippedIDs) >= mostIDs {
		id = ""
	}
	u.skippedIDs[strings.Clone(plainID(id))] = true
}

func (u *Upload) refuseBadRows() error {
	r := &u.Report
	if r.Skipped == 0 || u.options.SkipBadRows && r.Rows > 0 {
		return nil
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d of %d rows cannot be used:\n", r.Skipped, r.Skipped+r.Rows)
	if r.writeProblems(&b, shownProblems); r.Rows == 0 {
		return u.Ask(Question{Text: strings.TrimSpace(b.String())})
	}
	return u.Ask(Question{Text: b.String() + "Mend them, or store the other rows.", Option: "skip_bad_rows", Answers: []string{"true"}})
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (r *Report) writeProblems(b *strings.Builder, most int) {
	shown := r.Problems[:min(most, len(r.Problems))]
	for _, p := range shown {
		fmt.Fprintf(b, "  %s\n", p.Error())
	}
	if rest := r.Skipped - len(shown); rest > 0 {
		fmt.Fprintf(b, "  and %d more\n", rest)
	}
}

// String returns the report for a terminal. A dry run's includes the mapping
// and the first records.
func (r *Report) String() string {
	var b strings.Builder
	if r.DryRun {
		r.writeReading(&b)
		b.WriteString("Dry run, nothing stored")
	} else {
		fmt.Fprintf(&b, "Import %d", r.Import)
	}
	fmt.Fprintf(&b, ": %d records (%s) from %d rows; %d new, %d changed, %d unchanged.\n",
		r.Records, r.Kind, r.Rows, r.Added, r.Changed, r.Unchanged)
	if r.From != 0 {
		fmt.Fprintf(&b, "Nights from %s to %s.\n", r.From, r.To)
	}
	if r.Dated != 0 {
		fmt.Fprintf(&b, "Records without a day of their own are dated %s.\n", r.Dated)
	}
	if r.Kind == hotel.ReservationRecords {
		money, _ := hotel.ParseCurrency(r.Currency)
		fmt.Fprintf(&b, "%d room nights for %.*f %s stand; %d cancelled or no-show.\n", r.RoomNights, money.Digits, r.Revenue, money, r.Cancelled)
	}
	if r.Lacking > 0 {
		fmt.Fprintf(&b, "The file is complete, and so cancels %s that it lacks.\n", counted(r.Lacking, "reservation"))
	}
	for _, id := range r.Replaces {
		fmt.Fprintf(&b, "It undoes import %d, which read the same file another way.\n", id)
	}
	for _, c := range r.Mapping {
		if c.Field == "competitor" && !r.DryRun {
			fmt.Fprintf(&b, "Competitor column: %q\n", c.Header)
		}
	}
	for _, o := range r.Oddities {
		fmt.Fprintf(&b, "  %d %s\n", o.Count, o.Note)
	}
	if r.Skipped > 0 {
		fmt.Fprintf(&b, "Bad rows skipped: %d\n", r.Skipped)
		r.writeProblems(&b, listedProblems)
	}
	return b.String()
}

func (r *Report) writeReading(b *strings.Builder) {
	w := tabwriter.NewWriter(b, 0, 0, 2, ' ', 0)
	for _, c := range r.Mapping {
		fmt.Fprintf(w, "%s\tfrom %q\n", c.Field, c.Header)
	}
	if r.Unread != nil {
		fmt.Fprintf(w, "not read\t%s\n", listed(r.Unread, "and"))
	}
	if r.Sheet != "" {
		fmt.Fprintf(w, "sheet\t%q\n", r.Sheet)
	}
	if r.DateOrder != "" {
		fmt.Fprintf(w, "dates\t%s\n", r.DateOrder)
	}
	fmt.Fprintf(w, "\n%s\n", strings.Join(r.Preview.Header, "\t"))
	for _, row := range r.Preview.Rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	if r.Months != nil {
		fmt.Fprintln(w, "\nmonth\troom nights\toccupancy\tADR\trevenue")
	}
	for _, m := range r.Months {
		fmt.Fprintf(w, "%.7s\t%d\t%.0f%%\t%.2f\t%.2f\n", m.Month, m.RoomNights, 100*m.Occupancy, m.ADR, m.Revenue)
	}
	fmt.Fprintln(w)
	_ = w.Flush() // a strings.Builder never fails
}
