package web

import (
	"errors"
	"regexp"
	"strings"

	"pricer/hotel"
)

// Errors are written for the API and the commands, which name a setting by its
// code and take shares. A page names it by its label and takes percentages.

// percentAdvice replaces the errors of the fields that a form takes in percent.
var percentAdvice = map[string]string{
	"max_daily_move":  "the largest daily move must be from 0 to 1,000%; write 15% as 15",
	"min_adjustment":  "the lowest change must be above -100% and no more than the highest change; write 30% off as -30",
	"max_adjustment":  "the highest change must be at most 1,000%; write 50% as 50",
	"max_overbooking": "overbooking is a percentage of the rooms, and that is out of range; write 5% as 5",
}

// inFormTerms returns the error of a refused form as its page should show it.
func inFormTerms(err error) error {
	if e, ok := errors.AsType[*hotel.Error](err); ok && percentAdvice[e.Field] != "" {
		return &hotel.Error{Kind: e.Kind, Field: e.Field, Message: percentAdvice[e.Field]}
	}
	return err
}

var (
	labels = strings.NewReplacer(
		"base_bar", "the base BAR", "min_rate", "the lowest rate", "max_rate", "the highest rate", "timezone", "the time zone",
		"an IANA name", "a name", "an ISO 4217 code", "a code", "booked_on", "the day booked", "cancelled_on", "the day cancelled",
		"modified_on", "the day last changed", "shopped_on", "the day shopped", "made_on", "the day made", "decided_on", "the day decided",
		"expires_on", "the day of expiry", "as_of", "the morning", "walk_cost", "the cost of walking a guest")
	// forPrograms is a clause that tells how to do something with a command or a call.
	forPrograms = regexp.MustCompile("; [^;.()]*(`(pricer|trainer) | --[a-z]|\\b(GET|PUT|POST|DELETE) /)[^;.()]*|; --[^;.()]*| \\([a-z_]+=[a-z]* in the API\\)")
)

// inPageWords rewrites a message for a page. What it quotes is the hotel's own text, and stays.
func inPageWords(message string) string {
	parts := strings.Split(message, `"`)
	for i := 0; i < len(parts); i += 2 {
		parts[i] = labels.Replace(forPrograms.ReplaceAllString(parts[i], ""))
	}
	return strings.Join(parts, `"`)
}
