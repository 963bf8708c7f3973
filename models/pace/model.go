package pace

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// yearsBack bounds the history that is learned from.
const yearsBack = 3

// Model is a hotel's usual demand. It is immutable and can be stored as JSON.
type Model struct {
	// Nights is the number of past nights that it was learned from.
	Nights int    `json:"nights"`
	Season Season `json:"season"`
	Curves Curves `json:"curves"`
	// Stays are by the weekday of the night.
	Stays [7]Stays `json:"stays"`
	// Hazard is the daily chance that a room on the books is cancelled in time to be sold again.
	Hazard    ByStage   `json:"hazard"`
	Rivals    Rivals    `json:"rivals"`
	Noise     Noise     `json:"noise"`
	Rationing Rationing `json:"rationing"`
}

// Guess returns the model of a hotel with no history: half full, with stays of
// one night and no cancellations.
func Guess(rooms int) *Model {
	return &Model{Season: fitSeason(nil, nil, float64(rooms)/2), Curves: guessedCurves(),
		Stays: measureStays(nil, 0, inRooms), Noise: guessedNoise, Rationing: Rationing{Mean: 1}}
}

// Refit returns the model learned from the nights that are over. Guests are
// taken to have responded to Pricer's rates as they and the earlier model say.
func (d *Model) Refit(m *features.Morning, guests *response.Guests) *Model {
	first, end := history(m)
	earlier := *d
	earlier.Stays = measureStays(m.Holds, first, inRooms)
	entries := earlier.ledger(m, first, end, guests)
	d = &Model{Stays: earlier.Stays, Hazard: fitHazard(m.Holds, first, end)}
	for i := range entries {
		if entries[i].rooms() > 0 {
			d.Nights++
		}
	}
	d.Curves = fitCurves(entries)
	d.Season = fitSeason(levelsOf(entries, &d.Curves), m.Property.Events, float64(m.Property.Rooms)/2)
	d.Rivals = d.fitRivals(entries, m.Property.Events)
	d.Noise = d.fitNoise(entries, m.Property.Events)
	d.Rationing = d.fitRationing(m, end)
	return d
}

// history returns the nights to learn from. The first few are passed over,
// since an export lacks the guests who had arrived before it starts.
func history(m *features.Morning) (first, end hotel.Date) {
	const settling = 3
	_, end = recorded(m)
	if len(m.Holds) == 0 {
		return end, end
	}
	return min(end, max(m.FirstNight()+settling, end-yearsBack*hotel.Year)), end
}

// fitHazard divides the rooms lost in each stage by the days that rooms spent on
// the books in it. A loss on the night's own day comes too late to count.
func fitHazard(holds []features.Hold, first, end hotel.Date) (hazard ByStage) {
	const priorDays = 200
	var lost ByStage
	var change [hotel.Horizon + 1]float64 // in rooms on the books, from one day out to the next
	for i := range holds {
		h := &holds[i]
		for night := max(first, h.Arrival); night < min(end, h.Departure); night++ {
			nearest, farthest := max(0, night.Sub(h.Until)), min(hotel.Horizon-1, night.Sub(h.From)-1)
			if nearest > farthest {
				continue
			}
			change[nearest] += float64(h.Rooms)
			change[farthest+1] -= float64(h.Rooms)
			if h.Lost && nearest > 0 {
				lost[stageOf[nearest]] += float64(h.Rooms)
			}
		}
	}
	var days ByStage
	rooms := 0.0
	for daysOut, stage := range stageOf {
		rooms += change[daysOut]
		days[stage] += rooms
	}
	for stage := range hazard {
		hazard[stage] = lost[stage] / (days[stage] + priorDays)
	}
	return hazard
}

// Window returns the number of days before a night in which that share of its demand books.
func (d *Model) Window(share float64) int {
	stage := 0
	for ; stage < Stages && share > 0; stage++ {
		share -= d.Curves.Overall[stage]
	}
	return stageStarts[stage]
}
