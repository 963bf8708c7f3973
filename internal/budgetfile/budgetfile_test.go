package budgetfile_test

import (
	"fmt"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/budgetfile"
)

func read(file string) string {
	p := hotel.Property{Rooms: 187, Currency: hotel.Currency{Code: "EUR", Digits: 2}}
	months, err := budgetfile.Read(strings.NewReader(file), &p, budgetfile.Options{})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(len(months), " ", months[0].Month, *months[0].Rooms, *months[0].Revenue)
}

func TestEverySpellingGivesTheSameBudget(t *testing.T) {
	files := []string{
		`[{"month":"2027-03","rooms":4200,"revenue":315000}]`,
		"Budget 2027\n\nMONTH;Room nights;Room revenue (EUR)\n\nMar 2027;4.200;315.000,00 €\nTotal;4.200;315.000,00 €\n",
		"year,month,rooms,revenue,adr\n2027,March,\"4,200\",\"315,000\",75\n2027,April,,,\n",
	}
	for _, month := range []string{"2027-03", "2027-03-01", "2027-03-31", "03/2027", "3/2027", "Mar-27", "March 2027", "2027 Mar", "01/03/2027", "03/01/2027"} {
		files = append(files, "month,rooms,revenue\n"+month+",4200,315000\n")
	}
	for _, file := range files {
		if got := read(file); got != "1 2027-03-01 4200 31500000" {
			t.Errorf("%q: %s", file, got)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for rows, want := range map[string]string{
		"2027-03,1,1\nMar 2027,2,2": "row 3: March 2027 is there twice",
		"2027-03-15,1,1":            "is not a month",
		"March,1,1":                 "is not a month",
		"03/27,1,1":                 "is not a month",
		"2027-03,315000,4200":       "cannot sell",
		"2027-03,1,$5":              "an amount in EUR",
		"2027-03,1,-5":              "between 0 and",
		"":                          "holds no month",
	} {
		if got := read("month,rooms,revenue\n" + rows); !strings.Contains(got, want) {
			t.Errorf("%q: %s", rows, got)
		}
	}
}
