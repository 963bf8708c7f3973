package records

import (
	"strings"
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
	fNightlyRates
	fStatus
	fIsCancelled
	fCancelledOn
	fStatusDate
	fModifiedOn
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

// names lists the headers under which a field is exported, best first. The
// first is the field's own name.
type names struct {
	field field
	keys  []string
	name  string
}

func named(f field, list string) names {
	n := names{field: f}
	n.name, _, _ = strings.Cut(list, ",")
	for header := range strings.SplitSeq(list, ",") {
		n.keys = append(n.keys, headerKey(header))
	}
	return n
}

// Totals that are for the room alone win over a nightly rate; others, which may
// hold taxes and extras, lose to it. A bare amount is the stay's, or in a file
// with a row for each night, that night's.
const (
	roomTotals = `total, accommodation total, total accommodation, total room revenue, room total, total room rate,
		total room price, stay total, total stay, share amount per stay`
	bareAmounts = `room revenue, accommodation, room charges, price, revenue, amount, preis, precio, prix, preco, prezzo`
	otherTotals = `total price, total amount, booking amount, total revenue, reservation total, booking total, booking value,
		total cost, gross earnings, gross amount, grand total, total payment, earnings, total payout, gesamtpreis, importe total`
)

var (
	currencyNames = named(fCurrency, `currency, currency code, ccy, curr, wahrung, moneda, devise, moeda, valuta`)
	hotelNames    = named(fHotel, `hotel, hotel name, property, property name, resort, hotel code, hotel id, property id, resort id`)
	weekdayNames  = named(fWeekday, `weekday, day of week, dow, weekdays, days, days of week, day`)
	dateNames     = named(fDate, `date, stay date, night, stay night, arrival date, check in date, check in, arrival, rate date,
		occupancy date, business date, dates, period, datum, fecha, data, day`)
)

// layouts is the one table of column names. Besides Pricer's own it holds those
// of Booking.com, Expedia, Airbnb, Cloudbeds, Mews, Opera and Beds24, and of the
// public data of Antonio, de Almeida and Nunes.
var layouts = map[Kind][]names{
	Reservations: {
		named(fID, `id, reservation id, reservation number, reservation no, reservation nr, reservation #, res id, res no, res #,
			book number, booking id, booking number, booking no, booking #, book id, booking reference, booking ref,
			confirmation number, confirmation no, confirmation code, confirmation #, conf no, conf #, resv name id,
			reservation code, reference, ref, number, buchungsnummer, reservierungsnummer, numero de reserva, numero de reservation`),
		named(fBookedOn, `booked_on, booked, booked at, booked date, date booked, booking date, book date, booking time,
			reservation date, reserved on, created, created on, created at, created date, date created, creation date, created utc,
			insert date, time entered, date entered, entered on, made on, gebucht am, buchungsdatum, fecha de reserva,
			date de reservation, data da reserva, data di prenotazione`),
		named(fLeadTime, `lead_time, lead days, booking window`),
		named(fArrival, `arrival, arrival date, date of arrival, check in, check in date, arrive, arr, arr date, first night,
			start date, date from, from date, begin date, trunc begin, start utc, start, from, anreise, llegada, entrada, arrivee, chegada, arrivo`),
		named(fArrivalYear, `arrival_year, arrival date year`),
		named(fArrivalMonth, `arrival_month, arrival date month`),
		named(fArrivalDay, `arrival_day, arrival date day of month`),
		named(fDeparture, `departure, departure date, date of departure, check out, check out date, depart, dep, dep date,
			end date, date to, to date, trunc end, end utc, end, to, abreise, salida, saida, partida, partenza`),
		named(fLastNight, `last_night`),
		named(fNights, `nights, # of nights, no of nights, number of nights, num nights, nights count, night count, count (nights),
			duration (nights), length of stay, los, nts, duration, nachte, noches, nuits, noites, notti`),
		named(fWeekNights, `week_nights, stays in week nights, no of week nights`),
		named(fWeekendNights, `weekend_nights, stays in weekend nights, no of weekend nights`),
		named(fDate, `stay_date, stay night, night date, occupancy date, business date, night, date`),
		//nolint:misspell // French
		named(fRooms, `rooms, no of rooms, # of rooms, number of rooms, num rooms, room count, rooms count, room cnt, rooms booked,
			rms, room qty, room quantity, quantity, qty, units, habitaciones, chambres, quartos, camere`),
		named(fRoomNights, `room_nights, rn, rns`),
		named(fRate, `rate, nightly rate, rate per night, price per night, night rate, daily rate, average rate (nightly),
			average daily rate, average rate, avg rate, average nightly rate, adr, effective rate amount, rate amount, room rate,
			share amount, nightly price, avg price per room`),
		named(fTotal, roomTotals+","+bareAmounts+","+otherTotals),
		named(fNightlyRates, `nightly_rates`),
		named(fStatus, `status, reservation status, booking status, res status, resv status, short resv status, state, estado, statut, stato`),
		named(fIsCancelled, `is_cancelled, is canceled`),
		named(fCancelledOn, `cancelled_on, canceled on, cancellation date, cancelation date, cancel date, cancelled date, canceled date,
			date cancelled, date canceled, cancelled at, canceled at, cancel time, cancellation time, cxl date, cancelled utc,
			cancelled, canceled, stornierungsdatum, storniert am, fecha de cancelacion, date d'annulation, data de cancelamento`),
		named(fStatusDate, `status_date, reservation status date`),
		named(fModifiedOn, `modified_on, modified, modified at, modified date, modified time, date modified, last modified,
			modification date, updated, updated at, updated on, updated utc, last updated, update date`),
		named(fRoom, `room, room reservation id, sub reservation id, room number, room no, room #, space number, unit, unit id`),
		named(fSegment, `segment, market segment, market code, market, market segment type`),
		named(fRoomType, `room_type, reserved room type, room type reserved, requested category, booked room type, room category,
			room category label, unit type, room name, listing`),
		named(fChannel, `channel, distribution channel, booking channel, source, booking source, reservation source, source code, referer, origin`),
		named(fDeposit, `deposit, deposit type, guarantee code, guarantee, payment type`),
		named(fCustomerType, `customer_type, guest type`),
		currencyNames, hotelNames,
	},
	BAR: {
		dateNames,
		named(fFrom, `from, date from, from date, start, start date, valid from, first night, begin, von`),
		named(fTo, `to, date to, to date, end, end date, valid to, valid until, until, through, last night, bis`),
		named(fRate, `rate, bar, bar rate, best available rate, base bar, base rate, room rate, nightly rate, daily rate, price, amount, preis, precio`),
		named(fRoomType, `room_type, room category, rate plan, rate code`),
		weekdayNames, currencyNames, hotelNames,
	},
	CompetitorRates: {
		dateNames,
		named(fCompetitor, `competitor, competitor name, hotel, hotel name, property, property name, name`),
		named(fDated, `shopped_on, shopped, shopped at, shop date, shopped date, date shopped, extract date, extracted at,
			scraped at, as of, last updated, updated`),
		named(fRate, `rate, price, lowest rate, lowest price, competitor rate, bar, amount`),
		named(fSoldOut, `sold_out, is sold out, closed`),
		named(fStatus, `status, availability, restriction`),
		weekdayNames, currencyNames,
	},
	Forecasts: {
		dateNames,
		named(fDated, `made_on, forecast made on, forecast on, as of, as of date, snapshot date, created, created on, forecast date`),
		named(fRooms, `rooms, forecast rooms, rooms forecast, forecast, room nights, rooms sold, occupied rooms`),
		weekdayNames, hotelNames,
	},
	Decisions: {
		dateNames,
		named(fDated, `decided_on, decided, decided at, decision date, date decided, changed on, set on, made on, as of`),
		named(fRate, `rate, new rate, new price, price`),
		named(fAdjustment, `adjustment, adjustment pct, adjustment percent, adj, change, percent, percentage`),
		weekdayNames, currencyNames, hotelNames,
	},
}
