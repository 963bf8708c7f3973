package web

import (
	"slices"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/desk"
	"pricer/internal/ingest/records"
)

var topicWords = map[hotel.Topic]string{
	hotel.ReservationsTopic: "Reservations", hotel.OutOfOrderTopic: "Out-of-order rooms", hotel.RatesTopic: "Rates",
	hotel.RestrictionsTopic: "Restrictions", hotel.AlertsTopic: "Alerts", hotel.SummaryTopic: "Morning summary",
}

// Topic names something that a connection carries.
func (*visit) Topic(t hotel.Topic) string { return topicWords[t] }

// connectionCard is a connection's health, as both of its pages show it.
type connectionCard struct {
	desk.Connection
	Visit *visit
	Title string
	Flows []flowLine
}

type flowLine struct {
	Title, Never string
	*db.TaskHealth
}

func newConnectionCard(v *visit, c desk.Connection) connectionCard {
	card := connectionCard{Connection: c, Visit: v, Title: exchange.KindOf(c.Kind).Title}
	add := func(direction string, topics []hotel.Topic, never string, health *db.TaskHealth) {
		words := make([]string, len(topics))
		for i, topic := range topics {
			words[i] = strings.ToLower(topicWords[topic])
		}
		if health != nil {
			card.Flows = append(card.Flows, flowLine{direction + ": " + strings.Join(words, " and "), never, health})
		}
	}
	add("In", c.Pull, "Not read in full yet", c.Pulls)
	add("Out", c.Push, "Nothing delivered yet", c.Pushes)
	add("Out", c.Push, "Nothing has needed telling", c.Alerts)
	return card
}

// Health is the colour of the connection's state.
func (c connectionCard) Health() desk.Health {
	switch {
	case c.State == exchange.Failing || c.State == exchange.Gone:
		return desk.Failing
	case c.State.HoldsPushes():
		return desk.Warning
	case c.State == exchange.Current:
		return desk.Fine
	}
	return desk.Unused
}

// Address is where the connection's forms are sent.
func (c connectionCard) Address() string { return c.Visit.Link("/connections/" + c.Name) }

// OnItsPage reports whether the card is shown above the connection's own settings.
func (c connectionCard) OnItsPage() bool { return c.Visit.r.URL.Path != c.Visit.Link("/connections") }

// Choices words the answers that a question about a file offers.
func (connectionCard) Choices(q db.FileQuestion) (choices []choice) {
	if fixed := fixedChoices[q.Option]; fixed != nil {
		return fixed
	}
	for _, answer := range q.Answers {
		title := answer
		if left, right, ok := strings.Cut(answer, "="); ok && q.Option == "map" {
			title = fieldTitle(left)
			if right == "Header" { // the column is for the hotel to name
				return nil
			}
		} else if i := slices.IndexFunc(statusTitles, func(c choice) bool { return strings.HasSuffix(answer, "="+c.Value) }); i >= 0 {
			title = statusTitles[i].Title
		}
		choices = append(choices, choice{Value: answer, Title: title})
	}
	return choices
}

func fieldTitle(name string) string {
	for _, f := range records.Fields(hotel.ReservationRecords) {
		if f.Name == name {
			return f.Title
		}
	}
	return "Leave it out"
}

type connectionsView struct {
	Cards []connectionCard
	Kinds []exchange.Kind
}

func connectionsPage(v *visit) error {
	all, err := v.desk.Connections(v.ctx(), v.id(), v.Key.Role)
	if err != nil {
		return err
	}
	page := connectionsView{Kinds: exchange.Kinds()}
	for _, c := range all {
		page.Cards = append(page.Cards, newConnectionCard(v, c))
	}
	return show(v, "connections", page)
}

func (v *visit) connectionName() string { return v.r.PathValue("name") }

func pauseConnection(v *visit) error {
	_, err := v.desk.PauseConnection(v.ctx(), v.Key.Actor(), v.id(), v.connectionName())
	return v.done(err, v.Link("/connections"), "paused")
}

func resumeConnection(v *visit) error {
	_, err := v.desk.ResumeConnection(v.ctx(), v.Key.Actor(), v.id(), v.connectionName())
	return v.done(err, v.Link("/connections"), "resumed")
}

func removeConnection(v *visit) error {
	return v.done(v.desk.DeleteConnection(v.ctx(), v.Key.Actor(), v.id(), v.connectionName()), v.Link("/connections"), "disconnected")
}

func answerForFile(v *visit) error {
	said := db.FileAnswers{File: v.r.PostForm.Get("file"), Skip: v.r.PostForm.Has("skip")}
	for _, written := range v.r.PostForm["answer"] {
		if option, value, ok := strings.Cut(written, ":"); ok {
			said.Answers = append(said.Answers, db.FileAnswer{Option: option, Value: value})
		}
	}
	_, err := v.desk.AnswerConnection(v.ctx(), v.Key.Actor(), v.id(), v.connectionName(), said)
	return v.done(err, v.Link("/connections"), "answered")
}
