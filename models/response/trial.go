package response

// Trial sums the days on which a night was sold at about one price.
type Trial struct {
	// Price is what guests were asked, and Test the random share of it.
	Price, Test float64
	// Expected is the usual number of bookings at base BAR, and Booked the number made.
	Expected, Booked float64
	// Early tells the earlier half of a night's bookings from the later.
	Early bool
}

// Night is the trials of one night, whose demand may be above or below the usual
// by an unknown factor.
type Night []Trial

// Block is a run of nights that shared their tests, and a part of that factor.
type Block []Night

// Trials are scored in groups: the late and the early ones, each well below,
// around and well above base BAR. The bands' differing slopes tell the shapes apart.
const (
	bands  = 3
	groups = 2 * bands
)

func (t *Trial) group() (group int) {
	if untested := t.Price / (1 + t.Test); untested >= 1.2 {
		group = 2
	} else if untested >= 0.87 {
		group = 1
	}
	if t.Early {
		group += bands
	}
	return group
}

// reading is a trial, with its test measured from the mean test of its group.
// While few coins have been tossed, they may mostly have fallen one way; the
// tests would then stand in for the rest of the price, which followed demand.
type reading struct {
	Trial
	group int
	nudge float64
}

// readings returns the trials by block and night, and the bookings made under a test.
func readings(blocks []Block) (all [][][]reading, tested float64) {
	var sums, weights [groups]float64
	all = make([][][]reading, len(blocks))
	for i, block := range blocks {
		for _, night := range block {
			trials := make([]reading, len(night))
			for j, t := range night {
				trials[j] = reading{Trial: t, group: t.group()}
				if g := t.group(); t.Test != 0 {
					sums[g], weights[g], tested = sums[g]+t.Expected*t.Test, weights[g]+t.Expected, tested+t.Booked
				}
			}
			all[i] = append(all[i], trials)
		}
	}
	for _, block := range all {
		for _, night := range block {
			for j, r := range night {
				if r.Test != 0 {
					night[j].nudge = r.Test - sums[r.group]/weights[r.group]
				}
			}
		}
	}
	return all, tested
}
