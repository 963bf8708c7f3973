package chart

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// Number writes x with that many decimals and its thousands grouped: −1,234.50.
func Number(x float64, digits int) string {
	unit := math.Pow10(digits)
	text := english.Sprintf("%."+strconv.Itoa(digits)+"f", math.Round(math.Abs(x)*unit)/unit)
	if math.Round(x*unit) < 0 {
		return "−" + text
	}
	return text
}

// Signed is Number with a plus sign on what is above zero.
func Signed(x float64, digits int) string {
	if math.Round(x*math.Pow10(digits)) > 0 {
		return "+" + Number(x, digits)
	}
	return Number(x, digits)
}

// Percent writes a share: 0.125 is 12.5%.
func Percent(share float64) string { return Number(100*share, 1) + "%" }

// Change writes a share with its sign: +12.5%.
func Change(share float64) string { return Signed(100*share, 1) + "%" }

// RoundPercent writes a share on an axis, with no needless decimals: 5%, 0.25%.
func RoundPercent(share float64) string { return trimmed(100*share, 3) + "%" }

// Compact writes x in few characters: 0.5, 128, 12.5k, 1.25M.
func Compact(x float64) string {
	switch size := math.Abs(x); {
	case size >= 1e6:
		return trimmed(x/1e6, 2) + "M"
	case size >= 1e4:
		return trimmed(x/1e3, 1) + "k"
	}
	return trimmed(x, 3)
}

func trimmed(x float64, digits int) string {
	return strings.TrimSuffix(strings.TrimRight(Number(x, digits), "0"), ".")
}
