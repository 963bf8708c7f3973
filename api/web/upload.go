package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
)

// withFile hands use the form's file.
func (v *visit) withFile(use func(ingest.Upload) error) error {
	file, header, err := v.r.FormFile("file")
	if err != nil {
		return hotel.Invalidf("choose a file first")
	}
	defer file.Close()
	return use(ingest.Upload{Body: file, Options: records.Options{Name: header.Filename}})
}

// importFile stores the file or, for a preview or a question, shows how it would be read.
func importFile(v *visit) error {
	return v.withFile(func(upload ingest.Upload) error {
		f := v.fields()
		if upload.Options = importOptions(f, upload.Name); f.err != nil {
			return f.err
		}
		report, err := v.desk.Import(v.ctx(), v.Key.Actor(), v.id(), upload)
		if err == nil && !upload.DryRun {
			return v.redirect(fmt.Sprintf("%s?done=imported&import=%d", v.Link("/setup"), report.Import))
		}
		var problem string
		open, asked := errors.AsType[*records.Unsettled](err)
		if !asked {
			open = &records.Unsettled{}
		}
		status := http.StatusOK
		if err != nil {
			status, problem = v.desk.Status(err)
		}
		if !upload.DryRun && f.text("in_place") == "" {
			v.status = status
		}
		page := newMappingView(upload.Options, report, open)
		if !asked {
			page.Problem = problem
		}
		return showSetup(v, page)
	})
}

func importOptions(f *fields, name string) records.Options {
	lines := func(name string) []string {
		return strings.FieldsFunc(strings.Join(f.values[name], "\n"), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	o := records.Options{
		Kind: hotel.RecordKind(f.text("kind")), Name: name, DryRun: f.text("step") == "preview", NeedsRecords: true,
		Map: lines("map"), Status: lines("status"), DateOrder: tabular.Order(f.text("date_order")), Decimal: f.text("decimal"),
		Sheet: f.text("sheet"), Hotel: f.text("hotel"), Dated: f.date("dated"), SkipBadRows: f.text("skip_bad_rows") != "",
	}
	if complete, err := strconv.ParseBool(f.text("complete")); err == nil {
		o.Complete = &complete
	}
	return o
}

// mappingView shows how a file is read, with a menu for everything that can be said about it.
type mappingView struct {
	// Report is nil while there is a Problem or any question.
	*records.Report
	Problem string
	// Questions are those that no column's or word's row shows, and Open counts all.
	Questions      []menu
	Open           int
	Columns, Words []menu
	// Options are the menus that nothing asks for.
	Options []menu
}

// Answered reports whether any of the Options has been set.
func (page mappingView) Answered() bool { return slices.ContainsFunc(page.Options, menu.isAnswered) }

// PreviewTitles heads the table of first records.
func (page mappingView) PreviewTitles() (titles []string) {
	fields := records.Fields(page.Kind)
	for _, name := range page.Preview.Header {
		titles = append(titles, fields[slices.IndexFunc(fields, func(f records.Field) bool { return f.Name == name })].Title)
	}
	return titles
}

// menu is a choice of values for one of the import's options.
type menu struct {
	Option, Label string
	// Detail is a column's first values, or a word's count.
	Detail   string
	Question string
	Choices  []choice
}

type choice struct {
	Value, Title string
	Chosen       bool
}

const choose = "Choose…"

var (
	statusTitles = []choice{
		{Value: string(hotel.Confirmed), Title: "Holds a room"}, {Value: string(hotel.Cancelled), Title: "Cancelled"},
		{Value: string(hotel.NoShow), Title: "No-show"}, {Value: records.Ignore, Title: "Not a booking"},
	}
	fixedChoices = map[string][]choice{
		"date_order": {{Value: "day-first", Title: "Day first: 31/01"}, {Value: "month-first", Title: "Month first: 01/31"}},
		"decimal":    {{Value: "point", Title: "Point: 1,234.50"}, {Value: "comma", Title: "Comma: 1.234,50"}},
		"complete": {{Value: "true", Title: "Complete: what it lacks is cancelled"},
			{Value: "false", Title: "Not complete: what it lacks stays"}},
		"skip_bad_rows": {{Value: "yes", Title: "Leave them out"}},
	}
)

func newMappingView(o records.Options, report *records.Report, open *records.Unsettled) mappingView {
	page, survey := mappingView{Report: report, Open: len(open.Questions)}, open.Survey
	if report != nil {
		survey = report.Survey
	}
	questions := slices.Clone(open.Questions)
	take := func(matches func(records.Question) bool) (q records.Question) {
		if i := slices.IndexFunc(questions, matches); i >= 0 {
			q = questions[i]
			questions = slices.Delete(questions, i, i+1)
		}
		return q
	}
	page.addOptions(o, take)
	if survey != nil {
		for _, c := range survey.Columns {
			q := take(func(q records.Question) bool { return q.Option == "map" && q.Column == c.Header })
			page.Columns = append(page.Columns, columnMenu(o, c, q.Text))
		}
		for _, w := range survey.Words {
			q := take(func(q records.Question) bool {
				return q.Option == "status" && q.Answers[0] == w.Word+"="+statusTitles[0].Value
			})
			page.Words = append(page.Words, wordMenu(o, w, q.Text))
		}
	}
	for _, q := range questions {
		page.Questions = append(page.Questions, menu{Option: q.Option, Question: q.Text})
	}
	return page
}

// addOptions adds a menu for each option that is asked about, has been answered, or is always offered.
func (page *mappingView) addOptions(o records.Options, take func(func(records.Question) bool) records.Question) {
	var complete, skip string
	if o.Complete != nil {
		complete = strconv.FormatBool(*o.Complete)
	}
	if o.SkipBadRows {
		skip = "yes"
	}
	for _, option := range []struct{ name, label, unset, given string }{
		{"sheet", "Worksheet", "Work it out", o.Sheet}, {"hotel", "Hotel", "The only one", o.Hotel},
		{"date_order", "Date order", "Work it out", string(o.DateOrder)}, {"decimal", "Decimals", "Work it out", o.Decimal},
		{"complete", "Does it list all that stands?", "As before, or ask", complete}, {"skip_bad_rows", "Bad rows", "Stop the import", skip},
	} {
		q := take(func(q records.Question) bool { return q.Option == option.name })
		m := menu{Option: option.name, Label: option.label, Question: q.Text, Choices: []choice{{Title: option.unset}}}
		if m.Choices = append(m.Choices, fixedChoices[option.name]...); len(m.Choices) == 1 {
			for _, name := range slices.Compact(append(slices.Clone(q.Answers), option.given)) {
				if name != "" {
					m.Choices = append(m.Choices, choice{Value: name, Title: name})
				}
			}
		}
		if m.mark([]string{option.given}); q.Text != "" {
			m.Choices[0].Title, page.Questions = choose, append(page.Questions, m)
		} else if len(m.Choices) > 1 {
			page.Options = append(page.Options, m)
		}
	}
}

func (m menu) isAnswered() bool {
	return slices.ContainsFunc(m.Choices, func(c choice) bool { return c.Chosen })
}

// mark chooses the choices that the form was sent with.
func (m *menu) mark(given []string) {
	for i, c := range m.Choices {
		m.Choices[i].Chosen = c.Value != "" && slices.Contains(given, c.Value)
	}
}

// columnMenu opens with how Pricer reads the column by itself, which sends no answer.
func columnMenu(o records.Options, c records.SurveyColumn, question string) menu {
	m := menu{Option: "map", Label: c.Header, Detail: strings.Join(c.Samples, " · "), Question: question, Choices: []choice{{Title: "Not read"}}}
	for _, f := range append(records.Fields(o.Kind), records.Field{Name: records.Ignore, Title: "Leave it out"}) {
		if m.Choices = append(m.Choices, choice{Value: f.Name + "=" + c.Header, Title: f.Title}); f.Name == c.Field {
			m.Choices[0].Title = "✓ " + f.Title
		}
	}
	m.settle(o.Map)
	return m
}

func wordMenu(o records.Options, w records.StatusWord, question string) menu {
	rows := chart.Number(float64(w.Rows), 0) + " rows"
	if w.Rows == 1 {
		rows = "1 row"
	}
	m := menu{Option: "status", Label: w.Word, Detail: rows, Question: question, Choices: []choice{{Title: "A bad row"}}}
	for _, status := range statusTitles {
		if m.Choices = append(m.Choices, choice{Value: w.Word + "=" + status.Value, Title: status.Title}); status.Value == string(w.Meaning) {
			m.Choices[0].Title = "✓ " + status.Title
		}
	}
	m.settle(o.Status)
	return m
}

func (m *menu) settle(given []string) {
	if m.mark(given); m.Question != "" {
		m.Choices[0].Title = choose
	} else if m.isAnswered() {
		m.Choices[0].Title = "Work it out"
	}
}

func undoImport(v *visit) error {
	number, err := strconv.ParseInt(v.r.PathValue("import"), 10, 64)
	if err != nil {
		return noSuchPage(v)
	}
	_, err = v.desk.UndoImport(v.ctx(), v.Key.Actor(), v.id(), number)
	return v.done(err, v.Link("/setup"), "undone")
}

func forgetMapping(v *visit) error {
	f := v.fields()
	number := f.whole("mapping")
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.ForgetMapping(v.ctx(), v.Key.Actor(), v.id(), int64(number)), v.Link("/setup"), "forgotten")
}
