package db

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Role is what a key may do. Each includes the ones before it.
type Role string

// The roles.
const (
	ReadRole  Role = "read"  // look, and ask what-if
	WriteRole Role = "write" // upload, run, override, change the rules
	AdminRole Role = "admin" // change settings, webhooks and keys
)

func (r Role) rank() int {
	switch r {
	case ReadRole:
		return 1
	case WriteRole:
		return 2
	case AdminRole:
		return 3
	}
	return 0
}

// KeyHash is what is stored of a key's secret. Secrets are random, so one round
// of SHA-256 is enough.
type KeyHash [sha256.Size]byte

// HashKey returns the hash of a secret.
func HashKey(secret string) KeyHash { return sha256.Sum256([]byte(secret)) }

// Key is an API key without its secret.
type Key struct {
	ID        int        `json:"id"`
	Name      string     `json:"name"`
	Role      Role       `json:"role" enum:"read,write,admin"`
	Property  string     `json:"property,omitempty" doc:"The only property that the key opens; absent for all."`
	CreatedAt time.Time  `json:"created_at"`
	RevokedAt *time.Time `json:"revoked_at,omitempty"`
	Hash      []byte     `json:"-"`
}

// Has reports whether k's role includes role.
func (k *Key) Has(role Role) bool { return k.Role.rank() >= role.rank() }

// Allows reports whether k may act in role on a property. An empty property
// stands for all of them.
func (k *Key) Allows(role Role, property string) bool {
	return k.Has(role) && (k.Property == "" || k.Property == property)
}

// Edit applies edit to p. A key for one property cannot put it in a group, where
// it would learn from other hotels' decisions and teach them its own.
func (k *Key) Edit(p *hotel.Property, edit func(*hotel.Property) error) error {
	group := p.Group
	if err := edit(p); err != nil || k.Property == "" || p.Group == group || p.Group == "" {
		return err
	}
	return hotel.Invalidf("joining the group %q needs a key for all properties", p.Group)
}

// Actor names the key in the audit log.
func (k *Key) Actor() string { return fmt.Sprintf("%s (key %d)", cmp.Or(k.Name, string(k.Role)), k.ID) }

const keyColumns = `id, name, role, property, created_at, revoked_at, hash`

// CreateKey stores a new key and returns its secret, which cannot be had again.
func (s *Store) CreateKey(ctx context.Context, name string, role Role, property string) (key Key, secret string, err error) {
	switch {
	case role.rank() == 0:
		return key, "", hotel.Invalidf("role %q is not read, write or admin", role)
	case property != "" && !hotel.ValidCode(property):
		return key, "", hotel.Invalidf("%q is not a property id", property)
	}
	if err := hotel.CheckText("name", name); err != nil {
		return key, "", err
	}
	secret = "pricer_" + rand.Text()
	hash := HashKey(secret)
	keys, err := collect[Key](s.Pool.Query(ctx, `
		INSERT INTO api_keys (hash, name, role, property) VALUES ($1, $2, $3, $4) RETURNING `+keyColumns, hash[:], name, role, property))
	if err != nil {
		return key, "", err
	}
	return keys[0], secret, s.announceKeys(ctx)
}

// Keys lists every key, revoked ones too.
func (s *Store) Keys(ctx context.Context) ([]Key, error) {
	return collect[Key](s.Pool.Query(ctx, `SELECT `+keyColumns+` FROM api_keys ORDER BY id`))
}

// FindKey returns the key with that hash, or hotel.ErrNotFound if there is none
// or it is revoked.
func (s *Store) FindKey(ctx context.Context, hash KeyHash) (*Key, error) {
	keys, err := collect[Key](s.Pool.Query(ctx, `SELECT `+keyColumns+` FROM api_keys WHERE hash = $1 AND revoked_at IS NULL`, hash[:]))
	if err != nil {
		return nil, err
	}
	if len(keys) == 0 {
		return nil, hotel.ErrNotFound
	}
	return &keys[0], nil
}

// RevokeKey ends a key on every server.
func (s *Store) RevokeKey(ctx context.Context, id int) error {
	err := s.Pool.QueryRow(ctx, `
		UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1::bigint RETURNING pg_notify($2, $3)::text`,
		id, changes, keysChanged).Scan(nil)
	if errors.Is(err, pgx.ErrNoRows) {
		return hotel.NotFoundf("there is no key %d", id)
	}
	return err
}

func (s *Store) announceKeys(ctx context.Context) error {
	_, err := s.Pool.Exec(ctx, `SELECT pg_notify($1, $2)`, changes, keysChanged)
	return err
}
