package db

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"pricer/hotel"
)

// Undone says what undoing an import did.
type Undone struct {
	Import   int64 `json:"import"`
	Removed  int   `json:"removed" doc:"Records that no other import carried."`
	Restored int   `json:"restored" doc:"Records now as another import had them."`
	// RestoreVersion is for the caller to fill in.
	RestoreVersion int64 `json:"restore_version,omitempty" doc:"Present if the prices on sale were made from this import: the last version from before it, for POST /publications/{version}/restore."`
}

// UndoImport leaves each record as the newest of the other imports that carried
// it has it, and removes those that no other carried. Any import can be undone,
// not only the last. The mappings that came with it are forgotten.
func (tx *Tx) UndoImport(ctx context.Context, id int64, actor string) (Undone, error) {
	found, err := collect[Import](tx.pg.Query(ctx, `SELECT `+importColumns+` FROM imports WHERE property = $1 AND id = $2`, tx.key, id))
	switch {
	case err != nil:
		return Undone{}, err
	case len(found) == 0:
		return Undone{}, hotel.NotFoundf("property %s has no import %d", tx.Property.ID, id)
	case found[0].UndoneAt != nil:
		return Undone{}, hotel.Conflictf("import %d is already undone", id)
	}
	if _, err := tx.pg.Exec(ctx, `
		WITH forgotten AS (DELETE FROM import_mappings WHERE import = $1)
		UPDATE imports SET undone_at = now(), carried = '{}' WHERE id = $1`, id); err != nil {
		return Undone{}, err
	}
	u := undoing{Undone: Undone{Import: id}}
	if err := u.run(ctx, tx, found[0]); err != nil {
		return Undone{}, fmt.Errorf("undoing import %d: %w", id, err)
	}
	if err := tx.Audit(ctx, actor, "undid an import", fmt.Sprintf("import %d, %s", id, found[0].Kind)); err != nil || u.Removed+u.Restored == 0 {
		return u.Undone, err
	}
	return u.Undone, cmp.Or(tx.Announce(ctx), tx.Revise(ctx), tx.AskRepricing(ctx))
}

type undoing struct {
	Undone
	// carrier[seq] ranks the newest import that carried a row, from 1; it is 0 if none did.
	carrier             []int32
	drop, retire, raise []pgtype.TID
}

func (u *undoing) run(ctx context.Context, tx *Tx, undone Import) error {
	if err := u.loadCarriers(ctx, tx, undone); err != nil {
		return err
	}
	table := tableNames[undone.Kind]
	var rows []RowHead
	var h RowHead
	err := tx.eachRow(ctx, append([]any{&h.at}, h.fields()...), func() {
		if len(rows) > 0 && rows[0].origin != h.origin {
			u.settle(rows)
			rows = rows[:0]
		}
		rows = append(rows, h)
	}, `SELECT ctid, `+headColumns+` FROM `+table+` WHERE property = $1 ORDER BY origin`, tx.key)
	if err != nil {
		return err
	}
	u.settle(rows)
	return cmp.Or(tx.atRows(ctx, `DELETE FROM `+table, u.drop),
		tx.atRows(ctx, `UPDATE `+table+` SET live = false`, u.retire), tx.atRows(ctx, `UPDATE `+table+` SET live = true`, u.raise))
}

func (u *undoing) loadCarriers(ctx context.Context, tx *Tx, undone Import) error {
	var ends []int64
	var lastSeq int64
	var rank int32
	rows, _ := tx.pg.Query(ctx, `SELECT carried, last_seq FROM imports WHERE property = $1 AND kind = $2 ORDER BY id`, tx.key, undone.Kind)
	_, err := pgx.ForEachRow(rows, []any{&ends, &lastSeq}, func() error {
		u.carrier = append(u.carrier, make([]int32, int(lastSeq)+1-len(u.carrier))...)
		rank++
		for i := 0; i < len(ends); i += 2 {
			for seq := ends[i]; seq <= ends[i+1]; seq++ {
				u.carrier[seq] = rank
			}
		}
		return nil
	})
	return err
}

// settle chooses which of one record's rows is in force: the one carried last,
// passing over any that yields to a row that is still carried.
func (u *undoing) settle(rows []RowHead) {
	var winner RowHead
	for _, h := range rows {
		if u.carrier[h.yieldsTo] == 0 && u.carrier[h.Seq] > u.carrier[winner.Seq] {
			winner = h
		}
	}
	for _, h := range rows {
		switch {
		case u.carrier[h.Seq] == 0:
			u.drop = append(u.drop, h.at)
		case h.live && h.Seq != winner.Seq:
			u.retire = append(u.retire, h.at)
		}
	}
	if winner.Seq == 0 && len(rows) > 0 {
		u.Removed++
	} else if winner.Seq != 0 && !winner.live {
		u.Restored++
		u.raise = append(u.raise, winner.at)
	}
}
