package exchange_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/sharedtest"
)

// channelManager applies OpenTravel messages. When the test ends, it validates them all against the schemas.
type channelManager struct {
	t       *testing.T
	request exchange.Request

	sync.Mutex
	revoked bool
	// answer, if set, takes the place of Success, and the message is not applied.
	answer    string
	rates     map[fake.Cell]hotel.Money
	limits    map[fake.Cell]fake.Limits
	nights    []hotel.Date
	documents [][]byte
}

type otaMessage struct {
	Control struct {
		Start, End                hotel.Date `xml:",attr"`
		InvTypeCode, RatePlanCode string     `xml:",attr"`
	} `xml:"StatusApplicationControl"`
	Amount struct {
		AmountAfterTax float64 `xml:",attr"`
	} `xml:"Rates>Rate>BaseByGuestAmts>BaseByGuestAmt"`
	Stay struct {
		Time int `xml:",attr"`
	} `xml:"LengthsOfStay>LengthOfStay"`
	RestrictionStatus struct {
		Restriction, Status string `xml:",attr"`
	}
}

func newChannelManager(r *rig, soap bool) *channelManager {
	m := &channelManager{t: r.t, rates: map[fake.Cell]hotel.Money{}, limits: map[fake.Cell]fake.Limits{}}
	schemas := sharedtest.Path(r.t, "schemas/ota")
	if _, err := exec.LookPath("xmllint"); err != nil {
		r.t.Skip("needs xmllint")
	}
	server := httptest.NewServer(m)
	r.t.Cleanup(func() { server.Close(); m.validate(schemas) })
	m.request = exchange.Request{Credentials: connect.Credentials{Username: "inn & co", Password: fake.Token},
		Connection: hotel.Connection{Kind: hotel.OpenTravel, URL: server.URL, HotelCode: `H<1>"`, SOAP: soap, Push: []hotel.Topic{hotel.RatesTopic, hotel.RestrictionsTopic}}}
	return m
}

func (m *channelManager) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Lock()
	defer m.Unlock()
	document, _ := io.ReadAll(r.Body)
	user, password, _ := r.BasicAuth()
	wrap := "%s"
	if m.request.SOAP {
		var envelope struct {
			XMLName  xml.Name `xml:"http://schemas.xmlsoap.org/soap/envelope/ Envelope"`
			Username string   `xml:"Header>Security>UsernameToken>Username"`
			Password string   `xml:"Header>Security>UsernameToken>Password"`
			Body     struct {
				XML []byte `xml:",innerxml"`
			}
		}
		_ = xml.Unmarshal(document, &envelope) // anything else has no credentials
		document, user, password = envelope.Body.XML, envelope.Username, envelope.Password
		wrap = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`
	}
	switch {
	case m.revoked || user != "inn & co" || password != fake.Token:
		w.WriteHeader(http.StatusUnauthorized)
	case m.answer != "":
		fmt.Fprintf(w, wrap, m.answer)
	default:
		m.apply(document)
		fmt.Fprintf(w, wrap, `<OTA_HotelRateAmountNotifRS xmlns="http://www.opentravel.org/OTA/2003/05" Version="1.0"><Success/></OTA_HotelRateAmountNotifRS>`)
	}
}

func (m *channelManager) apply(document []byte) {
	var request struct {
		Rates    []otaMessage `xml:"RateAmountMessages>RateAmountMessage"`
		Statuses []otaMessage `xml:"AvailStatusMessages>AvailStatusMessage"`
	}
	if err := xml.Unmarshal(document, &request); err != nil || len(request.Rates)+len(request.Statuses) > 500 || len(document) > 250_000 {
		m.t.Errorf("a message of %d bytes: %v", len(document), err)
	}
	m.documents = append(m.documents, document)
	for _, message := range append(request.Rates, request.Statuses...) {
		for night := message.Control.Start; night <= message.Control.End; night++ {
			cell := fake.Cell{Room: message.Control.InvTypeCode, Plan: message.Control.RatePlanCode, Night: night}
			limits, closed := m.limits[cell], message.RestrictionStatus.Status == "Close"
			switch message.RestrictionStatus.Restriction {
			case "Master":
				if limits.Closed, limits.MinStay = closed, message.Stay.Time; limits.MinStay == 1 {
					limits.MinStay = 0
				}
			case "Arrival":
				limits.ClosedToArrival = closed
			default:
				if m.rates[cell] = hotel.Money(message.Amount.AmountAfterTax*100 + 0.5); cell.Room == "STD" {
					m.nights = append(m.nights, night)
				}
			}
			m.limits[cell] = limits
		}
	}
}

func (m *channelManager) validate(schemas string) {
	dir := m.t.TempDir()
	for _, name := range []string{"OTA_HotelRateAmountNotifRQ", "OTA_HotelAvailNotifRQ"} {
		var files []string
		for i, document := range m.documents {
			if bytes.Contains(document, []byte(name)) {
				files = append(files, filepath.Join(dir, fmt.Sprint(i, ".xml")))
				check(m.t, os.WriteFile(files[len(files)-1], document, 0o600))
			}
		}
		if files == nil {
			continue
		}
		if out, err := exec.Command("xmllint", append([]string{"--noout", "--nonet", "--schema", filepath.Join(schemas, name+".xsd")}, files...)...).CombinedOutput(); err != nil {
			m.t.Errorf("%v: %.1000s", err, out)
		}
	}
}

// locked returns what f finds while no message is being applied.
func locked[T any](l sync.Locker, f func() T) T {
	l.Lock()
	defer l.Unlock()
	return f()
}

// set changes a stand-in's field while no message is being applied.
func set[T any](l sync.Locker, field *T, value T) {
	l.Lock()
	defer l.Unlock()
	*field = value
}

func (m *channelManager) vendor() vendor {
	return vendor{request: m.request, revoke: func(revoked bool) { set(m, &m.revoked, revoked) },
		holds: func(night hotel.Date) hotel.Money {
			return locked(m, func() hotel.Money { return m.rates[fake.Cell{Room: "STD", Plan: "BAR", Night: night}] })
		},
		limits: func(night hotel.Date) fake.Limits {
			return locked(m, func() fake.Limits { return m.limits[fake.Cell{Room: "SUITE", Plan: "BAR", Night: night}] })
		},
		written: func() []hotel.Date { return locked(m, func() []hotel.Date { return m.nights }) }}
}

func TestOnlySuccessIsSuccess(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	m := newChannelManager(r, true)
	r.run()
	r.put("channels", m.request)
	for answer, want := range map[string]string{
		`<RS><Errors><Error Type="3" Code="402">Invalid room type</Error></Errors></RS>`:      "refused: Invalid room type",
		`<RS><Success/><Errors><Error Type="3" ShortText="Half of it"/></Errors></RS>`:        "refused: Half of it",
		`<s:Fault><faultcode>s:Server</faultcode><faultstring>Asleep</faultstring></s:Fault>`: "refused: Asleep",
		`<RS/>`: "no OpenTravel Success", `<RS><Success/>`: "no OpenTravel Success", `OK`: "no OpenTravel Success",
	} {
		set(m, &m.answer, answer)
		r.work(11 * time.Minute)
		if c := r.expect("channels", exchange.Failing); !strings.Contains(c.Pushes.Problem, want) || c.Delivery.Status != db.Undelivered {
			t.Errorf("%s gave %q, %s", answer, c.Pushes.Problem, c.Delivery.Status)
		}
	}
}

func TestLikeNightsAreOneRangeAndTaxIsAsTheHotelSays(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	m := newChannelManager(r, false)
	r.run()
	m.request.Tax, m.request.RoomTypes = hotel.TaxExcluded, []hotel.Match{{Code: "SUITE", VendorCode: "JSU"}}
	r.put("channels", m.request)
	r.settle()
	before := locked(m, func() int { return len(m.documents) })
	r.must(r.Override(t.Context(), "test", "inn", hotel.Span{From: r.today() + 5, To: r.today() + 11}, "", overrideTo(120)))
	r.settle()
	sent := locked(m, func() string { return string(bytes.Join(m.documents[before:], nil)) })
	if strings.Count(sent, "<StatusApplicationControl") != 1 || !strings.Contains(sent, `Start="2026-03-24" End="2026-03-30" InvTypeCode="JSU" RatePlanCode="BAR"`) ||
		!strings.Contains(sent, `AmountBeforeTax="150.00"`) {
		t.Errorf("sent %s", sent)
	}
}

// The change from one rate to another was applied but never acknowledged, and is then taken back.
func TestANightInDoubtIsSentAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	m, night := newChannelManager(r, false), r.today()+3
	r.run()
	r.override(night, 110)
	r.put("channels", m.request)
	r.settle()
	r.override(night, 120)
	link := flakyLink(r, m.request.URL)
	link.next = func() fault { return lostAnswer }
	r.work(time.Minute)
	link.next = func() fault { return noFault }
	r.override(night, 110)
	if r.work(time.Second); m.vendor().holds(night) != 120_00 {
		t.Errorf("a call that may still be under way was overtaken at once")
	}
	if r.settle(); m.vendor().holds(night) != 110_00 {
		t.Errorf("the channel manager holds %d", m.vendor().holds(night))
	}
}
