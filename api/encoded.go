package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"pricer/hotel"
	"pricer/internal/serving"
)

// encoded keeps a snapshot's answers as JSON, each made when first asked for.
type encoded struct {
	*serving.Snapshot
	at        time.Time // which fixes the answers' stale flag
	calendars sync.Map  // policy to *encodedCalendar
	nights    [hotel.Horizon]atomic.Pointer[encodedNight]
}

// encodedRun returns the run that the request's as_of names, or q's first error.
func (s *Server) encodedRun(c *gin.Context, q *query) (*encoded, error) {
	id, asOf := c.Param("id"), q.date("as_of")
	if q.err != nil {
		return nil, q.err
	}
	snapshot, err := s.priced(c.Request.Context(), id, asOf)
	if err != nil {
		return nil, err
	}
	now := s.desk.Now()
	kept, _ := s.encoded.Load(id)
	if e, ok := kept.(*encoded); ok && e.Snapshot == snapshot && e.Stale(e.at) == e.Stale(now) {
		return e, nil
	}
	e := &encoded{Snapshot: snapshot, at: now}
	if snapshot.Served != nil {
		s.encoded.Store(snapshot.Property.ID, e)
	}
	return e, nil
}

type encodedNight struct {
	json []byte
	etag []string
}

func (e *encoded) night(date hotel.Date) (*encodedNight, error) {
	i, ok := e.Calendar.Index(date)
	if ok && e.nights[i].Load() != nil {
		return e.nights[i].Load(), nil
	}
	night, err := e.Night(date, e.at)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(night)
	if err != nil {
		return nil, err
	}
	e.nights[i].Store(&encodedNight{text, etagOf(text)})
	return e.nights[i].Load(), nil
}

// encodedCalendar is a whole serving.Rates as JSON, with the place of each night in it.
type encodedCalendar struct {
	whole []byte
	// Night i is whole[starts[i]:starts[i+1]-1]; a comma or the closing bracket follows it.
	starts    []int
	etag      []string
	first     hotel.Date
	version   int64
	changedIn []int64 // nil unless these are the served rates
}

func (e *encoded) calendar(policy string) (*encodedCalendar, error) {
	if kept, ok := e.calendars.Load(policy); ok {
		calendar, _ := kept.(*encodedCalendar)
		return calendar, nil
	}
	rates, err := e.Rates(policy, e.at)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(rates.RatesHeader)
	if err != nil {
		return nil, err
	}
	c := &encodedCalendar{first: rates.AsOf, version: rates.Version}
	text = append(text[:len(text)-1], `,"rates":[`...)
	for _, rate := range rates.Rates {
		night, err := json.Marshal(rate)
		if err != nil {
			return nil, err
		}
		c.starts, text = append(c.starts, len(text)), append(append(text, night...), ',')
	}
	c.starts, c.whole = append(c.starts, len(text)), slices.Concat(text[:len(text)-1], []byte("]}"))
	if c.etag = etagOf(c.whole); rates.Version != 0 {
		c.changedIn = e.Served.ChangedIn
	}
	e.calendars.Store(policy, c)
	return c, nil
}

// selection is the nights from start up to end that changed after version since.
type selection struct {
	start, end int
	since      int64
	changedIn  []int64
}

func (s selection) has(i int) bool { return s.since == 0 || s.changedIn[i] > s.since }

func pick[T any](s selection, all []T) (picked []T) {
	for i := s.start; i < s.end; i++ {
		if s.has(i) {
			picked = append(picked, all[i])
		}
	}
	return picked
}

func (c *encodedCalendar) choose(span hotel.Span, since int64) (selection, error) {
	s := selection{since: since, changedIn: c.changedIn}
	s.start, s.end = span.Within(c.first, len(c.starts)-1)
	if since != 0 && c.changedIn == nil {
		return s, hotel.Invalidf("since works on the served rates only; leave out policy and as_of")
	}
	if since > c.version { // from before a restore: what the caller holds is unknown
		s.since = 0
	}
	return s, nil
}

func (c *encodedCalendar) json(s selection) []byte {
	if s.end-s.start == len(c.starts)-1 && s.since == 0 {
		return c.whole
	}
	head := c.starts[0]
	text := append(make([]byte, 0, head+c.starts[s.end]-c.starts[s.start]+2), c.whole[:head]...)
	for i := s.start; i < s.end; i++ {
		if s.has(i) {
			if len(text) > head {
				text = append(text, ',')
			}
			text = append(text, c.whole[c.starts[i]:c.starts[i+1]-1]...)
		}
	}
	return append(text, "]}"...)
}

// etagOf depends on content alone, so every server gives the same tag.
func etagOf(content []byte) []string {
	sum := sha256.Sum256(content)
	return []string{fmt.Sprintf(`"%x"`, sum[:12])}
}
