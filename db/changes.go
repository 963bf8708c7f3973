package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	changes     = "pricer_changes" // the channel; a payload is a property's id or keysChanged
	keysChanged = "/keys"
)

// Announce tells every server, when the transaction commits, that what it
// serves for the property has changed.
func (tx *Tx) Announce(ctx context.Context) error {
	_, err := tx.pg.Exec(ctx, `SELECT pg_notify($1, $2)`, changes, tx.Property.ID)
	return err
}

// Listener hears of changes made by any process.
type Listener interface {
	// Listening is called first. Any change before it may have been missed.
	Listening(ctx context.Context) error
	PropertyChanged(id string)
	KeysChanged(ctx context.Context) error
}

// Listen passes changes to l until ctx ends or the connection is lost.
func (s *Store) Listen(ctx context.Context, l Listener) error {
	conn, err := pgx.ConnectConfig(ctx, s.Pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `LISTEN `+changes); err != nil {
		return err
	}
	for err = l.Listening(ctx); err == nil; {
		err = hear(ctx, conn, l)
	}
	return err
}

// hear waits for one change. In a silence it checks that the line is still there.
func hear(ctx context.Context, conn *pgx.Conn, l Listener) error {
	const silence = 3 * time.Second
	waiting, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	note, err := conn.WaitForNotification(waiting)
	switch {
	case err != nil:
		pinging, cancel := context.WithTimeout(ctx, silence)
		defer cancel()
		return conn.Ping(pinging)
	case note.Payload == keysChanged:
		return l.KeysChanged(ctx)
	default:
		l.PropertyChanged(note.Payload)
		return nil
	}
}
