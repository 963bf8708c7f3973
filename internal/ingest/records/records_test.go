package records_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/records"
	"pricer/internal/sharedtest"
)

var today = hotel.NewDate(2026, 4, 1)

func inn() hotel.Property {
	p := hotel.NewProperty("inn")
	p.Name, p.Rooms, p.Currency, p.Timezone = "Our Hotel", 100, hotel.Currency{Code: "EUR", Digits: 2}, "Europe/Lisbon"
	return p
}

// read returns the records in a file, reservations unless o says otherwise.
func read(t *testing.T, file string, o records.Options, changes ...func(*hotel.Property)) (h hotel.History, _ records.Report, _ error) {
	t.Helper()
	p := inn()
	for _, change := range changes {
		change(&p)
	}
	o.Kind = cmp.Or(o.Kind, hotel.ReservationRecords)
	u, err := records.Read(t.Context(), strings.NewReader(file), &p, today, o)
	if err != nil {
		return h, records.Report{}, err
	}
	defer u.Close()
	var several []hotel.Booking
	for _, b := range drain(t, u.Bookings()) {
		if h.Reservations = append(h.Reservations, b.Reservation); b.More != nil {
			several = append(several, b.Booking)
		}
	}
	h.Reservations = hotel.Unfold(h.Reservations, several)
	h.BAR, h.CompetitorRates = drain(t, u.BAR()), drain(t, u.CompetitorRates())
	h.Forecasts, h.Decisions = drain(t, u.Forecasts()), drain(t, u.Decisions())
	return h, u.Report, nil
}

func drain[T any](t *testing.T, batches records.Batches[T]) (all []T) {
	for batch, err := range batches {
		if err != nil {
			t.Fatal(err)
		}
		for _, group := range batch {
			all = append(all, group.Records...)
		}
	}
	return all
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func sample(t *testing.T, name string) string { return contents(t, "../../../testdata/exports/"+name) }

// books lists the nights that have rooms on the books today.
func books(h hotel.History) string {
	var b strings.Builder
	all := features.NewBooks(h.Reservations, today)
	for night := hotel.NewDate(2024, 1, 1); night < today+400; night++ {
		if tally := all.Tally(night, today); tally.Rooms != 0 {
			fmt.Fprintf(&b, "%s,%d,%s\n", night, tally.Rooms, inn().Currency.Format(tally.Revenue))
		}
	}
	return b.String()
}

func wantRefusal(t *testing.T, err error, words ...string) {
	t.Helper()
	if !errors.Is(err, hotel.ErrInvalid) && !errors.Is(err, hotel.ErrTooLarge) {
		t.Errorf("got %v, want a refusal that says %q", err, words)
		return
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func TestSamplesGiveTheSameBooks(t *testing.T) {
	_, want, _ := strings.Cut(strings.ReplaceAll(sample(t, "expected-books.csv"), "\r", ""), "\n")
	plain := strings.ReplaceAll(sample(t, "plain.csv"), "\r", "")
	header, rows, _ := strings.Cut(plain, "\n")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(plain, ",", "\t"), ""), "\x00") + "\x00"
	files := map[string]string{
		"old Mac line ends": strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":            utf16,
		"padded":            strings.ToUpper(strings.ReplaceAll(plain, ",", " | ")),
		"printed":           "sep=,\nArrivals,March\n\n" + header + "\n,date,date,date,n,EUR,,\n" + rows + header + "\n,,,,11,1113.96,,\nPage 1 of 1\n",
		"padded quotes":     `"` + strings.NewReplacer(",", `" , "`, "\n", "\"  \n\"").Replace(strings.TrimSpace(plain)) + `"`,
		"twice over":        plain + plain,
	}
	for _, name := range []string{"plain.csv", "ota-extranet.csv", "semicolon-day-first.csv", "month-first.tsv", "row-per-night.csv", "pms-workbook.xlsx"} {
		files[name] = sample(t, name)
	}
	for name, file := range files {
		if h, _, err := read(t, file, records.Options{}); err != nil || books(h) != want {
			t.Errorf("%s: got %v\n%s", name, err, books(h))
		}
	}
}

func TestBothPublicLayoutsAgree(t *testing.T) {
	h, _, err := read(t, contents(t, sharedtest.Path(t, "data/resort-kaggle.csv")), records.Options{})
	if err != nil || fmt.Sprint(h.Reservations) != fmt.Sprint(sharedtest.Resort(t)) {
		t.Fatalf("the layouts differ: %v", err)
	}
	// The third row booked room A and was given C, which is known only on arrival.
	want := hotel.Traits{Segment: "Direct", RoomType: "A", Channel: "Direct", Deposit: "No Deposit", CustomerType: "Transient"}
	if !slices.ContainsFunc(h.Reservations, func(r hotel.Reservation) bool {
		return r.BookedOn.String() == "2015-06-24" && r.Departure.String() == "2015-07-02" && r.Total == 7500 && r.Traits == want
	}) {
		t.Error("the third row is not there with the traits that it was booked with")
	}
}

func TestReservationLayouts(t *testing.T) {
	const twoNights, head = "2026-03-02,1,100.00\n2026-03-03,1,100.00\n", "id,booked_on,arrival,departure,rate"
	for name, c := range map[string]struct {
		file, want string
		o          records.Options
	}{
		"Airbnb": {file: "Confirmation code,Status,Guest name,Start date,End date,# of nights,Booked,Listing,Earnings\n" +
			"HM1,Past guest,A,3/2/2026,3/4/2026,2,2026-01-05,Loft,€200.00\nHM2,Canceled by guest,B,3/2/2026,3/4/2026,2,2026-01-05,Loft,€0.00", want: twoNights},
		"Mews": {file: "Number,Status,Created,Canceled,Arrival,Departure,Count (nights),Rate,Average rate (nightly),Total amount\n" +
			"7,Checked out,2026-01-05 10:00,,2026-03-02 15:00,2026-03-04 11:00,2,Flex 1,100,230", want: twoNights},
		"Beds24": {file: "Ref,Status,First Night,Last Night,Price,Time Entered\n" +
			"1,New,Mon 2 Mar 2026,Tue 3 Mar 2026,200,5 Jan 2026 09:00\n2,Black,2 Mar 2026,3 Mar 2026,,5 Jan 2026", want: twoNights},
		"Expedia": {file: "Guest,Reservation ID,Check-in,Check-out,Room,Payment type,Booking amount,Status,Booked\n" +
			"A,1,2026-03-02,2026-03-04,Double,Hotel Collect,200,postStay,2026-01-05T08:00:00-08:00", want: twoNights},
		"a rate plan beside a total": {file: "id,booked,arrival,nights,rate,total amount\n1,2026-01-05,2026-03-02,2,BAR,200", want: twoNights},
		"across a clock change":      {file: head + "\n1,2024-10-01,2024-10-27T15:00:00+00:00,2024-10-28T11:00:00+00:00,15.01", want: "2024-10-27,1,15.01\n"},
		"a row for each room": {file: head + ",room no\n1,2026-01-05,2026-03-02,2026-03-04,100,11\n1,2026-01-05,2026-03-02,2026-03-03,50,12",
			want: "2026-03-02,2,150.00\n2026-03-03,1,100.00\n"},
		"rooms listed in a cell":           {file: "id,booked,arrival,nights,room number,total\n1,2026-01-05,2026-03-02,1,\"101, 102\",90", want: "2026-03-02,2,90.00\n"},
		"two legs of a stay, twice":        {file: head + strings.Repeat("\n1,2026-01-05,2026-03-02,2026-03-03,100\n1,2026-01-05,2026-03-03,2026-03-04,100", 2), want: twoNights},
		"a correction further down":        {file: head + "\n1,2026-01-05,2026-03-08,2026-03-09,70\n1,2026-01-05,2026-03-02,2026-03-04,100", want: twoNights},
		"room nights":                      {file: "booked,arrival,nights,room nights,total\n2026-01-05,2026-03-02,1,3,90", want: "2026-03-02,3,90.00\n"},
		"a status under an unknown header": {file: head + ",Estado da reserva\n1,2026-01-05,2026-03-02,2026-03-04,100,Confirmada\n2,2026-01-05,2026-03-02,2026-03-04,9,Cancelada", want: twoNights},
		"nights without the stay": {file: "id,booked,stay date,rooms,revenue\n1,2026-01-05,2026-03-05,1,70\n1,2026-01-05,2026-03-02,2,150",
			want: "2026-03-02,2,150.00\n2026-03-05,1,70.00\n"},
		"identical rows without ids": {file: "booked,arrival,nights,rate\n2026-01-05,2026-03-02,1,50\n2026-01-05,2026-03-02,1,50", want: "2026-03-02,2,100.00\n"},
		"ordinary oddities": {file: head + "\n1,2026-01-05,2026-03-02,2026-03-02,40\n2,2026-03-09,2026-03-02,2026-03-03,0",
			want: "2026-03-02,1,0.00\n"},
		"a guest called Total": {file: "guest," + head + "\nTotal,1,2026-01-05,2026-03-02,2026-03-04,100", want: twoNights},
		"a note of two lines":  {file: head + ",note\n1,2026-01-05,2026-03-02,2026-03-04,100,\"late, tired\nand \"\"hungry\"\"\"", want: twoNights},
		"the hotel's own words": {file: "Folio,Made,In,Out,Tariff,State\n1,2026-01-05,2026-03-02,2026-03-04,100,Firm\n2,2026-01-05,2026-03-02,2026-03-04,9,Wait", want: twoNights,
			o: records.Options{Map: []string{"id=Folio", "booked_on=Made", "arrival=In", "departure=Out", "rate=Tariff"}, Status: []string{"Firm=confirmed", "Wait=ignore"}}},
		"one of two hotels": {file: "hotel," + head + "\nSea,1,2026-01-05,2026-03-02,2026-03-04,100\nTown,1,2026-01-05,2026-03-02,2026-03-04,5",
			want: twoNights, o: records.Options{Hotel: "sea"}},
		"order given": {file: sample(t, "ambiguous-dates.csv"), o: records.Options{DateOrder: "month-first"},
			want: "2026-03-04,1,100.00\n2026-03-05,1,100.00\n2026-05-06,1,100.00\n"},
		"thousands shown by another row": {file: "id;booked;arrival;nights;total\n1;2026-01-05;2026-03-02;1;1.200\n2;2026-01-05;2026-03-02;1;99,50", want: "2026-03-02,2,1299.50\n"},
	} {
		if h, _, err := read(t, c.file, c.o); err != nil || books(h) != c.want {
			t.Errorf("%s: got %v\n%s", name, err, books(h))
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	const head, good = "id,booked_on,arrival,departure,rate,status\n", "1,2026-01-05,2026-03-02,2026-03-04,100,ok\n"
	nightlyPrices := "id,booked,arrival,nights,price\n"
	for n := 1; n < 8; n++ {
		nightlyPrices += fmt.Sprintf("%d,2026-01-05,2026-03-02,%[1]d,10%[1]d\n", n)
	}
	for file, words := range map[string][]string{
		sample(t, "ambiguous-dates.csv"):                                        {"booked_on", "arrival", "--date-order"},
		head + good + "2,2026-01-05,2026-03-04,2026-03-01,100,ok":               {"row 3", `"departure"`, "2026-03-01 is before the arrival", "--skip-bad-rows"},
		head + "2,2026-01-05,2026-03-02,2026-03-04,100,tentative":               {`"tentative"`, "--status"},
		head + "2,2026-01-05,2026-02-30,2026-03-04,100,ok":                      {`value "2026-02-30"`},
		head + "2,2026-01-05,2026-03-02,2026-03-04,$100,ok":                     {"$", "EUR"},
		head + "2,2026-01-05,2026-03-02,2026-03-04,,ok":                         {"price is missing"},
		head + "2,2026-01-05,2026-03-02,2026-03-04,100,50,ok":                   {"7 cells"},
		head + "2,2026-01-05,2026-03-02,2026-03-04,1.234,ok":                    {"--decimal"},
		head + "1.23457E+11,2026-01-05,2026-03-02,2026-03-04,100,ok":            {"rounded this id"},
		head + good + "2,2026-01-05,2026-03-02,2026-03-04,10":                   {"cut short"},
		head + ",a,b,c,d,e\n" + good + ",a,b,c,d,e":                             {"2 of 3"},
		"booked,arrival,nights,rate,Lifecycle\n46000,46083,1,100,Cancelled":     {"--map", "status=Lifecycle"},
		"booked,arrival,nights,rate,Cancel stamp\n46000,46083,1,100,2026-02-01": {"cancelled_on=Cancel stamp"},
		head + good + "2,,,,100,ok":                                             {"row 3", "missing"},
		head + "2,2026-01-05,2026-03-02,2026-03-04,100,\"ok\n" + good:           {"quote"},
		head + strings.Repeat("2,soon,2026-03-02,2026-03-04,1,ok\n", 25):        {"25 of 25", "and 15 more"},
		strings.Replace(head, "rate", "Rate (USD)", 1) + good:                   {"USD", "EUR"},
		"hotel," + head + "Sea," + good + "Town," + good:                        {"Sea", "Town", "--hotel"},
		"id,arrival,departure,rate\n1,2026-03-02,2026-03-04,100":                {"--map booked_on="},
		"booked,arrival,departure,nights,rate\n46000,46083,46085,3,100":         {`"nights"`, "is 2 nights"},
		"id,booked,stay date,total amount\n1,2026-01-05,2026-03-02,100":         {"night's price or the stay's"},
		nightlyPrices:                     {"does not grow", "rate=price"},
		head + strings.Repeat("x", 2<<20): {"longer than 1 MB"},
		"\xd0\xcf\x11\xe0":                {".xls"},
		"":                                {"empty"},
		`{"id":"1"}`:                      {"array"},
		`[{"id":"1","canceled_on":"2026-01-01"},{"rooms":"two"}]`:         {"canceled_on", "row 2", "whole number"},
		`[{"booked_on":"2026-01-05","arrival":"2026-03-02","departure":"`: {"cut short"},
	} {
		_, _, err := read(t, file, records.Options{})
		wantRefusal(t, err, words...)
	}
}

func TestRememberedRateIsDoubtedInAFileOfTotals(t *testing.T) {
	remembered := records.Options{Remembered: []hotel.Mapping{{Topic: hotel.ColumnMapping, Key: "price", Meaning: "rate"}}}
	_, _, err := read(t, sample(t, "ota-extranet.csv"), remembered)
	wantRefusal(t, err, "earlier import", "total=Price")
}

func TestSkippedRowsAreListed(t *testing.T) {
	h, report, err := read(t, "booked,arrival,nights,rate\n2026-01-05,2026-03-02,1,50\n\n2026-01-05,2026-03-02,two,50\n", records.Options{SkipBadRows: true})
	if err != nil || len(h.Reservations) != 1 || report.Skipped != 1 || !strings.Contains(report.String(), `row 4, column "nights", value "two"`) {
		t.Errorf("got %v and %s", err, &report)
	}
}

func TestOneMistypedDateDoesNotTurnTheFileRound(t *testing.T) {
	_, report, err := read(t, "date,rate\n03/13/2026,1\n14/03/2026,1\n15/03/2026,1\n04/03/2026,1", records.Options{Kind: hotel.BARRecords, SkipBadRows: true})
	if err != nil || report.DateOrder != "day-first" || report.Skipped != 1 || report.From.String() != "2026-03-04" {
		t.Errorf("got %v and %s", err, &report)
	}
}

func TestAmountsInOtherCurrencies(t *testing.T) {
	for _, c := range []struct {
		code, text string
		want       hotel.Money
	}{
		{"JPY", "¥12,345", 12345}, {"JPY", "12,345円", 12345}, {"CAD", "$1,234.50", 123450}, {"USD", "US$ 99", 9900}, {"GBP", "£85", 8500},
		{"SEK", "1 250,00 kr", 125000}, {"CHF", "CHF 1'250.-", 125000}, {"BRL", "R$ 1.250,90", 125090}, {"KWD", "45.500", 45500},
		{"INR", "Rs. 1,25,000", 12500000}, {"PLN", "450 zł", 45000}, {"EUR", "1,250", 125000},
	} {
		h, _, err := read(t, "date,rate\n2026-03-02,\""+c.text+`"`, records.Options{Kind: hotel.BARRecords},
			func(p *hotel.Property) { p.Currency, _ = hotel.ParseCurrency(c.code) })
		if err != nil || h.BAR[0].Rate != c.want {
			t.Errorf("%s %s: got %v, %v", c.code, c.text, h.BAR, err)
		}
	}
}

func TestTimesBecomeDaysAtTheHotel(t *testing.T) {
	h, _, err := read(t, "booked,arrival,nights,rate\n2026-01-05T19:30:00Z,2026-03-02T00:00:00Z,1,50", records.Options{},
		func(p *hotel.Property) { p.Timezone = "Asia/Bangkok" })
	if err != nil || h.Reservations[0].BookedOn.String() != "2026-01-06" || h.Reservations[0].Arrival.String() != "2026-03-02" {
		t.Errorf("got %v, %v", h.Reservations, err)
	}
}

func TestRateShopSample(t *testing.T) {
	h, report, err := read(t, sample(t, "rate-shop.xlsx"), records.Options{Kind: hotel.CompetitorRateRecords})
	if err != nil || report.Dated.String() != "2026-03-01" {
		t.Fatal(err, report.Dated)
	}
	morning := hotel.NewDate(2026, 3, 2)
	m := features.NewMorning(inn(), h, morning)
	for i, want := range []float64{145.5, 200, 141, 0} {
		if got := cmp.Or(m.State(morning.Add(i), morning, features.Estimates{}).CompetitorRate, new(0.0)); *got != want {
			t.Errorf("night %d: got %v, want %v", i, *got, want)
		}
	}
}

func TestOtherKinds(t *testing.T) {
	for _, c := range []struct {
		kind       hotel.RecordKind
		file, want string
	}{
		{hotel.BARRecords, "From,To,Days,BAR\n2026-03-05,2026-03-08,,100\n2026-03-01,2026-03-07,\"Fri, Sat\",150",
			"{2026-03-05 10000} {2026-03-06 15000} {2026-03-07 15000} {2026-03-08 10000}"},
		{hotel.BARRecords, "Period;Sun-Thu;Fri-Sat\n5 March 2026 - 6 March 2026;90;110,5", "{2026-03-05 9000} {2026-03-06 11050}"},
		{hotel.BARRecords, "Day,Date,Rate\nMon,02/03/2026,80\nTue,03/03/2026,", "{2026-03-02 8000}"},
		{hotel.CompetitorRateRecords, "competitor,date,shopped_on,rate,sold_out\nLodge,2026-05-02,2026-03-20,,true\nOur Hotel,2026-05-02,2026-03-20,90,\nHouse,2026-05-02,,141,no",
			"{House 2026-05-02 2026-03-31 14100 false} {Lodge 2026-05-02 2026-03-20 0 true}"},
		{hotel.CompetitorRateRecords, "Date,INN,Market Street Inn,Competitor 2,Compset median,Events\n2026-05-02,90,100,Min stay 3,95,Fair",
			"{Competitor 2 2026-05-02 2026-03-31 0 true} {Market Street Inn 2026-05-02 2026-03-31 10000 false}"},
		{hotel.CompetitorRateRecords, "Tag;Datum;Marktnachfrage;Hotel A;Hotel B\nSa;02.05.2026;50%;120;Nur 1 Gast",
			"{Hotel A 2026-05-02 2026-03-31 12000 false} {Hotel B 2026-05-02 2026-03-31 0 true}"},
		{hotel.ForecastRecords, "Stay date,As of,Forecast\n2026-05-02,2026-03-20,84.5", "{2026-05-02 2026-03-20 84.5}"},
		{hotel.DecisionRecords, "date,decided_on,Adjustment (%),rate\n2026-05-02,2026-03-20,-10,\n2026-05-03,2026-03-20,,120",
			"{2026-05-02 2026-03-20 0 -0.1} {2026-05-03 2026-03-20 12000 0}"},
		{hotel.DecisionRecords, "date,decided_on,adjustment\n2026-05-02,2026-03-20,0.125\n2026-05-03,2026-03-20,+5%",
			"{2026-05-02 2026-03-20 0 0.125} {2026-05-03 2026-03-20 0 0.05}"},
	} {
		h, _, err := read(t, c.file, records.Options{Kind: c.kind})
		if err != nil || others(h) != c.want {
			t.Errorf("%s\ngot %v, %v", c.file, others(h), err)
		}
	}
}

// others lists the records that are not reservations, in order.
func others(h hotel.History) string {
	lines := slices.Concat(printed(h.BAR), printed(h.CompetitorRates), printed(h.Forecasts), printed(h.Decisions))
	slices.Sort(lines)
	return strings.Join(lines, " ")
}

func printed[T any](records []T) (lines []string) {
	for _, r := range records {
		lines = append(lines, fmt.Sprint(r))
	}
	return lines
}

// The file is sorted by night and too long to be held, so each reservation's
// two rows are set aside far apart.
func TestNightsFarApartInALongFileAreJoined(t *testing.T) {
	const n = 50_000
	var file strings.Builder
	file.WriteString("id,booked,stay date,rate\n")
	for i := range 2 * n {
		fmt.Fprintf(&file, "%d,2026-01-05,2026-03-0%d,%[2]d\n", i%n, 2+i/n)
	}
	t.Setenv("TMPDIR", t.TempDir())
	h, _, err := read(t, file.String(), records.Options{})
	if want := "2026-03-02,50000,100000.00\n2026-03-03,50000,150000.00\n"; err != nil || len(h.Reservations) != n || books(h) != want {
		t.Errorf("got %v, %d reservations and\n%s", err, len(h.Reservations), books(h))
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}
