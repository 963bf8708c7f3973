package jobs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"syscall"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"pricer/db"
)

// answerLimit is how long a receiver has, from the dial to its answer's headers.
const answerLimit = 15 * time.Second

// webhookClient checks the address that is really dialled, whatever a name led to
// before. It follows no redirect and takes no proxy, since either would dial for it.
func webhookClient(allowed Destinations) *http.Client {
	dialer := &net.Dialer{Timeout: answerLimit, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return allowed.Check(to.Addr())
	}}
	return &http.Client{
		Transport: &http.Transport{
			DialContext: dialer.DialContext, TLSHandshakeTimeout: answerLimit, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       answerLimit,
	}
}

// post sends a message once. The answer's body is never read.
func post(ctx context.Context, client *http.Client, a db.Attempt) db.Outcome {
	start := time.Now()
	req, err := signedRequest(ctx, a, start)
	if err != nil {
		return db.Outcome{Problem: problemOf(err)}
	}
	res, err := client.Do(req)
	if err != nil {
		return db.Outcome{Problem: problemOf(err), Took: time.Since(start)}
	}
	defer res.Body.Close()
	o := db.Outcome{Answer: res.StatusCode, Took: time.Since(start)}
	if res.StatusCode/100 != 2 {
		o.Problem = fmt.Sprintf("the receiver answered %d %s", res.StatusCode, http.StatusText(res.StatusCode))
	}
	if seconds, err := strconv.ParseUint(res.Header.Get("Retry-After"), 10, 32); err == nil {
		o.RetryIn = min(time.Duration(seconds)*time.Second, longestPause)
	}
	return o
}

func signedRequest(ctx context.Context, a db.Attempt, now time.Time) (*http.Request, error) {
	signer, err := webhooks.NewWebhook(a.Secret)
	if err != nil {
		return nil, err
	}
	signature, err := signer.Sign(a.Message, now, a.Payload)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, a.URL, bytes.NewReader(a.Payload))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "Pricer")
	req.Header.Set(webhooks.HeaderWebhookID, a.Message)
	req.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return req, nil
}

// problemOf words a failure for the delivery log. It leaves out the URL, which may
// hold a token, and keeps short whatever the receiver had a hand in.
func problemOf(err error) string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if err = failed.Err; failed.Timeout() {
			return fmt.Sprintf("no answer within %v", answerLimit)
		}
	}
	quoted := strconv.Quote(fmt.Sprintf("%.300s", err))
	return quoted[1 : len(quoted)-1]
}
