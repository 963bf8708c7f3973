package db

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// ModelInfo describes a stored model.
type ModelInfo struct {
	ID int64
	// Owner is what the model was trained for, such as one property's demand.
	Owner string
	AsOf  hotel.Date
	// Inputs is a digest of what it was fitted to.
	Inputs    string
	CreatedAt time.Time
}

// AddModel stores a fitted model and returns its id.
func AddModel[T any](ctx context.Context, s *Store, info ModelInfo, model *T) (id int64, err error) {
	body, err := json.Marshal(model)
	if err != nil {
		return 0, fmt.Errorf("encoding the model %s: %w", info.Owner, err)
	}
	err = s.Pool.QueryRow(ctx, `INSERT INTO models (owner, as_of, inputs, body) VALUES ($1, $2, $3, $4) RETURNING id`,
		info.Owner, info.AsOf, info.Inputs, body).Scan(&id)
	return id, err
}

// LatestModel finds the owner's newest model that saw nothing dated on or after
// asOf, or returns hotel.ErrNotFound.
func (s *Store) LatestModel(ctx context.Context, owner string, asOf hotel.Date) (ModelInfo, error) {
	info := ModelInfo{Owner: owner}
	err := s.Pool.QueryRow(ctx, `
		SELECT id, as_of, inputs, created_at FROM models WHERE owner = $1 AND as_of <= $2 ORDER BY as_of DESC, id DESC LIMIT 1`,
		owner, asOf).Scan(&info.ID, &info.AsOf, &info.Inputs, &info.CreatedAt)
	if errors.Is(err, pgx.ErrNoRows) {
		return info, hotel.ErrNotFound
	}
	return info, err
}

// Model loads a stored model.
func Model[T any](ctx context.Context, s *Store, id int64) (*T, error) {
	var model T
	err := scanJSON(s.Pool.QueryRow(ctx, `SELECT body FROM models WHERE id = $1`, id), &model)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, hotel.NotFoundf("that run's models have been pruned; run it again")
	}
	return &model, err
}
