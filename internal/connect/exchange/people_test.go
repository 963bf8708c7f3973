package exchange_test

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/jobs"
)

// inbox holds the messages that have not been read.
type inbox struct {
	sync.Mutex
	revoked bool
	unread  []string
}

func (in *inbox) vendor(req exchange.Request) vendor {
	return vendor{request: req, revoke: func(revoked bool) { set(in, &in.revoked, revoked) }, messages: func() (unread []string) {
		in.Lock()
		defer in.Unlock()
		unread, in.unread = in.unread, nil
		return unread
	}}
}

func newChatRoom(r *rig) vendor {
	in := &inbox{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		in.Lock()
		defer in.Unlock()
		var message struct{ Text string }
		if in.revoked || req.URL.Path != "/"+fake.Token || json.NewDecoder(req.Body).Decode(&message) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		in.unread = append(in.unread, message.Text)
	}))
	r.t.Cleanup(server.Close)
	return in.vendor(exchange.Request{Connection: hotel.Connection{Kind: hotel.Chat, URL: server.URL + "/" + fake.Token}})
}

// mailSession takes mail from one who has signed in, for anyone but a former manager.
type mailSession struct {
	*inbox
	signedIn bool
}

func (*mailSession) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*mailSession) Reset()                   {}
func (*mailSession) Logout() error            { return nil }

func refuseUnless(ok bool) error {
	if ok {
		return nil
	}
	return errors.New("refused")
}

func (s *mailSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.signedIn = user == "pricer" && password == fake.Token && !locked(s, func() bool { return s.revoked })
		return refuseUnless(s.signedIn)
	}), nil
}

func (s *mailSession) Mail(string, *smtp.MailOptions) error { return refuseUnless(s.signedIn) }

func (*mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	return refuseUnless(to != "former@example.com")
}

func (s *mailSession) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	text, bodyErr := io.ReadAll(quotedprintable.NewReader(message.Body))
	s.Lock()
	defer s.Unlock()
	s.unread = append(s.unread, subject+"\n"+string(text))
	return errors.Join(err, bodyErr, refuseUnless(message.Header.Get("Bcc") == ""))
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func newMailServer(r *rig) vendor {
	in, listener := &inbox{}, listen(r.t)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &mailSession{inbox: in}, nil }))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(listener) }()
	r.t.Cleanup(func() { _ = server.Close() })
	return in.vendor(exchange.Request{Credentials: connect.Credentials{Username: "pricer", Password: fake.Token},
		Connection: hotel.Connection{Kind: hotel.Email, URL: "smtp://" + listener.Addr().String(), To: []string{"former@example.com", "Revenue <revenue@example.com>"}}})
}

func TestAPersonIsToldOnceOfTroubleAndAgainWhenItIsMended(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(p *hotel.Property) { p.Name, p.BaseBAR = "Hôtel\r\nBcc: x@example.com", 0 })
	person, m := newMailServer(r), newChannelManager(r, false)
	person.request.Push = []hotel.Topic{hotel.AlertsTopic, hotel.SummaryTopic}
	r.put("mail", person.request)
	r.put("channels", m.request)
	told := func(after time.Duration, want ...string) {
		t.Helper()
		r.work(after)
		r.work(time.Minute)
		got := person.messages()
		if len(got) != min(1, len(want)) {
			t.Fatalf("told %q, want %q", got, want)
		}
		for _, words := range want {
			if !strings.Contains(got[0], words) {
				t.Errorf("told %q, want %q", got[0], words)
			}
		}
	}
	if _, err := r.Run(t.Context(), jobs.Request{Property: "inn"}); err == nil {
		t.Fatal("a hotel with no base was priced")
	}
	told(time.Minute, "Hôtel Bcc: x@example.com: the run of 2026-03-19 failed", "base")
	told(10 * time.Minute)

	set(m, &m.answer, `<RS><Errors><Error>Closed for lunch</Error></Errors></RS>`)
	r.must(r.SetProperty(t.Context(), "test", "inn", func(p *hotel.Property) error { p.BaseBAR = 100_00; return nil }))
	r.run()
	r.override(r.today()+1, 123)
	told(time.Minute, "prices are being made again")
	told(10 * time.Minute) // it may yet pass
	told(10*time.Minute, "“channels” is not working", "Closed for lunch")
	told(10 * time.Minute)
	set(m, &m.answer, "")
	told(11*time.Minute, "“channels” no longer fails")

	told(2*time.Hour, "the morning of Thursday 19 March", "Fri 20 Mar  123.00")
	told(10 * time.Hour)
}
