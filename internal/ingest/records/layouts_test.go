package records_test

import (
	"fmt"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// Each layout holds the same two reservations in made-up rows: one room on 14 and
// 15 March 2026 for 200, and a cancelled one. Those of Mews, Opera, Cloudbeds and
// Hostaway have the headers of real exports; the others are written after such systems.
var layouts = map[string]string{
	"Booking.com, German": `Buchungsnummer;Gebucht von;Name des Gastes/der Gäste;Anreise;Abreise;Gebucht am;Status;Einheiten;Personen;Erwachsene;Kinder;Preis;Kommission %;Kommissionsbetrag;Zahlungsstatus;Zahlungsmethode;Bemerkungen;Reisezweck;Gerät;Art der Wohneinheit;Aufenthaltsdauer (Nächte);Stornierungsdatum
4011223344;Muster, A;A Muster;2026-03-14;2026-03-16;2026-02-20 10:15:00;ok;1;2;2;0;200 EUR;15;30 EUR;Bezahlt;Karte;;Freizeit;Mobil;Doppelzimmer;2;
4011223345;Probe, B;B Probe;2026-03-14;2026-03-15;2026-02-21 11:00:00;cancelled_by_guest;2;3;3;0;180 EUR;15;;;;;Geschäft;Computer;Doppelzimmer, Einzelzimmer;1;2026-03-01 09:00:00`,
	"Booking.com, Spanish": `Número de reserva,Reservado por,Nombre del cliente,Entrada,Salida,Fecha de reserva,Estado,Habitaciones,Personas,Adultos,Niños,Edades de los niños:,Precio,Comisión %,Importe de la comisión,Estado del pago,Forma de pago,Comentarios,Motivo del viaje,Dispositivo,Tipo de unidad,Duración (noches),Fecha de cancelación
4011223344,A,A,2026-03-14,2026-03-16,2026-02-20 10:15:00,ok,1,2,2,0,,200 EUR,15,30 EUR,,,,Ocio,Móvil,Doble,2,
4011223345,B,B,2026-03-14,2026-03-15,2026-02-21 11:00:00,cancelled_by_guest,2,3,3,0,,180 EUR,15,,,,,Trabajo,Ordenador,Doble,1,2026-03-01 09:00:00`,
	"Booking.com, Italian": `N° di prenotazione;Prenotato da;Nome ospite(i);Arrivo;Partenza;Data di prenotazione;Stato;Camere/unità;Persone;Prezzo;% commissione;Importo commissione;Tipologia unità;Durata (notti);Data di cancellazione
4011223344;A;A;2026-03-14;2026-03-16;2026-02-20;ok;1;2;200 EUR;15;30 EUR;Doppia;2;
4011223345;B;B;2026-03-14;2026-03-15;2026-02-21;cancelled_by_guest;2;3;180 EUR;15;;Doppia;1;2026-03-01`,
	"Booking.com, French": `Numéro de réservation;Réservé par;Nom du client;Arrivée;Départ;Effectuée le;Statut;Hébergements;Personnes;Tarif;Commission (%);Montant de la commission;Type d'hébergement;Durée (nuits);Date d'annulation
4011223344;A;A;2026-03-14;2026-03-16;2026-02-20;ok;1;2;200 EUR;15;30 EUR;Double;2;
4011223345;B;B;2026-03-14;2026-03-15;2026-02-21;cancelled_by_guest;2;3;180 EUR;15;;Double;1;2026-03-01`,
	"Booking.com, several properties": `Property name,Location,Booker name,Genius booker,Arrival,Departure,Booked on,Status,Total payment,Commission,Currency,Reservation number
Inn,1 Quay,A,Yes,14 March 2026,16 March 2026,20 February 2026,OK,200,30,EUR,4011223344
Inn,1 Quay,B,No,14 March 2026,15 March 2026,21 February 2026,Canceled,180,0,EUR,4011223345`,
	"Airbnb, German": `Bestätigungs-Code,Status,Name des Gastes,Kontakt,Anzahl der Erwachsenen,Anzahl der Kinder,Anzahl der Kleinkinder,Startdatum,Enddatum,Anzahl der Nächte,Gebucht,Inserat,Einkünfte
HMA1,Früherer Gast,A,,2,0,0,14.3.2026,16.3.2026,2,2026-02-20,Loft,"200,00 €"
HMB2,Vom Gast storniert,B,,3,0,0,14.3.2026,15.3.2026,1,2026-02-21,Loft,"0,00 €"`,
	"Airbnb, Spanish earnings": `Fecha,Fecha de llegada estimada,Tipo,Código de confirmación,Fecha de la reserva,Fecha de inicio,Fecha de finalización,Noches,Viajero,Alojamiento,Detalles,Código de referencia,Moneda,Importe,Cobrado,Comisión de servicio,Gastos de limpieza,Ingresos brutos,Año fiscal
03/15/2026,03/20/2026,Payout,,,,,,,,Al banco,P1,EUR,,194.00,,,,
03/15/2026,,Reserva,HMA1,02/20/2026,03/14/2026,03/16/2026,2,A,Loft,,,EUR,194.00,,6.00,0.00,200.00,2026
03/16/2026,,Ajuste de resolución,HMA1,02/20/2026,03/14/2026,03/16/2026,2,A,Loft,,,EUR,-20.00,,,,,2026`,
	"Mews": `Number,Group name,Last name,First name,Email,Customer nationality,Send marketing emails,Booker,Status,Creator,Created,Release,Confirmed,Canceled,Arrival,Departure,Count (nights),Person count,"Count (bed, nightly)",Requested category,Space category,Space number,Origin,Channel manager ID,Group channel confirmation number,Segment,Rate,Voucher,Products,Company,Travel agency,Average rate (nightly),Total amount,Canceled cost,Commission,Customer cost,Payment card type,Expiration,Automatic payment,Cancellation reason,Pricing classification,Booking purpose,Reservation source,Identifier,Restoration reason
71,A-14-3,A,A,,Spain,Yes,,Checked out,Desk,2026-02-20 10:00,,2026-02-20 10:00,,2026-03-14 15:00,2026-03-16 11:00,2,2,4,Double,Suite,12,Channel manager,881,771,Leisure,Flex,,Breakfast,,,100,236,,0,236,Visa,2028-01-31,No,,Adult,Leisure,Booking.com,9f1c-11,
72,B-14-3,B,B,,Italy,No,,Canceled,Desk,2026-02-21 10:00,2026-02-28 10:00,2026-02-21 10:00,2026-03-01 09:00,2026-03-14 15:00,2026-03-15 11:00,1,3,3,Double,,,Commander,,,Business,Saver,,,,,,0,90,0,0,,,No,Other,Adult,Business,Phone,9f1c-12,
Total,,,,,,,,,,,,,,,,3,5,7,,,,,,,,,,,,,100,236,90,0,236,,,,,,,,,`,
	"Opera": strings.ReplaceAll(`RESORT,GRPBY_DISP1,ROOM_CLASS,GRPBY_DISP2,RESV_NAME_ID,GUARANTEE_CODE,RESV_STATUS,ROOM,FULL_NAME,DEPARTURE,PERSONS,GROUP_NAME,NO_OF_ROOMS,ROOM_CATEGORY_LABEL,RATE_CODE,INSERT_USER,INSERT_DATE,GUARANTEE_CODE_DESC,COMPANY_NAME,TRAVEL_AGENT_NAME,ARRIVAL,NIGHTS,COMP_HOUSE_YN,SHARE_AMOUNT,C_T_S_NAME,SHORT_RESV_STATUS,SHARE_AMOUNT_PER_STAY,RC_NTS,RC_RMS,RC_PRS,RC_RATE,RES_NTS,RES_RMS,SUMNO_OF_ROOMSPERREPORT,LOGO,S_RATE
T1,20-FEB-26,ALL,,501,CC,CHECKED OUT,101,A,16/03/26,2,,1,DBL,BAR,DESK,20/02/26,Card,,,14/03/26,2,,100,,CKOT,200,3,2,5,290,3,2,2,,290
T1,20-FEB-26,ALL,,504,CC,CHECKED OUT,101,A2,16/03/26,1,,0,DBL,BAR,DESK,20/02/26,Card,,,14/03/26,2,,0,,CKOT,0,3,2,5,290,3,2,2,,290
T1,21-FEB-26,ALL,,502,6PM,CANCELLED,,B,15/03/26,3,,1,DBL,BAR,DESK,21/02/26,Hold,,,14/03/26,1,,90,,CXL,90,3,2,5,290,3,2,2,,290
T1,21-FEB-26,ALL,,503,CO,CHECKED IN,9501,C,19/03/26,0,,1,PI,NORATE,DESK,21/02/26,Firm,,,14/03/26,5,,0,,CKIN,0,3,2,5,290,3,2,2,,290`, ",", "\t"),
	"Cloudbeds": `Name,Email,Phone Number,Gender,Date of Birth,Type of Document,Document Issue Date,"Apt, suite, floor etc.",City,State,Reservation Number,Third Party Confirmation Number,Adults,Children,Room Number,Accommodation Total,Amount Paid,Check in Date,Check out Date,Nights,Room Type,Grand Total,Deposit,Products,Balance Due,Credit Card Type,Reservation Date,Source,Meal Plan,Status,Country,Guest Status,Cancelation Date,Estimated Arrival Time,Origin,Cancelation fee,Canceled By
A,,,F,01/02/1991,Passport,01/02/2020,,Lyon,NS,9000001,4011,2,0,101,200.00,230,14/03/2026,16/03/2026,2,Double,230,50,0,0,Visa,20/02/2026,Website,,Checked Out,France,Checked Out,,15:00,,,
B,,,M,,,,,Rome,,9000002,,3,0,N/A,90.00,0,14/03/2026,15/03/2026,1,Double,99,0,0,99,,21/02/2026,Walk-In,,Cancelled,Italy,Not Checked In,01/03/2026,,,0,Guest
C,,,M,,,,,Oslo,,9000003,,1,0,102,90.00,0,14/03/2026,15/03/2026,1,Double,99,0,0,99,,21/02/2026,Website,,Confirmation Pending,Norway,Not Checked In,,,,,`,
	"Hostaway": `id,listingMapId,channelId,source,channelName,reservationId,isProcessed,isInstantBooked,reservationDate,guestName,numberOfGuests,adults,arrivalDate,departureDate,previousArrivalDate,checkInTime,nights,totalPrice,taxAmount,currency,status,cancellationDate,updatedOn
13,40160,2001,api,airbnb,10450-1,1,0,2026-02-20 10:41:10,A,2,2,2026-03-14,2026-03-16,,15,2,200,,EUR,modified,,2026-02-20 10:41:10
14,40161,2005,api,direct,10450-2,1,1,2026-02-21 10:41:10,B,3,3,2026-03-14,2026-03-15,,16,1,90,,EUR,cancelled,2026-03-01,2026-02-21 10:41:10
15,40161,2001,api,airbnb,10450-3,1,0,2026-02-21 10:41:10,C,3,3,2026-03-14,2026-03-15,,16,1,90,,EUR,inquiry,,2026-02-21 10:41:10`,
	"a German PMS": `Res.-Nr.;Gastname;Anreisedatum;Abreisedatum;Zimmeranzahl;Zimmerkategorie;Marktsegment;Logisumsatz;Erstellt am;Reservierungsstatus;Storno am
R1;A;Sa., 14.03.2026;Mo., 16.03.2026;1;DZ;Individual;200,00;20.02.2026;Abgereist;
R2;B;Sa., 14.03.2026;So., 15.03.2026;2;EZ;Firma;180,00;21.02.2026;Storniert;01.03.2026`,
	"a Dutch PMS": `Reserveringsnummer;Naam;Aankomstdatum;Vertrekdatum;Aantal kamers;Kamertype;Prijs per nacht;Boekingsdatum;Status;Kanaal
R1;A;14-03-2026;16-03-2026;1;Dubbel;100;20-02-2026;Uitgecheckt;Website
R2;B;14-03-2026;15-03-2026;2;Enkel;90;21-02-2026;Geannuleerd;Telefoon`,
	"a Brazilian PMS": `Reserva,Hóspede,UH,Tipo UH,Entrada,Saída,Diárias,Valor da diária,Valor total,Situação,Data de criação,Origem
1001,A,12,Luxo,14/03/2026,16/03/2026,2,100,200,Finalizada,20/02/2026,Balcão
1002,B,14,Luxo,14/03/2026,15/03/2026,1,90,90,Cancelada,21/02/2026,Site`,
	"a holiday let's tool": `Booking,Arrival,Departure,Apartment,Guest,Portal,Created,Adults,Children,Check-in,Check-out,Notes,Price,Price details,Commission included,Paid,Number of nights,Status
9001,14.03.26,16.03.26,Loft,A,Airbnb,20.02.26 10:00,2,0,15:00,10:00,,200,,6,Yes,2,Booked
9002,14.03.26,15.03.26,Loft,B,Direct,21.02.26 10:00,3,0,15:00,10:00,,90,,0,No,1,Cancelled`,
	"a data set with the arrival in three columns": `Booking_ID,no_of_adults,no_of_weekend_nights,no_of_week_nights,type_of_meal_plan,room_type_reserved,lead_time,arrival_year,arrival_month,arrival_date,market_segment_type,avg_price_per_room,no_of_special_requests,booking_status
INN1,2,2,0,Plan 1,Type 1,22,2026,3,14,Online,100,2,Not_Canceled
INN2,3,1,0,Plan 2,Type 4,21,2026,3,14,Offline,90,1,Canceled`,
	"a channel manager": `Booking reference,Guest first name,Check in date,Check out date,Length of stay (nights),Booked date,Status,Channel name,Number of Rooms,Room types,Room rate plan,Total revenue,Payment outstanding
LH1,A,2026-03-14,2026-03-16,2,2026-02-20,Checked-out,Direct,1,Queen,Flex,200,0
LH2,B,2026-03-14,2026-03-15,1,2026-02-21,Cancelled,Agent,2,"Queen, Twin",Saver,180,180`,
	"in capitals": `RESERVATIONID,BOOKEDON,ARRIVALDATE,DEPARTUREDATE,NOOFROOMS,ROOMRATE,ISCANCELED
1,2026-02-20,2026-03-14,2026-03-16,1,100,0
2,2026-02-21,2026-03-14,2026-03-15,2,90,1`,
	"a web page with merged cells": `<!DOCTYPE html><h1>Report</h1><table><tr><td colspan=6>Arrivals &amp; more<tr><th>Agent<th>Booked on<th>Ref<th>Check-in<th>Check-out<th>Total<th>Status
<tr><td rowspan=2>Tours<td>2026-02-20<td><a href=x>R1</a><td>2026-03-14<td>2026-03-16<td>200,00&nbsp;&euro;<td>Confirmed<tr><td>2026-02-21<td>R2<td>2026-03-14<td>2026-03-15<td>90<td>Cancelled</table>`,
	"Excel's XML of 2003": `<?xml version="1.0"?><Workbook><Worksheet><Table><Row><Cell><Data>booked_on</Data></Cell><Cell><Data>note</Data></Cell><Cell><Data>arrival</Data></Cell><Cell><Data>nights</Data></Cell><Cell><Data>rate</Data></Cell></Row>
<Row><Cell><Data>2026-02-20T00:00:00.000</Data></Cell><Cell ss:Index="3"><Data>2026-03-14T00:00:00.000</Data></Cell><Cell><Data>2</Data></Cell><Cell><Data>100</Data></Cell></Row></Table></Worksheet></Workbook>`,
}

const layoutBooks = "2026-03-14,1,100.00\n2026-03-15,1,100.00\n"

func TestLayoutsOfOtherSystemsNeedNoOptions(t *testing.T) {
	for name, file := range layouts {
		if h, _, err := read(t, file, records.Options{}); err != nil || books(h) != layoutBooks {
			t.Errorf("%s: got %v\n%s", name, err, books(h))
		}
	}
}

func TestAWordForBothRoomAndRoomsIsSettledByItsValues(t *testing.T) {
	const head, stay = "Nr;Gebucht;Anreise;Abreise;Status;Preis;Zimmer\n", ";20.02.2026;14.03.2026;15.03.2026;ok;100;"
	for rooms, want := range map[[3]int]string{{1, 3, 1}: "2026-03-14,5,300.00\n", {11, 13, 21}: "2026-03-14,3,300.00\n"} {
		h, _, err := read(t, fmt.Sprintf("%s1%s%d\n2%[2]s%[4]d\n3%[2]s%[5]d", head, stay, rooms[0], rooms[1], rooms[2]), records.Options{})
		if err != nil || books(h) != want {
			t.Errorf("%v: got %v, %s", rooms, err, books(h))
		}
	}
}

func TestTraitsAreReadInAnyLanguage(t *testing.T) {
	for name, want := range map[string]hotel.Traits{
		"Mews":                 {Segment: "Leisure", RoomType: "Double", Channel: "Booking.com"},
		"a German PMS":         {Segment: "Individual", RoomType: "DZ"},
		"a Dutch PMS":          {RoomType: "Dubbel", Channel: "Website"},
		"a Brazilian PMS":      {RoomType: "Luxo", Channel: "Balcão"},
		"Booking.com, Spanish": {RoomType: "Doble"},
		"Booking.com, German":  {RoomType: "Doppelzimmer"},
	} {
		h, _, _ := read(t, layouts[name], records.Options{})
		for _, r := range h.Reservations {
			if r.Status == hotel.Confirmed && r.Traits != want {
				t.Errorf("%s: got %+v", name, r.Traits)
			}
		}
	}
}

func TestWhatCouldChangeTheBooksIsAsked(t *testing.T) {
	const head, stay = "id,booked_on,arrival,departure,", ",2026-01-05,2026-03-02,2026-03-04,"
	late := head + "rate,Keys\n"
	for i := range 1500 {
		late += fmt.Sprintf("%d%s100,%d\n", i, stay, 1+i/1499)
	}
	for file, words := range map[string][]string{
		head + "total,status,Booking type\n1" + stay + "0,ok,Owner\n2" + stay + "9,ok,Guest": {"row_type=Booking type"},
		late:                              {"rooms=Keys"},
		head + "Tarifa\n1" + stay + "100": {"rate=Tarifa", "total=Tarifa"},
		head + "rate,Units,Qty\n1" + stay + "100,1,2":                                                {"rooms=Qty"},
		head + "rate,Zimmer\n1" + stay + "100,2\n2" + stay + "100,1":                                 {"rooms=Zimmer", "room=Zimmer"},
		head + "rate,Phase\n1" + stay + "100,Firm\n2" + stay + "100,Gone":                            {"status=Phase"},
		head + "rate,Off\n1" + stay + "100,\n2" + stay + "100,x":                                     {"is_cancelled=Off"},
		head + "rate,Dropped\n1" + stay + "100,\n2" + stay + "100,2026-02-01":                        {"cancelled_on=Dropped"},
		head + "rate,status,Dropped\n1" + stay + "100,ok,\n2" + stay + "100,cxl,2026-02-01":          {"cancelled_on=Dropped"},
		head + "rate,status,Later\n1" + stay + "100,ok,\n2" + stay + "100,ok,No show":                {`"No show"`, "status=Later"},
		head + "rate,status,Sort\n1" + stay + "100,ok,DBL\n2" + stay + "0,ok,PM":                     {"room_type=Sort"},
		head + "rate,total\n1" + stay + "100,200\n2" + stay + "100,600":                              {"number of rooms", "row 3"},
		head + "Room rate,Room total\n1" + stay + "200,200\n2" + stay + "180,180":                    {"disagree"},
		head + "rooms,ADR,Stay total\n1" + stay + "1,100,200\n2" + stay + "3,100,200":                {"disagree"},
		head + "rooms,rate,total\n1" + stay + "1,90,180\n2" + stay + "1,90,900\n3" + stay + "1,5,10": {"row 3", "far from the rate"},
		head + "Grand total,Lodg\n1" + stay + "230,200":                                              {"total=Lodg"},
		head + "total,Posted\n1" + stay + "100,2026-03-02\n1" + stay + "90,2026-03-03":               {"instalment_date=Posted", "stay_date=Posted"},
		head + "rate,Key\n1" + stay + "100,A\n1" + stay + "100,B":                                    {"=Key"},
		head + "rate,status\n1" + stay + "100,Not confirmed\n2" + stay + "9,Cancellation pending":    {"Not confirmed=confirmed", "Cancellation pending=cancelled"},
		"Vorgang,booked_on,arrival,nights,rate\nV1,2026-01-05,2026-03-02,1,100":                      {"id=Vorgang"},
	} {
		_, _, err := read(t, file, records.Options{})
		wantRefusal(t, err, words...)
	}
}

func TestCalendarsWithTheirDatesAcross(t *testing.T) {
	const days = "Room,Plan,01/03/2026,02/03/2026,03/03/2026\n"
	for _, c := range []struct {
		o          records.Options
		file, want string
	}{
		{records.Options{Kind: hotel.BARRecords}, days + ",,Sun,Mon,Tue\nDouble,Available,30,40,20\nDouble,Flex,90,Closed,95\n" +
			"Room,Plan,04/03/2026,05/03/2026,06/03/2026\nDouble,Flex,80,,", "{2026-03-01 9000} {2026-03-03 9500} {2026-03-04 8000}"},
		{records.Options{Kind: hotel.BARRecords, Map: []string{"rate=Suite Flex"}}, days + "Double,Flex,90,91,92\nSuite,Flex,150,,", "{2026-03-01 15000}"},
		{records.Options{Kind: hotel.CompetitorRateRecords}, days + "Our Hotel,,90,91,92\nLodge,,Ausgebucht,,120",
			"{Lodge 2026-03-01 2026-02-28 0 true} {Lodge 2026-03-03 2026-02-28 12000 false}"},
	} {
		if h, _, err := read(t, c.file, c.o); err != nil || others(h) != c.want {
			t.Errorf("%s\ngot %v, %v", c.file, others(h), err)
		}
	}
	_, _, err := read(t, days+"Double,Flex,90,91,92\nSuite,Flex,150,,", records.Options{Kind: hotel.BARRecords})
	wantRefusal(t, err, "rate=Double Flex", "rate=Suite Flex")
}

func TestMonthsOfAFile(t *testing.T) {
	_, report, err := read(t, "id,booked,arrival,nights,rooms,rate\n1,2026-01-05,2026-03-30,4,31,100\n2,2026-01-05,2026-04-10,1,13,175", records.Options{})
	if got := fmt.Sprint(report.Months); err != nil || got != "[{2026-03-01 62 6200 0.02 100} {2026-04-01 75 8475 0.025 113}]" {
		t.Errorf("got %s, %v", got, err)
	}
}
