package cancel

import (
	"iter"

	"pricer/features"
	"pricer/hotel"
)

const stages, ages, phases = 12, 4, 3

var (
	// stageEnds holds the fewest days before arrival in each stage. The last two
	// are the day of arrival, with its no-shows, and the stay itself.
	stageEnds = [stages]int{241, 151, 91, 61, 43, 29, 15, 8, 4, 1, 0, -hotel.MaxNights}
	// stagePhases groups the stages into far, near and last days.
	stagePhases = [stages]int{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2}
	// ageEnds holds the most days since booking in each age.
	ageEnds = [ages]int{2, 9, 35, int(hotel.MaxDate)}
)

const inHouse = stages - 1

// A spell is a run of days in a hold's life over which its hazard is constant.
type spell struct {
	stage, age int
	days       int
}

// spells divides the days from first to last.
func spells(h *features.Hold, first, last hotel.Date) iter.Seq[spell] {
	return func(yield func(spell) bool) {
		stage, age := 0, 0
		for day := first; day <= last; {
			for h.Arrival.Sub(day) < stageEnds[stage] {
				stage++
			}
			for day.Sub(h.BookedOn) > ageEnds[age] {
				age++
			}
			next := min(last, h.Arrival.Add(-stageEnds[stage]), h.BookedOn.Add(ageEnds[age])) + 1
			if !yield(spell{stage, age, next.Sub(day)}) {
				return
			}
			day = next
		}
	}
}

// layout numbers the inputs of the regression.
type layout struct {
	main, byPhase, byLead [attributes]int
	size                  int
}

// The attributes whose effect changes as arrival nears, and with lead time.
var (
	phased = []int{segment, deposit, size}
	led    = []int{segment, size}
)

const firstStage, firstAge, firstAttribute = 1, 1 + stages, 1 + stages + ages

// maxInputs is room enough for the inputs of one spell.
const maxInputs = 16

func newLayout(v *vocabulary) layout {
	l, levels := layout{size: firstAttribute}, v.levels()
	for a, n := range levels {
		l.main[a], l.size = l.size, l.size+n
	}
	for _, a := range led {
		l.byLead[a], l.size = l.size, l.size+levels[a]*levels[lead]
	}
	for _, a := range phased {
		l.byPhase[a], l.size = l.size, l.size+levels[a]*phases
	}
	return l
}

// inputs appends the inputs that are 1 for a profile at a stage and an age. A
// guest in house has the stage's alone.
func (l *layout) inputs(to []int32, p profile, stage, age int) []int32 {
	if stage == inHouse {
		return append(to, firstStage+inHouse)
	}
	to = append(to, 0, int32(firstStage+stage), int32(firstAge+age))
	to = l.attributes(to, p)
	for _, a := range phased {
		to = append(to, int32(l.byPhase[a]+int(p[a])*phases+stagePhases[stage]))
	}
	return to
}

// attributes appends the inputs that hold for the whole life of a booking.
func (l *layout) attributes(to []int32, p profile) []int32 {
	for a, level := range p {
		to = append(to, int32(l.main[a]+int(level)))
	}
	for _, a := range led {
		to = append(to, int32(l.byLead[a]+int(p[a])*(len(leadSteps)+1)+int(p[lead])))
	}
	return to
}
