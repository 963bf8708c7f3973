package hotel

import (
	"errors"
	"fmt"
)

// The kinds of failure that a user can act on. Test for them with errors.Is.
var (
	ErrInvalid  = errors.New("invalid")
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("conflict")
	ErrTooLarge = errors.New("too large")
	// ErrChanged refuses an edit of something that has changed since the user saw it.
	ErrChanged = fmt.Errorf("changed: %w", ErrConflict)
	// ErrUnconfirmed refuses what a person may still do, by confirming it.
	ErrUnconfirmed = fmt.Errorf("unconfirmed: %w", ErrInvalid)
)

// Error is a failure whose message is written for the user and says how to mend it.
type Error struct {
	Kind    error
	Field   string // the record's field at fault, by its API name; may be empty
	Message string
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns the kind.
func (e *Error) Unwrap() error { return e.Kind }

// Invalidf reports input that cannot be used.
func Invalidf(format string, args ...any) error { return invalidField("", format, args...) }

// NotFoundf reports something that does not exist.
func NotFoundf(format string, args ...any) error {
	return &Error{Kind: ErrNotFound, Message: fmt.Sprintf(format, args...)}
}

// Conflictf reports a request that what is stored does not allow.
func Conflictf(format string, args ...any) error {
	return &Error{Kind: ErrConflict, Message: fmt.Sprintf(format, args...)}
}

// Changedf reports an edit that would overwrite a newer one.
func Changedf(format string, args ...any) error {
	return &Error{Kind: ErrChanged, Message: fmt.Sprintf(format, args...)}
}

// Unconfirmedf reports a request that needs "confirm": true.
func Unconfirmedf(format string, args ...any) error {
	return &Error{Kind: ErrUnconfirmed, Field: "confirm", Message: fmt.Sprintf(format, args...)}
}

// TooLargef reports input past a stated limit.
func TooLargef(format string, args ...any) error {
	return &Error{Kind: ErrTooLarge, Message: fmt.Sprintf(format, args...)}
}

func invalidField(field, format string, args ...any) error {
	return &Error{Kind: ErrInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}
