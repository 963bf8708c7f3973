package api

import (
	"fmt"
	"io"
	"net/http"
	"strings"
)

// channelManager takes every message, within this process.
type channelManager struct{}

func (channelManager) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`<OTA_HotelRateAmountNotifRS><Success/></OTA_HotelRateAmountNotifRS>`))}, nil
}

func (tr *tour) connections() {
	d := tr.server.desk
	d.Runner.Exchange.Network.Local = map[string]http.RoundTripper{"channels.example.com": channelManager{}}
	d.Runner.Exchange.Key.Text = strings.Repeat("k", 32)

	tr.call("put-connection", "exports", `{"kind":"sftp","url":"sftp://files.example.com/out","username":"hotel","password":"word"}`) // no worker runs
	if _, err := d.Store.Pool.Exec(tr.t.Context(), `UPDATE tasks SET report = '{"file": "reservations.csv"}' WHERE flow = 'pull'`); err != nil {
		tr.t.Fatal(err)
	}
	tr.call("answer-connection", "exports", `{"file":"reservations.csv","answers":[{"option":"date_order","value":"day-first"}]}`)
	tr.call("delete-connection", "exports", "")

	tr.call("put-connection", "channels", `{"kind":"ota","url":"https://channels.example.com/ota","hotel_code":"H123","push":["rates","restrictions"],"preview":true}`)
	tr.call("test-connection", "channels", "")
	preview := tr.call("preview-push", "channels", "")
	tr.call("confirm-push", "channels", fmt.Sprintf(`{"revision":%s,"version":%s}`, tr.field(preview, "revision"), tr.field(preview, "version")))
	tr.call("pause-connection", "channels", "")
	tr.call("resume-connection", "channels", "")
	tr.call("get-connection", "channels", "")
}
