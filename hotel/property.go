package hotel

import (
	"regexp"
	"time"
	_ "time/tzdata" // a slim container has no zone files
	"unicode"
	"unicode/utf8"
)

// Type is the kind of hotel, an input of the learned policies.
type Type string

// The hotel types.
const (
	City   Type = "city"
	Resort Type = "resort"
)

// Publishing says whether a run's prices are served at once.
type Publishing string

// The ways of publishing.
const (
	Autopilot Publishing = "autopilot"
	Approval  Publishing = "approval"
	// Shadow keeps each run's prices, to be set beside the hotel's own, and puts none on sale.
	// Nothing is pushed to any connection.
	Shadow Publishing = "shadow"
)

// ScheduleOff is the Schedule of a property that only runs when asked.
const ScheduleOff = "off"

// Property is a hotel and its settings.
type Property struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Rooms    int      `json:"rooms"`
	Currency Currency `json:"currency"`
	Timezone string   `json:"timezone"`
	Type     Type     `json:"type"`
	// Group names the properties that share one expert and are trained together.
	Group string `json:"group"`

	// BaseBAR is the base of nights with no uploaded BAR; zero derives it from paid rates.
	BaseBAR Money `json:"base_bar"`
	// Elasticity is the hotel's own figure for factor 6; zero leaves it to the estimate.
	Elasticity float64 `json:"elasticity"`
	// PriceTests lets the optimiser vary prices slightly to learn how guests respond.
	PriceTests bool       `json:"price_tests"`
	LivePolicy string     `json:"live_policy"`
	Publishing Publishing `json:"publishing"`
	Schedule   string     `json:"schedule"`
	Guardrails Guardrails `json:"guardrails"`

	// MaxOverbooking is the most that may be sold beyond the rooms in order, as a share of them.
	MaxOverbooking float64 `json:"max_overbooking"`
	// WalkCost is what it costs to walk a guest, beside the lost stay, in nights of BAR.
	WalkCost float64 `json:"walk_cost"`
	// Reprice lets today's bookings move today's prices.
	Reprice bool `json:"reprice"`

	Events    []Event   `json:"events"`
	RoomTypes []Product `json:"room_types"`
	RatePlans []Product `json:"rate_plans"`
	// Segments are those whose kind the hotel has declared. The rest are inferred.
	Segments []Segment `json:"segments,omitempty"`
}

// Event is a holiday, fair or festival that moves from year to year. Events of
// one Name line up with each other in the forecast.
type Event struct {
	Name string `json:"name" doc:"Use the same name in every year." example:"Easter"`
	From Date   `json:"from" doc:"First night."`
	To   Date   `json:"to" doc:"Last night."`
	// Uplift is the demand that the manager expects on top of the usual: 0.5 is half as much again.
	Uplift float64 `json:"uplift,omitempty" doc:"Public demand expected on top of the usual: 0.5 is half as much again. Bookings then correct it."`
}

const maxEventNights = 120

// MaxUplift bounds an event's Uplift.
const MaxUplift = 9

// NewProperty returns a property with the default settings. Rooms, Currency and
// Timezone have no default.
func NewProperty(id string) Property {
	return Property{
		ID: id, Name: id, Type: City, PriceTests: true, WalkCost: 2, Reprice: true,
		LivePolicy: "optimizer", Publishing: Autopilot, Schedule: "0 3 * * *",
		Guardrails: Guardrails{MaxDailyMove: 0.15, MinAdjustment: -0.30, MaxAdjustment: 0.50, Rounding: 1},
	}
}

// Location returns the property's time zone, or UTC if p is not valid.
func (p *Property) Location() *time.Location {
	loc, err := time.LoadLocation(p.Timezone)
	if err != nil {
		return time.UTC
	}
	return loc
}

// Today returns the date at the hotel at the instant now.
func (p *Property) Today(now time.Time) Date { return DateOf(now.In(p.Location())) }

var codePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

// ValidCode reports whether s can be the id of a property or the code of a product.
func ValidCode(s string) bool { return codePattern.MatchString(s) }

// Validate returns an *Error that names the first setting at fault. LivePolicy
// and Schedule are left to the packages that know the policies and cron.
func (p *Property) Validate() error {
	_, zoneErr := time.LoadLocation(p.Timezone)
	switch {
	case !ValidCode(p.ID):
		return invalidField("id", "property id %q must be 1 to 64 letters, digits, dots, dashes or underscores", p.ID)
	case p.Rooms < 1 || p.Rooms > MaxRooms:
		return invalidField("rooms", "rooms must be between 1 and %d", MaxRooms)
	case p.Currency.Code == "":
		return invalidField("currency", "currency is required, such as EUR")
	case zoneErr != nil || p.Timezone == "" || p.Timezone == "Local":
		return invalidField("timezone", "timezone %q is not an IANA name such as Europe/Lisbon", p.Timezone)
	case p.Type != City && p.Type != Resort:
		return invalidField("type", "type %q is not city or resort", p.Type)
	case p.Publishing != Autopilot && p.Publishing != Approval && p.Publishing != Shadow:
		return invalidField("publishing", "publishing %q is not autopilot, approval or shadow", p.Publishing)
	case p.BaseBAR < 0 || p.BaseBAR > MaxMoney:
		return checkRate("base_bar", p.BaseBAR)
	case !(p.Elasticity >= 0 && p.Elasticity <= 20):
		return invalidField("elasticity", "elasticity must be between 0 and 20; give its absolute value")
	case !(p.MaxOverbooking >= 0 && p.MaxOverbooking <= 0.5):
		return invalidField("max_overbooking", "max_overbooking must be between 0 and 0.5; write 5%% as 0.05")
	case !(p.WalkCost >= 0 && p.WalkCost <= 50):
		return invalidField("walk_cost", "walk_cost must be between 0 and 50; it is counted in nights of BAR, not in money")
	}
	return firstError(CheckText("name", p.Name), CheckText("group", p.Group), p.Guardrails.validate(),
		validateEvents(p.Events), validateSegments(p.Segments), validateProducts("room_types", p.RoomTypes), validateProducts("rate_plans", p.RatePlans))
}

func validateEvents(events []Event) error {
	for _, e := range events {
		if e.Name == "" || !e.From.Valid() || e.To < e.From || e.To.Sub(e.From) >= maxEventNights {
			return invalidField("events", "event %q needs a name and 1 to %d nights, from first to last", e.Name, maxEventNights)
		}
		if !(e.Uplift > -1 && e.Uplift <= MaxUplift) {
			return invalidField("events", "the uplift of %q must be above -1 and at most %d; write 50%% as 0.5", e.Name, MaxUplift)
		}
		if err := CheckText("events", e.Name); err != nil {
			return err
		}
	}
	return nil
}

// MaxText is the most characters in a name or a reason.
const MaxText = 500

// CheckText refuses a name or reason that is too long or cannot be stored.
func CheckText(field, text string) error {
	if !utf8.ValidString(text) || utf8.RuneCountInString(text) > MaxText {
		return invalidField(field, "%s must be UTF-8 text of at most %d characters", field, MaxText)
	}
	for _, r := range text {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return invalidField(field, "%s holds the control character %U; remove it", field, r)
		}
	}
	return nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
