package kernel

import (
	"math"
	"math/bits"
)

const (
	far = math.MaxFloat32
	// anyNight leaves no night out of a search.
	anyNight = math.MinInt32
)

// examineLimit bounds the work of a search, which looks in the likeliest leaves
// first. It is exact unless more pairs than this could be among the nearest.
const examineLimit = 600

// neighbour packs a squared distance above a pair's index, so that neighbours
// order by distance as plain integers.
type neighbour uint64

func newNeighbour(square float32, index int) neighbour {
	return neighbour(math.Float32bits(square))<<32 | neighbour(index)
}

func (n neighbour) square() float32 { return math.Float32frombits(uint32(n >> 32)) }
func (n neighbour) index() int      { return int(uint32(n)) }

// search is the working memory of one goroutine's searches for k neighbours.
type search struct {
	*tree
	k        int
	query    []float32
	without  int32
	found    []neighbour
	bound    float32 // no pair at this squared distance or more is wanted
	examined int
	gaps     [axes]float32 // squared, from the query to the current node along each axis
}

func (t *tree) newSearch(k int) *search {
	return &search{tree: t, k: k, found: make([]neighbour, 0, 2*k+leafSize)}
}

// nearest returns the k pairs closest to query, in no order, leaving out those of
// one night. The result is valid until the next call.
func (s *search) nearest(query []float32, without int32) []neighbour {
	s.query, s.without, s.found, s.bound, s.examined = query, without, s.found[:0], far, 0
	s.visit(0, 0)
	s.trim()
	return s.found
}

func (s *search) visit(at int32, square float32) {
	n := &s.nodes[at]
	if n.Right == 0 {
		s.scan(int(n.Start), int(n.End))
		return
	}
	x := s.query[n.Axis]
	first, second, gap := at+1, n.Right, n.High-x
	if x-n.Low > gap {
		first, second, gap = second, first, x-n.Low
	}
	s.visit(first, square)
	before := s.gaps[n.Axis]
	if gap < 0 {
		gap = 0
	}
	if square += gap*gap - before; square < s.bound && (s.examined < examineLimit || len(s.found) < s.k) {
		s.gaps[n.Axis] = gap * gap
		s.visit(second, square)
		s.gaps[n.Axis] = before
	}
}

// scan measures a leaf's pairs, two at a time to keep the processor busy.
func (s *search) scan(start, end int) {
	query, found, count := s.query, s.found[:cap(s.found)], len(s.found)
	var squares [leafSize + 1]float32
	for i := start; i < end; i += 2 {
		a, b := s.point(i)[:len(query)], s.point(min(i+1, end-1))[:len(query)]
		var toA, toB float32
		for axis, x := range query {
			da, db := a[axis]-x, b[axis]-x
			toA, toB = toA+da*da, toB+db*db
		}
		squares[i-start], squares[i-start+1] = toA, toB
	}
	limit := newNeighbour(s.bound, 0)
	for i := start; i < end; i++ {
		if s.labels[i].Night != s.without {
			found[count] = newNeighbour(squares[i-start], i)
			count += below(found[count], limit)
		}
	}
	s.found, s.examined = found[:count], s.examined+end-start
	if count >= 2*s.k || s.bound == far {
		s.trim()
	}
}

// trim keeps the k nearest of what was found, by quickselect.
func (s *search) trim() {
	if len(s.found) < s.k {
		return
	}
	for part, k := s.found, s.k-1; len(part) > 1; {
		last := len(part) - 1
		part[k], part[last] = part[last], part[k]
		pivot, less := part[last], 0
		for i, n := range part[:last] {
			part[i], part[less] = part[less], n
			less += below(n, pivot)
		}
		part[less], part[last] = pivot, part[less]
		if less == k {
			break
		}
		if less > k {
			part = part[:less]
		} else {
			part, k = part[less+1:], k-less-1
		}
	}
	s.found, s.bound = s.found[:s.k], s.found[s.k-1].square()
}

// below is 1 if a < b and otherwise 0, without a branch to mispredict.
func below(a, b neighbour) int {
	_, borrow := bits.Sub64(uint64(a), uint64(b), 0)
	return int(borrow)
}
