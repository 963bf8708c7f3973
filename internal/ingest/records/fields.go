package records

import (
	"slices"
	"strings"

	"pricer/hotel"
)

// field is something that a column can hold.
type field int

const (
	fID field = iota
	fBookedOn
	fLeadTime
	fArrival
	fArrivalYear
	fArrivalMonth
	fArrivalDay
	fDeparture
	fLastNight
	fNights
	fWeekNights
	fWeekendNights
	fRooms
	fRoomNights
	fRate
	fTotal
	fNightTotal
	fNightlyRates
	fStatus
	fIsCancelled
	fCancelledOn
	fStatusDate
	fModifiedOn
	fRowType
	fInstalment
	fRoom
	fSegment
	fRoomType
	fChannel
	fDeposit
	fCustomerType

	fDate
	fFrom
	fTo
	fWeekday
	fDated
	fCompetitor
	fSoldOut
	fAdjustment
	fCurrency
	fHotel
	fields
)

// fieldSpec says how a field's column is recognised: by what its header says, and by its values.
type fieldSpec struct {
	field field
	// name is the field's in options and reports, and title on pages.
	name, title string
	values      valueKind
	// phrases are the things that the header may say, the surest first.
	phrases phrases
	// optional terms may be added to any of them.
	optional []string
}

// spec takes phrases in English, parted by commas. The field's name is the first.
func spec(f field, name, title string, values valueKind, list, optional string) fieldSpec {
	return fieldSpec{f, name, title, values, parsePhrases(name + "," + list), slices.Concat(parsePhrases(optional)...)}
}

type phrases [][]string

func parsePhrases(list string) (p phrases) {
	for phrase := range strings.SplitSeq(list, ",") {
		if terms := readHeading(phrase).terms; terms != nil {
			p = append(p, terms)
		}
	}
	return p
}

// rank returns how well h says one of the phrases, from 0 for the first and no more, or -1.
func (p phrases) rank(h heading, optional []string) int {
	for i, phrase := range p {
		if len(h.terms) >= len(phrase) && !slices.ContainsFunc(phrase, func(term string) bool { return !h.has(term) }) &&
			!slices.ContainsFunc(h.terms, func(term string) bool { return !slices.Contains(phrase, term) && !slices.Contains(optional, term) }) {
			return 8*i + len(h.terms) - len(phrase)
		}
	}
	return -1
}

// Totals that are for the room alone win over a nightly rate; others, which may
// hold taxes and extras, lose to it. A bare amount is the stay's, or in a file
// with a row for each night, that night's.
const (
	roomTotals = `total, accommodation total, total room revenue, room total, rooms total, total room rate, total room price,
		stay total, share amount per stay`
	bareAmounts = `room revenue, accommodation revenue, accommodation price, accommodation amount, accommodation, room amount, room price,
		price, revenue, amount`
	otherTotals = `total price, total amount, stay price, stay amount, total revenue, total rate, gross amount, gross price, gross revenue,
		grand total, final price, final amount, total payment, earnings, total earnings, total payout, payout`
	// A host's earnings before the platform's fee are nearer to the guest's price than the amount paid out.
	totals = roomTotals + ", gross earnings," + bareAmounts + "," + otherTotals

	when = "date, time, day"
)

var (
	currencySpec = spec(fCurrency, "currency", "Currency", wordValues, ``, `code, booking`)
	hotelSpec    = spec(fHotel, "hotel", "Hotel", nameValues, ``, `name, code, id`)
	weekdaySpec  = spec(fWeekday, "weekday", "Days of the week", nameValues, `day of week, days of week, days, day`, ``)
	nightSpec    = spec(fDate, "date", "Night", rangeValues,
		`stay date, night, stay night, arrival, rate date, occupancy date, business date, dates, period, day`, `date`)
)

// layouts lists the fields of each kind of record. Of two that a column could be, it is the earlier.
var layouts = map[hotel.RecordKind][]fieldSpec{
	hotel.ReservationRecords: {
		spec(fID, "id", "Reservation number", codeValues, `booking id, booking number, booking reference, confirmation number, confirmation code,
			confirmation id, booking name id, booking code, booking reference number, reference number, reference, number, confirmation, booking`, `booking`),
		spec(fBookedOn, "booked_on", "Day booked", dateValues, `booking date, booking time, created, booking`, when+`, booking`),
		spec(fLeadTime, "lead_time", "Days booked ahead", countValues, `booking window`, `days`),
		spec(fArrival, "arrival", "Arrival", dateValues, `start, from`, when+`, booking, stay`),
		spec(fArrivalYear, "arrival_year", "Year of arrival", anyValues, ``, `date`),
		spec(fArrivalMonth, "arrival_month", "Month of arrival", anyValues, ``, `date`),
		spec(fArrivalDay, "arrival_day", "Day of the month of arrival", countValues, `arrival day of month, arrival date`, `date`),
		spec(fDeparture, "departure", "Departure", dateValues, `end, to`, when+`, booking, stay`),
		spec(fLastNight, "last_night", "Last night", dateValues, ``, `date`),
		spec(fNights, "nights", "Number of nights", countValues, `number of nights, night count, length, length nights`, `count, total, stay, booked`),
		spec(fWeekNights, "week_nights", "Week nights", countValues, ``, `stay, number, count`),
		spec(fWeekendNights, "weekend_nights", "Weekend nights", countValues, ``, `stay, number, count`),
		spec(fDate, "stay_date", "Night, in a row for each night", dateValues, `stay night, night date, occupancy date, business date, night, date`, `date`),
		spec(fRooms, "rooms", "Number of rooms", roomCountValues, `number of rooms, room count, count`, `count, total, booked, sold, room`),
		spec(fRoomNights, "room_nights", "Room nights", countValues, `rooms nights, rn, rns`, `count, number, total`),
		spec(fRate, "rate", "Rate for one room and one night", amountValues, `nightly rate, price per night, amount per night, accommodation per night,
			daily rate, daily price, price per day, average rate, adr, effective rate, share amount, average price per room, average price, daily`,
			`average, daily, night, room, amount, booked`),
		spec(fTotal, "total", "Price of the whole stay", amountValues, totals, `booking`),
		spec(fNightTotal, "night_total", "Price of the night for all its rooms, in a row for each night", amountValues, ``, ``),
		spec(fNightlyRates, "nightly_rates", "Rates night by night", anyValues, ``, ``),
		spec(fStatus, "status", "Status", nameValues, `short status, state`, `booking, code, name, current`),
		spec(fCancelledOn, "cancelled_on", "Day cancelled", dateValues, ``, when+`, booking`),
		spec(fIsCancelled, "is_cancelled", "Cancelled, yes or no", flagValues, ``, `booking, flag, status`),
		spec(fStatusDate, "status_date", "Day of the last status", dateValues, ``, `time, booking, last, modified`),
		spec(fModifiedOn, "modified_on", "Day last changed", dateValues, ``, when+`, booking, last`),
		spec(fRowType, "row_type", "Type of row: stay, payout, fee", rowTypeValues, `transaction type, record type, type`, `booking`),
		spec(fInstalment, "instalment_date", "Day of an instalment of the price", dateValues, ``, ``),
		spec(fRoom, "room", "Room number", anyValues, `room booking id, sub booking id, room number, room id`, ``),
		spec(fSegment, "segment", "Market segment", nameValues, `market segment, market code, market, business segment`, `type, code, name, booking`),
		spec(fRoomType, "room_type", "Room type", nameValues, `booked room type, requested category, room category, rooms type, accommodation type,
			accommodation category, room name, listing, accommodation, category, room class`, `booked, name, code`),
		spec(fRoom, "room", "", wordValues, `rooms, rooms number`, `booked`),
		spec(fChannel, "channel", "Channel", wordValues, `distribution channel, sales channel, source, origin, reference`, `booking, code, name`),
		spec(fDeposit, "deposit", "Deposit or guarantee terms", wordValues, `deposit type, guarantee, payment type`, `code, type`),
		spec(fCustomerType, "customer_type", "Customer type", wordValues, `guest type, client type, cliente type, kunde type, gast type`, ``),
		currencySpec, hotelSpec,
	},
	hotel.BARRecords: {
		nightSpec,
		spec(fFrom, "from", "First night", dateValues, `start, arrival`, `date, valid`),
		spec(fTo, "to", "Last night", dateValues, `end, last night`, `date, valid`),
		spec(fRate, "rate", "Rate", amountValues, `bar, best available rate, price, amount`, `rate, base, room, night, daily`),
		spec(fRoomType, "room_type", "Room type or rate plan", nameValues, `room category, rate plan, rate code`, `name`),
		weekdaySpec, currencySpec, hotelSpec,
	},
	hotel.CompetitorRateRecords: {
		nightSpec,
		spec(fCompetitor, "competitor", "Competitor", nameValues, `hotel, name`, `name`),
		spec(fDated, "shopped_on", "Day shopped", dateValues, `shop date, extract date, extracted, scraped, as of, modified`, `date, time, last`),
		spec(fRate, "rate", "Rate", anyValues, `price, bar, amount`, `lowest, competitor`),
		spec(fSoldOut, "sold_out", "Sold out, yes or no", anyValues, `closed`, ``),
		spec(fStatus, "status", "Availability", nameValues, `availability, restriction`, ``),
		weekdaySpec, currencySpec,
	},
	hotel.ForecastRecords: {
		nightSpec,
		spec(fDated, "made_on", "Day made", dateValues, `forecast made on, as of, snapshot date, forecast`, `date`),
		spec(fRooms, "rooms", "Rooms", anyValues, `forecast rooms, forecast, room nights, rooms sold, occupied rooms`, ``),
		weekdaySpec, hotelSpec,
	},
	hotel.DecisionRecords: {
		nightSpec,
		spec(fDated, "decided_on", "Day decided", dateValues, `decision date, changed on, set on, made on, as of`, `date`),
		spec(fRate, "rate", "Rate", amountValues, `price`, `new`),
		spec(fAdjustment, "adjustment", "Adjustment", anyValues, `adj, change, percent, percentage`, `pct, percent`),
		weekdaySpec, currencySpec, hotelSpec,
	},
}

// specOf returns the first spec of a field among those of a kind.
func specOf(kind hotel.RecordKind, f field) fieldSpec {
	if i := slices.IndexFunc(layouts[kind], func(s fieldSpec) bool { return s.field == f }); i >= 0 {
		return layouts[kind][i]
	}
	return fieldSpec{}
}
