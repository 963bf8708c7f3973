package exchange

import (
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/cloudbeds"
	"pricer/internal/connect/mews"
	"pricer/internal/connect/notify"
	"pricer/internal/connect/ota"
	"pricer/internal/connect/sftp"
	"pricer/internal/connect/webhook"
)

// Kind is what the exchange knows about one kind of connection.
type Kind struct {
	Name  hotel.ConnectionKind
	Title string
	// Pulls and Pushes are the topics on offer.
	Pulls, Pushes []hotel.Topic
	// PMS marks a system whose plans must be matched before anything is pushed.
	PMS bool

	schemes []string
	// batch is how many nights times products are pushed between two saves. Zero pushes the publication whole.
	batch            int
	gap, answerLimit time.Duration
	open             func(connect.Account) connect.Connector
}

// Kinds lists every kind.
func Kinds() []Kind {
	const brief, long = 15 * time.Second, 45 * time.Second
	var (
		web    = []string{"https", "http"}
		books  = []hotel.Topic{hotel.ReservationsTopic, hotel.OutOfOrderTopic}
		prices = []hotel.Topic{hotel.RatesTopic, hotel.RestrictionsTopic}
		news   = []hotel.Topic{hotel.AlertsTopic, hotel.SummaryTopic}
	)
	return []Kind{
		{hotel.Mews, "Mews", books, prices, true, web, 2000, mews.Gap, long, mews.New},
		{hotel.Cloudbeds, "Cloudbeds", books, prices, true, web, 240, cloudbeds.Gap, long, cloudbeds.New},
		{hotel.SFTP, "Exports by SFTP", books[:1], nil, false, []string{"sftp"}, 0, 0, long, sftp.New},
		{hotel.OpenTravel, "Channel manager (OpenTravel)", nil, prices, false, web, 4 * ota.MaxMessages, 0, long, ota.New},
		{hotel.Webhook, "Webhook", nil, prices, false, web, 0, 0, brief, webhook.New},
		{hotel.Email, "Email", nil, news, false, []string{"smtp", "smtps"}, 0, 0, brief, notify.NewEmail},
		{hotel.Chat, "Chat", nil, news, false, web, 0, 0, brief, notify.NewChat},
	}
}

// KindOf returns the kind of that name, or the zero Kind.
func KindOf(name hotel.ConnectionKind) Kind {
	kinds := Kinds()
	if i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == name }); i >= 0 {
		return kinds[i]
	}
	return Kind{}
}

// Flows lists the tasks that a connection has.
func Flows(c *hotel.Connection) []db.Flow {
	flows := []db.Flow{}
	if len(c.Pull) > 0 {
		flows = append(flows, db.Pull)
	}
	if c.Carries(hotel.RatesTopic, hotel.RestrictionsTopic) {
		flows = append(flows, db.Push)
	}
	if c.Carries(hotel.AlertsTopic, hotel.SummaryTopic) {
		flows = append(flows, db.Alert)
	}
	return flows
}

// isUnmatched reports whether c is to a PMS that has not been told which rates are Pricer's to set.
func isUnmatched(c *hotel.Connection) bool {
	return KindOf(c.Kind).PMS && (len(c.RoomTypes) == 0 || len(c.RatePlans) == 0)
}
