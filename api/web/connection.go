package web

import (
	"cmp"
	"slices"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/desk"
)

// connectionView sets a connection up: its settings, a test, its matches, and the first push.
type connectionView struct {
	Card connectionCard
	Kind exchange.Kind
	// Test is nil unless one has just been made.
	Test     *desk.ConnectionTest
	Matching []matchTable
	Preview  *desk.PushPreview
}

// Is reports whether the connection is of one of those kinds.
func (page connectionView) Is(kinds ...hotel.ConnectionKind) bool {
	return slices.Contains(kinds, page.Kind.Name)
}

// Ticked reports whether a topic's box is ticked: as it was sent, or else as it is stored.
func (page connectionView) Ticked(topic hotel.Topic) bool {
	if sent := page.Card.Visit.r.PostForm; sent.Has("url") {
		return slices.Contains(sent["pull"], string(topic)) || slices.Contains(sent["push"], string(topic))
	}
	return page.Card.Carries(topic)
}

// Recipients is the addresses in one field.
func (page connectionView) Recipients() string { return strings.Join(page.Card.To, ", ") }

func newConnectionPage(v *visit) error {
	kind := exchange.KindOf(hotel.ConnectionKind(v.r.Form.Get("kind")))
	if kind.Name == "" {
		return v.redirect(v.Link("/connections"))
	}
	var blank desk.Connection
	blank.Kind, blank.Pull, blank.Push, blank.Revision = kind.Name, kind.Pulls, kind.Pushes[:min(1, len(kind.Pushes))], -1
	return show(v, "connection", connectionView{Card: newConnectionCard(v, blank), Kind: kind})
}

func connectionPage(v *visit) error { return showConnection(v, v.connectionName(), "", nil) }

func showConnection(v *visit, name, secret string, test *desk.ConnectionTest) error {
	c, err := v.desk.Connection(v.ctx(), v.id(), name, db.AdminRole)
	if err != nil {
		return err
	}
	c.Secret = secret
	page := connectionView{Card: newConnectionCard(v, c), Kind: exchange.KindOf(c.Kind), Test: test}
	if page.Matching = matchTables(&c.Connection, v.Snapshot.Property.Products(), test); c.Preview && c.Pushes != nil {
		preview, err := v.desk.PreviewPush(v.ctx(), v.id(), name)
		if err != nil {
			return err
		}
		if len(preview.Lines) > 0 || preview.Version == 0 && c.State == exchange.Unconfirmed {
			page.Preview = &preview
		}
	}
	return show(v, "connection", page)
}

func testConnection(v *visit) error {
	test, err := v.desk.TestConnection(v.ctx(), v.id(), v.connectionName())
	if err != nil {
		return err
	}
	return showConnection(v, v.connectionName(), "", &test)
}

func addConnection(v *visit) error {
	f := v.fields()
	var none desk.Connection
	none.Kind = hotel.ConnectionKind(f.text("kind"))
	return putConnection(v, f.text("name"), requestOf(f, none), f)
}

func saveConnection(v *visit) error {
	was, err := v.desk.Connection(v.ctx(), v.id(), v.connectionName(), db.AdminRole)
	if err != nil {
		return err
	}
	f := v.fields()
	return putConnection(v, was.Name, requestOf(f, was), f)
}

// requestOf reads the settings form. A change to where or what prices go has to be previewed again.
func requestOf(f *fields, was desk.Connection) exchange.Request {
	topics := func(name string) []hotel.Topic {
		ticked := []hotel.Topic{}
		for _, topic := range f.values[name] {
			ticked = append(ticked, hotel.Topic(topic))
		}
		return ticked
	}
	c := hotel.Connection{
		Kind: was.Kind, RoomTypes: was.RoomTypes, RatePlans: was.RatePlans,
		URL: f.text("url"), HotelCode: f.text("hotel_code"), Pull: topics("pull"), Push: topics("push"), Tax: hotel.Tax(f.text("tax")),
		EveryMinutes: int(orZero(f.number("every_minutes"))), SOAP: f.text("soap") != "", Service: f.text("service"),
		HostKey: f.text("host_key"), Files: f.text("files"), From: f.text("from"),
		To: strings.FieldsFunc(f.text("to"), func(r rune) bool { return r == ',' || r == ';' }),
	}
	moved := c.URL != was.URL || c.HotelCode != was.HotelCode || c.Service != was.Service || c.Tax != was.Tax || !slices.Equal(c.Push, was.Push)
	return exchange.Request{
		Connection: c, Revision: int64(f.whole("revision")), Preview: (was.Preview || moved) && c.Carries(hotel.RatesTopic, hotel.RestrictionsTopic),
		Credentials: connect.Credentials{Username: f.text("username"), Password: f.values.Get("password"), PrivateKey: f.text("private_key"),
			APIKey: f.text("api_key"), ClientToken: f.text("client_token"), AccessToken: f.text("access_token"), Secret: f.text("secret")},
	}
}

func putConnection(v *visit, name string, req exchange.Request, f *fields) error {
	if f.err != nil {
		return f.err
	}
	set, err := v.desk.PutConnection(v.ctx(), v.Key.Actor(), v.id(), name, req)
	if err == nil && set.Secret != "" { // it is shown once, and never in an address
		v.r.PostForm = nil
		return showConnection(v, name, set.Secret, nil)
	}
	return v.done(err, v.Link("/connections/"+name), "connected")
}

func confirmPush(v *visit) error {
	f := v.fields()
	seen := desk.PushConfirmation{Revision: int64(f.whole("seen_revision")), Version: int64(f.whole("version"))}
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.ConfirmPush(v.ctx(), v.Key.Actor(), v.id(), v.connectionName(), seen)
	return v.done(err, v.Link("/connections"), "confirmed")
}

// unmatched is no product's code.
const unmatched = "-"

// matchTable has a row for each of a PMS's room types or plans, with a menu of the
// hotel's. For a channel manager, which lists none, it has one for each of the hotel's.
type matchTable struct {
	Title, Field string
	Rows         []matchRow
}

type matchRow struct {
	hotel.Match
	Label   string
	Choices []choice
}

func matchTables(c *hotel.Connection, products hotel.Products, test *desk.ConnectionTest) []matchTable {
	rooms, plans := exchange.Sellable(products)
	switch {
	case c.Kind == hotel.OpenTravel:
		return []matchTable{{"Room types", "room", ownRows(rooms, c.RoomTypes)}, {"Rate plans", "plan", ownRows(plans, c.RatePlans)}}
	case test != nil && len(test.RoomTypes) > 0:
		if rooms[0].Code != "" {
			rooms = append([]hotel.Product{{}}, rooms...)
		}
		return []matchTable{{"Room types", "room", vendorRows(test.RoomTypes, rooms, c.RoomTypes)}, {"Rate plans", "plan", vendorRows(test.RatePlans, plans, c.RatePlans)}}
	}
	return nil
}

func productTitle(p hotel.Product) string { return cmp.Or(p.Name, p.Code, "A room at the BAR") }

func ownRows(products []hotel.Product, matches []hotel.Match) (rows []matchRow) {
	for _, p := range products {
		n := len(rows)
		for _, m := range matches {
			if m.Code == p.Code {
				rows = append(rows, matchRow{Match: m, Label: productTitle(p)})
			}
		}
		if len(rows) == n {
			if rows = append(rows, matchRow{Match: hotel.Match{Code: p.Code}, Label: productTitle(p)}); len(matches) == 0 {
				rows[n].VendorCode = p.Code
			}
		}
	}
	return rows
}

func vendorRows(entries []connect.Entry, products []hotel.Product, matches []hotel.Match) (rows []matchRow) {
	for _, e := range entries {
		row := matchRow{Match: hotel.Match{VendorCode: e.VendorCode}, Label: e.Name, Choices: []choice{{Value: unmatched, Title: "Leave it alone"}}}
		for _, p := range products {
			chosen := slices.ContainsFunc(matches, func(m hotel.Match) bool { return m.Code == p.Code && m.VendorCode == e.VendorCode })
			row.Choices = append(row.Choices, choice{p.Code, productTitle(p), chosen})
		}
		rows = append(rows, row)
	}
	return rows
}

func saveMatches(v *visit) error {
	was, err := v.desk.Connection(v.ctx(), v.id(), v.connectionName(), db.AdminRole)
	if err != nil {
		return err
	}
	f := v.fields()
	matches := func(field string) (found []hotel.Match) {
		codes, vendorCodes := f.values[field], f.values["vendor_"+field]
		for i, code := range codes[:min(len(codes), len(vendorCodes))] {
			if vendorCode := strings.TrimSpace(vendorCodes[i]); code != unmatched && vendorCode != "" {
				found = append(found, hotel.Match{Code: code, VendorCode: vendorCode, VendorName: f.text(field + " " + vendorCode)})
			}
		}
		return found
	}
	req := exchange.Request{Connection: was.Connection, Revision: int64(f.whole("seen_revision")), Preview: true}
	req.RoomTypes, req.RatePlans = matches("room"), matches("plan")
	return putConnection(v, was.Name, req, f)
}
