package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/internal/sheet"
)

type ratesParams struct {
	CalendarParams
	Policy      string `query:"policy" doc:"Any policy of the run, such as zak or optimizer. Default: the live policy."`
	Format      string `query:"format" enum:"json,csv,ota" default:"json" doc:"ota is an OTA_HotelRateAmountNotifRQ."`
	Since       int64  `query:"since" doc:"Only the nights whose served rate changed after this version."`
	HotelCode   string `query:"hotel_code" doc:"For ota: the channel manager's code for the hotel. Default: the property's id."`
	Tax         string `query:"tax" enum:"included,excluded" doc:"For ota: whether the hotel's rates include tax. Default: included."`
	IfNoneMatch string `header:"If-None-Match" doc:"The ETag of an earlier answer; 304 if nothing has changed."`
}

type ratesAnswer struct {
	ETag string `header:"ETag"`
	Body serving.Rates
}

type nightParams struct {
	RunParams
	Date DateParam `path:"date"`
}

type quoteParams struct {
	PropertyParam
	Arrival  DateParam `query:"arrival" required:"true"`
	Nights   int       `query:"nights" default:"1" minimum:"1" maximum:"365"`
	RoomType string    `query:"room_type" doc:"Default: the plain BAR."`
	RatePlan string    `query:"rate_plan"`
}

func (s *Server) rateRoutes() {
	const tag = "Rates"
	fastRoute[ratesParams, ratesAnswer](s, call{"get-rates", http.MethodGet, propertyPath + "/rates", db.ReadRole, tag, "Show the calendar of rates"},
		s.getRates, alsoAnswers("text/csv", "application/xml"),
		func(op *huma.Operation) { op.Responses["304"] = &huma.Response{Description: "Not Modified"} })
	fastRoute[nightParams, body[serving.Night]](s, call{"get-night", http.MethodGet, propertyPath + "/rates/{date}", db.ReadRole, tag, "Explain one night's price"}, s.getNight)
	fastRoute[quoteParams, body[serving.Quote]](s, call{"get-quote", http.MethodGet, propertyPath + "/quote", db.ReadRole, tag, "Price a stay"}, s.getQuote)
}

func (s *Server) getRates(c *gin.Context) error {
	q := query{c: c}
	span, since, format := hotel.Span{From: q.date("from"), To: q.date("to")}, q.number("since", 0), cmp.Or(c.Query("format"), "json")
	e, err := s.encodedRun(c, &q)
	if err := cmp.Or(err, span.Check()); err != nil {
		return err
	}
	calendar, err := e.calendar(c.Query("policy"))
	if err != nil {
		return err
	}
	nights, err := calendar.choose(span, since)
	if err != nil {
		return err
	}
	switch format {
	case "json":
		if !notModified(c, calendar.etag) {
			write(c, jsonType, calendar.json(nights))
		}
		return nil
	case "csv", "ota":
		return writeAs(c, format, e, nights)
	}
	return hotel.Invalidf("format %q is not json, csv or ota", format)
}

func writeAs(c *gin.Context, format string, e *encoded, nights selection) error {
	rates, err := e.Rates(c.Query("policy"), e.at)
	if err != nil {
		return err
	}
	rates.Rates = pick(nights, rates.Rates)
	if format == "ota" {
		document, err := newOTA(e.Snapshot, cmp.Or(c.Query("hotel_code"), e.Property.ID), hotel.Tax(c.Query("tax")), rates.Rates)
		if err == nil && !notModified(c, document.etag()) {
			c.Header("Content-Type", "application/xml")
			_ = document.write(c.Writer) // a failure means that the caller has gone
		}
		return err
	}
	return writeCSV(c, rates.Page(e.Property.Currency))
}

func writeCSV(c *gin.Context, page sheet.Page) error {
	var out bytes.Buffer
	err := sheet.WriteCSV(&out, page)
	if err == nil && !notModified(c, etagOf(out.Bytes())) {
		write(c, []string{"text/csv; charset=utf-8"}, out.Bytes())
	}
	return err
}

func (s *Server) getNight(c *gin.Context) error {
	date, dateErr := hotel.ParseDate(c.Param("date"))
	e, err := s.encodedRun(c, &query{c: c, err: dateErr})
	if err != nil {
		return err
	}
	night, err := e.night(date)
	if err == nil && !notModified(c, night.etag) {
		write(c, jsonType, night.json)
	}
	return err
}

func (s *Server) getQuote(c *gin.Context) error {
	q := query{c: c}
	stay := serving.Stay{Arrival: q.date("arrival"), Nights: int(q.number("nights", 1)), RoomType: c.Query("room_type"), RatePlan: c.Query("rate_plan")}
	if q.err != nil {
		return q.err
	}
	snapshot, err := s.desk.Priced(c.Request.Context(), c.Param("id"), 0)
	if err != nil {
		return err
	}
	quote, err := snapshot.Quote(stay, s.desk.Now())
	if err != nil {
		return err
	}
	return writeJSON(c, quote)
}

func writeJSON[T any](c *gin.Context, answer T) error {
	text, err := json.Marshal(answer)
	if err == nil {
		write(c, jsonType, text)
	}
	return err
}

// query reads a fast route's parameters and keeps the first error.
type query struct {
	c   *gin.Context
	err error
}

func (q *query) date(name string) (date hotel.Date) {
	if text := q.c.Query(name); text != "" {
		var err error
		if date, err = hotel.ParseDate(text); err != nil && q.err == nil {
			q.err = hotel.Invalidf("%s: %v", name, err)
		}
	}
	return date
}

func (q *query) number(name string, absent int64) int64 {
	text := q.c.Query(name)
	if text == "" {
		return absent
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if (err != nil || n < 0) && q.err == nil {
		q.err = hotel.Invalidf("%s: %q is not a whole number of zero or more", name, text)
	}
	return n
}

var jsonType = []string{"application/json"}

func write(c *gin.Context, mediaType []string, body []byte) {
	header := c.Writer.Header()
	header["Content-Type"], header["Content-Length"] = mediaType, []string{strconv.Itoa(len(body))}
	_, _ = c.Writer.Write(body) // a failure means that the caller has gone
}

// notModified sets the ETag, and answers 304 if the caller already has it.
func notModified(c *gin.Context, etag []string) bool {
	c.Writer.Header()["Etag"] = etag
	if has := c.Request.Header.Get("If-None-Match"); has != "*" && !strings.Contains(has, etag[0]) {
		return false
	}
	c.Status(http.StatusNotModified)
	return true
}
