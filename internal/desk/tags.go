package desk

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/serving"
)

// tagOf returns an entity tag that depends on content alone, so every server gives the same.
func tagOf[T any](content T) string {
	text, _ := json.Marshal(content) // of plain data
	sum := sha256.Sum256(text)
	return fmt.Sprintf(`"%x"`, sum[:12])
}

// PropertyTag changes with a property's settings, products and events.
func PropertyTag(p hotel.Property) string { return tagOf(p) }

// OverridesTag changes with any of the overrides.
func OverridesTag(overrides []serving.Override) string { return tagOf(overrides) }

// Seen is an If-Match header: the tags of what the user was looking at. An empty one asks for no check.
type Seen string

// Matches reports whether an edit may go ahead on something with that tag. A proxy
// that compresses marks tags as weak, which changes nothing here.
func (s Seen) Matches(tag string) bool {
	return s == "" || s == "*" || strings.Contains(string(s), tag)
}

// Guard returns edit, refused unless the property is as it was seen.
func (s Seen) Guard(edit func(*hotel.Property) error) func(*hotel.Property) error {
	return func(p *hotel.Property) error {
		if exists := p.Rooms > 0; !s.Matches(PropertyTag(*p)) || s != "" && !exists {
			return hotel.Changedf("the property has changed since that ETag was given; read it again")
		}
		return edit(p)
	}
}

// SettingsSeen returns p's settings in the form that MergeIfAsSeen takes.
func SettingsSeen(p hotel.Property) string {
	text, _ := json.Marshal(SettingsOf(p)) // of plain data
	return string(text)
}

// MergeIfAsSeen returns Merge, refused if someone has changed one of the settings
// that s gives since a form was filled with seen. An empty seen asks for no check.
func (s Settings) MergeIfAsSeen(seen string) func(*hotel.Property) error {
	return func(p *hotel.Property) error {
		if seen == "" {
			return s.Merge(p)
		}
		given, _ := json.Marshal(s) // of plain data
		var asked, then, now map[string]json.RawMessage
		if errors.Join(json.Unmarshal(given, &asked), json.Unmarshal([]byte(seen), &then), json.Unmarshal([]byte(SettingsSeen(*p)), &now)) != nil {
			return hotel.Invalidf("the form could not be read; load the page again")
		}
		var newer []string
		for _, name := range slices.Sorted(maps.Keys(asked)) {
			if string(asked[name]) != "null" && string(then[name]) != string(now[name]) {
				newer = append(newer, fmt.Sprintf("%s is now %s", strings.ReplaceAll(name, "_", " "), cmp.Or(string(now[name]), "empty")))
			}
		}
		if newer != nil {
			return hotel.Changedf("someone changed this while your page was open: %s. Nothing is saved. The form keeps what you entered; saving again replaces theirs", strings.Join(newer, "; "))
		}
		return s.Merge(p)
	}
}
