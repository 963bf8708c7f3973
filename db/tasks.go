package db

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"pricer/hotel"
)

// Flow is one of the things that a connection does again and again. Each is a
// task of its own, and a River queue.
type Flow string

// The flows.
const (
	Pull  Flow = "pull"
	Push  Flow = "push"
	Alert Flow = "alert"
)

// TaskJob is the River job that carries a task out, if it is due and no worker has it.
// The task's row says what is owed, so a job that is lost or repeated does no harm.
type TaskJob struct {
	Property   string `json:"property"`
	Name       string `json:"name"`
	Connection int64  `json:"connection"`
	Flow       Flow   `json:"flow"`
}

// Kind names the job in River.
func (TaskJob) Kind() string { return "connection" }

// InsertOpts keeps each flow apart from the others and from the runs.
func (j TaskJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: string(j.Flow), MaxAttempts: 1}
}

// TaskReport is what a task has to say besides its success or failure.
type TaskReport struct {
	Progress  *float64       `json:"progress,omitempty" doc:"The share of the history that the first pull has read. Absent once it has read all."`
	Note      string         `json:"note,omitempty" doc:"The latest thing worth a look, though it stopped nothing."`
	File      string         `json:"file,omitempty" doc:"The file that waits for a person. Later ones wait behind it."`
	Questions []FileQuestion `json:"questions,omitempty"`
}

// FileQuestion is something that a fetched file leaves open.
type FileQuestion struct {
	Text    string   `json:"text"`
	Option  string   `json:"option,omitempty"`
	Answers []string `json:"answers,omitempty"`
}

// FileAnswers is what a person has said about the file that waits.
type FileAnswers struct {
	File    string       `json:"file" example:"reservations-0301.csv"`
	Skip    bool         `json:"skip,omitempty" doc:"Leave the file out."`
	Answers []FileAnswer `json:"answers,omitempty"`
}

// FileAnswer is one of an upload's options.
type FileAnswer struct {
	Option string `json:"option" enum:"map,status,date_order,decimal,sheet,hotel,complete,skip_bad_rows"`
	Value  string `json:"value" maxLength:"500" example:"day-first"`
}

// TaskHealth is how a task has fared.
type TaskHealth struct {
	SucceededAt  *time.Time `json:"succeeded_at,omitempty"`
	Problem      string     `json:"problem,omitempty" doc:"Why the latest attempt failed."`
	NeedsPerson  bool       `json:"needs_person,omitempty" doc:"The problem will not pass by itself."`
	FailingSince *time.Time `json:"failing_since,omitempty"`
	NextAt       time.Time  `json:"next_at"`
	TaskReport
}

// Task is a task that this process holds the lease of.
type Task struct {
	TaskJob
	State    json.RawMessage
	Report   TaskReport
	Answers  *FileAnswers
	Failures int
	// Woken is true once there has been news since the lease was taken.
	Woken bool

	lease string
}

// Lease is how long a task stays with a worker that has fallen silent. It outlasts a webhook's call.
const Lease = 20 * time.Second

// ErrVoid means that a task's settings have changed, or its lease has gone to another worker.
var ErrVoid = errors.New("the task is no longer this worker's")

const unleased = `coalesce(leased_until < clock_timestamp(), true)`

// isDue also holds for a time too far ahead to have been set by a clock that was right.
func isDue(now string) string {
	return `due_at NOT BETWEEN ` + now + `::timestamptz + interval '1 microsecond' AND ` + now + `::timestamptz + interval '25 hours'`
}

// Wake makes a connection's tasks due, unless the other side has asked for a pause.
func (tx *Tx) Wake(ctx context.Context, name string, now time.Time, flows ...Flow) error {
	jobs, err := collect[TaskJob](tx.pg.Query(ctx, `
		UPDATE tasks SET woken = true, due_at = greatest($4, not_before) FROM connections c
		WHERE c.id = connection AND property = $1 AND name = $2 AND flow = ANY ($3) AND hold = ''
		RETURNING $5::text, name, c.id, flow`, tx.key, name, flows, now, tx.Property.ID))
	for _, job := range jobs {
		if err == nil {
			_, err = tx.Enqueue(ctx, job, time.Time{})
		}
	}
	return err
}

// Answer stores what a person says about a pull's waiting file, after what was said of it before.
func (tx *Tx) Answer(ctx context.Context, c *Connection, a FileAnswers) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE tasks SET answers = $2::jsonb || jsonb_build_object('answers',
			coalesce(CASE WHEN answers -> 'file' = $2::jsonb -> 'file' THEN answers -> 'answers' END, '[]') || coalesce($2::jsonb -> 'answers', '[]'))
		WHERE connection = $1 AND flow = 'pull'`, c.ID, a)
	return err
}

// DueTasks returns the jobs to queue, and keeps other callers from queueing the same for a while.
func (s *Store) DueTasks(ctx context.Context, now time.Time) ([]TaskJob, error) {
	return collect[TaskJob](s.Pool.Query(ctx, `
		UPDATE tasks SET queued_until = clock_timestamp() + $2 FROM connections c JOIN properties p ON p.key = c.property
		WHERE c.id = connection AND (connection, flow) IN (
			SELECT connection, flow FROM tasks t JOIN connections c ON c.id = connection
			WHERE `+isDue("$1")+` AND hold = '' AND `+unleased+` AND coalesce(queued_until < clock_timestamp(), true)
			FOR UPDATE OF t SKIP LOCKED)
		RETURNING p.id, name, c.id, flow`, now, Lease))
}

// TakeTask leases a task that is due. It returns hotel.ErrNotFound if it is not, or another worker has it.
func (s *Store) TakeTask(ctx context.Context, job TaskJob, now time.Time) (*Task, error) {
	t := &Task{TaskJob: job, lease: rand.Text()}
	err := s.Pool.QueryRow(ctx, `
		UPDATE tasks SET lease = $3, leased_until = clock_timestamp() + $4, queued_until = NULL, void = false, woken = false
		WHERE connection = $1 AND flow = $2 AND `+isDue("$5")+` AND `+unleased+` RETURNING state, report, answers, failures`,
		job.Connection, job.Flow, t.lease, Lease, now).Scan(&t.State, &t.Report, &t.Answers, &t.Failures)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, hotel.ErrNotFound
	}
	return t, err
}

const leasedTask = ` WHERE connection = $1 AND flow = $2 AND lease = $3`

// RenewTask extends the lease, or returns ErrVoid if it has been lost.
func (s *Store) RenewTask(ctx context.Context, t *Task) error {
	tag, err := s.Pool.Exec(ctx, `UPDATE tasks SET leased_until = clock_timestamp() + $4`+leasedTask, t.Connection, t.Flow, t.lease, Lease)
	if err == nil && tag.RowsAffected() == 0 {
		return ErrVoid
	}
	return err
}

// SaveTask stores t's State and Report and sets its Woken, or returns ErrVoid.
func (s *Store) SaveTask(ctx context.Context, t *Task) error {
	err := s.Pool.QueryRow(ctx, `
		UPDATE tasks SET state = $4, report = $5, answers = CASE WHEN answers ->> 'file' = $6 THEN answers END`+leasedTask+` AND NOT void RETURNING woken`,
		t.Connection, t.Flow, t.lease, t.State, t.Report, t.Report.File).Scan(&t.Woken)
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrVoid
	}
	return err
}

// TaskEnd is how a turn at a task ended. With neither Succeeded nor a Problem, its health stays as it was.
type TaskEnd struct {
	At, Next    time.Time
	NotBefore   time.Time
	Succeeded   bool
	Problem     string
	NeedsPerson bool
}

// ReleaseTask ends the lease, and returns when the task is next due: at once, if it has been woken.
func (s *Store) ReleaseTask(ctx context.Context, t *Task, end TaskEnd) (due time.Time, err error) {
	err = pgx.BeginFunc(ctx, s.Pool, func(pg pgx.Tx) error {
		if end.Succeeded || end.Problem != "" {
			_, err := pg.Exec(ctx, `
				UPDATE tasks SET problem = $5, needs_person = $6, failures = CASE WHEN $5 = '' THEN 0 ELSE failures + 1 END,
				                 failing_since = CASE WHEN $5 <> '' THEN coalesce(failing_since, $4) END,
				                 succeeded_at = CASE WHEN $5 = '' THEN $4 ELSE succeeded_at END`+leasedTask+` AND NOT void`,
				t.Connection, t.Flow, t.lease, end.At, end.Problem, end.NeedsPerson)
			if err != nil {
				return err
			}
		}
		return pg.QueryRow(ctx, `
			UPDATE tasks SET lease = '', leased_until = NULL, not_before = $6,
			                 due_at = greatest(CASE WHEN woken THEN $4::timestamptz ELSE $5 END, $6)`+leasedTask+` RETURNING due_at`,
			t.Connection, t.Flow, t.lease, end.At, end.Next, end.NotBefore).Scan(&due)
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return time.Time{}, nil
	}
	return due, err
}
