package tabular

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Mark is what stands between a number's whole part and its decimals.
type Mark byte

// The marks. The zero Mark is one that is not known.
const (
	Point Mark = '.'
	Comma Mark = ','
)

// Errors of Amount and Number. They read on from the value: `"x" is not a number`.
var (
	ErrNumber = errors.New("is not a number; write it as 1234.50")
	ErrMark   = errors.New("could have decimals or thousands")
)

// Number reads a number with either decimal mark and any usual thousands
// separator; "12%" is 0.12. Only a value such as 1,234 needs mark to be known,
// and gives ErrMark without it.
func Number(text string, mark Mark) (float64, error) {
	value, unit, err := Amount(text, mark)
	switch {
	case err != nil || unit == "":
		return value, err
	case unit == "%":
		return value / 100, nil
	}
	return 0, ErrNumber
}

// Amount reads a number as Number does, and returns the symbol or word before
// or after it as its unit.
func Amount(text string, mark Mark) (value float64, unit string, err error) {
	if isPlain(text) {
		return parseFloat(text)
	}
	digits, unit, negative := splitAmount(text)
	if strings.ContainsAny(digits, "eE") {
		value, _, err = parseFloat(strings.Replace(digits, ",", ".", 1))
	} else {
		value, err = parseGrouped(digits, mark)
	}
	if negative {
		value = -value
	}
	return value, unit, err
}

// isPlain reports whether text is digits with at most a point that cannot be a
// thousands separator.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isDigit(c) && (c != '.' || len(text)-i == 4) {
			return false
		}
	}
	return strings.Count(text, ".") <= 1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func parseFloat(text string) (float64, string, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(value, 0) || strings.ContainsAny(text, "xX_") {
		return 0, "", ErrNumber
	}
	return value, "", nil
}

// roundPrice drops the dash of "120,-", which is no minus.
var roundPrice = strings.NewReplacer(",-", "", ".-", "", ".–", "", ",–", "")

// splitAmount parts "-€ 1.234,50" into its digits, unit and sign. Accountants'
// brackets are a minus.
func splitAmount(text string) (digits, unit string, negative bool) {
	text = width.Fold.String(text)
	first, last := strings.IndexAny(text, "0123456789"), strings.LastIndexAny(text, "0123456789")
	if first < 0 {
		return "", "", false
	}
	before, after := text[:first], text[last+1:]
	if lead := strings.TrimRight(before, ".,"); len(lead) == first-1 && strings.TrimRightFunc(lead, unicode.IsLetter) == lead {
		before, first = lead, first-1 // ".5", but not "Rs.5"
	}
	after = roundPrice.Replace(after)
	around := before + after
	negative = strings.ContainsAny(around, "-−–") || strings.Contains(before, "(") && strings.Contains(after, ")")
	unit = strings.TrimFunc(around, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("+-−–()'", r) })
	return text[first : last+1], unit, negative
}

func parseGrouped(digits string, mark Mark) (float64, error) {
	shown, open := markOf(digits)
	if open && mark == 0 {
		return 0, ErrMark
	} else if open {
		shown = mark
	}
	whole, decimals, _ := strings.Cut(digits, string(rune(shown)))
	groups := strings.Split(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(".,'’", r) {
			return ' '
		}
		return r
	}, whole), " ")
	for i, group := range groups {
		lakh := len(group) == 2 && i < len(groups)-1
		if len(groups) > 1 && len(group) != 3 && !lakh && (i > 0 || len(group) != 1) {
			return 0, ErrNumber
		}
	}
	value, _, err := parseFloat(strings.Join(groups, "") + "." + decimals)
	return value, err
}

// markOf returns the decimal mark that digits show, if any, and whether they
// could be read either way.
func markOf(digits string) (mark Mark, open bool) {
	i := strings.LastIndexAny(digits, ".,")
	if i < 0 {
		return 0, false
	}
	last, whole := Mark(digits[i]), digits[:i]
	switch {
	case strings.IndexByte(whole, byte(last)) >= 0:
		return Point + Comma - last, false
	case len(digits)-i == 4 && 1 <= i && i <= 3 && whole[0] != '0':
		return 0, true
	}
	return last, false
}

// DecimalMark returns the mark that the numbers in the given columns show, or
// zero if they show none or both. A workbook's own numbers always have a point,
// so there it is Point unless text cells show a comma.
func (t *Table) DecimalMark(columns ...int) Mark {
	const enough = 50
	seen := map[Mark]int{}
	for row, err := range t.Rows() {
		if err != nil || seen[Point]+seen[Comma] >= enough {
			break
		}
		for _, column := range columns {
			digits, _, _ := splitAmount(row.Cell(column))
			mark, _ := markOf(digits)
			seen[mark]++
		}
	}
	switch {
	case seen[Comma] > 0 && seen[Point] == 0:
		return Comma
	case seen[Comma] == 0 && (seen[Point] > 0 || t.IsWorkbook()):
		return Point
	}
	return 0
}
