package tabular

import "iter"

// RowsAhead is Rows for a reader of the whole table: the next rows are split
// on another core while it works on these.
func (t *Table) RowsAhead() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		ready, stop := make(chan rowBatch, 2), make(chan struct{})
		go t.splitRows(ready, stop)
		defer func() {
			close(stop)
			for range ready { //nolint:revive // until the file is no longer being read
			}
		}()
		for batch := range ready {
			for _, row := range batch.rows {
				if !yield(row, nil) {
					return
				}
			}
			if batch.err != nil {
				yield(Row{}, batch.err)
			}
		}
	}
}

// rowBatch is some rows, and the error that ends the table after them, if any.
type rowBatch struct {
	rows []Row
	err  error
}

func (t *Table) splitRows(ready chan<- rowBatch, stop <-chan struct{}) {
	const batchBytes = 128 << 10
	defer close(ready)
	var batch rowBatch
	var cells []string
	send := func() bool {
		select {
		case ready <- batch:
			batch, cells = rowBatch{rows: make([]Row, 0, len(batch.rows)*9/8)}, make([]string, 0, len(cells)*9/8)
			return true
		case <-stop:
			return false
		}
	}
	size := 0
	for row, err := range t.Rows() {
		if batch.err = err; err != nil {
			break
		}
		start := len(cells)
		cells = append(cells, row.Cells...)
		row.Cells = cells[start:len(cells):len(cells)]
		if batch.rows, size = append(batch.rows, row), size+row.size(); size >= batchBytes {
			if size = 0; !send() {
				return
			}
		}
	}
	send()
}
