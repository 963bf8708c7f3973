package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"pricer/internal/desk"
)

func TestShutdownLetsARunAndASlowUploadFinish(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id, a := s.open(30, s.today), s.serve()
	body, sender := io.Pipe()
	answers := make(chan int, 2)
	go func() {
		status, _ := a.stream(http.MethodPost, id+"/reservations", body)
		answers <- status
	}()
	file := s.bookings(s.today, 10)
	fmt.Fprint(sender, file[:50])
	go func() {
		status, _ := a.call(http.MethodPost, id+"/runs", "")
		answers <- status
	}()
	eventually(t, time.Minute, "the run is accepted", func() bool { return s.hasJob(id) || len(answers) > 0 })

	check(t, a.cmd.Process.Signal(syscall.SIGTERM))
	time.Sleep(6 * time.Second) // longer than huma would wait for a body
	fmt.Fprint(sender, file[50:])
	check(t, sender.Close())
	if first, second := <-answers, <-answers; first != http.StatusOK || second != http.StatusOK || s.booked(id, s.today) != 10 {
		t.Errorf("got %d and %d", first, second)
	}
	check(t, a.wait())
}

func TestLogsAreStructuredAndHoldNoSecret(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.env = append(s.env, "PRICER_LOG_FORMAT=json")
	id, a := s.open(1, s.today), s.serve()
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	a.ok(http.MethodPut, id+"/webhook", fmt.Sprintf(`{"url":"%s/private-path"}`, rude.URL))
	if status, _ := a.call(http.MethodPost, id+"/runs?key="+s.key, `{}`); status != http.StatusUnprocessableEntity {
		t.Errorf("a key in the query gave %d", status)
	}
	a.ok(http.MethodPost, id+"/runs", `{}`)
	eventually(t, time.Minute, "the failure is logged", func() bool { return strings.Contains(a.output(), "delivery failed") })
	secrets := []string{s.key, "private-path", get[desk.Webhook](a, id+"/webhook").Secret}
	if password := s.store.Pool.Config().ConnConfig.Password; len(password) > 10 { // a short one may be a common word
		secrets = append(secrets, password)
	}
	a.stop()
	for line := range strings.Lines(a.output()) {
		for _, secret := range secrets {
			if !json.Valid([]byte(line)) || strings.Contains(line, secret) {
				t.Errorf("the log has %s", line)
			}
		}
	}
}
