package records

import (
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

const (
	binBits = 7
	// binRecords is what a bin keeps in memory, and batchRecords the least in any batch but the last.
	binRecords   = 256
	batchRecords = 4096
	// Bins fill up at about the same time, and this many may wait to be written.
	spillQueue = 1 << binBits
	// maxBinRecords is four times a bin's share of the largest upload: only records that share a key reach it.
	maxBinRecords = 4 * tabular.MaxRows >> binBits
)

// Group is the records that share a key: those that may be versions of one
// another, and must be set against the stored ones together.
type Group[T any] struct {
	Key     int64
	Records []T
}

// Batches yields every group of an upload once, in the order of the keys. Each batch reuses the last one's slices.
type Batches[T any] func(yield func([]Group[T], error) bool)

// grouper brings records with the same key together, wherever they stand in a
// file, without holding the file in memory. The top bits of a key choose a bin,
// and a bin that fills up goes to a temporary file.
type grouper[T any] struct {
	bins  [1 << binBits]bin[T]
	count int

	full     chan fullBin[T]
	emptied  chan keyed[T]
	spilling errgroup.Group
	closing  sync.Once
	file     *tabular.Temp
	size     int64
}

type bin[T any] struct {
	held   keyed[T]
	spills int
	// spilled holds the pieces of one gob stream.
	spilled []io.Reader
	encoder *gob.Encoder
}

type fullBin[T any] struct {
	bin     *bin[T]
	records keyed[T]
}

type keyed[T any] struct {
	Keys    []int64
	Records []T
}

func (g *grouper[T]) add(key int64, record T) error {
	b := &g.bins[key>>(63-binBits)]
	b.held.Keys, b.held.Records = append(b.held.Keys, key), append(b.held.Records, record)
	switch g.count++; {
	case g.count > tabular.MaxRows:
		return hotel.TooLargef("the upload is over the limit of %d million records; send it in parts", tabular.MaxRows/1_000_000)
	case len(b.held.Keys) < binRecords:
		return nil
	case b.spills*binRecords > maxBinRecords:
		return hotel.TooLargef("too many rows share one id or the same dates; check the export, and which column is read as the id")
	}
	if g.full == nil {
		g.full, g.emptied = make(chan fullBin[T], spillQueue), make(chan keyed[T], spillQueue+2)
		g.spilling.Go(g.spillAll)
	}
	g.full <- fullBin[T]{b, b.held}
	select {
	case b.held = <-g.emptied:
	default:
		b.held = keyed[T]{make([]int64, 0, binRecords), make([]T, 0, binRecords)}
	}
	b.spills++
	return nil
}

// spillAll writes full bins to the file, while the next rows are read.
func (g *grouper[T]) spillAll() (err error) {
	g.file, err = tabular.CreateTemp()
	for full := range g.full {
		if err == nil {
			err = g.spill(full.bin, full.records)
		}
		select {
		case g.emptied <- keyed[T]{full.records.Keys[:0], full.records.Records[:0]}:
		default:
		}
	}
	if err != nil {
		return fmt.Errorf("setting records aside: %w", err)
	}
	return nil
}

func (g *grouper[T]) spill(b *bin[T], records keyed[T]) error {
	if b.encoder == nil {
		b.encoder = gob.NewEncoder(g.file)
	}
	if err := b.encoder.Encode(records); err != nil {
		return err
	}
	end, err := g.file.Seek(0, io.SeekCurrent)
	b.spilled, g.size = append(b.spilled, io.NewSectionReader(g.file, g.size, end-g.size)), end
	return err
}

// settle returns when all that is to go to the file is in it. Nothing may be added afterwards.
func (g *grouper[T]) settle() error {
	g.closing.Do(func() {
		if g.full != nil {
			close(g.full)
		}
	})
	return g.spilling.Wait()
}

// drain appends a bin's records in the order in which they were added, and empties it.
func (b *bin[T]) drain(to *keyed[T]) error {
	decoder := gob.NewDecoder(io.MultiReader(b.spilled...))
	for range len(b.spilled) {
		n := len(to.Keys)
		to.Keys, to.Records = slices.Grow(to.Keys, binRecords)[:n+binRecords], slices.Grow(to.Records, binRecords)[:n+binRecords]
		clear(to.Records[n:]) // gob leaves the fields that were zero as it finds them
		if err := decoder.Decode(&keyed[T]{to.Keys[n:], to.Records[n:]}); err != nil {
			return fmt.Errorf("reading the records set aside: %w", err)
		}
	}
	to.Keys, to.Records = append(to.Keys, b.held.Keys...), append(to.Records, b.held.Records...)
	*b = bin[T]{}
	return nil
}

// batches yields the groups. A group's records are in the order in which they were added.
func (g *grouper[T]) batches(yield func([]Group[T], error) bool) {
	if err := g.settle(); err != nil {
		yield(nil, err)
		return
	}
	var batch keyed[T]
	var order []int
	var sorted []T
	var groups []Group[T]
	for i := range g.bins {
		if g.bins[i].held.Keys != nil {
			if err := g.bins[i].drain(&batch); err != nil {
				yield(nil, err)
				return
			}
		}
		if len(batch.Keys) == 0 || len(batch.Keys) < batchRecords && i < len(g.bins)-1 {
			continue
		}
		order, sorted, groups = order[:0], slices.Grow(sorted[:0], len(batch.Keys)), groups[:0]
		for n := range batch.Keys {
			order = append(order, n)
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(batch.Keys[a], batch.Keys[b]), a-b) })
		start := 0
		for n, at := range order {
			if sorted = append(sorted, batch.Records[at]); n+1 == len(order) || batch.Keys[order[n+1]] != batch.Keys[at] {
				groups, start = append(groups, Group[T]{batch.Keys[at], sorted[start:]}), n+1
			}
		}
		if !yield(groups, nil) {
			return
		}
		batch = keyed[T]{batch.Keys[:0], batch.Records[:0]}
	}
}

func (g *grouper[T]) close() error {
	_ = g.settle() // its failure matters only to batches
	file := g.file
	if g.file = nil; file == nil {
		return nil
	}
	return file.Close()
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
