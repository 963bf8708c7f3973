package web_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"pricer/api"
	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest/records"
)

const fieldFiles = "../../testdata/field/"

// fieldCase is files in the layouts of real exports, and what is right once they are in.
type fieldCase struct {
	files, currency, kind string
	// answers are sent with the last file, which must be asked about without them.
	answers string
	// want is "room nights/revenue" in all, then "night=rooms/revenue" for some; or the other records.
	want string
}

var fieldCases = []fieldCase{
	{files: "airbnb-instalments.csv", currency: "USD", want: "94/9400 2026-03-15=2/200"},
	{files: "airbnb-cohost-and-fee.csv", currency: "USD", want: "2/200"},
	{files: "airbnb-payout-rows.csv", currency: "USD", want: "5/500"},
	{files: "airbnb-fr.csv", want: "6/650"},
	{files: "beds24-pt.csv", currency: "BRL", want: "2/800 2026-03-14=1/400"},
	{files: "channel-manager-fr.csv", want: "4/580 2026-03-14=3/430"},
	{files: "cloudbeds-named-rooms.csv", currency: "USD", want: "9/1350 2026-03-20=2/500"},
	{files: "extranet.xls", want: "4/440 2026-03-14=3/340"},
	{files: "night-without-price.csv", want: "3/200 2026-03-14=2/100"},
	{files: "opera-posting-master.tsv", want: "2/200 2026-03-14=1/100"},
	{files: "opera-resort-column.xlsx", want: "3/320 2026-03-14=1/100 2026-03-15=2/220"},
	{files: "total-rooms.csv", want: "10/1000 2027-01-20=5/500"},
	{files: "zipped-csv.zip", want: "2/200 2026-03-14=1/100"},
	{files: "cp1252.csv", want: "2/200 2026-03-14=1/100"},
	{files: "html-as-xls.xls", want: "2/200 2026-03-14=1/100"},
	{files: "rate-shop-fr.xlsx", kind: "competitor-rates", want: "Hôtel Alpha 03-14 220, Hôtel Alpha 03-15 0, Hôtel Alpha 03-16 190, " +
		"Hôtel Beta 03-14 0, Hôtel Beta 03-15 170, Hôtel Beta 03-16 210"},
	{files: "bar-dates-across.xlsx", kind: "bar", want: "03-14 200, 03-15 150, 03-16 180"},
	{files: "unknown-headers-de.csv", answers: "map=id=Vorgang&map=arrival=Kommt&map=departure=Geht&map=rooms=Zi.&skip_bad_rows=true", want: "15/1603"},
	{files: "unknown-headers-en.csv", want: "15/1603",
		answers: "map=id=Folio Ref&map=booked_on=Taken&map=arrival=In&map=departure=Out&map=rate=Tariff&skip_bad_rows=true"},
	{files: "multiroom-1.csv multiroom-2.csv", want: "61/6100 2027-02-01=30/3000"},
	{files: "id-reuse-1.csv id-reuse-2.csv", want: "4/400 2026-02-01=1/100 2027-02-05=1/100"},
	{files: "snapshot-1.csv snapshot-2.csv", answers: "complete=true", want: "18/1800 2026-03-14=9/900"},
}

// stored says what a property holds, in the form of want.
func (c fieldCase) stored(s site, id string) string {
	morning := hotel.NewDate(2027, 6, 1)
	h, err := db.Read(s.t.Context(), s.desk.Store, id, func(tx *db.Tx) (hotel.History, error) { return tx.History(s.t.Context(), morning) })
	check(s.t, err)
	var lines []string
	for _, b := range h.BAR {
		lines = append(lines, fmt.Sprintf("%s %d", b.Date.String()[5:], b.Rate/100))
	}
	for _, r := range h.CompetitorRates {
		lines = append(lines, fmt.Sprintf("%s %s %d", r.Competitor, r.Date.String()[5:], r.Rate/100))
	}
	if slices.Sort(lines); c.kind != "" {
		return strings.Join(lines, ", ")
	}
	books, rooms, revenue, nights := features.NewBooks(h.Reservations, morning), 0, hotel.Money(0), ""
	for night := hotel.NewDate(2026, 1, 1); night < morning; night++ {
		tally := books.Tally(night, morning)
		if rooms, revenue = rooms+tally.Rooms, revenue+tally.Revenue; strings.Contains(c.want, night.String()) {
			nights += fmt.Sprintf(" %s=%d/%g", night, tally.Rooms, float64(tally.Revenue)/100)
		}
	}
	return fmt.Sprintf("%d/%g%s", rooms, float64(revenue)/100, nights)
}

func TestFieldExportsThroughTheAPIAndTheDashboard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.signedIn(db.AdminRole, "")
	for way, send := range map[string]func(id, kind, name, file string, answers url.Values) reply{
		"api": func(id, kind, _, file string, answers url.Values) reply {
			return v.send(http.MethodPost, "/v1/properties/"+id+"/"+kind+"?"+answers.Encode(), "", strings.NewReader(file), "Authorization", "Bearer "+v.secret)
		},
		"page": func(id, kind, name, file string, answers url.Values) reply {
			fields := []string{"kind", kind}
			for option, values := range answers {
				for _, value := range values {
					fields = append(fields, option, value)
				}
			}
			return v.upload("/p/"+id+"/imports", name, file, fields...)
		},
	} {
		for n, c := range fieldCases {
			id, names, kind := fmt.Sprint(way, n), strings.Fields(c.files), cmp.Or(c.kind, "reservations")
			dbtest.Property(t, s.desk.Store, id, func(p *hotel.Property) { p.Name, p.Currency.Code = "Hôtel Essai", cmp.Or(c.currency, "EUR") })
			for i, name := range names {
				file, err := os.ReadFile(fieldFiles + name)
				check(t, err)
				var answers url.Values
				if i == len(names)-1 && c.answers != "" {
					asked := send(id, kind, name, string(file), nil).is(http.StatusUnprocessableEntity)
					if answers, _ = url.ParseQuery(c.answers); way == "page" {
						asked.is(http.StatusUnprocessableEntity, "data-ask").lacks(" --", "in the API)")
					}
				}
				send(id, kind, name, string(file), answers).is(http.StatusOK)
			}
			if got := c.stored(s, id); got != c.want {
				t.Errorf("%s by the %s: got %s, want %s", c.files, way, got, c.want)
			}
		}
	}
}

func TestTheAPIListsItsQuestions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	dbtest.Property(t, s.desk.Store, "inn")
	v := s.signedIn(db.AdminRole, "")
	const file = "booked_on,arrival,nights,rate,Keys,status\n2026-01-05,2026-03-02,1,90,2,Firm"
	var problem struct {
		Errors []struct{ Value records.Question }
	}
	r := v.send(http.MethodPost, "/v1/properties/inn/reservations", "", strings.NewReader(file), "Authorization", "Bearer "+v.secret)
	if check(t, json.Unmarshal([]byte(r.body), &problem)); len(problem.Errors) != 2 {
		t.Fatal(r.body)
	}
	answers := url.Values{}
	for _, e := range problem.Errors {
		answers.Add(e.Value.Option, e.Value.Answers[0])
	}
	v.send(http.MethodPost, "/v1/properties/inn/reservations?"+answers.Encode(), "", strings.NewReader(file), "Authorization", "Bearer "+v.secret).
		is(http.StatusOK, `"room_nights":2`)
}

// pick chooses from the menu that has an option of that value, as a person would.
func pick(value string) action {
	return chromedp.Poll[chromedp.Void](fmt.Sprintf(`(() => {
		const option = [...document.querySelectorAll("#preview:not([aria-busy]) option")].find((o) => o.value === %q);
		if (option) option.selected = true;
		return option?.parentElement.dispatchEvent(new Event("input", { bubbles: true }));
	})()`, value))
}

func TestAnUnknownLayoutIsMappedInABrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	dbtest.Property(t, s.desk.Store, "inn", func(p *hotel.Property) { p.Rooms = 5 })
	b, v := newBrowser(t, s), s.signedIn(db.AdminRole, "")
	file, err := filepath.Abs(fieldFiles + "unknown-headers-de.csv")
	check(t, err)
	b.load(chromedp.Navigate(s.url + "/dashboard/p/inn/setup"))
	b.load(enter("key", v.secret+"\r"))
	check(t, chromedp.Do(b.ctx, chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file})))
	b.sees("#columns", "Are they numbers of rooms?")
	b.sees("#words", "4 rows")
	check(t, chromedp.Do(b.ctx, pick("arrival=Kommt"), pick("departure=Geht"), pick("rooms=Zi."), pick("id=Vorgang")))
	b.sees("[data-ask=skip_bad_rows]", "31.02.2027")
	check(t, chromedp.Do(b.ctx, pick("yes")))
	b.sees("#months tbody", "106.87\t1,603.00")
	b.load(click("button[value=import]"))
	b.sees("main .banner.warning", "1 bad row was left out")
	b.sees("#mappings", "Number of rooms")
	b.load(click("#mappings button"))
	if left := ask[api.Mappings](v, "inn/mappings").Mappings; len(left) != 3 {
		t.Errorf("got %+v", left)
	}
}

func TestSetUpSpeaksPlainly(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.signedIn(db.AdminRole, "")
	basics := []string{"rooms", "12", "currency", "EUR", "timezone", "Europe/Paris", "type", "city", "name"}
	for _, c := range [][2]string{{"Hôtel Große Côte", "hotel-grosse-cote"}, {"海の宿", "hotel"}, {"Отель Нева", "hotel-2"}} {
		v.post("/new", append(basics, c[0])...).is(http.StatusOK, "<code>"+c[1]+"</code>")
	}
	v.get("/?search=cote").is(http.StatusOK, "Große Côte").lacks("Нева")
	v.post("/p/hotel/settings", append(basics, "Typed", "schedule", "off", "min_adjustment", "-130", "group", "North")...).
		is(http.StatusUnprocessableEntity, "write 30% off as -30", `value="Typed"`, `value="-130"`, `value="North"`).lacks("as -0.3")
	v.post("/p/hotel/runs").is(http.StatusUnprocessableEntity, "no base BAR").lacks("; set base_bar", "--as-of")

	const header = "id,booked_on,arrival,nights,rate\n"
	v.upload("/p/hotel/imports", "none.csv", header, "kind", "reservations").is(http.StatusUnprocessableEntity, "a header and no rows")
	for i := range 12 {
		v.upload("/p/hotel/imports", fmt.Sprint("file-", i, ".csv"), fmt.Sprintf("%s%d,%s,%s,1,90", header, i, s.today-40, s.today+9), "kind", "reservations").
			is(http.StatusOK).lacks("Your reservations end")
	}
	v.get("/p/hotel/setup").is(http.StatusOK, "file-2.csv", "setup?before=3#imports").lacks("file-1.csv")
	v.get("/p/hotel/setup?before=3").is(http.StatusOK, "file-1.csv", "file-0.csv").lacks("file-2.csv")
	v.post("/p/hotel/imports/1/undo")
	log := ask[api.AuditLog](v, "hotel/audit").Entries
	if older := ask[api.AuditLog](v, fmt.Sprint("hotel/audit?before=", log[0].ID)).Entries; !slices.Equal(older, log[1:]) {
		t.Errorf("got %v after %v", older, log[0])
	}
}
