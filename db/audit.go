package db

import (
	"context"
	"time"
)

// AuditEntry records who changed what.
type AuditEntry struct {
	ID     int64     `json:"id"`
	At     time.Time `json:"at"`
	Actor  string    `json:"actor"`
	Action string    `json:"action"`
	Detail string    `json:"detail"`
}

// Audit adds to the property's audit log.
func (tx *Tx) Audit(ctx context.Context, actor, action, detail string) error {
	_, err := tx.pg.Exec(ctx, `INSERT INTO audit_log (property, actor, action, detail) VALUES ($1, $2, $3, $4)`, tx.key, actor, action, detail)
	return err
}

// AuditLog returns the newest entries first, starting below the id before, if that is not zero.
func (tx *Tx) AuditLog(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return collect[AuditEntry](tx.pg.Query(ctx, `
		SELECT id, at, actor, action, detail FROM audit_log WHERE property = $1 AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`,
		tx.key, before, limit))
}
