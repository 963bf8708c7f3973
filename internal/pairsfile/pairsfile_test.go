package pairsfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/pairsfile"
	"pricer/models"
	"pricer/models/modeltest"
)

func file(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "pairs.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWriteThenRead(t *testing.T) {
	pairs := modeltest.Pairs(modeltest.Smooth, 100, 0.02, 1)
	pairs[0].Source, pairs[1].Inputs, pairs[2].PickupTY, pairs[3].Elasticity = models.Table, features.Inputs{}, new(-3.0/7), new(1.375)
	var text strings.Builder
	if err := pairsfile.Write(&text, pairs); err != nil {
		t.Fatal(err)
	}
	if got, err := pairsfile.Read(file(t, text.String())); err != nil || !reflect.DeepEqual(got, pairs) {
		t.Errorf("the pairs changed (%v)", err)
	}
}

func TestReadsASpreadsheetsDialect(t *testing.T) {
	got, err := pairsfile.Read(file(t, "Our pairs\r\n\r\nDate;Days Out;Hotel Type;Base BAR;Rooms TY;Adjustment\r\n"+
		"02.03.2026;5;Resort;1.130,50 €;n/a;-12,5%\r\n13.03.2026;0;CITY;99;7;0,1\r\nTotal;;;;;\r\n"))
	want := []models.Pair{
		{State: features.State{Date: hotel.NewDate(2026, 3, 2), DaysOut: 5, HotelType: hotel.Resort, BaseBAR: 1130.5}, Adjustment: -0.125, Source: models.Manager},
		{State: features.State{Date: hotel.NewDate(2026, 3, 13), HotelType: hotel.City, BaseBAR: 99, Inputs: features.Inputs{RoomsTY: new(7.0)}}, Adjustment: 0.1, Source: models.Manager},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
}

func TestStatesNeedNoDateOrAdjustment(t *testing.T) {
	got, err := pairsfile.ReadStates(file(t, "days_out,hotel_type,base_bar\n9,city,80\n2,city,90\n"))
	if err != nil || len(got) != 2 || got[0].DaysOut != 9 || got[1].BaseBAR != 90 {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func TestRefusals(t *testing.T) {
	const header = "date,days_out,hotel_type,base_bar,elasticity,adjustment,source\n"
	for text, want := range map[string]string{
		"":                                    "pairs.csv: the file is empty",
		"a,b\n1,2\n":                          "has no header row; a pairs file has the columns date, days_out",
		header:                                "has no pairs",
		"date,days_out,hotel_type,base_bar\n": `has no column "adjustment"`,
		"date,days_out,hotel_type,base_bar,room_ty,adjustment\n": `has no column "rooms_ty"; if it is one of ["room_ty"]`,
		"date,date\n": `"date" twice`,
		header + "01/02/2026,5,city,100,1,0.1,table":  `row 2, column "date": "01/02/2026" could be day-first or month-first`,
		header + "2026-03-01,-5,city,100,1,0.1,":      `column "days_out": "-5" is not a whole number`,
		header + "2026-03-01,5,motel,100,1,0.1,":      `"motel" is not city or resort`,
		header + "2026-03-01,5,city,0,1,0.1,":         `"0" is not a room price`,
		header + "2026-03-01,5,city,100,-1.2,0.1,":    `column "elasticity": "-1.2" is negative`,
		header + "2026-03-01,5,city,100,high,0.1,":    `column "elasticity": "high" is not a number`,
		header + "2026-03-01,5,city,100,#DIV/0!,0.1,": `"#DIV/0!" is not a number`,
		header + "2026-03-01,5,city,100,1,,":          `column "adjustment": "" is not a number`,
		header + "2026-03-01,5,city,100,1,-10,":       "write -10% as -0.1",
		header + "2026-03-01,5,city,100,1,0.1,boss":   `"boss" is not table or manager`,
		header + "2026-03-01,5,city,100,1,0,1,table":  "row 2 has more cells than the header",
	} {
		if _, err := pairsfile.Read(file(t, text)); !errors.Is(err, hotel.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
