package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"syscall"
	"time"
)

// Network is how connections reach the outside. The zero value is the public internet.
type Network struct {
	Allowed Destinations
	// Local answers for some host names within this process, as the demo's PMS does.
	Local map[string]http.RoundTripper
	// AnswerLimit and Sleep, if set, take the place of each kind's own limit and of real waiting.
	AnswerLimit time.Duration
	Sleep       func(time.Duration)
}

// Client is a connector's only way out. It checks the address that is really
// dialled, whatever a name led to before. It follows no redirect and takes no
// proxy, since either would dial for it. It is for one goroutine, and must be closed.
type Client struct {
	// Status is that of the latest HTTP answer, or zero if none came.
	Status int

	network  Network
	dialer   net.Dialer
	http     http.Client
	gap      time.Duration
	lastCall time.Time
	hangUps  []func()
}

// Client returns a client that starts its calls at least gap apart, and gives each answerLimit.
func (n Network) Client(gap, answerLimit time.Duration) *Client {
	answerLimit = cmp.Or(n.AnswerLimit, answerLimit)
	c := &Client{network: n, gap: gap}
	c.dialer = net.Dialer{Timeout: answerLimit, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return n.Allowed.Check(to.Addr())
	}}
	c.http = http.Client{
		Transport:     &http.Transport{DialContext: c.dialer.DialContext, TLSHandshakeTimeout: answerLimit, MaxResponseHeaderBytes: 64 << 10},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       answerLimit,
	}
	return c
}

// Close ends every connection that c has made.
func (c *Client) Close() {
	c.http.CloseIdleConnections()
	for _, hangUp := range c.hangUps {
		hangUp()
	}
}

// Dial opens a TCP connection that ends with ctx, with c, or when the other side falls silent.
func (c *Client) Dial(ctx context.Context, u *url.URL, defaultPort string) (net.Conn, error) {
	conn, err := c.dialer.DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), defaultPort)))
	if err != nil {
		return nil, c.unanswered(err)
	}
	hangUp := func() { _ = conn.Close() } // nothing more is wanted of it
	stop := context.AfterFunc(ctx, hangUp)
	c.hangUps = append(c.hangUps, func() { stop(); hangUp() })
	return idleLimit{conn, c.http.Timeout}, nil
}

type idleLimit struct {
	net.Conn
	limit time.Duration
}

func (c idleLimit) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.limit)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

// Wait pauses for d, or until ctx ends.
func (c *Client) Wait(ctx context.Context, d time.Duration) error {
	if c.network.Sleep != nil {
		c.network.Sleep(d)
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Send makes a call whose answer's body does not matter. Anything but a 2xx is a *Failure.
func (c *Client) Send(req *http.Request) error {
	res, err := c.do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	return failureOf(res)
}

// Call is Send for an answer that is read. The body comes with a failure too.
func (c *Client) Call(req *http.Request) ([]byte, error) {
	const maxAnswer = 64 << 20
	res, err := c.do(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, res.Body, maxAnswer))
	if err != nil {
		return nil, c.unanswered(err)
	}
	return body, failureOf(res)
}

func (c *Client) do(req *http.Request) (*http.Response, error) {
	if err := c.Wait(req.Context(), c.gap-time.Since(c.lastCall)); err != nil {
		return nil, err
	}
	c.lastCall, c.Status = time.Now(), 0
	req.Header.Set("User-Agent", "Pricer")
	client := c.http
	if local := c.network.Local[req.URL.Host]; local != nil {
		client.Transport = local
	}
	res, err := client.Do(req)
	if err != nil {
		return nil, c.unanswered(err)
	}
	c.Status = res.StatusCode
	return res, nil
}

// unanswered leaves out the URL, which may hold a token.
func (c *Client) unanswered(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		return &Failure{Text: fmt.Sprintf("no answer within %v", c.http.Timeout), MayStillApply: true}
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return &Failure{Text: "the address cannot be reached: " + op.Err.Error()}
	}
	return &Failure{Text: "the call broke off: " + err.Error(), MayStillApply: true}
}

// Failure is a call that did not succeed, in words for the hotel.
type Failure struct {
	Text string
	// Status is the HTTP status, or zero.
	Status     int
	RetryAfter time.Duration
	// MayStillApply marks a call that the other side may yet be carrying out.
	MayStillApply bool
	// NeedsPerson marks a fault that will not pass by itself.
	NeedsPerson bool
}

func (f *Failure) Error() string { return f.Text }

// Refusedf reports something that a person has to mend, in the settings or at the vendor's.
func Refusedf(format string, args ...any) error {
	return &Failure{Text: fmt.Sprintf(format, args...), NeedsPerson: true}
}

func failureOf(res *http.Response) error {
	if res.StatusCode/100 == 2 {
		return nil
	}
	f := &Failure{Status: res.StatusCode, Text: fmt.Sprintf("the other side answered %d %s", res.StatusCode, http.StatusText(res.StatusCode))}
	switch res.StatusCode {
	case http.StatusUnauthorized:
		f.Text, f.NeedsPerson = "the credentials were refused (401)", true
	case http.StatusTooManyRequests:
		f.Text = "the other side asked for fewer calls (429)"
	case http.StatusGatewayTimeout:
		f.MayStillApply = true
	}
	if seconds, err := strconv.ParseUint(res.Header.Get("Retry-After"), 10, 32); err == nil {
		f.RetryAfter = time.Duration(seconds) * time.Second
	}
	return f
}

// Explain adds the vendor's own words, if there are any, to a failure.
func Explain(err error, words string) error {
	if err == nil || words == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, words)
}
