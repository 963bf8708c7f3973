package web

import (
	"net/url"
	"strconv"

	"pricer/internal/desk"
)

type portfolioView struct {
	*desk.Portfolio
	Sums           []sum
	Previous, Next string
}

type sum struct {
	desk.Total
	Figures []figure
}

func portfolioPage(v *visit) error {
	if v.Key.Property != "" {
		return v.redirect(propertyLink(v.Key.Property))
	}
	number, _ := strconv.Atoi(v.Query("page"))
	number = max(1, number)
	p, err := v.desk.Portfolio(v.ctx(), v.Key, v.Query("search"), number)
	if err != nil {
		return err
	}
	page := portfolioView{Portfolio: p}
	for _, t := range p.Totals {
		page.Sums = append(page.Sums, sum{t, figures(t.ThisYear, t.LastYear, t.Currency)})
	}
	link := func(number int) string {
		return Root + "/?" + url.Values{"page": {strconv.Itoa(number)}, "search": {v.Query("search")}}.Encode()
	}
	if number > 1 {
		page.Previous = link(number - 1)
	}
	if number <= (p.Properties-1)/desk.PortfolioPage {
		page.Next = link(number + 1)
	}
	return show(v, "portfolio", page)
}
