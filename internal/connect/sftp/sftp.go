// Package sftp fetches a hotel's scheduled exports from a folder on an SFTP server.
// It never writes there.
package sftp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"

	"pricer/hotel"
	"pricer/internal/connect"
)

// Connector is a session with a server.
type Connector struct {
	account connect.Account
	server  *sftp.Client
	folder  string
}

// New starts a session.
func New(a connect.Account) connect.Connector { return &Connector{account: a} }

// Fingerprint returns the SHA256: fingerprint of a host key, given as that or as
// a line of known_hosts or of a .pub file.
func Fingerprint(hostKey string) (string, error) {
	const length = len("SHA256:") + 43
	for word := range strings.FieldsSeq(hostKey) {
		if word = strings.TrimRight(word, "=."); strings.HasPrefix(word, "SHA256:") && len(word) == length {
			return word, nil
		}
	}
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(hostKey))
	if err != nil {
		return "", hotel.Invalidf("the host key must be the server's public key, or its fingerprint, which starts with SHA256:")
	}
	return ssh.FingerprintSHA256(key), nil
}

// Test lists the folder.
func (c *Connector) Test(ctx context.Context) (connect.Catalogue, error) {
	_, err := c.Files(ctx)
	return connect.Catalogue{}, err
}

// Files lists the exports, without those that are hidden or named as unfinished.
func (c *Connector) Files(ctx context.Context) (files []connect.File, err error) {
	if err := c.signIn(ctx); err != nil {
		return nil, err
	}
	entries, err := c.server.ReadDirContext(ctx, c.folder)
	if err != nil {
		return nil, fmt.Errorf("the folder %s cannot be read: %w", c.folder, err)
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		wanted, _ := path.Match(strings.ToLower(cmp.Or(c.account.Files, "*")), name) // the pattern was checked when it was saved
		unfinished := slices.Contains([]string{".part", ".partial", ".filepart", ".tmp", ".temp"}, path.Ext(name))
		if wanted && !unfinished && entry.Mode().IsRegular() && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "~") {
			files = append(files, connect.File{Name: entry.Name(), Size: entry.Size(), Modified: entry.ModTime().Unix()})
		}
	}
	return files, nil
}

// Fetch copies a file that Files has listed.
func (c *Connector) Fetch(_ context.Context, f connect.File, w io.Writer) error {
	remote, err := c.server.Open(path.Join(c.folder, f.Name))
	if err != nil {
		return fmt.Errorf("%s cannot be opened: %w", f.Name, err)
	}
	defer remote.Close()
	if _, err := io.CopyBuffer(struct{ io.Writer }{w}, io.LimitReader(remote, f.Size), make([]byte, 1<<20)); err != nil {
		return fmt.Errorf("%s cannot be read: %w", f.Name, err)
	}
	now, err := c.server.Stat(remote.Name())
	if err == nil && (now.Size() != f.Size || now.ModTime().Unix() != f.Modified) {
		return fmt.Errorf("%s changed while it was being fetched", f.Name)
	}
	return err
}

func (c *Connector) signIn(ctx context.Context) error {
	u, err := url.Parse(c.account.URL)
	if err != nil {
		return err
	}
	c.folder = cmp.Or(strings.TrimPrefix(u.Path, "/~/"), ".")
	config := &ssh.ClientConfig{User: c.account.Username, HostKeyCallback: c.checkHost}
	if config.Auth, err = c.methods(); err != nil {
		return err
	}
	if key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(c.account.HostKey)); err == nil { // a server has a key of each type
		if config.HostKeyAlgorithms = []string{key.Type()}; key.Type() == ssh.KeyAlgoRSA {
			config.HostKeyAlgorithms = []string{ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256}
		}
	}
	conn, err := c.account.Client.Dial(ctx, u, "22")
	if err != nil {
		return err
	}
	link, channels, requests, err := ssh.NewClientConn(conn, u.Host, config)
	if failure, ok := errors.AsType[*connect.Failure](err); ok {
		return failure
	} else if err != nil && strings.Contains(err.Error(), "unable to authenticate") {
		return connect.Refusedf("the user name, password or private key was refused")
	} else if err != nil {
		return err
	}
	c.server, err = sftp.NewClient(ssh.NewClient(link, channels, requests))
	return err
}

// checkHost comes before any credential is sent.
func (c *Connector) checkHost(_ string, _ net.Addr, key ssh.PublicKey) error {
	shown := ssh.FingerprintSHA256(key)
	switch pinned, _ := Fingerprint(c.account.HostKey); pinned {
	case shown:
		return nil
	case "":
		return connect.Refusedf("the server's host key is %s; check that with whoever runs it, and save it as the host key", shown)
	}
	return connect.Refusedf("the server shows the host key %s, not the one that is saved, so nothing was sent to it; ask whoever runs it whether the key has changed", shown)
}

func (c *Connector) methods() ([]ssh.AuthMethod, error) {
	password := c.account.Password
	if c.account.PrivateKey == "" {
		return []ssh.AuthMethod{ssh.Password(password)}, nil
	}
	signer, err := ssh.ParsePrivateKey([]byte(c.account.PrivateKey))
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		signer, err = ssh.ParsePrivateKeyWithPassphrase([]byte(c.account.PrivateKey), []byte(password))
	}
	if err != nil {
		return nil, connect.Refusedf("the private key cannot be read: %v", err)
	}
	return []ssh.AuthMethod{ssh.PublicKeys(signer)}, nil
}
