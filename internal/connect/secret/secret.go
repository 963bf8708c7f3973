// Package secret encrypts credentials with a key that is kept outside the database.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pricer/hotel"
)

// Variable is the environment variable that holds the key.
const Variable = "PRICER_SECRET_KEY"

const leastLength = 32

// Key is where the key is: in Text or else in File, which is made when something is first sealed.
type Key struct{ Text, File string }

// Seal encrypts plain with AES-256-GCM. It opens only for the same owner.
func (k Key) Seal(plain []byte, owner string) ([]byte, error) {
	if k.Text == "" && k.File != "" {
		if err := create(k.File); err != nil {
			return nil, hotel.Conflictf("credentials are encrypted with a key, and none could be kept on this server; the operator must set %s", Variable)
		}
	}
	box, err := k.cipher()
	if err != nil {
		return nil, err
	}
	return box.Seal(nil, nil, plain, []byte(owner)), nil
}

// Open decrypts what Seal returned.
func (k Key) Open(sealed []byte, owner string) (plain []byte, err error) {
	box, err := k.cipher()
	if err == nil {
		plain, err = box.Open(nil, nil, sealed, []byte(owner))
	}
	if err != nil {
		return nil, hotel.Conflictf("the credentials were saved under another key than this server has; enter them again, or have the operator give every server the same %s", Variable)
	}
	return plain, nil
}

func (k Key) cipher() (cipher.AEAD, error) {
	text := k.Text
	if text == "" {
		kept, _ := os.ReadFile(k.File) // a file that cannot be read is a key that is too short
		text = string(kept)
	}
	if text = strings.TrimSpace(text); len(text) < leastLength {
		return nil, hotel.Conflictf("credentials are encrypted with a key; the operator must set %s to at least %d random characters", Variable, leastLength)
	}
	key := sha256.Sum256([]byte(text))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// create links a finished file into place, so that of two processes one wins and both read its key.
func create(name string) error {
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(name), ".key")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(rand.Text() + rand.Text() + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), name); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
