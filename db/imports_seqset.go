package db

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// SeqSet is a set of rows, as a sparse bitmap of their Seqs.
type SeqSet map[int64]uint64

// Add puts a row in the set.
func (s SeqSet) Add(seq int64) { s[seq/64] |= 1 << (seq % 64) }

// Has reports whether a row is in the set.
func (s SeqSet) Has(seq int64) bool { return s[seq/64]&(1<<(seq%64)) != 0 }

// All yields the Seqs in order.
func (s SeqSet) All() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, word := range slices.Sorted(maps.Keys(s)) {
			for set := s[word]; set != 0; set &= set - 1 {
				if !yield(word*64 + int64(bits.TrailingZeros64(set))) {
					return
				}
			}
		}
	}
}

// ranges returns the first and last Seq of each unbroken run, in order.
func (s SeqSet) ranges() []int64 {
	ends := []int64{}
	for seq := range s.All() {
		if len(ends) > 0 && ends[len(ends)-1] == seq-1 {
			ends[len(ends)-1] = seq
		} else {
			ends = append(ends, seq, seq)
		}
	}
	return ends
}
