package api_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"math"
	"net/http"
	"net/http/cookiejar"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"pricer/internal/performance"
	"pricer/internal/sharedtest"
)

func decoded[T any](r reply) (answer T) {
	r.t.Helper()
	if err := json.Unmarshal(r.body, &answer); err != nil {
		r.t.Fatal(err)
	}
	return answer
}

// stayed sums the resort's file by month and segment, with none of the product's code.
func stayed(t *testing.T, file []byte) map[string]performance.Sales {
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	column, sums := map[string]int{}, map[string]performance.Sales{}
	for i, name := range rows[0] {
		column[name] = i
	}
	for _, row := range rows[1:] {
		cell := func(name string) string { return strings.TrimSpace(row[column[name]]) }
		number := func(name string) float64 { x, _ := strconv.ParseFloat(cell(name), 64); return x }
		arrival, _ := time.Parse("2006 January 2", cell("ArrivalDateYear")+" "+cell("ArrivalDateMonth")+" "+cell("ArrivalDateDayOfMonth"))
		for night := 0; cell("IsCanceled") == "0" && night < int(number("StaysInWeekendNights")+number("StaysInWeekNights")); night++ {
			key := arrival.AddDate(0, 0, night).Format("2006-01") + "-01 " + cell("MarketSegment")
			sums[key] = performance.Sales{Rooms: sums[key].Rooms + 1, Revenue: sums[key].Revenue + number("ADR")}
		}
	}
	return sums
}

func TestTheResortsMonthsEqualSumsFromItsFile(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile(sharedtest.Path(t, "data/resort.csv"))
	if err != nil {
		t.Fatal(err)
	}
	c, want := newClient(t), stayed(t, file)
	c.ok(http.MethodPut, "resort", `{"rooms":187,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off"}`)
	c.ok(http.MethodPost, "resort/reservations", string(file))
	const query = "/performance?from=2015-07-01&to=2017-09-30&as_of=2017-10-01"
	agree := func(form string, rows [][]string) {
		found := 0
		for _, row := range rows {
			rooms, _ := strconv.Atoi(strings.ReplaceAll(row[3], ",", ""))
			revenue, _ := strconv.ParseFloat(strings.ReplaceAll(row[4], ",", ""), 64)
			if sum := want[row[0]+" "+row[2]]; rooms != sum.Rooms || math.Abs(revenue-sum.Revenue) > 0.005 {
				t.Errorf("%s has %v, and the file %+v", form, row[:5], sum)
			}
			found += min(1, rooms)
		}
		if found != len(want) {
			t.Errorf("%s has %d months of segments, and the file %d", form, found, len(want))
		}
	}

	var fromJSON, fromPage [][]string
	browser := c.dashboard()
	for _, p := range decoded[performance.Report](c.ok(http.MethodGet, "resort"+query, "")).Periods {
		rooms, revenue := 0, 0.0
		for _, s := range p.Segments {
			fromJSON = append(fromJSON, []string{p.From.String(), "", s.Segment, fmt.Sprint(s.Rooms), fmt.Sprint(s.Revenue)})
			rooms, revenue = rooms+s.Rooms, revenue+s.Revenue
		}
		if rooms != p.Rooms || math.Abs(revenue-p.Revenue) > 0.005 {
			t.Errorf("the segments of %s sum to %d and %.2f, not %+v", p.From, rooms, revenue, p.Sales)
		}
		_, table, _ := strings.Cut(browser("/p/resort"+query+"&period="+p.From.String()), `aria-label="By segment"`)
		table, _, _ = strings.Cut(table, "</table>")
		for _, row := range segmentRow.FindAllStringSubmatch(table, -1) {
			fromPage = append(fromPage, []string{p.From.String(), "", html.UnescapeString(row[1]), row[2], row[3]})
		}
	}
	agree("JSON", fromJSON)
	agree("the page", fromPage)

	rows, _ := csv.NewReader(bytes.NewReader(c.ok(http.MethodGet, "resort"+query+"&format=csv&table=segments", "").body)).ReadAll()
	agree("CSV", rows[1:])
	book, err := excelize.OpenReader(bytes.NewReader(c.ok(http.MethodGet, "resort"+query+"&format=xlsx", "").body))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ = book.GetRows("Segments")
	agree("XLSX", rows[1:])
	if serial, _ := book.GetCellValue("Segments", "A2", excelize.Options{RawCellValue: true}); serial != "42186" {
		t.Errorf("1 July 2015 is stored as %q", serial)
	}
}

var segmentRow = regexp.MustCompile(`name">([^<]*)</th><td>([^<]*)</td><td>([^<]*)</td>`)

// dashboard signs in, and returns a function that fetches a page.
func (c client) dashboard() func(path string) string {
	jar, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: jar}
	fetch := func(method, path, form string) string {
		c.t.Helper()
		req, _ := http.NewRequestWithContext(c.t.Context(), method, c.url+"/dashboard"+path, strings.NewReader(form))
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		res, err := browser.Do(req)
		if err != nil {
			c.t.Fatal(err)
		}
		defer res.Body.Close()
		page, _ := io.ReadAll(res.Body)
		if res.StatusCode != http.StatusOK {
			c.t.Fatalf("%s: %d", path, res.StatusCode)
		}
		return string(page)
	}
	fetch(http.MethodPost, "/sign-in", "key="+c.key)
	return func(path string) string { return fetch(http.MethodGet, path, "") }
}

func TestPickupLastYearBudgetAndPortfolio(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	for id, currency := range map[string]string{"inn": "EUR", "twin": "EUR", "far": "USD"} {
		c.ok(http.MethodPut, id, `{"rooms":10,"currency":"`+currency+`","timezone":"UTC","schedule":"off"}`)
		c.ok(http.MethodPost, id+"/reservations", `id,booked_on,arrival,departure,rooms,rate,segment,cancelled_on
a,2025-01-05,2025-02-28,2025-03-03,1,80,Direct,
b,2025-03-20,2025-03-21,2025-03-22,1,90,Direct,
c,2026-01-10,2026-03-30,2026-04-02,2,100,Direct,
d,2026-03-09,2026-03-12,2026-03-13,1,150,direct,
e,2026-01-10,2026-03-12,2026-03-15,1,60,=Tours,2026-03-05
f,2026-03-10,2026-03-12,2026-03-13,1,500,Direct,
`)
	}
	c.ok(http.MethodPost, "inn/budget", "Budget 2026\n\nMonth;Room nights;Revenue (EUR)\nMar 2026;62;6.200,00\n02/2026;28;1.000\nTotal;90;7.200,00\n")
	const march = "/performance?as_of=2026-03-10&from=2026-03-01&to=2026-03-31"
	p := decoded[performance.Report](c.ok(http.MethodGet, "inn"+march, "")).Periods[0]
	got := fmt.Sprint(p.Figures, p.PickupDay, p.Pickup, p.LastYear.Sales, p.LastYearFinal.Sales, *p.BudgetRevenue, len(p.Segments), p.ForecastRooms)
	if want := "{{5 550} 310 0.0161 110 1.77} {1 150} {-2 -30} {2 160} {3 250} 6200 2 <nil>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	week := decoded[performance.Report](c.ok(http.MethodGet, "inn/performance?as_of=2026-03-10&by=week&from=2026-03-02", "")).Periods[0]
	if *week.BudgetRooms != 14 || *week.GapRevenue != -1400 {
		t.Errorf("an empty week that is over has the budget %v and the gap %v", *week.BudgetRooms, *week.GapRevenue)
	}
	all := decoded[performance.Portfolio](c.ok(http.MethodGet, "/v1/portfolio"+march, "")).Currencies
	if len(all) != 2 || all[0].Total.Revenue != 1100 || all[1].Total.Revenue != 550 || all[0].Total.BudgetRevenue != nil {
		t.Errorf("the portfolio is %+v", all)
	}
	if page := c.dashboard()(march); !strings.Contains(page, "2 properties in EUR") || !strings.Contains(page, "1,100") {
		t.Error("the portfolio's page lacks the sum in EUR")
	}
}

func TestUnknownQueryParametersAreRefused(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.ok(http.MethodPut, "inn", `{"rooms":10,"currency":"EUR","timezone":"UTC","schedule":"off"}`)
	for _, path := range []string{"inn/books?segment=Direct", "inn/rates?from=2026-01-01&form=x", "inn/quote?arrival=2026-01-01&night=2", "inn/performance?segment=a", "inn?x", "/v1/keys?x=1"} {
		if r := c.do(http.MethodGet, path, ""); r.status != http.StatusUnprocessableEntity || !bytes.Contains(r.body, []byte("there is no option")) {
			t.Errorf("%s: %d %s", path, r.status, r.body)
		}
	}
}
