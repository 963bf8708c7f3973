package api

import (
	"io"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"pricer/internal/ingest/tabular"
)

const (
	// bodySilence is how long a body may pause. While it keeps coming it has no deadline.
	bodySilence = 30 * time.Second
	// answerLimit, counted from the end of the request, outlasts the longest run.
	answerLimit = 35 * time.Minute
)

// paceBody bounds every request's body, whatever its route allows.
func paceBody(c *gin.Context) {
	if c.Request.Body == http.NoBody {
		return
	}
	paced := *c.Request // net/http still needs the original's body, to answer Expect: 100-continue
	paced.Body = &pacedBody{ReadCloser: http.MaxBytesReader(nil, paced.Body, tabular.MaxBytes+formMargin), control: http.NewResponseController(c.Writer)}
	c.Request = &paced
	c.Next()
	if form := c.Request.MultipartForm; form != nil {
		_ = form.RemoveAll() // temporary files, which net/http removes only for the original
	}
}

// formMargin is room for the form around a file of the largest size.
const formMargin = 1 << 20

type pacedBody struct {
	io.ReadCloser
	control *http.ResponseController
	ended   bool
}

// Read sets no deadline after the end, when net/http is listening for a hang-up
// and would take the deadline for one.
func (b *pacedBody) Read(buffer []byte) (int, error) {
	if !b.ended {
		now := time.Now()
		_ = b.control.SetReadDeadline(now.Add(bodySilence)) // unsupported only off a real connection
		_ = b.control.SetWriteDeadline(now.Add(answerLimit))
	}
	n, err := b.ReadCloser.Read(buffer)
	b.ended = err != nil
	return n, err
}
