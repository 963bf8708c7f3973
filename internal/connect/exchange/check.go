package exchange

import (
	"cmp"
	"net/mail"
	"net/url"
	"path"
	"slices"
	"unicode/utf8"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/ota"
	"pricer/internal/connect/sftp"
	"pricer/internal/connect/webhook"
)

const maxMatches, maxRecipients = 100, 20

// check refuses settings that cannot work, fills in the defaults, and returns the address.
func (x *Exchange) check(name string, r *Request, p *hotel.Property) (address *url.URL, err error) {
	kind := KindOf(r.Kind)
	switch {
	case !hotel.ValidCode(name):
		return nil, hotel.Invalidf("the name %.80q must be 1 to 64 letters, digits, dots, dashes or underscores", name)
	case kind.Name == "":
		return nil, hotel.Invalidf("kind %.40q is not ota, cloudbeds, mews, sftp, webhook, email or chat", r.Kind)
	case name == WebhookName && r.Kind != hotel.Webhook:
		return nil, hotel.Invalidf("the name %q is kept for a webhook; choose another", name)
	case r.EveryMinutes < 0 || r.EveryMinutes > 24*60:
		return nil, hotel.Invalidf("the time between pulls must be 1 to 1440 minutes")
	}
	if address, err = x.Network.Allowed.CheckURL(r.URL, kind.schemes...); err != nil {
		return nil, err
	}
	if r.Pull == nil && r.Push == nil {
		if r.Pull = kind.Pulls; !isUnmatched(&r.Connection) {
			r.Push = kind.Pushes[:min(1, len(kind.Pushes))]
		}
	}
	if r.Pull, err = topicsOf("pull", r.Pull, kind.Pulls); err != nil {
		return nil, err
	}
	if r.Push, err = topicsOf("push", r.Push, kind.Pushes); err != nil {
		return nil, err
	}
	return address, cmp.Or(r.Tax.Check(), hotel.CheckText("hotel_code", r.HotelCode), hotel.CheckText("service", r.Service), hotel.CheckText("files", r.Files),
		hotel.CheckText("the user name or password", r.Username+r.Password),
		checkVendorCodes(r.RoomTypes), checkVendorCodes(r.RatePlans), checkMatches(&r.Connection, p.Products()), checkKind(&r.Connection, p))
}

func checkVendorCodes(matches []hotel.Match) error {
	if len(matches) > maxMatches {
		return hotel.Invalidf("at most %d room types, and as many plans, can be matched", maxMatches)
	}
	for i, m := range matches {
		if m.VendorCode == "" || hotel.CheckText("", m.VendorCode+m.VendorName) != nil {
			return hotel.Invalidf("the match of %.40q needs the other system's code", m.Code)
		}
		if slices.ContainsFunc(matches[:i], func(earlier hotel.Match) bool { return earlier.VendorCode == m.VendorCode }) {
			return hotel.Invalidf("%q is matched twice, and can have only one price", m.VendorCode)
		}
	}
	return nil
}

func checkKind(c *hotel.Connection, p *hotel.Property) (err error) {
	if c.HostKey != "" {
		_, err = sftp.Fingerprint(c.HostKey)
		err = cmp.Or(err, hotel.CheckText("host_key", c.HostKey[:min(len(c.HostKey), hotel.MaxText)]))
	}
	if _, badPattern := path.Match(c.Files, ""); badPattern != nil {
		return hotel.Invalidf("%q is not a pattern for names, such as reservations*.csv", c.Files)
	}
	switch {
	case err != nil:
		return err
	case c.Kind == hotel.OpenTravel:
		return checkOpenTravel(c, p)
	case c.Kind == hotel.Email:
		return checkAddresses(c)
	}
	c.From, c.To = "", nil
	return nil
}

func checkOpenTravel(c *hotel.Connection, p *hotel.Property) error {
	longer := func(limit int) func(hotel.Match) bool {
		return func(m hotel.Match) bool { return utf8.RuneCountInString(m.VendorCode) > limit }
	}
	if code := cmp.Or(c.HotelCode, p.ID); utf8.RuneCountInString(code) > ota.MaxCode {
		return hotel.Invalidf("OpenTravel allows %d characters in a hotel code, and %q is longer; give the channel manager's hotel_code", ota.MaxCode, code)
	}
	if slices.ContainsFunc(c.RoomTypes, longer(ota.MaxCode)) || slices.ContainsFunc(c.RatePlans, longer(ota.MaxPlanCode)) {
		return hotel.Invalidf("OpenTravel allows %d characters in a room type's code, and %d in a plan's", ota.MaxCode, ota.MaxPlanCode)
	}
	return nil
}

// checkAddresses leaves the addresses bare.
func checkAddresses(c *hotel.Connection) error {
	if len(c.To) == 0 || len(c.To) > maxRecipients {
		return hotel.Invalidf("email needs 1 to %d recipients", maxRecipients)
	}
	addresses := append([]string{cmp.Or(c.From, c.To[0])}, c.To...)
	for i, written := range addresses {
		address, err := mail.ParseAddress(written)
		if err != nil || len(written) > hotel.MaxText {
			return hotel.Invalidf("%.80q is not an email address", written)
		}
		addresses[i] = address.Address
	}
	c.From, c.To = addresses[0], addresses[1:]
	return nil
}

func checkCredentials(kind hotel.ConnectionKind, c connect.Credentials) error {
	switch {
	case kind == hotel.Cloudbeds && c.APIKey == "":
		return hotel.Invalidf("Cloudbeds needs an API key (api_key), which must be given again when the address changes")
	case kind == hotel.Mews && (c.ClientToken == "" || c.AccessToken == ""):
		return hotel.Invalidf("Mews needs a client token and an access token (client_token, access_token), which must be given again when the address changes")
	case kind == hotel.SFTP && (c.Username == "" || c.Password+c.PrivateKey == ""):
		return hotel.Invalidf("SFTP needs a user name, and a password or a private key, which must be given again when the address changes")
	case kind == hotel.Webhook:
		return webhook.CheckSecret(c.Secret)
	}
	return nil
}
