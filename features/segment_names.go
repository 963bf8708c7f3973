package features

import (
	"strings"
	"unicode"

	"pricer/hotel"
)

// kindWords are the words by which segments are named in the main European
// languages, in the order in which they decide: a "corporate group" is a group. A
// word that ends in * stands for all that begin so.
var kindWords = []struct {
	kind  hotel.Kind
	words string
}{
	{hotel.Group, "group* grup* grp groep* block* mice wedding* conference* congres* meeting* seminar* smerf tagung*"},
	{hotel.Contract, "corp* compan* negot* neg contra* kontra* lnr lra firm* empresa* entreprise* societe* société* aziend* gov* crew* aviation airline* " +
		"wholesale* tour tours touroperator* turoperador* operator* veranstalter* allot* fit offline bedbank* compl* comp house staff employee* owner*"},
	{hotel.Public, "online ota bar rack retail transient public direct* direkt* web* internet walk* walkin leisure individu* booking* expedia airbnb flex* promo* discount* package*"},
}

// kindNamed returns the kind that a segment's name points to, if any.
func kindNamed(name string) (hotel.Kind, bool) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, k := range kindWords {
		for known := range strings.FieldsSeq(k.words) {
			stem, open := strings.CutSuffix(known, "*")
			for _, word := range words {
				if word == stem || open && strings.HasPrefix(word, stem) {
					return k.kind, true
				}
			}
		}
	}
	return hotel.Public, false
}
