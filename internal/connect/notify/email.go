package notify

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"net/smtp"
	"net/url"
	"strings"
	"time"

	"pricer/internal/connect"
)

// Email sends plain text over SMTP: with TLS from the start for smtps://, and
// else by STARTTLS where it is offered. A password never leaves the machine without TLS.
type Email struct{ connect.Account }

// NewEmail starts a session. The account's addresses are bare and valid.
func NewEmail(a connect.Account) connect.Connector { return &Email{a} }

// Test sends a message that says it is a test.
func (e *Email) Test(ctx context.Context) (connect.Catalogue, error) {
	return test(ctx, e, e.Property.Name)
}

// Notify sends one message to all the recipients that the server takes.
func (e *Email) Notify(ctx context.Context, subject, text string) error {
	server, err := e.signIn(ctx)
	if err != nil {
		return err
	}
	defer server.Close()
	if err := server.Mail(e.From); err != nil {
		return fmt.Errorf("the mail server refused the sender: %w", err)
	}
	var refusals []error
	for _, to := range e.To {
		if err := server.Rcpt(to); err != nil {
			refusals = append(refusals, fmt.Errorf("the mail server refused %s: %w", to, err))
		}
	}
	if len(refusals) == len(e.To) { // one who has left must not silence the alerts of the others
		return errors.Join(refusals...)
	}
	w, err := server.Data()
	if err == nil {
		err = errors.Join(e.write(w, subject, text), w.Close())
	}
	if err != nil {
		return fmt.Errorf("the mail server did not take the message: %w", err)
	}
	_ = server.Quit() // it has the message
	return nil
}

func (e *Email) signIn(ctx context.Context) (*smtp.Client, error) {
	u, err := url.Parse(e.URL)
	if err != nil {
		return nil, err
	}
	conn, err := e.Client.Dial(ctx, u, map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme])
	if err != nil {
		return nil, err
	}
	secure := &tls.Config{ServerName: u.Hostname()}
	if u.Scheme == "smtps" {
		conn = tls.Client(conn, secure)
	}
	server, err := smtp.NewClient(conn, u.Hostname())
	if err != nil {
		return nil, fmt.Errorf("no mail server answered: %w", err)
	}
	if offered, _ := server.Extension("STARTTLS"); offered {
		if err := server.StartTLS(secure); err != nil {
			return nil, fmt.Errorf("the link to the mail server could not be encrypted: %w", err)
		}
	}
	if e.Username != "" {
		if err := server.Auth(smtp.PlainAuth("", e.Username, e.Password, u.Hostname())); err != nil {
			return nil, connect.Refusedf("signing in to the mail server failed: %v", err)
		}
	}
	return server, nil
}

func (e *Email) write(w io.Writer, subject, text string) error {
	_, domain, _ := strings.Cut(e.From, "@")
	_, err := fmt.Fprintf(w, "From: Pricer <%s>\nTo: %s\nSubject: %s\nDate: %s\nMessage-ID: <%s@%s>\nAuto-Submitted: auto-generated\n"+
		"MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n",
		e.From, strings.Join(e.To, ",\n "), mime.QEncoding.Encode("utf-8", strings.Join(strings.Fields(subject), " ")),
		e.Now.Format(time.RFC1123Z), rand.Text(), domain)
	body := quotedprintable.NewWriter(w)
	_, bodyErr := io.WriteString(body, text)
	return errors.Join(err, bodyErr, body.Close())
}
