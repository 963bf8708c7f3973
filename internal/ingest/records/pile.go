package records

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

const (
	binBits = 7
	// chunkBytes is what a bin keeps in memory, and batchBytes the least in any batch but the last.
	chunkBytes = 64 << 10
	batchBytes = 512 << 10
	// maxBinBytes is twice a bin's share of the largest upload: only records that share a key reach it.
	maxBinBytes = 32 << 20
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
	fields func(*packer, *T)

	bins  [1 << binBits]bin
	count int
	file  *os.File
	size  int64

	// These are kept here so that adding a record allocates nothing.
	packer packer
	record T
}

// bin holds records, each after its key and its length.
type bin struct {
	chunk   []byte
	spilled []*io.SectionReader
}

const keyBytes, entryBytes = 8, 12

func (p *pile[T]) add(key int64, record T) error {
	b := &p.bins[key>>(63-binBits)]
	start := len(b.chunk)
	p.packer.out, p.record = append(binary.LittleEndian.AppendUint64(b.chunk, uint64(key)), 0, 0, 0, 0), record
	p.fields(&p.packer, &p.record)
	b.chunk = p.packer.out
	binary.LittleEndian.PutUint32(b.chunk[start+keyBytes:], uint32(len(b.chunk)-start))
	switch p.count++; {
	case p.count > tabular.MaxRows:
		return hotel.TooLargef("the upload is over the limit of %d million records; send it in parts", tabular.MaxRows/1_000_000)
	case len(b.chunk) < chunkBytes:
		return nil
	case len(b.spilled)*chunkBytes > maxBinBytes:
		return hotel.TooLargef("too many rows share one id or the same dates; check the export, and which column is read as the id")
	}
	if err := p.spill(b); err != nil {
		return fmt.Errorf("setting records aside: %w", err)
	}
	return nil
}

func (p *pile[T]) spill(b *bin) (err error) {
	if p.file == nil {
		if p.file, err = os.CreateTemp("", "pricer-records-*"); err != nil {
			return err
		}
	}
	n, err := p.file.Write(b.chunk)
	b.spilled, b.chunk = append(b.spilled, io.NewSectionReader(p.file, p.size, int64(n))), b.chunk[:0]
	p.size += int64(n)
	return err
}

// batches yields every group once, in the order of the keys. A group's records
// are in the order in which they were added. Each batch reuses the last one's slices.
func (p *pile[T]) batches() iter.Seq2[[]Group[T], error] {
	return func(yield func([]Group[T], error) bool) {
		var packed bytes.Buffer
		var sorted sorter[T]
		for i := range p.bins {
			for _, section := range p.bins[i].spilled {
				if _, err := packed.ReadFrom(section); err != nil {
					yield(nil, fmt.Errorf("reading the records set aside: %w", err))
					return
				}
			}
			packed.Write(p.bins[i].chunk)
			if p.bins[i] = (bin{}); packed.Len() >= batchBytes || i == len(p.bins)-1 && packed.Len() > 0 {
				if !yield(sorted.group(packed.Bytes(), p.fields), nil) {
					return
				}
				packed.Reset()
			}
		}
	}
}

type sorter[T any] struct {
	entries []entry
	records []T
	groups  []Group[T]
}

type entry struct {
	key int64
	at  int
}

func (s *sorter[T]) group(packed []byte, fields func(*packer, *T)) []Group[T] {
	s.entries, s.groups = s.entries[:0], s.groups[:0]
	for at := 0; at < len(packed); at += int(binary.LittleEndian.Uint32(packed[at+keyBytes:])) {
		s.entries = append(s.entries, entry{int64(binary.LittleEndian.Uint64(packed[at:])), at})
	}
	slices.SortFunc(s.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), a.at-b.at) })
	s.records = slices.Grow(s.records[:0], len(s.entries))[:len(s.entries)]
	clear(s.records)
	text, unpacker, start := string(packed), &packer{unpacking: true}, 0
	for n, e := range s.entries {
		unpacker.in = text[e.at+entryBytes:]
		if fields(unpacker, &s.records[n]); n+1 == len(s.entries) || s.entries[n+1].key != e.key {
			s.groups, start = append(s.groups, Group[T]{e.key, s.records[start : n+1]}), n+1
		}
	}
	return s.groups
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
