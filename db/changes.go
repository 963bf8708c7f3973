package db

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	changes     = "pricer_changes" // the channel; a payload is a property's id, keysChanged or a heartbeat
	keysChanged = "/keys"
	heartbeat   = "/heartbeat/"

	// pollEvery bounds how long a change goes unnoticed where no notification arrives.
	pollEvery = time.Second
	// linePatience is how long an answer, or a heartbeat, may take.
	linePatience = 3 * time.Second
)

// Announce tells every server, when the transaction commits, that what it
// serves for the property has changed.
func (tx *Tx) Announce(ctx context.Context) error {
	_, err := tx.pg.Exec(ctx, `
		WITH stamped AS (UPDATE properties SET announced = txid_current() WHERE key = $3 AND announced <> txid_current())
		SELECT pg_notify($1, $2)`, changes, tx.Property.ID, tx.key)
	return err
}

// Listener hears of changes made by any process.
type Listener interface {
	// Polled is called first, and then every second, with each property's Tx.Announced.
	Polled(announced map[string]int64)
	PropertyChanged(id string)
	KeysChanged(ctx context.Context) error
	// Deaf is called once if notifications do not arrive, as behind a transaction pooler.
	Deaf()
}

// Listen passes changes to l until ctx ends or the connection is lost. Notifications
// make that prompt; polling makes it certain.
func (s *Store) Listen(ctx context.Context, l Listener) error {
	conn, err := pgx.ConnectConfig(ctx, s.Pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	line := &subscription{conn: conn, listener: l, unheard: heartbeat + rand.Text(), keys: -1}
	if err := s.Pool.Config().AfterConnect(ctx, conn); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, `LISTEN `+changes); err != nil {
		return err
	}
	if _, err := s.Pool.Exec(ctx, `SELECT pg_notify($1, $2)`, changes, line.unheard); err != nil {
		return err
	}
	for opened := time.Now(); ; {
		if err := line.poll(ctx); err != nil {
			return err
		}
		if err := line.hear(ctx); err != nil {
			return err
		}
		if line.unheard != "" && time.Since(opened) > linePatience {
			line.unheard = ""
			l.Deaf()
		}
	}
}

// subscription is a listener's connection.
type subscription struct {
	conn     *pgx.Conn
	listener Listener
	unheard  string // the heartbeat, until it has come back
	keys     int64  // creations and revocations of keys, at the last poll
}

func (l *subscription) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, linePatience)
	defer cancel()
	var ids []string
	var stamps []int64
	keys := l.keys
	err := l.conn.QueryRow(ctx, `
		SELECT array_agg(id), array_agg(announced), (SELECT count(*) + count(revoked_at) FROM api_keys) FROM properties`,
		pgx.QueryExecModeExec).Scan(&ids, &stamps, &l.keys)
	if err != nil {
		return err
	}
	announced := make(map[string]int64, len(ids))
	for i, id := range ids {
		announced[id] = stamps[i]
	}
	if l.listener.Polled(announced); l.keys == keys {
		return nil
	}
	return l.listener.KeysChanged(ctx)
}

// hear passes on notifications until the next poll is due, which also finds a lost connection.
func (l *subscription) hear(ctx context.Context) (err error) {
	waiting, cancel := context.WithTimeout(ctx, pollEvery)
	defer cancel()
	for err == nil {
		note, silent := l.conn.WaitForNotification(waiting)
		switch {
		case silent != nil:
			return ctx.Err()
		case note.Payload == l.unheard:
			l.unheard = ""
		case note.Payload == keysChanged:
			err = l.listener.KeysChanged(ctx)
		case !strings.HasPrefix(note.Payload, heartbeat):
			l.listener.PropertyChanged(note.Payload)
		}
	}
	return err
}
