package desk

import (
	"context"
	"errors"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

// What a user is told when the fault is not theirs.
const (
	InternalFault = "something went wrong on our side; the server's log has the details"
	Unavailable   = "the database cannot be reached or cannot store anything just now, so try again shortly; rates and quotes are still being served"
)

// Status is the one place where an error becomes an HTTP status and a message
// that is safe to show. It logs what it does not show.
func (d *Desk) Status(err error) (status int, message string) {
	switch {
	case errors.Is(err, serving.ErrNoKey):
		return http.StatusUnauthorized, err.Error()
	case errors.Is(err, hotel.ErrInvalid):
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, hotel.ErrNotFound):
		return http.StatusNotFound, err.Error()
	case errors.Is(err, hotel.ErrChanged):
		return http.StatusPreconditionFailed, err.Error()
	case errors.Is(err, hotel.ErrConflict):
		return http.StatusConflict, err.Error()
	case errors.Is(err, hotel.ErrTooLarge):
		return http.StatusRequestEntityTooLarge, err.Error()
	case errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable, "the request was cancelled"
	case db.Unavailable(err), errors.Is(err, context.DeadlineExceeded):
		d.Log.Warn("request failed", "error", err)
		return http.StatusServiceUnavailable, Unavailable
	}
	d.Log.Error("request failed", "error", err)
	return http.StatusInternalServerError, InternalFault
}
