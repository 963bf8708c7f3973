package tabular

import (
	"archive/zip"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"pricer/hotel"
)

const maxArchived = 24 // files

// openZip opens a workbook, or an archive whose files are read as if they were sheets.
func (f *File) openZip(content *io.SectionReader, outer bool) (grids []grid, _ error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, damaged(err)
	}
	var unzipped uint64
	for _, part := range archive.File {
		unzipped += min(part.UncompressedSize64, MaxUnzipped+1)
	}
	holds := func(prefix string) bool {
		return slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasPrefix(strings.ToLower(part.Name), prefix) })
	}
	files := slices.DeleteFunc(slices.Clone(archive.File), func(part *zip.File) bool {
		return part.FileInfo().IsDir() || strings.HasPrefix(path.Base(part.Name), ".") // a Mac adds those
	})
	switch {
	case unzipped > MaxUnzipped:
		return nil, hotel.TooLargef("the file unzips to more than the limit of %d MB; export it in parts", MaxUnzipped>>20)
	case holds("xl/") || holds(`xl\`):
		return f.openWorkbook(content, archive)
	case holds("mimetype") || holds("[content_types]") || holds("index/") || !outer || len(files) == 0:
		return nil, hotel.Invalidf("this file holds no table that can be read; save it as .xlsx or CSV")
	case len(files) > maxArchived:
		return nil, hotel.TooLargef("the archive holds more than %d files; unpack it and choose the export", maxArchived)
	}
	var failure error
	for _, file := range files {
		inner, err := f.openArchived(file)
		if err != nil && !strings.EqualFold(path.Ext(file.Name), ".pdf") && file.UncompressedSize64 > 0 {
			return nil, err
		}
		for _, g := range inner {
			if len(files) > 1 {
				g.sheet = strings.TrimSpace(file.Name + " " + g.sheet)
			}
			grids = append(grids, g)
		}
		failure = cmp.Or(failure, err)
	}
	if grids == nil {
		return nil, failure
	}
	return grids, nil
}

func (f *File) openArchived(file *zip.File) ([]grid, error) {
	r, err := file.Open()
	if err != nil {
		return nil, damagedArchive(err)
	}
	defer r.Close()
	return f.unpack(r)
}

func (f *File) unpack(r io.Reader) ([]grid, error) {
	content, err := f.keep(r)
	if err != nil {
		return nil, damagedArchive(err)
	}
	return f.recognise(content, false)
}

func damagedArchive(err error) error {
	return hotel.Invalidf("the archive cannot be unpacked (%v); if it has a password, unpack it first", err)
}
