package demand

import (
	"math"

	"pricer/hotel"
	"pricer/models/recursive"
)

const (
	// seasonWidth is the number of nights over which one season gives way to another.
	seasonWidth = 45
	// grown is the history, in nights, from which the regression stands on its own.
	grown = 240
	// unseenWidth is the share of its pickup by which a new season may surprise.
	unseenWidth = 0.35
)

// usualPickup returns the rooms that each weekday has gained over its surviving
// books. It aggregates the weekday's last four weeks, the weekday, and every
// night, so that it has an answer from a fortnight of history.
func usualPickup(examples []example) (pickup [7]float64) {
	const recent = 28
	var lately, always [7]recursive.Moments
	var all recursive.Moments
	for i := range examples {
		e := &examples[i]
		day, gained := e.night.Weekday(), min(e.final, e.capacity)-e.surviving
		if i >= len(examples)-recent {
			lately[day] = lately[day].Observe(gained)
		}
		always[day], all = always[day].Observe(gained), all.Observe(gained)
	}
	for day := range pickup {
		pickup[day], _ = recursive.Aggregate(1, lately[day], always[day], all)
	}
	return pickup
}

// novelty is 0 for a night at a time of year that the model has been through, and
// rises to 1 for one that is seasonWidth nights from any that it has.
func (d *design) novelty(night hotel.Date) float64 {
	return ramp(float64(min(night-d.Until, d.Since-night.LastYear())) / seasonWidth)
}

// hedge tempers the forecast of a season that the hotel has yet to see. After one
// full summer the regression believes that every night fills, so a young hotel's
// forecast leans on plain additive pickup, and its interval takes in both.
func (d *design) hedge(f Forecast, night hotel.Date, p *position, pickup float64) Forecast {
	novelty := d.novelty(night)
	plain := max(0, min(p.capacity, p.surviving+pickup))
	shift := novelty * ramp(1-float64(d.Until-d.Since)/grown) * (plain - f.Rooms)
	unknown := math.Hypot(shift, novelty*unseenWidth*(f.Rooms-p.surviving))
	below, above := math.Hypot(f.Rooms-f.Low, unknown), math.Hypot(f.High-f.Rooms, unknown)
	f.Rooms += shift
	f.Low, f.High = max(0, f.Rooms-below), min(p.capacity, f.Rooms+above)
	return f
}
