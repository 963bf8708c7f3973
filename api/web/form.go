package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// Limits on a form, with and without a file. A file past inMemory waits on disk.
const (
	maxForm   = 64 << 10
	maxUpload = tabular.MaxBytes + maxForm
	inMemory  = 4 << 20
)

// discardForm removes the files that a form left on disk. The server does so only for the request that it made itself.
func (v *visit) discardForm() {
	if v.r.MultipartForm != nil {
		_ = v.r.MultipartForm.RemoveAll() // nobody is left to tell
	}
}

func (v *visit) parseForm() (err error) {
	kind, _, _ := mime.ParseMediaType(v.r.Header.Get("Content-Type"))
	if kind == "multipart/form-data" && v.Key != nil && v.Key.Has(db.WriteRole) {
		v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxUpload)
		err = v.r.ParseMultipartForm(inMemory)
	} else {
		v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxForm)
		err = v.r.ParseForm()
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return hotel.TooLargef("that is over the limit of %d kB", tooLarge.Limit>>10)
	} else if err != nil {
		return hotel.Invalidf("the form could not be read; send it again")
	}
	return nil
}

// Typed returns what the visitor put in a field of a refused form, and otherwise stored.
func (v *visit) Typed(name, stored string) string {
	if v.r.PostForm.Has(name) {
		return v.r.PostForm.Get(name)
	}
	return stored
}

// fields reads a form's values and keeps the first fault, for one check at the end.
type fields struct {
	values url.Values
	err    error
}

func (v *visit) fields() *fields { return &fields{values: v.r.Form} }

func (f *fields) text(name string) string { return strings.TrimSpace(f.values.Get(name)) }

func (f *fields) fault(name string, err error) {
	if err != nil && f.err == nil {
		f.err = hotel.Invalidf("%s: %v", strings.ReplaceAll(name, "_", " "), err)
	}
}

// number returns nil for an empty field. A browser sends a number field with a
// decimal point, whatever its language.
func (f *fields) number(name string) *float64 {
	if f.text(name) == "" {
		return nil
	}
	x, err := strconv.ParseFloat(f.text(name), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		f.fault(name, fmt.Errorf("%q is not a number", f.text(name)))
		return nil
	}
	return &x
}

// share reads a percentage: 15 is 0.15.
func (f *fields) share(name string) *float64 {
	if x := f.number(name); x != nil {
		return new(math.Round(*x*1e7) / 1e9)
	}
	return nil
}

func (f *fields) whole(name string) int {
	n, err := strconv.Atoi(f.text(name))
	if err != nil {
		f.fault(name, fmt.Errorf("%q is not a whole number", f.text(name)))
	}
	return n
}

// optionalWhole returns nil for an empty field.
func (f *fields) optionalWhole(name string) *int {
	if f.text(name) == "" {
		return nil
	}
	return new(f.whole(name))
}

// yesOrNo returns nil for an empty field.
func (f *fields) yesOrNo(name string) *bool {
	if f.text(name) == "" {
		return nil
	}
	return new(f.text(name) == "yes")
}

// span reads the fields from and to. Without the second it is one night.
func (f *fields) span() hotel.Span {
	from := f.date("from")
	return hotel.Span{From: from, To: cmp.Or(f.date("to"), from)}
}

func (f *fields) date(name string) (d hotel.Date) {
	f.fault(name, d.UnmarshalText([]byte(f.text(name))))
	return d
}

func orZero(x *float64) float64 {
	if x == nil {
		return 0
	}
	return *x
}

// fieldNumber writes x as a number field takes it, and nil as an empty field.
func fieldNumber(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(math.Round(*x*1e6)/1e6, 'f', -1, 64)
}

func fieldPercent(share float64) string { return fieldNumber(new(100 * share)) }
