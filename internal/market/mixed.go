package market

import "pricer/hotel"

// The lead times, stays, arrival weekdays, cancellations, room types and rates of
// each kind of business are those of hotel H1 of Antonio, de Almeida and Nunes,
// "Hotel booking demand datasets", Data in Brief 22 (2019), with stays cut at a week.
// That data does not show budgets, rate plans, rebooking or surges, which are assumed.

// Mixed returns the hotels in which only a part of the house pays BAR.
func Mixed() []Market { return []Market{mixedResort(), mixedCity(), noBAR(), lateStart()} }

func online(shoppers float64) Segment {
	return Segment{Name: "Online TA", Shoppers: shoppers, Weekdays: [7]float64{0.89, 1.11, 0.84, 0.75, 0.96, 1.15, 1.31},
		Lead: 89, LeadShape: 0.75, Stays: []float64{0.17, 0.16, 0.15, 0.14, 0.09, 0.06, 0.23}, Party: 1,
		Budget: 1.15, Spread: 0.42, Cancel: 0.48, NoShow: 0.011}
}

func direct(shoppers float64) Segment {
	return Segment{Name: "Direct", Shoppers: shoppers, Weekdays: [7]float64{0.82, 1, 0.94, 0.9, 0.96, 1.1, 1.29},
		Lead: 32, LeadShape: 0.5, Stays: []float64{0.34, 0.16, 0.11, 0.08, 0.07, 0.05, 0.19}, Party: 1,
		Budget: 1.3, Spread: 0.48, Cancel: 0.27, NoShow: 0.011}
}

func corporate(shoppers float64) Segment {
	return Segment{Name: "Corporate", Kind: hotel.Contract, Shoppers: shoppers, Weekdays: [7]float64{0.32, 1.44, 1.51, 1.75, 1.07, 0.49, 0.43},
		Lead: 10, LeadShape: 0.65, Stays: []float64{0.53, 0.2, 0.09, 0.08, 0.01, 0, 0.09}, Party: 1,
		Budget: 0.79, Spread: 0.16, Cancel: 0.35, NoShow: 0.016}
}

func tourOperator(shoppers float64) Segment {
	return Segment{Name: "Tour operator", Kind: hotel.Yieldable, Shoppers: shoppers, Weekdays: [7]float64{1.15, 1.09, 0.79, 0.76, 1.15, 0.79, 1.27},
		Lead: 154, LeadShape: 1, Stays: []float64{0.12, 0.07, 0.08, 0.1, 0.05, 0.04, 0.54}, Party: 1,
		Budget: 0.79, Spread: 0.22, Cancel: 0.18, NoShow: 0.007}
}

func groups(shoppers float64, rooms int) Segment {
	return Segment{Name: "Groups", Kind: hotel.Group, Shoppers: shoppers, Weekdays: [7]float64{0.74, 1.08, 0.57, 0.91, 1.61, 0.83, 1.26},
		Lead: 203, LeadShape: 1.3, Stays: []float64{0.09, 0.22, 0.25, 0.17, 0.04, 0.03, 0.2}, Party: rooms,
		Budget: 1, Spread: 0.25, Cancel: 0.31, Wash: 0.22}
}

// mixed gives a market the products and the rebooking that all mixed ones share.
func mixed(m Market) Market {
	m.RoomTypes = []Choice{{"Standard", 0.49, 1}, {"Superior", 0.2, 1.18}, {"Sea view", 0.18, 1.33}, {"Family", 0.05, 1.43}, {"Suite", 0.08, 1.75}}
	m.Plans = []Choice{{"Flexible", 0.5, 1}, {"Saver", 0.3, 0.9}, {"Half board", 0.2, 1.15}}
	m.Rebooking, m.Best = 0.15, m.BAR
	return m
}

func mixedResort() Market {
	return mixed(Market{
		Property: property("mixed-resort", hotel.Resort, 120), About: "a resort that sells half its rooms to tour operators, groups and firms",
		Reach: 180, NoShops: true,
		BAR:      Card{[12]float64{42, 47, 55, 80, 104, 152, 221, 255, 122, 61, 45, 44}, [7]float64{1, 1.06, 0.95, 0.93, 1.01, 0.94, 1.12}},
		Worth:    Card{[12]float64{45, 48, 51, 68, 80, 115, 159, 185, 91, 51, 44, 46}, everyDay},
		Season:   [12]float64{0.5, 0.7, 0.85, 1.05, 1.2, 1.25, 1.35, 1.45, 1.25, 1.05, 0.65, 0.6},
		Surges:   Surges{Mood: 0.15, Jitter: 0.15, Events: 8, Peak: 2.5},
		Segments: []Segment{online(0.27), direct(0.095), tourOperator(0.072), corporate(0.018), groups(0.003, 14)},
	})
}

func mixedCity() Market {
	return mixed(Market{
		Property: property("mixed-city", hotel.City, 100), About: "a city hotel with corporate rates and groups",
		Reach:  120,
		BAR:    Card{[12]float64{98, 110, 126, 136, 147, 150, 128, 123, 157, 149, 134, 113}, [7]float64{0.92, 1.11, 1.06, 1.1, 1.03, 0.97, 1.03}},
		Worth:  Card{townRates, everyDay}.Times(110),
		Season: townSeason, Surges: Surges{Mood: 0.15, Jitter: 0.15, Events: 14, Peak: 3},
		Segments: []Segment{online(0.24), direct(0.16), tourOperator(0.022), corporate(0.115), groups(0.004, 12)},
	})
}

func noBAR() Market {
	m := mixedCity()
	m.ID, m.About, m.Rooms, m.NoBAR, m.NoShops = "no-bar", "a smaller mixed city hotel that uploads no BAR", 70, true, true
	return m
}

func lateStart() Market {
	m := mixedCity()
	m.ID, m.About, m.Ignoring, m.NoShops = "late-start", "the mixed city hotel, selling at its own BAR for the first 12 weeks", 84, true
	return m
}
