package kernel

import "slices"

const leafSize = 24

// label is what is known of a stored pair besides its place.
type label struct {
	Adjustment, Weight float32
	Night              int32
}

// tree is a k-d tree over the pairs. It is ours because in BenchmarkSearch, at 5,000
// pairs, it finds 64 neighbours about ten times faster than gonum's kdtree or a scan of
// every pair, and because it is stored as it stands, with nothing to rebuild.
type tree struct {
	dims   int
	points []float32 // dims for each pair, leaf by leaf
	labels []label
	nodes  []node
}

// node covers the pairs from start up to end. Unless it is a leaf, the next node
// holds those at or below low on the axis, and node right those at or above high.
type node struct {
	Start, End, Axis, Right int32
	Low, High               float32
}

// newTree indexes the points, and reorders them and their labels in doing so.
func newTree(dims int, points []float32, labels []label) *tree {
	t := &tree{dims: dims, points: points, labels: labels}
	t.grow(0, len(labels))
	return t
}

func (t *tree) point(i int) []float32 { return t.points[i*t.dims:][:t.dims] }

func (t *tree) grow(start, end int) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{Start: int32(start), End: int32(end)})
	if end-start <= leafSize {
		return
	}
	axis, mean := t.widestAxis(start, end)
	middle, low, high := t.partition(start, end, axis, mean)
	if middle == start || middle == end { // the points are alike, so any halves will do
		middle, low, high = (start+end)/2, far, -far
	}
	t.grow(start, middle)
	t.nodes[at] = node{int32(start), int32(end), int32(axis), int32(len(t.nodes)), low, high}
	t.grow(middle, end)
}

// widestAxis returns the axis of greatest variance in a sample of the points, and its mean.
func (t *tree) widestAxis(start, end int) (int, float32) {
	const sample = 16
	var sum, squares [axes]float32
	for s := range sample {
		for axis, x := range t.point(start + s*(end-start)/sample) {
			sum[axis] += x
			squares[axis] += x * x
		}
	}
	for axis := range t.dims {
		squares[axis] -= sum[axis] * sum[axis] / sample
	}
	axis := slices.Index(squares[:t.dims], slices.Max(squares[:t.dims]))
	return axis, sum[axis] / sample
}

// partition moves the points below cut to the front. It returns where the rest
// start, the highest of the front and the lowest of the rest.
func (t *tree) partition(start, end, axis int, cut float32) (middle int, low, high float32) {
	low, high = -far, far
	for start < end {
		x := t.points[start*t.dims+axis]
		if x < cut {
			low = max(low, x)
			start++
			continue
		}
		high = min(high, x)
		end--
		a, b := t.point(start), t.point(end)
		for i := range a {
			a[i], b[i] = b[i], a[i]
		}
		t.labels[start], t.labels[end] = t.labels[end], t.labels[start]
	}
	return start, low, high
}
