package kernel

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pricer/models"
)

// Smoother is a fitted kernel regression.
type Smoother struct {
	config  Config
	space   *space
	tree    *tree
	freedom float64
}

func (s *Smoother) newEstimator() *estimator {
	return &estimator{line: line{tree: s.tree, axes: s.space.slopedAxes()}}
}

// Predict never returns an adjustment outside the range of the stored ones.
func (s *Smoother) Predict(inputs []models.Vector) []float64 {
	adjustments := make([]float64, len(inputs))
	search, local := s.tree.newSearch(s.config.Neighbours), s.newEstimator()
	var query []float32
	for i := range inputs {
		query = s.space.appendPoint(query[:0], &inputs[i])
		near := search.nearest(query, anyNight)
		adjustments[i], _ = local.estimate(s.config, query, near, float64(slices.Min(near).square()))
	}
	return adjustments
}

// Parameters returns the effective degrees of freedom: the sum of each pair's
// share in its own prediction. It runs from 1 for a constant to the number of
// pairs for the single nearest neighbour.
func (s *Smoother) Parameters() float64 { return s.freedom }

// Settings names the kernel and its bandwidth.
func (s *Smoother) Settings() string {
	if s.config.Kernel == Nearest {
		return fmt.Sprintf("nearest neighbours, k = %d", s.config.Neighbours)
	}
	fit := "local mean"
	if s.config.Linear {
		fit = "locally linear"
	}
	return fmt.Sprintf("%s, %s kernel, bandwidth %.3g, over at most %d pairs", fit, s.config.Kernel, s.config.Bandwidth, s.config.Neighbours)
}

// stored is a Smoother as JSON. The bulk is little-endian binary, which is exact,
// and several times smaller and quicker than decimals.
type stored struct {
	Config
	Space   *space  `json:"space"`
	Freedom float64 `json:"freedom"`
	Points  []byte  `json:"points"`
	Labels  []byte  `json:"labels"`
	Nodes   []byte  `json:"nodes"`
}

// MarshalJSON writes all that Predict needs.
func (s *Smoother) MarshalJSON() ([]byte, error) {
	out := stored{Config: s.config, Space: s.space, Freedom: s.freedom}
	if err := errors.Join(pack(&out.Points, s.tree.points), pack(&out.Labels, s.tree.labels), pack(&out.Nodes, s.tree.nodes)); err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Smoother) UnmarshalJSON(data []byte) error {
	in := stored{Space: &space{}}
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	t := &tree{dims: in.Space.dims()}
	*s = Smoother{in.Config, in.Space, t, in.Freedom}
	return errors.Join(unpack(in.Points, &t.points), unpack(in.Labels, &t.labels), unpack(in.Nodes, &t.nodes))
}

func pack[T any](data *[]byte, values []T) (err error) {
	*data, err = binary.Append(nil, binary.LittleEndian, values)
	return err
}

func unpack[T any](data []byte, values *[]T) error {
	*values = make([]T, len(data)/binary.Size(new(T)))
	_, err := binary.Decode(data, binary.LittleEndian, *values)
	return err
}
