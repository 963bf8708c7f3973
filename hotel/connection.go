package hotel

import "slices"

// ConnectionKind names an outside system, or the way to reach one.
type ConnectionKind string

// The kinds of connection.
const (
	OpenTravel ConnectionKind = "ota"
	Cloudbeds  ConnectionKind = "cloudbeds"
	Mews       ConnectionKind = "mews"
	SFTP       ConnectionKind = "sftp"
	Webhook    ConnectionKind = "webhook"
	Email      ConnectionKind = "email"
	Chat       ConnectionKind = "chat"
)

// Topic is something that a connection pulls or pushes.
type Topic string

// The topics.
const (
	ReservationsTopic Topic = "reservations"
	OutOfOrderTopic   Topic = "out_of_order"
	RatesTopic        Topic = "rates"
	RestrictionsTopic Topic = "restrictions"
	AlertsTopic       Topic = "alerts"
	SummaryTopic      Topic = "summary"
)

// Tax says whether a hotel's rates include tax.
type Tax string

// The two ways to quote a rate.
const (
	TaxIncluded Tax = "included"
	TaxExcluded Tax = "excluded"
)

// Check refuses any other word. The empty one stands for a default.
func (t Tax) Check() error {
	if t != "" && t != TaxIncluded && t != TaxExcluded {
		return invalidField("tax", "tax %.40q is not included or excluded", t)
	}
	return nil
}

// PlainBAR is the code of the rate plan that changes nothing.
const PlainBAR = "BAR"

// Connection is the settings of a link to an outside system. It holds no credential.
type Connection struct {
	Kind      ConnectionKind `json:"kind" enum:"ota,cloudbeds,mews,sftp,webhook,email,chat"`
	URL       string         `json:"url" example:"https://channels.example.com/ota" doc:"Answers leave out its user, password and query."`
	HotelCode string         `json:"hotel_code,omitempty" example:"H123" doc:"The other system's code for the hotel. Default: the property's id for ota, and else the only hotel that the credentials open."`
	Pull      []Topic        `json:"pull" required:"false" doc:"reservations, out_of_order."`
	Push      []Topic        `json:"push" required:"false" doc:"rates, restrictions; for email and chat: alerts, summary. Without pull and push, all is pulled and the first of these is pushed."`

	RoomTypes []Match `json:"room_types,omitempty" doc:"If any are matched, only those are pushed. A PMS is sent nothing without them."`
	RatePlans []Match `json:"rate_plans,omitempty" doc:"Likewise. BAR is the plain BAR."`
	Tax       Tax     `json:"tax,omitempty" enum:"included,excluded" doc:"Whether the hotel's rates include tax. Default: included for ota, and as a PMS is set up."`

	EveryMinutes int      `json:"every_minutes,omitempty" minimum:"0" maximum:"1440" doc:"The time between pulls. Default: 5."`
	SOAP         bool     `json:"soap,omitempty" doc:"ota: wrap each message in a SOAP 1.1 envelope, with the credentials in a WS-Security header."`
	Service      string   `json:"service,omitempty" doc:"mews: the name or id of the service, if more than one is booked by the night."`
	HostKey      string   `json:"host_key,omitempty" doc:"sftp: the server's public key, or its SHA256: fingerprint. Nothing is fetched without it."`
	Files        string   `json:"files,omitempty" doc:"sftp: a pattern for the names to fetch, such as reservations*.csv. Default: all."`
	From         string   `json:"from,omitempty" doc:"email: the sender."`
	To           []string `json:"to,omitempty" doc:"email: the recipients."`
}

// Match pairs one of the hotel's room types or rate plans with the other system's.
type Match struct {
	Code       string `json:"code" required:"false" example:"SUITE" doc:"Pricer's. A room type without one sells at the BAR."`
	VendorCode string `json:"vendor_code" example:"JSU"`
	VendorName string `json:"vendor_name,omitempty" doc:"Shown in place of the code."`
}

// Carries reports whether c pulls or pushes any of the topics.
func (c *Connection) Carries(topics ...Topic) bool {
	return slices.ContainsFunc(topics, func(t Topic) bool { return slices.Contains(c.Pull, t) || slices.Contains(c.Push, t) })
}

// RoomTypeOf returns the hotel's code for a vendor's room type, or is empty.
func (c *Connection) RoomTypeOf(vendorCode string) string {
	if i := slices.IndexFunc(c.RoomTypes, func(m Match) bool { return m.VendorCode == vendorCode }); i >= 0 {
		return c.RoomTypes[i].Code
	}
	return ""
}
