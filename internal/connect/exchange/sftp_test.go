package exchange_test

import (
	"crypto/ed25519"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
)

// fileServer serves a folder over SSH, read-only.
type fileServer struct {
	rig       *rig
	dir       string
	key       ssh.PublicKey
	request   exchange.Request
	revoked   atomic.Bool
	passwords atomic.Int32
}

func newHostKey(t *testing.T) ssh.Signer {
	_, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	check(t, err)
	return signer
}

func newFileServer(r *rig) *fileServer {
	hostKey, listener := newHostKey(r.t), listen(r.t)
	s := &fileServer{rig: r, dir: r.t.TempDir(), key: hostKey.PublicKey()}
	config := &ssh.ServerConfig{PasswordCallback: func(who ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
		s.passwords.Add(1)
		return &ssh.Permissions{}, refuseUnless(who.User() == "inn" && string(password) == fake.Token && !s.revoked.Load())
	}}
	config.AddHostKey(hostKey)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serveSFTP(conn, config)
		}
	}()
	s.request = exchange.Request{Credentials: connect.Credentials{Password: fake.Token}, Connection: hotel.Connection{
		Kind: hotel.SFTP, URL: "sftp://inn@" + listener.Addr().String() + filepath.ToSlash(s.dir), HostKey: string(ssh.MarshalAuthorizedKey(s.key))}}
	return s
}

func serveSFTP(conn net.Conn, config *ssh.ServerConfig) {
	defer conn.Close()
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		channel, requests, err := offered.Accept()
		if err != nil || (<-requests).Reply(true, nil) != nil {
			return
		}
		if server, err := sftp.NewServer(channel, sftp.ReadOnly()); err == nil {
			_ = server.Serve()
		}
	}
}

func (s *fileServer) write(name, content string) {
	file := filepath.Join(s.dir, name)
	check(s.rig.t, os.WriteFile(file, []byte(content), 0o600))
	check(s.rig.t, os.Chtimes(file, s.rig.Now(), s.rig.Now()))
}

// export has a row for each night.
func export(stays ...hotel.Reservation) string {
	text := "Reservation ID,Guest name,Booked on,Arrival,Departure,Stay date,Rooms,Room revenue,Status,Cancelled on\n"
	for _, s := range stays {
		for i, revenue := range s.Nightly {
			text += fmt.Sprintf("%s,%s,%s,%s,%s,%s,%d,%.2f,%s,%s\n", s.ID, fake.Guest, s.BookedOn, s.Arrival, s.Departure, s.Arrival.Add(i),
				s.Rooms, float64(revenue)/100, s.Status, s.CancelledOn)
		}
	}
	return text
}

func (s *fileServer) vendor() vendor {
	return vendor{request: s.request, revoke: s.revoked.Store, book: func(stays ...hotel.Reservation) { s.write("export.csv", export(stays...)) }}
}

func TestNothingIsSentToAServerWhoseKeyIsNotPinned(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	s := newFileServer(r)
	for _, pinned := range []string{"", ssh.FingerprintSHA256(newHostKey(t).PublicKey())} {
		s.request.HostKey = pinned
		r.put("files", s.request)
		r.settle()
		if c := r.expect("files", exchange.Failing); s.passwords.Load() > 0 || !strings.Contains(c.Pulls.Problem, ssh.FingerprintSHA256(s.key)) {
			t.Errorf("with %q pinned, %d passwords were sent: %s", pinned, s.passwords.Load(), c.Pulls.Problem)
		}
	}
	s.request.HostKey = ssh.FingerprintSHA256(s.key)
	r.put("files", s.request)
	r.settle()
	r.expect("files", exchange.Current)
}

func TestFilesAreTakenOnceWhenWrittenAndInOrder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	s := newFileServer(r)
	r.put("files", s.request)
	stays := []hotel.Reservation{r.stay("A1", 5, 2, 1), r.stay("A2", 6, 2, 1), r.stay("A3", 7, 1, 1)}
	s.write("next.csv.part", export(stays[2]))
	for n := range 2 {
		s.write("1.csv", export(stays[:n+1]...))
		r.work(5 * time.Minute)
		r.sameBooks(nil)
	}
	r.work(time.Minute)
	r.sameBooks(stays[:2])

	s.write("copy of 1.csv", export(stays[:2]...))
	s.write("2.csv", "Reservation ID,Booked on,Arrival,Departure,Rate,Status\nB1,2026-03-01,2026-04-01,2026-04-02,100,Zorp\nB2,2026-03-01,2026-04-01,2026-04-02,100,Confirmed\n")
	r.pass(time.Minute)
	s.write("3.csv", "Not an export\n")
	s.write("4.csv", export(stays[2]))
	r.settle()
	r.sameBooks(stays[:2])
	waiting := r.expect("files", exchange.Failing).Pulls
	if waiting.File != "2.csv" || waiting.Questions[0].Option != "status" {
		t.Fatalf("waiting with %+v", waiting)
	}
	for _, said := range []db.FileAnswers{{File: "2.csv", Answers: []db.FileAnswer{{Option: "status", Value: "Zorp=cancelled"}}}, {File: "3.csv", Skip: true}} {
		r.must(r.AnswerConnection(t.Context(), "test", "inn", "files", said))
		r.work(time.Second)
	}
	r.expect("files", exchange.Current)
	r.sameBooks(append(stays, r.stay("B2", 13, 1, 1)))
	if imports, err := r.Imports(t.Context(), "inn", 0, 9); err != nil || len(imports) != 3 {
		t.Errorf("three files held news: %+v, %v", imports, err)
	}
}
