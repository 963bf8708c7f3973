package records

import (
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
)

// Question is something that a file leaves open and that could change the books.
type Question struct {
	Text    string   `json:"text" doc:"In the hotel's words."`
	Option  string   `json:"option,omitzero" doc:"The query parameter that answers it. Without one, the file has to be mended."`
	Answers []string `json:"answers,omitzero" doc:"Values that the parameter could take."`
	Column  string   `json:"column,omitzero" doc:"The header of the column in question."`
}

// String adds how to answer it with the command or the API.
func (q Question) String() string {
	if q.Option == "" {
		return q.Text
	}
	var ways []string
	for _, answer := range q.Answers {
		way := "--" + strings.ReplaceAll(q.Option, "_", "-")
		switch {
		case q.Option == "skip_bad_rows":
		case q.Option == "complete":
			way += "=" + answer
		case strings.ContainsFunc(answer, func(r rune) bool { return r > 'z' || r < '0' && r != '-' || strings.ContainsRune(`;<>?[\]^`, r) }):
			way += fmt.Sprintf(" %q", answer)
		default:
			way += " " + answer
		}
		ways = append(ways, way)
	}
	return fmt.Sprintf("%s Answer with %s (%s= in the API).", q.Text, strings.Join(ways, " or "), q.Option)
}

// Unsettled is the error of an upload that is not stored until its questions are answered.
type Unsettled struct {
	Questions []Question
	// Survey is how the file is read so far. It is nil if no table was found.
	Survey *Survey
}

func (e *Unsettled) Error() string {
	var lines []string
	for _, q := range e.Questions {
		lines = append(lines, q.String())
	}
	if e.Survey != nil && slices.ContainsFunc(e.Questions, func(q Question) bool { return q.Option == "map" }) {
		var read []string
		for _, c := range e.Survey.Columns {
			if c.Field != "" && c.Field != Ignore {
				read = append(read, fmt.Sprintf("%s=%q", c.Field, c.Header))
			}
		}
		if read != nil {
			lines = append(lines, "Read so far: "+strings.Join(read, ", ")+".")
		}
	}
	return "nothing was stored.\n" + strings.Join(lines, "\n")
}

// Unwrap returns hotel.ErrInvalid.
func (e *Unsettled) Unwrap() error { return hotel.ErrInvalid }

// Ask returns the error that puts questions about the upload.
func (u *Upload) Ask(questions ...Question) error { return &Unsettled{questions, u.Report.Survey} }

// NoRecords returns the error for a file that holds no record.
func (u *Upload) NoRecords() error {
	text := "The file has a header and no rows. Check the dates that it was exported for."
	if len(u.Report.Oddities) > 0 {
		text = fmt.Sprintf("The file holds nothing to import, only %d %s.", u.Report.Oddities[0].Count, u.Report.Oddities[0].Note)
	}
	return u.Ask(Question{Text: text})
}

// ask adds a question to those that the file will be refused with, unless its column has one.
func (s *scan) ask(q Question) {
	if !slices.ContainsFunc(s.questions, func(asked Question) bool {
		return asked.Text == q.Text || q.Column != "" && asked.Column == q.Column && asked.Option == q.Option && q.Option == "map"
	}) {
		s.questions = append(s.questions, q)
	}
}

// askAbout asks which of the fields a column holds, if any. why goes on from its header.
func (s *scan) askAbout(c *column, why string, meanings ...field) {
	q := Question{Option: "map", Column: c.header, Text: fmt.Sprintf("The column %q %s", c.header, why)}
	for _, f := range meanings {
		q.Answers = append(q.Answers, specOf(s.options.Kind, f).name+"="+c.header)
	}
	if !slices.Contains(s.columns[:], c.index) {
		q.Answers = append(q.Answers, Ignore+"="+c.header)
	}
	s.ask(q)
}

// require asks for a column unless the file has one of the fields, and reports whether it has.
func (s *scan) require(alternatives ...field) bool {
	if slices.ContainsFunc(alternatives, s.has) {
		return true
	}
	wanted := specOf(s.options.Kind, alternatives[0])
	var could []string
	for _, c := range s.all {
		if s.isFree(c) && c.filled > 0 && c.fits(wanted.values, s.property.Rooms) && len(could) < 12 {
			could = append(could, c.header)
		}
	}
	q := Question{Option: "map", Answers: []string{wanted.name + "=Header"}, Text: fmt.Sprintf("Which column holds the %s?", strings.ToLower(wanted.title))}
	if s.options.Kind == hotel.ReservationRecords && wanted.field == fRate {
		q.Text, q.Answers = "Which column holds the price, of a night or of the whole stay?", append(q.Answers, "total=Header")
	}
	if could != nil {
		q.Text += fmt.Sprintf(" By its values it could be %s.", listed(could, "or"))
	} else {
		q.Text += " None seems to: export the file with such a column, or check what kind of records it holds."
	}
	s.ask(q)
	return false
}

// listed writes names as `"a", "b" and "c"`.
func listed(names []string, last string) string {
	var b strings.Builder
	for i, name := range names {
		if i > 0 && i == len(names)-1 {
			b.WriteString(" " + last + " ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		fmt.Fprintf(&b, "%.60q", name)
	}
	return b.String()
}

// invalid refuses an upload because of an option or a record's field.
func invalid(field, format string, args ...any) error {
	return &hotel.Error{Kind: hotel.ErrInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}
