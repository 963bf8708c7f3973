package exchange

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
)

// quietTime is how long a file must stay as it is before it counts as written.
const quietTime = time.Minute

// folderState is what is known of a folder's files. Those that have gone are forgotten.
type folderState struct {
	Files []knownFile `json:"files"`
	// Contents holds the digests of the latest files taken, so that a copy is not taken again.
	Contents []string `json:"contents"`
}

type knownFile struct {
	connect.File
	// Since is when the file was first seen at this size and time.
	Since time.Time `json:"since"`
	Done  bool      `json:"done"`
}

// fetch imports new files, the oldest first. One that is not ready holds up those
// after it, since an older export must not follow a newer one.
func (s *session) fetch(ctx context.Context, folder connect.Folder) (rest, error) {
	var state folderState
	if err := load(s, &state); err != nil {
		return rest{}, err
	}
	listed, err := folder.Files(ctx)
	if err != nil {
		return rest{}, err
	}
	state.see(listed, s.now())
	for i := range state.Files {
		f := &state.Files[i]
		if f.Done || f.Size == 0 {
			continue
		}
		if s.now().Sub(f.Since).Abs() < quietTime {
			return rest{quietTime, true}, save(ctx, s, &state)
		}
		err := s.take(ctx, folder, f.File, &state)
		f.Done = err == nil
		if err := errors.Join(err, save(ctx, s, &state)); err != nil {
			return rest{}, err
		}
	}
	s.task.Report.File, s.task.Report.Questions = "", nil
	return rest{s.interval(), true}, save(ctx, s, &state)
}

func (state *folderState) see(listed []connect.File, now time.Time) {
	before := map[connect.File]knownFile{}
	for _, f := range state.Files {
		before[f.File] = f
	}
	state.Files = nil
	for _, f := range listed {
		f.Name = strings.ToValidUTF8(f.Name, "?")
		state.Files = append(state.Files, cmp.Or(before[f], knownFile{File: f, Since: now}))
	}
	slices.SortFunc(state.Files, func(a, b knownFile) int {
		return cmp.Or(cmp.Compare(a.Modified, b.Modified), cmp.Compare(a.Name, b.Name))
	})
}

// take imports one file, unless a person has said to leave it out or it has been taken before.
func (s *session) take(ctx context.Context, folder connect.Folder, f connect.File, state *folderState) error {
	const remembered = 400
	var said db.FileAnswers
	if a := s.task.Answers; a != nil && a.File == f.Name {
		said = *a
	}
	if said.Skip {
		s.task.Report.File, s.task.Report.Questions = "", nil
		return nil
	}
	if f.Size > tabular.MaxBytes {
		return s.ask(f, tabular.ErrTooLarge)
	}
	fetched, err := tabular.CreateTemp()
	if err != nil {
		return err
	}
	defer fetched.Close()
	sum := sha256.New()
	if err := folder.Fetch(ctx, f, io.MultiWriter(fetched, sum)); err != nil {
		return err
	}
	if digest := fmt.Sprintf("%.16x", sum.Sum(nil)); !slices.Contains(state.Contents, digest) {
		upload := ingest.Upload{Body: io.NewSectionReader(fetched, 0, f.Size), Options: optionsOf(f.Name, said.Answers)}
		if _, err := ingest.Import(ctx, s.store, s.property.ID, s.connection.Name, s.now(), upload); err != nil {
			return s.ask(f, err)
		}
		state.Contents = append(state.Contents[max(0, len(state.Contents)-remembered):], digest)
	}
	s.task.Report.File, s.task.Report.Questions = "", nil
	return nil
}

// ask leaves a file that the import refused for a person. Other errors pass through.
func (s *session) ask(f connect.File, err error) error {
	if !errors.Is(err, hotel.ErrInvalid) && !errors.Is(err, hotel.ErrTooLarge) {
		return err
	}
	report := &s.task.Report
	report.File, report.Questions = f.Name, []db.FileQuestion{{Text: problemOf(err, s.account)}}
	if open, ok := errors.AsType[*records.Unsettled](err); ok && len(open.Questions) > 0 {
		report.Questions = nil
		for _, q := range open.Questions {
			report.Questions = append(report.Questions, db.FileQuestion{Text: q.Text, Option: q.Option, Answers: q.Answers})
		}
	}
	return connect.Refusedf("%s waits for a person. %s", f.Name, report.Questions[0].Text)
}

func optionsOf(name string, answers []db.FileAnswer) records.Options {
	o := records.Options{Kind: hotel.ReservationRecords, Name: name}
	for _, a := range answers {
		switch a.Option {
		case "map":
			o.Map = append(o.Map, a.Value)
		case "status":
			o.Status = append(o.Status, a.Value)
		case "date_order":
			o.DateOrder = tabular.Order(a.Value)
		case "decimal":
			o.Decimal = a.Value
		case "sheet":
			o.Sheet = a.Value
		case "hotel":
			o.Hotel = a.Value
		case "complete":
			o.Complete = new(a.Value == "true")
		case "skip_bad_rows":
			o.SkipBadRows = a.Value != "false"
		}
	}
	return o
}
