// Package exchange is the one mechanism behind every connection. It pulls records
// into the same ingest as an upload, pushes publications, and tells people of
// trouble. It owns the cursors, the order, the retries and the health, so that a
// connector holds only its vendor's calls.
//
// Each flow of a connection is a task in the database, which one worker at a time
// holds by a lease. A task saves its state after each step, and every step can be
// repeated, so a worker may be killed at any moment.
package exchange

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/secret"
)

const (
	longestPause = 10 * time.Minute
	// longestAskedPause bounds a vendor's Retry-After.
	longestAskedPause = time.Hour
	// settlingTime lets a call that went unanswered finish before a newer one can overtake it.
	settlingTime = 30 * time.Second
)

// Exchange carries out connections' tasks. Set its fields before it is shared.
type Exchange struct {
	Network connect.Network
	Key     secret.Key

	store *db.Store
	log   *slog.Logger
	now   func() time.Time
}

// New returns an exchange that tells the time with now.
func New(store *db.Store, log *slog.Logger, now func() time.Time) *Exchange {
	return &Exchange{store: store, log: log, now: now}
}

// session is one turn at a task.
type session struct {
	*Exchange
	task       *db.Task
	connection db.Connection
	property   hotel.Property
	account    connect.Account
	connector  connect.Connector
	// attempting is the delivery that a push has begun, if any.
	attempting *db.Delivery
}

// rest is how a turn that did not fail ends: when the task is next due, and whether all that was owed is done.
type rest struct {
	For  time.Duration
	Done bool
}

// Do takes a turn at a task, if it is due and no other worker has it, and returns
// when it is next due, or the zero time. The other side's faults are kept as the
// task's health; the error is for Pricer's own.
func (x *Exchange) Do(ctx context.Context, job db.TaskJob) (time.Time, error) {
	const skew = time.Second / 4 // between the clock that woke the task and this one
	task, err := x.store.TakeTask(ctx, job, x.now().Add(skew))
	if errors.Is(err, hotel.ErrNotFound) {
		return time.Time{}, nil
	} else if err != nil {
		return time.Time{}, err
	}
	leased, cancel := context.WithCancel(ctx)
	defer cancel()
	go x.keepLease(leased, cancel, task)

	s, began := &session{Exchange: x, task: task}, time.Now()
	defer s.close()
	next, err := s.run(leased)
	if err != nil && (leased.Err() != nil || errors.Is(err, db.ErrVoid)) {
		next, err = rest{For: time.Second}, nil
	}
	end := s.endOf(next, err)

	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), db.Lease)
	defer stop()
	recordErr := s.record(ctx, end, time.Since(began))
	if recordErr != nil {
		end.Next = end.At.Add(settlingTime)
	}
	due, err := x.store.ReleaseTask(ctx, task, end)
	return due, errors.Join(recordErr, err)
}

// keepLease stops the work as soon as it cannot be sure that the task is still its own.
func (x *Exchange) keepLease(ctx context.Context, lost func(), task *db.Task) {
	defer lost()
	const every = db.Lease / 4
	for tick := time.Tick(every); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		renewing, cancel := context.WithTimeout(ctx, 2*every)
		err := x.store.RenewTask(renewing, task)
		if cancel(); err != nil {
			return
		}
	}
}

func (s *session) run(ctx context.Context) (next rest, err error) {
	defer func() {
		if fault := recover(); fault != nil { // one vendor's odd answer must not take the others down
			err = fmt.Errorf("the connection crashed: %v", fault)
		}
	}()
	err = s.store.View(ctx, s.task.Property, func(tx *db.Tx) (err error) {
		s.property = tx.Property
		s.connection, err = tx.Connection(ctx, s.task.Name)
		return err
	})
	if err != nil || s.connection.Hold != "" {
		return rest{For: time.Hour}, err
	}
	if s.account, s.connector, err = s.open(s.connection, &s.property); err != nil {
		return rest{}, err
	}
	switch s.task.Flow {
	case db.Push:
		return s.push(ctx, s.connector.(connect.Pusher))
	case db.Alert:
		return s.alert(ctx, s.connector.(connect.Notifier))
	}
	if folder, ok := s.connector.(connect.Folder); ok {
		return s.fetch(ctx, folder)
	}
	return s.pull(ctx, s.connector.(connect.Puller))
}

func (x *Exchange) open(c db.Connection, p *hotel.Property) (connect.Account, connect.Connector, error) {
	a, err := x.Account(c)
	if err != nil {
		return a, nil, connect.Refusedf("%v", err)
	}
	kind := KindOf(c.Settings.Kind)
	a.Property, a.Now, a.Client = p, x.now(), x.Network.Client(kind.gap, kind.answerLimit)
	return a, kind.open(a), nil
}

func (s *session) close() {
	if s.account.Client != nil {
		s.account.Client.Close()
	}
}

func (s *session) endOf(next rest, err error) db.TaskEnd {
	now := s.now()
	if err == nil {
		return db.TaskEnd{At: now, Next: now.Add(next.For), Succeeded: next.Done}
	}
	end := db.TaskEnd{At: now, Next: now.Add(backoff(s.task.Failures + 1)), Problem: problemOf(err, s.account)}
	if f, ok := errors.AsType[*connect.Failure](err); ok {
		pause := min(f.RetryAfter, longestAskedPause)
		if s.connection.Settings.Kind == hotel.Webhook { // its messages carry their version
			pause = min(pause, longestPause)
		} else if end.NeedsPerson = f.NeedsPerson; f.NeedsPerson {
			end.Next = now.Add(longestPause) // more tries could lock the account
		} else if f.MayStillApply && s.task.Flow == db.Push {
			pause = max(pause, settlingTime)
		}
		if end.NotBefore = now.Add(pause); end.NotBefore.After(end.Next) {
			end.Next = end.NotBefore
		}
	}
	return end
}

// backoff is the pause after a failed attempt: a second, doubling up to
// longestPause, less a random tenth at most so that a chain's retries spread out.
func backoff(attempt int) time.Duration {
	pause := min(time.Second<<min(attempt-1, 20), longestPause)
	return pause - rand.N(pause/10)
}

// problemOf words a failure for a page or a log. The other side had a hand in it,
// so it is kept short and printable, and any credential that was echoed is struck out.
func problemOf(err error, a connect.Account) string {
	text := err.Error()
	for _, credential := range []string{a.Password, a.APIKey, a.ClientToken, a.AccessToken, a.Secret, a.URL} {
		if credential != "" {
			text = strings.ReplaceAll(text, credential, "…")
		}
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Sprintf("%.400s", strings.Join(words, " "))
}

// load reads the task's state into state, which stays as it is for a new task.
func load[T any](s *session, state *T) error {
	if s.task.State == nil {
		return nil
	}
	return json.Unmarshal(s.task.State, state)
}

func save[T any](ctx context.Context, s *session, state *T) (err error) {
	if s.task.State, err = json.Marshal(state); err != nil {
		return err
	}
	return s.store.SaveTask(ctx, s.task)
}

// note leaves a dated remark on the connection's page, with the next save.
func (s *session) note(format string, args ...any) {
	s.task.Report.Note = s.now().In(s.property.Location()).Format("2 Jan, 15:04: ") + fmt.Sprintf(format, args...)
}

// Test tries a connection's address and credentials, and returns what a PMS sells.
func (x *Exchange) Test(ctx context.Context, c db.Connection, p *hotel.Property) (connect.Catalogue, error) {
	a, connector, err := x.open(c, p)
	if err != nil {
		return connect.Catalogue{}, err
	}
	defer a.Client.Close()
	catalogue, err := connector.Test(ctx)
	if err != nil {
		return connect.Catalogue{}, errors.New(problemOf(err, a))
	}
	return catalogue, nil
}
