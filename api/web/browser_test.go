package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"pricer/db"
	"pricer/internal/serving"
)

type action = chromedp.Action[chromedp.Void]

// browser is a tab of headless Chromium that fails the test on any console
// error, and on any request that leaves the site.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T, s site) browser {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" {
		t.Skip("this test drives a real browser, and there is no chromium or google-chrome on PATH")
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var watching sync.WaitGroup
	t.Cleanup(func() { closeTab(); quit(); stop(); watching.Wait() })
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(390, 844)))

	console, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	watching.Go(func() {
		for message, err := range console {
			if err == nil && message.Type != chromedp.ConsoleDebug {
				t.Errorf("the console says %s (%s)", message, message.URL)
			}
		}
	})
	watching.Go(func() {
		for sent, err := range requests {
			if err == nil && !strings.HasPrefix(sent.Request.URL, s.url+"/") && !strings.HasPrefix(sent.Request.URL, "data:") {
				t.Errorf("a request went to %s", sent.Request.URL)
			}
		}
	})
	return browser{t, ctx}
}

// load takes steps that end on a new page, which must fit the screen and label its fields.
func (b browser) load(steps ...action) {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	check(b.t, err)
	fault, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`
		document.documentElement.scrollWidth > document.documentElement.clientWidth ? "it is wider than the screen" :
		[...document.querySelectorAll("input:not([type=hidden], [hidden]), select, textarea")].find((f) => !f.labels.length && !f.ariaLabel)?.outerHTML ?? ""`))
	if check(b.t, err); response.Status != 200 || fault != "" {
		b.t.Fatalf("%s: status %d; %s", response.URL, response.Status, fault)
	}
}

func (b browser) sees(selector, words string) {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS(selector)))
	if check(b.t, err); !strings.Contains(text, words) {
		b.t.Fatalf("%s says %q, want %q", selector, text, words)
	}
}

func click(selector string) action { return chromedp.Click(chromedp.CSS(selector)) }

func enter(field, text string) action {
	return chromedp.SendKeys(chromedp.CSS("[name="+field+"]"), text)
}

func TestFromAnExportToAnOverrideInABrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b, v := newBrowser(t, s), s.signedIn(db.AdminRole, "")
	export := "Reservation ID;Booked on;Check-in;Check-out;Rate\n"
	for day := -60; day < 20; day++ {
		export += fmt.Sprintf("R%d;%s;%s;%s;150,00\n", day+60, s.today.Add(day-25), s.today.Add(day), s.today.Add(day+2))
	}
	file, night := filepath.Join(t.TempDir(), "export.csv"), s.today.Add(5).String()
	check(t, os.WriteFile(file, []byte(export), 0o600))

	b.load(chromedp.Navigate(s.url))
	b.load(enter("key", v.secret+"\r"))
	b.load(click("main a.primary"))
	b.load(enter("name", "Harbour Inn"), enter("rooms", "8"), enter("currency", "EUR"), enter("timezone", "UTC"), click("main button.primary"))

	check(t, chromedp.Do(b.ctx, chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file})))
	b.sees("#columns", "Check-in")
	b.sees("#preview .banner", "160 room nights stand, for 24,000.00 EUR")
	b.load(click("button[value=import]"))
	b.load(click("#run button"))
	b.sees("h1", "Today")

	for _, page := range []string{"act", "rules", "models", "calendar"} {
		b.load(click(`nav a[href$="/` + page + `"]`))
	}
	b.load(click(`#table a[href$="` + night + `"]`))
	b.load(enter("amount", "15\r"))
	b.sees("h1", "Is that price right?")
	b.load(click("main a.primary"))
	b.load(enter("amount", "165.5"), enter("reason", "Regatta\r"))
	b.sees("#live-rate", "165.50")
	if got := ask[serving.Night](v, "harbour-inn/rates/"+night); got.Rate != 165.5 || got.Override.Reason != "Regatta" {
		t.Errorf("the API serves %+v", got)
	}

	b.load(chromedp.Navigate(s.url + "/dashboard/p/harbour-inn/report"))
	b.sees("h1", "Harbour Inn")
}
