package market

import (
	"strings"

	"pricer/hotel"
)

// All returns the built-in markets.
func All() []Market { return []Market{city(), resort(), soft(), small(), inelastic()} }

// Find returns the built-in market of that name.
func Find(name string) (Market, error) {
	var names []string
	for _, m := range All() {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return Market{}, hotel.Invalidf("there is no market %q; choose from %s", name, strings.Join(names, ", "))
}

func business(shoppers, budget, spread float64) Segment {
	return Segment{Name: "Business", Shoppers: shoppers, Weekdays: [7]float64{0.8, 1.6, 1.7, 1.5, 0.9, 0.3, 0.2},
		Lead: 9, LeadShape: 0.9, Stays: []float64{0.5, 0.3, 0.14, 0.06}, Party: 1,
		Budget: budget, Spread: spread, Cancel: 0.2, NoShow: 0.025}
}

func shortBreak(shoppers, budget, spread float64) Segment {
	return Segment{Name: "Short break", Shoppers: shoppers, Weekdays: [7]float64{0.6, 0.6, 0.6, 0.7, 1.1, 2, 1.4},
		Lead: 30, LeadShape: 1.1, Stays: []float64{0.3, 0.42, 0.2, 0.08}, Party: 1,
		Budget: budget, Spread: spread, Cancel: 0.32, NoShow: 0.01}
}

func holiday(shoppers, budget, spread float64) Segment {
	return Segment{Name: "Holiday", Shoppers: shoppers, Weekdays: [7]float64{1.2, 1, 0.7, 0.7, 0.8, 1.1, 1.5},
		Lead: 60, LeadShape: 1.6, Stays: []float64{0, 0.05, 0.18, 0.2, 0.17, 0.08, 0.32}, Party: 1,
		Budget: budget, Spread: spread, Cancel: 0.28, NoShow: 0.005}
}

func group(shoppers, budget, spread float64) Segment {
	return Segment{Name: "Group", Shoppers: shoppers, Weekdays: [7]float64{1, 1, 1, 1, 1.2, 1.2, 0.6},
		Lead: 65, LeadShape: 2.5, Stays: []float64{0.2, 0.45, 0.35}, Party: 6,
		Budget: budget, Spread: spread, Cancel: 0.35}
}

var (
	everyDay   = [7]float64{1, 1, 1, 1, 1, 1, 1}
	townSeason = [12]float64{0.72, 0.82, 0.97, 1.05, 1.15, 1.15, 1, 0.88, 1.18, 1.15, 1, 0.8}
	townRates  = [12]float64{0.88, 0.92, 0.98, 1.02, 1.06, 1.06, 1, 0.95, 1.08, 1.06, 1, 0.93}
)

func card(rate float64, months [12]float64, weekdays [7]float64) Card {
	for i := range months {
		months[i] *= rate
	}
	return Card{months, weekdays}
}

func city() Market {
	return Market{
		Name: "city", About: "a busy city hotel with a well-set BAR", Type: hotel.City, Rooms: 100, Reach: 90,
		BAR:    card(140, townRates, everyDay),
		Worth:  card(130, townRates, everyDay),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 16, Peak: 3},
		Segments: []Segment{business(0.42, 1.5, 0.45), shortBreak(0.55, 1.1, 0.45), group(0.012, 0.95, 0.35)},
	}
}

func resort() Market {
	rates := [12]float64{0.6, 0.62, 0.7, 0.85, 0.95, 1.2, 1.55, 1.7, 1.2, 0.88, 0.64, 0.7}
	return Market{
		Name: "resort", About: "a seasonal resort with a well-set BAR", Type: hotel.Resort, Rooms: 90, Reach: 120,
		BAR:      card(115, rates, everyDay),
		Worth:    card(110, rates, everyDay),
		Season:   [12]float64{0.45, 0.55, 0.7, 0.95, 1.1, 1.35, 1.7, 1.85, 1.35, 1, 0.55, 0.55},
		Surges:   Surges{Mood: 0.22, Jitter: 0.15, Events: 10, Peak: 2.6},
		Segments: []Segment{holiday(0.26, 1.15, 0.42), shortBreak(0.3, 1.15, 0.48), group(0.006, 0.95, 0.35)},
	}
}

func soft() Market {
	return Market{
		Name: "soft", About: "a half-empty hotel whose BAR is too high", Type: hotel.City, Rooms: 80, Reach: 90,
		BAR:    card(100, townRates, everyDay),
		Worth:  card(90, townRates, everyDay),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 10, Peak: 3},
		Segments: []Segment{business(0.22, 1.3, 0.42), shortBreak(0.42, 1, 0.42)},
	}
}

func small() Market {
	rates := [12]float64{0.8, 0.8, 0.88, 1, 1.05, 1.15, 1.25, 1.25, 1.1, 0.98, 0.82, 0.9}
	return Market{
		Name: "small", About: "a 20-room inn whose BAR is too low", Type: hotel.Resort, Rooms: 20, Reach: 90,
		BAR:      card(90, rates, everyDay),
		Worth:    card(95, rates, everyDay),
		Season:   [12]float64{0.65, 0.7, 0.85, 1, 1.1, 1.2, 1.35, 1.4, 1.15, 1, 0.7, 0.8},
		Surges:   Surges{Mood: 0.18, Jitter: 0.15, Events: 12, Peak: 3},
		Segments: []Segment{business(0.2, 1.4, 0.45), shortBreak(0.6, 1.2, 0.45), holiday(0.05, 1.1, 0.42)},
	}
}

func inelastic() Market {
	return Market{
		Name: "inelastic", About: "a hotel whose guests hardly mind the price", Type: hotel.City, Rooms: 60, Reach: 60,
		BAR:    card(120, townRates, everyDay),
		Worth:  card(120, townRates, everyDay),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 14, Peak: 3},
		Segments: []Segment{business(0.36, 1.8, 0.4), shortBreak(0.17, 1.55, 0.42)},
	}
}
