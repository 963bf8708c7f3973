package features

import (
	"math"

	"pricer/hotel"
)

// leastBlock is the fewest rooms, booked together, that are taken for a group.
const leastBlock = 5

// findBlocks sets each hold's Block and Excess. Rooms of one segment that were
// booked on one day for the same stay are together, since many systems export a
// group as a row for each room. They are a block from leastBlock rooms on, or from
// more than chance would bring where such stays are booked at that lead time every day.
func findBlocks(holds []Hold) {
	const leads, lengths, deviations = hotel.Horizon, 4, 4
	cell := func(h *Hold) int {
		return lengths*max(0, min(leads, h.Arrival.Sub(h.From))) + min(lengths, h.Nights()) - 1
	}
	var usual [lengths * (leads + 1)]float64 // rooms a day
	days := float64(max(7, holds[len(holds)-1].From.Sub(holds[len(holds)/2].From)))
	for i := len(holds) / 2; i < len(holds); i++ {
		usual[cell(&holds[i])] += float64(holds[i].Rooms) / days
	}
	rooms := make(map[string]int32)
	for start, end := 0, 0; start < len(holds); start = end {
		first := &holds[start]
		for end++; end < len(holds) && first.SameStay(&holds[end]); {
			end++
		}
		clear(rooms)
		for i := start; i < end; i++ {
			rooms[holds[i].version.Segment] += holds[i].Rooms
		}
		busy := 2 * usual[cell(first)] // a busy weekday in the season
		byChance := max(leastBlock-1, math.Floor(busy+deviations*math.Sqrt(busy)))
		for i := start; i < end; i++ {
			h := &holds[i]
			h.Block = rooms[h.version.Segment]
			h.Excess = float32(max(0, 1-byChance/float64(h.Block)))
		}
	}
}

// Wash returns the share of their rooms that the last two years' blocks gave back, of those that came at all.
func (b *Books) Wash() float64 {
	const guess, guessRooms = 0.1, 50
	var lost, booked, blockLost, block float64
	for i := range b.Holds {
		h := &b.Holds[i]
		if h.Excess > 0 && h.Arrival < b.AsOf && h.Arrival >= b.AsOf-2*hotel.Year && (h.Lost || h.Until == Open) {
			if block += float64(h.Rooms); h.Lost {
				blockLost += float64(h.Rooms)
			}
		}
		if i+1 == len(b.Holds) || !h.SameStay(&b.Holds[i+1]) {
			if blockLost < block {
				lost, booked = lost+blockLost, booked+block
			}
			blockLost, block = 0, 0
		}
	}
	return (lost + guess*guessRooms) / (booked + guessRooms)
}
