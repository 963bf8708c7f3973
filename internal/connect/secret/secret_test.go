package secret

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTheSameKeyAndOwnerOpenABox(t *testing.T) {
	key := Key{File: filepath.Join(t.TempDir(), "new", "secret.key")}
	box, err := key.Seal([]byte("open sesame"), "inn")
	if err != nil || bytes.Contains(box, []byte("sesame")) {
		t.Fatalf("sealed as %q, %v", box, err)
	}
	if info, err := os.Stat(key.File); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key's file is %v, %v", info, err)
	}
	text, _ := os.ReadFile(key.File)
	for _, same := range []Key{key, {Text: string(text)}} {
		if plain, err := same.Open(box, "inn"); string(plain) != "open sesame" {
			t.Errorf("got %q, %v", plain, err)
		}
	}
	if _, err := key.Open(box, "lodge"); err == nil {
		t.Error("another property opened it")
	}
	for _, other := range []Key{{}, {Text: strings.Repeat("x", 40)}} {
		if _, err := other.Open(box, "inn"); err == nil || !strings.Contains(err.Error(), Variable) {
			t.Errorf("with another key: %v", err)
		}
	}
	if _, err := (Key{Text: "short"}).Seal(nil, "inn"); err == nil {
		t.Error("a short key was taken")
	}
}
