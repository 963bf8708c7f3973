package publish

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pricer/hotel"
)

func TestTheLargestMessageIsUnder20kB(t *testing.T) {
	p := hotel.Property{ID: strings.Repeat("x", 64), Currency: hotel.Currency{Code: "KWD", Digits: 3}}
	list := hotel.PriceList{AsOf: hotel.NewDate(2027, 1, 1), Rates: slices.Repeat([]hotel.Money{5*hotel.MaxMoney - 1}, hotel.Horizon)}
	if payload, err := Message(&p, &hotel.Publication{PriceList: list, Version: 1 << 62}, time.Now()); err != nil || len(payload) >= 20_000 {
		t.Errorf("%d bytes, %v", len(payload), err)
	}
}
