package market

import (
	"slices"
	"strings"

	"pricer/hotel"
)

// All returns the built-in markets. Each one's Best is SearchCard over 60 years.
func All() []Market { return slices.Concat(allPublic(), []Market{quiet()}, Mixed()) }

// allPublic returns the hotels in which everybody pays BAR and there is something to gain.
func allPublic() []Market { return []Market{city(), resort(), soft(), small(), inelastic()} }

// Find returns the built-in market of that name.
func Find(name string) (Market, error) {
	var names []string
	for _, m := range All() {
		if m.ID == name {
			return m, nil
		}
		names = append(names, m.ID)
	}
	return Market{}, hotel.Invalidf("there is no market %q; choose from %s", name, strings.Join(names, ", "))
}

func property(id string, kind hotel.Type, rooms int) hotel.Property {
	p := hotel.NewProperty(id)
	p.Type, p.Rooms, p.Currency, p.Timezone = kind, rooms, hotel.Currency{Code: "EUR", Digits: 2}, "Europe/Lisbon"
	return p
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

func city() Market {
	best := Card{[12]float64{129, 138, 158, 170, 181, 177, 162, 149, 186, 183, 164, 139}, [7]float64{0.89, 1.03, 1.09, 1.11, 0.99, 1.03, 0.87}}
	return Market{
		Property: property("city", hotel.City, 100), About: "a busy city hotel with a well-set BAR",
		Reach: 90,
		BAR:   best, Best: best,
		Worth:  Card{townRates, everyDay}.Times(130),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 16, Peak: 3},
		Segments: []Segment{business(0.42, 1.5, 0.45), shortBreak(0.55, 1.1, 0.45), group(0.012, 0.95, 0.35)},
	}
}

func resort() Market {
	best := Card{[12]float64{57, 61, 74, 99, 115, 155, 215, 245, 159, 105, 64, 69}, [7]float64{1.09, 1.09, 0.89, 0.89, 0.94, 1.13, 1.22}}
	rates := [12]float64{0.6, 0.62, 0.7, 0.85, 0.95, 1.2, 1.55, 1.7, 1.2, 0.88, 0.64, 0.7}
	return Market{
		Property: property("resort", hotel.Resort, 90), About: "a seasonal resort with a well-set BAR",
		Reach: 120,
		BAR:   best, Best: best,
		Worth:    Card{rates, everyDay}.Times(110),
		Season:   [12]float64{0.45, 0.55, 0.7, 0.95, 1.1, 1.35, 1.7, 1.85, 1.35, 1, 0.55, 0.55},
		Surges:   Surges{Mood: 0.22, Jitter: 0.15, Events: 10, Peak: 2.6},
		Segments: []Segment{holiday(0.26, 1.15, 0.42), shortBreak(0.3, 1.15, 0.48), group(0.006, 0.95, 0.35)},
	}
}

func soft() Market {
	best := Card{[12]float64{69, 74, 80, 88, 95, 92, 84, 78, 92, 95, 85, 74}, [7]float64{0.89, 1, 1.06, 1, 1, 1.03, 0.94}}
	return Market{
		Property: property("soft", hotel.City, 80), About: "a half-empty hotel whose BAR is 15% too high",
		Reach: 90,
		BAR:   best.Times(1.15), Best: best,
		Worth:  Card{townRates, everyDay}.Times(90),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 10, Peak: 3},
		Segments: []Segment{business(0.22, 1.3, 0.42), shortBreak(0.42, 1, 0.42)},
	}
}

func small() Market {
	best := Card{[12]float64{82, 81, 94, 113, 119, 138, 158, 162, 134, 111, 81, 94}, [7]float64{0.91, 0.91, 1, 0.94, 0.97, 1.12, 1.12}}
	rates := [12]float64{0.8, 0.8, 0.88, 1, 1.05, 1.15, 1.25, 1.25, 1.1, 0.98, 0.82, 0.9}
	return Market{
		Property: property("small", hotel.Resort, 20), About: "a 20-room inn whose BAR is 15% too low",
		Reach: 90,
		BAR:   best.Times(0.85), Best: best,
		Worth:    Card{rates, everyDay}.Times(95),
		Season:   [12]float64{0.65, 0.7, 0.85, 1, 1.1, 1.2, 1.35, 1.4, 1.15, 1, 0.7, 0.8},
		Surges:   Surges{Mood: 0.18, Jitter: 0.15, Events: 12, Peak: 3},
		Segments: []Segment{business(0.2, 1.4, 0.45), shortBreak(0.6, 1.2, 0.45), holiday(0.05, 1.1, 0.42)},
	}
}

func inelastic() Market {
	best := Card{[12]float64{143, 152, 166, 172, 192, 189, 169, 167, 187, 192, 172, 151}, [7]float64{0.92, 1, 1.07, 1.09, 1.03, 0.89, 0.89}}
	return Market{
		Property: property("inelastic", hotel.City, 60), About: "a hotel whose guests hardly mind the price, with a BAR 25% too low",
		Reach: 60,
		BAR:   best.Times(0.75), Best: best,
		Worth:  Card{townRates, everyDay}.Times(120),
		Season: townSeason, Surges: Surges{Mood: 0.18, Jitter: 0.15, Events: 14, Peak: 3},
		Segments: []Segment{business(0.36, 1.8, 0.4), shortBreak(0.17, 1.55, 0.42)},
	}
}

// quiet leaves a policy nothing to gain: it has rooms to spare, one kind of guest and the best card.
func quiet() Market {
	best := Card{townRates, everyDay}.Times(102)
	return Market{
		Property: property("quiet", hotel.City, 100), About: "a hotel that never fills, with the right BAR",
		Reach: 90, NoShops: true,
		BAR: best, Best: best,
		Worth:  Card{townRates, everyDay}.Times(100),
		Season: townSeason, Surges: Surges{Mood: 0.12, Jitter: 0.12},
		Segments: []Segment{shortBreak(0.27, 1.35, 0.45)},
	}
}
