package serving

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
func (c *Cache) Authenticate(ctx context.Context, hash db.KeyHash) (*db.Key, error) {
	known := c.keys.byHash.Load()
	if known != nil && (*known)[hash] != nil {
		return (*known)[hash], nil
	}
	key, err := c.store.FindKey(ctx, hash)
	if errors.Is(err, hotel.ErrNotFound) || known != nil && db.Unavailable(err) {
		return nil, ErrNoKey
	}
	return key, err
}

// RevokeKey ends a key, here at once and on other servers as soon as they hear.
func (c *Cache) RevokeKey(ctx context.Context, id int) error {
	if err := c.store.RevokeKey(ctx, id); err != nil || c.keys.byHash.Load() == nil {
		return err
	}
	return c.reloadKeys(ctx)
}

func (c *Cache) reloadKeys(ctx context.Context) error {
	c.keys.reloading.Lock()
	defer c.keys.reloading.Unlock()
	keys, err := c.store.Keys(ctx)
	if err != nil {
		return err
	}
	byHash := make(map[db.KeyHash]*db.Key, len(keys))
	for _, key := range keys {
		if key.RevokedAt == nil {
			byHash[db.KeyHash(key.Hash)] = &key
		}
	}
	c.keys.byHash.Store(&byHash)
	return nil
}
