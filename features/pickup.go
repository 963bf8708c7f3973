package features

import "pricer/hotel"

// RecentPickup forecasts night's final rooms from the morning of day: the books
// plus the mean rooms that the last 8 like weekdays gained from the same days
// out. It reports false when history holds none of them.
func (b *Books) RecentPickup(night, day hotel.Date) (float64, bool) {
	latest := night.Add(-7 * (night.Sub(day)/7 + 1))
	return b.additivePickup(night, day, latest, 8)
}

// LastYearPickup is RecentPickup from the 5 like weekdays around last year's night.
func (b *Books) LastYearPickup(night, day hotel.Date) (float64, bool) {
	return b.additivePickup(night, day, night.LastYear()+14, 5)
}

func (b *Books) additivePickup(night, day, latest hotel.Date, weeks int) (float64, bool) {
	gained, nights := 0, 0
	for week := range weeks {
		like := latest.Add(-7 * week)
		if then := like - (night - day); like < day && b.Covers(like, then) {
			gained += b.Rooms(like, day) - b.Rooms(like, then)
			nights++
		}
	}
	if nights == 0 {
		return 0, false
	}
	return max(0, float64(b.Rooms(night, day))+float64(gained)/float64(nights)), true
}

// PickupForecast is LastYearPickup, else RecentPickup, within the hotel's rooms.
// It uses nothing after day, so it stands for the forecast of a past morning.
func (m *Morning) PickupForecast(night, day hotel.Date) *float64 {
	rooms, ok := m.LastYearPickup(night, day)
	if !ok {
		rooms, ok = m.RecentPickup(night, day)
	}
	if !ok {
		return nil
	}
	return new(min(rooms, float64(m.Property.Rooms)))
}
