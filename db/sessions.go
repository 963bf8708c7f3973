package db

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// How long a browser stays signed in, and how long an unused sign-in link works.
const (
	SessionLife = 14 * 24 * time.Hour
	LinkLife    = time.Hour
)

// StartSession returns the token of a browser that acts with a key. Only its hash is stored.
func (s *Store) StartSession(ctx context.Context, key int) (string, error) {
	return s.addSession(ctx, key, false, SessionLife)
}

// CreateLink returns a token that RedeemLink takes once.
func (s *Store) CreateLink(ctx context.Context, key int) (string, error) {
	return s.addSession(ctx, key, true, LinkLife)
}

func (s *Store) addSession(ctx context.Context, key int, link bool, life time.Duration) (string, error) {
	token := rand.Text()
	_, err := s.Pool.Exec(ctx, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at < now())
		INSERT INTO sessions (hash, key, link, expires_at) VALUES ($1, $2, $3, now() + $4)`, hashToken(token), key, link, life)
	return token, err
}

// RedeemLink uses up a link and returns its key's id, or hotel.ErrNotFound.
func (s *Store) RedeemLink(ctx context.Context, token string) (key int, err error) {
	err = s.Pool.QueryRow(ctx, `DELETE FROM sessions WHERE hash = $1 AND link AND expires_at > now() RETURNING key`, hashToken(token)).Scan(&key)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, hotel.NotFoundf("that link has been used or has expired; sign in with a key")
	}
	return key, err
}

// SessionKey returns the key that a session acts with, or hotel.ErrNotFound once
// the session has ended or the key is revoked.
func (s *Store) SessionKey(ctx context.Context, token string) (*Key, error) {
	keys, err := collect[Key](s.Pool.Query(ctx, `
		SELECT `+keyColumns+` FROM api_keys
		WHERE revoked_at IS NULL AND id = (SELECT key FROM sessions WHERE hash = $1 AND NOT link AND expires_at > now())`, hashToken(token)))
	if err != nil {
		return nil, err
	}
	if len(keys) == 0 {
		return nil, hotel.ErrNotFound
	}
	return &keys[0], nil
}

// EndSession signs a browser out.
func (s *Store) EndSession(ctx context.Context, token string) error {
	_, err := s.Pool.Exec(ctx, `DELETE FROM sessions WHERE hash = $1`, hashToken(token))
	return err
}

func hashToken(token string) []byte {
	hash := HashKey(token)
	return hash[:]
}
