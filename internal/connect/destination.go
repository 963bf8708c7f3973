package connect

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"pricer/hotel"
)

// AllowVariable is the environment variable in which an operator lists the
// networks, besides the public internet, that connections may reach.
const AllowVariable = "PRICER_WEBHOOK_ALLOW"

// Destinations are the networks that connections may reach besides the public
// internet. The zero value allows the public internet alone.
type Destinations []netip.Prefix

// ParseDestinations reads a comma-separated list of networks or addresses.
func ParseDestinations(list string) (d Destinations, err error) {
	for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		network, err := netip.ParsePrefix(item)
		if address, notOne := netip.ParseAddr(item); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, hotel.Invalidf("%s: %q is not a network or an address, such as 10.1.0.0/16 or 127.0.0.1", AllowVariable, item)
		}
		d = append(d, network)
	}
	return d, nil
}

var (
	publicIPv6 = netip.MustParsePrefix("2000::/3")
	// special holds the ranges that netip counts as global but that are not on the
	// public internet, or that wrap an IPv4 address which may not be.
	special = Destinations{
		netip.MustParsePrefix("0.0.0.0/8"),     // this network
		netip.MustParsePrefix("100.64.0.0/10"), // carrier-grade NAT
		netip.MustParsePrefix("192.0.0.0/24"),  // protocol assignments
		netip.MustParsePrefix("198.18.0.0/15"), // benchmarking
		netip.MustParsePrefix("240.0.0.0/4"),   // reserved
		netip.MustParsePrefix("2001::/23"),     // protocol assignments, Teredo among them
		netip.MustParsePrefix("2002::/16"),     // 6to4
	}
)

func (d Destinations) contain(address netip.Addr) bool {
	return slices.ContainsFunc(d, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Check refuses an address that is neither public nor allowed.
func (d Destinations) Check(address netip.Addr) error {
	address = address.Unmap().WithZone("")
	public := address.IsGlobalUnicast() && !address.IsPrivate() && !special.contain(address) && (address.Is4() || publicIPv6.Contains(address))
	if public || d.contain(address) {
		return nil
	}
	return hotel.Invalidf("%s is not a public address; the operator can allow it with %s", address, AllowVariable)
}

const maxURL = 2000

// CheckURL refuses what can be seen to be wrong without looking a name up. Where
// a name leads is checked each time it is dialled.
func (d Destinations) CheckURL(raw string, schemes ...string) (*url.URL, error) {
	u, err := url.Parse(raw)
	if err != nil || !slices.Contains(schemes, u.Scheme) || u.Hostname() == "" || len(raw) > maxURL {
		return nil, hotel.Invalidf("url must be an %s:// address of at most %d characters", strings.Join(schemes, ":// or "), maxURL)
	}
	name := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	if name == "localhost" || strings.HasSuffix(name, ".localhost") {
		name = "127.0.0.1"
	}
	if address, notOne := netip.ParseAddr(name); notOne == nil {
		if err := d.Check(address); err != nil {
			return nil, fmt.Errorf("url: %w", err)
		}
	}
	return u, hotel.CheckText("url", u.Host)
}
