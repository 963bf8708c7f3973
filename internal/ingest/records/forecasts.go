package records

import (
	"strconv"

	"pricer/hotel"
)

func (u *Upload) addForecast(f hotel.Forecast) error {
	if err := f.Validate(); err != nil {
		return err
	}
	u.Report.noteIf(f.Rooms > float64(u.property.Rooms), overCapacity)
	u.Report.noteIf(f.MadeOn > u.Today, bookedAhead)
	if u.Report.cover(f.Date, f.Date); u.Report.wantsPreview() {
		u.Report.preview("date made_on rooms", f.Date.String(), f.MadeOn.String(), strconv.FormatFloat(f.Rooms, 'f', -1, 64))
	}
	return u.forecasts.add(keyOf("", f.Date, f.MadeOn), f)
}

func forecastRows(s *scan) rowReader {
	if !s.has(fDate) && s.headed(fDated, "forecast date") { // alone, it is the night forecast
		s.columns[fDate], s.columns[fDated] = s.columns[fDated], -1
	}
	read := func() {
		f := hotel.Forecast{Date: s.date(fDate)}
		if f.MadeOn = s.dated(); s.cell(fRooms) == "" {
			s.Report.noteIf(s.fault == nil, noValue)
			return
		}
		var unit string
		if f.Rooms, unit = s.amount(s.columns[fRooms], s.cell(fRooms)); !isCountUnit(unit) {
			s.fail(s.columns[fRooms], "a forecast is a number of rooms, such as 84")
		}
		if s.fault == nil {
			s.check(s.addForecast(f))
		}
	}
	s.require(fDate)
	s.require(fRooms)
	return rowReader{read: read}
}
