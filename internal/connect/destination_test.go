package connect

import (
	"net/netip"
	"strings"
	"testing"
)

// Nothing here is dialled: the checks are functions of the address alone.
func TestOnlyPublicOrAllowedAddressesPass(t *testing.T) {
	allowed, err := ParseDestinations("10.1.0.0/16, 127.0.0.1,fd00:1::/32")
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range []struct {
		addresses            string
		byDefault, ifAllowed bool
	}{
		{"93.184.216.34 172.32.0.1 100.128.0.1 2606:2800:220:1::1 ::ffff:93.184.216.34", true, true},
		{"10.1.2.3 127.0.0.1 ::ffff:127.0.0.1 fd00:1::5", false, true},
		{"10.2.0.1 127.0.0.2 172.16.0.1 192.168.1.1 169.254.1.1 ::ffff:169.254.1.1 100.64.0.1 0.0.0.0 0.1.2.3 198.18.0.1", false, false},
		{"224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::a00:1 fe80::1%eth0 fec0::1 fc00::1 ff02::1 64:ff9b::a00:1 2002:a00:1:: 2001::1", false, false},
	} {
		for text := range strings.FieldsSeq(group.addresses) {
			address := netip.MustParseAddr(text)
			if byDefault, ifAllowed := Destinations(nil).Check(address), allowed.Check(address); (byDefault == nil) != group.byDefault || (ifAllowed == nil) != group.ifAllowed {
				t.Errorf("%s: by default %v; with the list %v", text, byDefault, ifAllowed)
			}
		}
	}
	if _, err := ParseDestinations("true"); err == nil {
		t.Error("a word passed for a network")
	}
}

func TestCheckURL(t *testing.T) {
	for url, want := range map[string]string{
		"https://user:word@hooks.example.com:8443/a?token=b": "hooks.example.com:8443",
		"hooks.example.com/a":                                "",
		"ftp://hooks.example.com":                            "",
		"https://":                                           "",
		"http://LocalHost.:8080":                             "",
		"http://[::1]/":                                      "",
		"http://192.168.0.1/":                                "",
	} {
		if u, err := Destinations(nil).CheckURL(url, "https", "http"); (err == nil) != (want != "") || err == nil && u.Host != want {
			t.Errorf("%s: got %v, %v", url, u, err)
		}
	}
}
