package records

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"pricer/internal/ingest/tabular"
)

var (
	//go:embed header_words.txt
	headerWords string
	//go:embed status_words.txt
	statusWords string

	// headerTerms and statusTerms give the term that each word stands for.
	headerTerms, statusTerms = parseLexicon(headerWords), parseLexicon(statusWords)
)

// parseLexicon reads lines of "term: word word". A term stands for itself too.
func parseLexicon(text string) map[string]string {
	terms := map[string]string{}
	for line := range strings.Lines(text) {
		if term, words, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			for word := range strings.FieldsSeq(term + words) {
				terms[word] = term
			}
		}
	}
	return terms
}

// aside is the term of words such as "guest" and "tax".
const aside = "aside"

// heading is what a header says, whatever its language and the order of its
// words: "Date d'arrivée", "Anreisedatum" and "CheckInDate" are all arrival and date.
type heading struct {
	terms []string
	// aside marks a header with a word of something that the books do not hold,
	// and unknown one with a word that is not understood.
	aside, unknown bool
}

func (h heading) has(terms ...string) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return slices.Contains(h.terms, term) })
}

// isObscure reports whether the header gives no reason to leave its column unread.
func (h heading) isObscure() bool { return !h.aside && (h.unknown || h.terms == nil) }

var (
	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	signs     = strings.NewReplacer("#", " number ", "№", " number ", "N°", " number ", "n°", " number ", "N.º", " number ", "n.º", " number ",
		"N. ", " number ", "(s)", "s", "(S)", "S")
)

func headerWordsOf(header string) []string {
	return tabular.Words(wordBreak.ReplaceAllString(signs.Replace(header), "$1 $2"))
}

func readHeading(header string) (h heading) {
	words := headerWordsOf(header)
	for len(words) > 0 {
		n := min(3, len(words))
		for n > 1 && !isTerm(strings.Join(words[:n], "")) {
			n--
		}
		word := strings.Join(words[:n], "")
		parts := splitCompound(word)
		if words = words[n:]; parts == nil {
			h.terms, h.unknown = append(h.terms, word), true
		}
		for _, part := range parts {
			term := headerTerms[part]
			if h.aside = h.aside || term == aside || term == "commission"; term == aside {
				term = part
			}
			if term != "" && !h.has(term) {
				h.terms = append(h.terms, term)
			}
		}
	}
	return h
}

func isTerm(word string) bool {
	_, known := headerTerms[word]
	return known
}

// splitCompound returns the fewest known words that make up word, or nil. German
// and Dutch join them with an s, an n or nothing, and so does a header in capitals. An s may also end a plural.
func splitCompound(word string) []string {
	const longest, telling = 48, 4
	if isTerm(word) {
		return []string{word}
	} else if len(word) > longest {
		return nil
	}
	best := make([][]string, len(word)+1) // of the word's first i letters
	best[0] = []string{}
	for end := 2; end <= len(word); end++ {
		for start := range end - 1 {
			part := word[start:end]
			if !isTerm(part) && len(part) > telling && (strings.HasSuffix(part, "s") || strings.HasSuffix(part, "n") && end < len(word)) {
				part = part[:len(part)-1]
			}
			if best[start] != nil && isTerm(part) && (best[end] == nil || len(best[start])+1 < len(best[end])) {
				best[end] = append(slices.Clone(best[start]), part)
			}
		}
	}
	if !slices.ContainsFunc(best[len(word)], func(part string) bool { return len(part) >= telling }) {
		return nil
	}
	return best[len(word)]
}
