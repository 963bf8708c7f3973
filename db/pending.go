package db

import (
	"context"
	"errors"

	"pricer/hotel"
)

// History is not built yet.
func (tx *Tx) History(context.Context, hotel.Date) (hotel.History, error) {
	return hotel.History{}, errors.ErrUnsupported
}

// HasRecords is not built yet.
func (tx *Tx) HasRecords(context.Context) (bool, error) { return false, errors.ErrUnsupported }
