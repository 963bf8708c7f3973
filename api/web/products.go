package web

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"pricer/hotel"
	"pricer/internal/desk"
)

// listForm edits a whole list as a table of fields. A row whose first field is empty is removed.
type listForm struct {
	Name, Title, About string
	Columns            []listColumn
	// rows fills the table from p.
	rows func(p hotel.Property) [][]string
	// store replaces p's list. Each row comes with its place in the table as it was shown.
	store func(p *hotel.Property, rows []listRow) error
}

type listColumn struct{ Name, Label, Type, Example string }

type listRow struct {
	*fields
	place int
}

var (
	codeColumns  = []listColumn{{"code", "Code", "text", ""}, {"name", "Name", "text", ""}}
	priceColumns = []listColumn{{"percent", "Dearer by, %", "number", ""}, {"amount", "Plus, a night", "number", ""}}
)

var listForms = []listForm{
	productsForm("room-types", "Room types", "Priced from the BAR. With a number of rooms, a type closes when reservations under its code or name take them all.",
		func(ps *desk.Products) *[]desk.Product { return &ps.RoomTypes }, listColumn{"rooms", "Rooms", "number", ""}),
	productsForm("rate-plans", "Rate plans", "Priced from the room type’s rate.", func(ps *desk.Products) *[]desk.Product { return &ps.RatePlans }),
	{"seasons", "Seasons", "On these nights of every year, the figures here replace those of the room type or rate plan.",
		append([]listColumn{{"product", "For", "product", ""}, {"from", "First night", "text", "MM-DD"}, {"to", "Last night", "text", "MM-DD"}}, priceColumns...),
		seasonRows, storeSeasons},
	{"events", "Events", "Holidays and fairs that move. Give each year’s under the same name, and the demand that you expect on top of the usual, if any.",
		[]listColumn{{"name", "Name", "text", ""}, {"from", "First night", "date", ""}, {"to", "Last night", "date", ""}, {"uplift", "More demand, %", "number", ""}},
		eventRows, storeEvents},
}

func unlessZero(x float64) string {
	if x == 0 {
		return ""
	}
	return fieldNumber(&x)
}

func productsForm(name, title, about string, list func(*desk.Products) *[]desk.Product, more ...listColumn) listForm {
	columns := slices.Concat(codeColumns, priceColumns, more)
	rows := func(p hotel.Property) (rows [][]string) {
		for _, x := range *list(new(desk.ProductsOf(p))) {
			rows = append(rows, []string{x.Code, x.Name, unlessZero(x.Percent), unlessZero(x.Amount), unlessZero(float64(x.Rooms))}[:len(columns)])
		}
		return rows
	}
	return listForm{name, title, about, columns, rows, func(p *hotel.Property, rows []listRow) error {
		products := desk.ProductsOf(*p)
		was, now := *list(&products), []desk.Product(nil)
		for _, r := range rows {
			x := desk.Product{Code: r.text("code"), Name: r.text("name"), Percent: orZero(r.number("percent")), Amount: orZero(r.number("amount"))}
			if rooms := r.optionalWhole("rooms"); rooms != nil {
				x.Rooms = *rooms
			}
			if r.place < len(was) {
				x.Seasons = was[r.place].Seasons
			}
			now = append(now, x)
		}
		*list(&products) = now
		return products.Replace(p)
	}}
}

// labelled returns every product under the name that the seasons' menu has for it.
func labelled(ps desk.Products) (labels []string, products []*desk.Product) {
	for i, x := range ps.RoomTypes {
		labels, products = append(labels, "Room type "+x.Code), append(products, &ps.RoomTypes[i])
	}
	for i, x := range ps.RatePlans {
		labels, products = append(labels, "Rate plan "+x.Code), append(products, &ps.RatePlans[i])
	}
	return labels, products
}

func seasonRows(p hotel.Property) (rows [][]string) {
	labels, products := labelled(desk.ProductsOf(p))
	for i, x := range products {
		for _, s := range x.Seasons {
			rows = append(rows, []string{labels[i], s.From, s.To, unlessZero(s.Percent), unlessZero(s.Amount)})
		}
	}
	return rows
}

func storeSeasons(p *hotel.Property, rows []listRow) error {
	all := desk.ProductsOf(*p)
	labels, products := labelled(all)
	for _, x := range products {
		x.Seasons = nil
	}
	for _, r := range rows {
		i := slices.Index(labels, r.text("product"))
		if i < 0 {
			return hotel.Invalidf("%q is no longer there; choose another", r.text("product"))
		}
		products[i].Seasons = append(products[i].Seasons, desk.Season{From: r.text("from"), To: r.text("to"), Percent: orZero(r.number("percent")), Amount: orZero(r.number("amount"))})
	}
	return all.Replace(p)
}

func eventRows(p hotel.Property) (rows [][]string) {
	for _, e := range p.Events {
		rows = append(rows, []string{e.Name, e.From.String(), e.To.String(), unlessZero(100 * e.Uplift)})
	}
	return rows
}

func storeEvents(p *hotel.Property, rows []listRow) error {
	p.Events = nil
	for _, r := range rows {
		span := r.span()
		e := hotel.Event{Name: r.text("name"), From: span.From, To: span.To, Uplift: orZero(r.share("uplift"))}
		if e.Uplift <= -1 || e.Uplift > hotel.MaxUplift {
			return hotel.Invalidf("the extra demand of %q must be above -100%% and at most %d%%", e.Name, 100*hotel.MaxUplift)
		}
		p.Events = append(p.Events, e)
	}
	return nil
}

// sent returns the table as it was posted.
func (l listForm) sent(form url.Values) [][]string {
	rows := make([][]string, len(form[l.Columns[0].Name]))
	for i := range rows {
		rows[i] = make([]string, len(l.Columns))
		for j, c := range l.Columns {
			if i < len(form[c.Name]) {
				rows[i][j] = form[c.Name][i]
			}
		}
	}
	return rows
}

type filledList struct {
	listForm
	Rows [][]string
}

type productsView struct {
	Lists    []filledList
	Products []string // the seasons' menu
	Seen     string
	Paid     *desk.Supplements
}

// Months returns a suggestion's percentage for each month, empty where it has none of its own.
func (productsView) Months(s desk.Supplement) (months [12]string) {
	for _, season := range s.Seasons {
		if month, err := strconv.Atoi(season.From[:2]); err == nil {
			months[month-1] = fmt.Sprintf("%+.0f", season.Percent)
		}
	}
	return months
}

func productsPage(v *visit) (err error) {
	const spareRows = 2
	p := v.Snapshot.Property
	page := productsView{Seen: desk.PropertyTag(p)}
	page.Products, _ = labelled(desk.ProductsOf(p))
	for _, l := range listForms {
		rows := l.rows(p)
		for i := 0; i < spareRows && v.Can("write"); i++ {
			rows = append(rows, make([]string, len(l.Columns)))
		}
		if v.r.PathValue("list") == l.Name && !v.outdated(page.Seen) {
			rows = l.sent(v.r.PostForm)
		}
		page.Lists = append(page.Lists, filledList{l, rows})
	}
	if page.Paid, err = v.desk.Supplements(v.ctx(), v.Snapshot); err != nil {
		return err
	}
	return show(v, "products", page)
}

// outdated reports whether the form that was sent had been filled from something other than tag stands for.
func (v *visit) outdated(tag string) bool { return !desk.Seen(v.r.PostForm.Get("seen")).Matches(tag) }

// editAsSeen changes the property unless someone else has since the page was drawn.
func (v *visit) editAsSeen(edit func(*hotel.Property) error) error {
	_, err := v.desk.EditProperty(v.ctx(), v.Key.Actor(), v.id(), func(p *hotel.Property) error {
		if v.outdated(desk.PropertyTag(*p)) {
			return hotel.Changedf("someone changed the property while your page was open. Nothing is saved; the page now shows theirs")
		}
		return edit(p)
	})
	return err
}

func saveList(v *visit) error {
	i := slices.IndexFunc(listForms, func(l listForm) bool { return l.Name == v.r.PathValue("list") })
	if i < 0 {
		return noSuchPage(v)
	}
	l := listForms[i]
	var rows []listRow
	for place, cells := range l.sent(v.r.PostForm) {
		row := listRow{&fields{values: url.Values{}}, place}
		for j, c := range l.Columns {
			row.values.Set(c.Name, cells[j])
		}
		if row.text(l.Columns[0].Name) != "" {
			rows = append(rows, row)
		} else if place >= len(l.rows(v.Snapshot.Property)) && slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			return hotel.Invalidf("row %d of the %s has nothing under %q", place+1, l.Title, l.Columns[0].Label)
		}
	}
	err := v.editAsSeen(func(p *hotel.Property) error {
		err := l.store(p, rows)
		for _, r := range rows {
			if r.err != nil {
				return hotel.Invalidf("row %d, %v", r.place+1, r.err)
			}
		}
		return err
	})
	if l.Name == "events" {
		return v.done(err, v.Link("/products"), "events")
	}
	return v.done(err, v.Link("/products"), "products")
}

func adoptSupplement(v *visit) error {
	paid, err := v.desk.Supplements(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	name := v.fields().text("room_type")
	i := slices.IndexFunc(paid.RoomTypes, func(s desk.Supplement) bool { return s.RoomType == name })
	if i < 0 {
		return hotel.Conflictf("there is no longer a suggestion for %q", name)
	}
	return v.done(v.editAsSeen(paid.RoomTypes[i].Adopt), v.Link("/products"), "products")
}
