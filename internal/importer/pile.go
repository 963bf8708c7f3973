package importer

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"pricer/hotel"
	"pricer/internal/sheet"
)

const (
	binBits = 7
	// chunkRecords is what a bin keeps in memory, and batchRecords the least in a batch but the last.
	chunkRecords = 512
	batchRecords = 4096
	// maxBinRecords is far above a bin's share of sheet.MaxRows: only records that share a key reach it.
	maxBinRecords = 250_000
)

// Group is the records that share a key: those that may be versions of one
// another, and must be set against the stored ones together.
type Group[T any] struct {
	Key     int64
	Records []T
}

// pile brings records with the same key together, wherever they stand in a
// file, without holding the file in memory. The top bits of a key choose a bin,
// and a bin that fills up goes to a temporary file a chunk at a time.
type pile[T any] struct {
	bins  [1 << binBits]bin[T]
	count int
	file  *os.File
	size  int64
}

type bin[T any] struct {
	chunk[T]
	spilled []*io.SectionReader
}

type chunk[T any] struct {
	Keys    []int64
	Records []T
}

func (p *pile[T]) add(key int64, record T) error {
	b := &p.bins[key>>(63-binBits)]
	b.Keys, b.Records = append(b.Keys, key), append(b.Records, record)
	switch p.count++; {
	case p.count > sheet.MaxRows:
		return hotel.TooLargef("the upload is over the limit of %d million records; send it in parts", sheet.MaxRows/1_000_000)
	case len(b.Keys) < chunkRecords:
		return nil
	case len(b.spilled)*chunkRecords > maxBinRecords:
		return hotel.TooLargef("well over 100,000 rows share one id or the same dates; check the export, and which column is read as the id")
	}
	if err := p.spill(b); err != nil {
		return fmt.Errorf("setting records aside: %w", err)
	}
	return nil
}

func (p *pile[T]) spill(b *bin[T]) (err error) {
	if p.file == nil {
		if p.file, err = os.CreateTemp("", "pricer-records-*"); err != nil {
			return err
		}
	}
	if err := gob.NewEncoder(p.file).Encode(&b.chunk); err != nil {
		return err
	}
	end, err := p.file.Seek(0, io.SeekCurrent)
	b.spilled, p.size = append(b.spilled, io.NewSectionReader(p.file, p.size, end-p.size)), end
	b.Keys, b.Records = b.Keys[:0], b.Records[:0]
	return err
}

// batches yields every group once, in the order of the keys. A group's records
// are in the order in which they were added.
func (p *pile[T]) batches() iter.Seq2[[]Group[T], error] {
	return func(yield func([]Group[T], error) bool) {
		var all chunk[T]
		for i := range p.bins {
			if err := p.bins[i].appendTo(&all); err != nil {
				yield(nil, fmt.Errorf("reading the records set aside: %w", err))
				return
			}
			if len(all.Keys) >= batchRecords || i == len(p.bins)-1 && len(all.Keys) > 0 {
				if !yield(all.groups(), nil) {
					return
				}
				all.Keys, all.Records = all.Keys[:0], all.Records[:0]
			}
		}
	}
}

func (b *bin[T]) appendTo(all *chunk[T]) error {
	for _, section := range b.spilled {
		var c chunk[T]
		if err := gob.NewDecoder(section).Decode(&c); err != nil {
			return err
		}
		all.Keys, all.Records = append(all.Keys, c.Keys...), append(all.Records, c.Records...)
	}
	all.Keys, all.Records = append(all.Keys, b.Keys...), append(all.Records, b.Records...)
	*b = bin[T]{}
	return nil
}

func (c *chunk[T]) groups() []Group[T] {
	order := make([]int32, len(c.Keys))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		if c.Keys[a] != c.Keys[b] {
			return cmp.Compare(c.Keys[a], c.Keys[b])
		}
		return int(a - b)
	})
	sorted, groups, start := make([]T, len(order)), make([]Group[T], 0, len(order)), 0
	for n, i := range order {
		sorted[n] = c.Records[i]
		if n+1 == len(order) || c.Keys[order[n+1]] != c.Keys[i] {
			groups, start = append(groups, Group[T]{c.Keys[i], sorted[start : n+1 : n+1]}), n+1
		}
	}
	return groups
}

func (p *pile[T]) close() error {
	file := p.file
	if p.file = nil; file == nil {
		return nil
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// keyOf hashes what identifies a record to a key of 63 bits: FNV-1a, then the
// finaliser of SplitMix64 to spread the top bits. Keys are stored, so this must
// never change. Records whose keys collide are still told apart by their fields.
func keyOf(name string, dates ...hotel.Date) int64 {
	const prime = 1099511628211
	h := uint64(14695981039346656037)
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * prime
	}
	for _, d := range dates {
		h = (h ^ uint64(d)) * prime
	}
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return int64((h ^ h>>31) >> 1)
}
