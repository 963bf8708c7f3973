package kernel

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/spatial/kdtree"

	"pricer/models"
	"pricer/models/modeltest"
)

// BenchmarkSearch sets the tree beside a scan of every pair and gonum's tree.
func BenchmarkSearch(b *testing.B) {
	for _, n := range []int{500, 5000, 50000} {
		examples, _ := models.Prepare(modeltest.Pairs(modeltest.Smooth, n, 0.02, 1))
		model, _ := Config{}.Fit(examples)
		t := model.(*Smoother).tree
		var points kdtree.Points
		for i := range n {
			points = append(points, nil)
			for _, x := range t.point(i) {
				points[i] = append(points[i], float64(x))
			}
		}
		library, s := kdtree.New(points, false), t.newSearch(maxNeighbours)
		for name, find := range map[string]func(i int){
			"ours":  func(i int) { s.nearest(t.point(i), anyNight) },
			"gonum": func(i int) { library.NearestSet(kdtree.NewNKeeper(maxNeighbours), points[i]) },
			"scan": func(i int) {
				s.query, s.without, s.found, s.bound = t.point(i), anyNight, s.found[:0], far
				for start := 0; start < n; start += leafSize {
					s.scan(start, min(n, start+leafSize))
				}
				s.trim()
			},
		} {
			b.Run(fmt.Sprint(n, "/", name), func(b *testing.B) {
				for i := 0; b.Loop(); i += 7919 {
					find(i % n)
				}
			})
		}
	}
}
