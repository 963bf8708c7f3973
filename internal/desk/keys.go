package desk

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"pricer/db"
	"pricer/hotel"
)

// ErrNoKey means that a secret is not a key, or that its key has been revoked.
var ErrNoKey = errors.New("the key is missing, unknown or revoked; send Authorization: Bearer KEY, with a key from `pricer keys create`")

// keyring holds the keys that are in force.
type keyring struct {
	reloading sync.Mutex
	byHash    atomic.Pointer[map[db.KeyHash]*db.Key]
}

// Authenticate returns the key with that hash. It answers from memory, and asks
// Postgres only about a key that it does not know, which may be brand new.
func (d *Desk) Authenticate(ctx context.Context, hash db.KeyHash) (*db.Key, error) {
	known := d.keys.byHash.Load()
	if known != nil && (*known)[hash] != nil {
		return (*known)[hash], nil
	}
	key, err := d.Store.FindKey(ctx, hash)
	if errors.Is(err, hotel.ErrNotFound) || known != nil && db.Unavailable(err) {
		return nil, ErrNoKey
	}
	return key, err
}

// RevokeKey ends a key, here at once and on other servers as soon as they hear.
func (d *Desk) RevokeKey(ctx context.Context, id int) error {
	if err := d.Store.RevokeKey(ctx, id); err != nil || d.keys.byHash.Load() == nil {
		return err
	}
	return d.reloadKeys(ctx)
}

func (d *Desk) reloadKeys(ctx context.Context) error {
	d.keys.reloading.Lock()
	defer d.keys.reloading.Unlock()
	keys, err := d.Store.Keys(ctx)
	if err != nil {
		return err
	}
	byHash := make(map[db.KeyHash]*db.Key, len(keys))
	for _, key := range keys {
		if key.RevokedAt == nil {
			byHash[db.KeyHash(key.Hash)] = &key
		}
	}
	d.keys.byHash.Store(&byHash)
	return nil
}
