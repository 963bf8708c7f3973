package tabular

import (
	"strings"
	"time"
)

// months holds the names and short forms in English, German, French, Spanish,
// Portuguese, Italian and Dutch, as Words gives them.
var months = numbered(time.January,
	"january jan januar janvier janv enero ene janeiro gennaio gen januari",
	"february feb februar fevrier fevr fev febrero fevereiro febbraio februari",
	"march mar marz mrz mars marzo marco maart mrt",
	"april apr avril avr abril abr aprile",
	"may mai mayo maio maggio mag mei",
	"june jun juni juin junio junho giugno giu",
	"july jul juli juillet juil julio julho luglio lug",
	"august aug aout agosto ago augustus",
	"september sep sept septembre septiembre setembro set settembre",
	"october oct oktober okt octobre octubre outubro out ottobre ott",
	"november nov novembre noviembre novembro",
	"december dec dezember dez decembre diciembre dic dezembro dicembre", //nolint:misspell // French
)

var weekdays = numbered(time.Sunday,
	"sunday sun su sonntag so dimanche dim domingo dom domenica zondag zo",
	"monday mon mo montag lundi lun lunes segunda seg lunedi maandag ma",
	"tuesday tue tues tu dienstag di mardi mar martes terca ter martedi dinsdag",
	"wednesday wed we mittwoch mi mercredi mer miercoles mie quarta qua mercoledi woensdag wo",
	"thursday thu thur thurs donnerstag do jeudi jeu jueves jue quinta qui giovedi gio donderdag",
	"friday fri fr freitag vendredi ven viernes vie sexta sex venerdi vrijdag vr",
	"saturday sat sa samstag samedi sam sabado sab sabato zaterdag za",
)

// fillers are the other words that stand in dates.
var fillers = map[string]bool{
	"st": true, "nd": true, "rd": true, "th": true, "of": true, "at": true, "de": true, "er": true, "t": true, "feira": true,
	"a": true, "as": true, "um": true, "del": true,
	"年": true, "月": true, "日": true,
}

func numbered[T ~int](first T, lists ...string) map[string]T {
	names := map[string]T{}
	for i, list := range lists {
		for name := range strings.FieldsSeq(list) {
			names[name] = first + T(i)
		}
	}
	return names
}

// Month reads a month's name or number.
func Month(text string) (time.Month, bool) {
	if n := atoi(text); n >= 1 && n <= 12 {
		return time.Month(n), true
	}
	month, ok := months[Key(text)]
	return month, ok
}

// Weekday reads the name of a day of the week.
func Weekday(text string) (time.Weekday, bool) {
	day, ok := weekdays[Key(text)]
	return day, ok
}
