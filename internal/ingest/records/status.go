package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// ignored is the status of a row that never held a room for a guest.
const ignored hotel.Status = Ignore

// termsIn returns the terms of the status words in a text. It also reports whether the text starts with one.
func termsIn(text string) (terms []string, leads bool) {
	words := headerWordsOf(text[:min(len(text), 100)])
	for at := 0; at < len(words); {
		n := min(4, len(words)-at)
		for n > 1 && statusTerms[strings.Join(words[at:at+n], "")] == "" {
			n--
		}
		if term := statusTerms[strings.Join(words[at:at+n], "")]; term != "" && !slices.Contains(terms, term) {
			terms, leads = append(terms, term), leads || at == 0
		}
		at += n
	}
	return terms, leads
}

// statusOf returns what a status means, or "" if its words leave it open. A
// cancellation may say by whom; any other status has to start with its word.
func statusOf(text string) hotel.Status {
	terms, leads := termsIn(text)
	terms = slices.DeleteFunc(terms, func(term string) bool { return term == "stay" })
	if len(terms) != 1 {
		return ""
	}
	switch status := hotel.Status(terms[0]); {
	case status == hotel.Cancelled, status == hotel.NoShow, leads && (status == hotel.Confirmed || status == ignored):
		return status
	}
	return ""
}

// rowTypeOf returns whether a row of that type is a stay or is to be ignored, or "".
func rowTypeOf(text string) hotel.Status {
	terms, _ := termsIn(text)
	switch {
	case slices.Contains(terms, "transaction") || slices.Contains(tabular.Words(text), "fee"):
		return ignored
	case statusTerms[tabular.Key(text)] == "stay":
		return hotel.Confirmed
	}
	return ""
}

func saysGone(text string) bool {
	status := statusOf(text)
	return len(text) >= len("cxl") && len(text) <= 40 && (status == hotel.Cancelled || status == hotel.NoShow)
}

// saysNoRoom reports whether a room's type or number is that of a posting master.
func saysNoRoom(text string) bool { return text != "" && statusTerms[tabular.Key(text)] == "no_room" }

// vocabulary counts the words of the status and row type columns.
type vocabulary struct {
	words []*countedWord
}

type countedWord struct {
	StatusWord
	field field
	text  string // as the cell has it
}

// list returns the words, the commonest first.
func (v *vocabulary) list() (words []StatusWord) {
	for _, w := range v.words {
		if w.Rows > 0 {
			words = append(words, w.StatusWord)
		}
	}
	slices.SortStableFunc(words, func(a, b StatusWord) int { return b.Rows - a.Rows })
	return words
}

// word returns what a cell of the status or row type column means: what the hotel has said, or else what its words say.
func (s *reservationScan) word(f field, text string) *countedWord {
	for _, w := range s.words.words {
		if w.field == f && w.text == text {
			return w
		}
	}
	w, key := &countedWord{StatusWord{Word: printable(text), Meaning: statusOf(text)}, f, strings.Clone(text)}, statusKey(text)
	if f == fRowType {
		w.Meaning = cmp.Or(rowTypeOf(text), w.Meaning)
	}
	if i := slices.IndexFunc(s.mappings, func(m hotel.Mapping) bool { return m.Topic == hotel.StatusMapping && m.Key == key }); i >= 0 {
		if w.Meaning = hotel.Status(s.mappings[i].Meaning); !slices.Contains(s.Recalled, s.mappings[i]) {
			s.Recalled = append(s.Recalled, s.mappings[i])
		}
	}
	if len(s.words.words) < 4*mostValues {
		s.words.words = append(s.words.words, w)
	}
	return w
}

// meaning reads the row's status or row type. A word that is not known makes it a bad row.
func (s *reservationScan) meaning(f field) hotel.Status {
	text := s.row.Cell(s.columns[f])
	if s.columns[f] >= len(s.row.Cells) && s.table.Separator() != 0 {
		s.fail(s.columns[f], "the row ends before this column; the file may be cut short")
	}
	if tabular.IsBlank(text) {
		return ""
	}
	w := s.word(f, text)
	if s.fault == nil || w.Meaning != "" || f == fRowType && !s.isFurniture() && s.filled() > 2 { // a payout has no stay
		w.Rows++
	}
	if w.Meaning == "" {
		s.fail(s.columns[f], "this is not a known status")
	}
	return w.Meaning
}

// askStatuses asks about the words that are not known. If bad rows are to be
// skipped, a word that one row alone has is taken for a slip.
func (s *reservationScan) askStatuses() {
	const most = 20
	asked := 0
	for _, w := range s.words.words {
		if w.Meaning != "" || w.Rows == 0 || w.Rows == 1 && s.options.SkipBadRows || asked == most {
			continue
		}
		q := Question{Option: "status", Column: s.header(w.field),
			Text: fmt.Sprintf("What does %.60q in the column %q mean? It is in %s.", w.Word, s.header(w.field), counted(w.Rows, "row"))}
		for _, meaning := range []hotel.Status{hotel.Confirmed, hotel.Cancelled, hotel.NoShow, ignored} {
			q.Answers = append(q.Answers, w.Word+"="+string(meaning))
		}
		s.ask(q)
		asked++
	}
}

// status reads whether the row's reservation stands, and if not, since when.
func (s *reservationScan) status() (hotel.Status, hotel.Date) {
	flagged, isFlag := tabular.YesNo(s.cell(fCancelledOn)) // a column "Cancelled" may hold dates or yes and no
	var on hotel.Date
	if !isFlag {
		on = s.optionalDate(fCancelledOn)
	}
	flagged = flagged || s.flag(fIsCancelled)
	status := s.meaning(fStatus)
	if rowType := s.meaning(fRowType); rowType != "" && rowType != hotel.Confirmed {
		status = rowType
	}
	switch {
	case status == "" && (flagged || on != 0), status == hotel.Confirmed && flagged:
		status = hotel.Cancelled
	case status == "":
		s.Report.noteIf(s.has(fStatus) && s.fault == nil, withoutStatus)
		return hotel.Confirmed, 0
	case status == hotel.Confirmed:
		s.Report.noteIf(on != 0, reinstated)
		return status, 0
	}
	if on == 0 {
		on = s.optionalDate(fStatusDate)
	}
	return status, on
}
