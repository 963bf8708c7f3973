package db

import (
	"context"
	"time"
)

// AuditEntry records who changed what.
type AuditEntry struct {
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

// AuditLog returns the newest entries first.
func (tx *Tx) AuditLog(ctx context.Context, limit int) ([]AuditEntry, error) {
	return collect[AuditEntry](tx.pg.Query(ctx, `
		SELECT at, actor, action, detail FROM audit_log WHERE property = $1 ORDER BY id DESC LIMIT $2`, tx.key, limit))
}
