package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Snake turns a Go name into snake_case.
func Snake(name string) string { return strings.ToLower(strings.Join(words(name), "_")) }

// Kebab turns a Go name into kebab-case.
func Kebab(name string) string { return strings.ToLower(strings.Join(words(name), "-")) }

// Camel turns a Go name into camelCase. An initialism is a word like any other.
func Camel(name string) string {
	var b strings.Builder
	for i, word := range words(name) {
		if word = strings.ToLower(word); i > 0 {
			first, size := utf8.DecodeRuneInString(word)
			b.WriteRune(unicode.ToUpper(first))
			word = word[size:]
		}
		b.WriteString(word)
	}
	return b.String()
}

// words splits a Go name: UserIDs is User and IDs, HTMLBody is HTML and Body.
func words(name string) (list []string) {
	for part := range strings.SplitSeq(name, "_") {
		for rest := []rune(part); len(rest) > 0; {
			size := wordLength(rest)
			list = append(list, splitInitialisms(string(rest[:size]))...)
			rest = rest[size:]
		}
	}
	return list
}

// Words whose own capitals would split them.
var mixedCase = []string{"OAuth", "IPv", "GraphQL", "MiB", "GiB", "KiB", "TiB", "QoS", "ETag"}

func wordLength(s []rune) int {
	i := 0
	for _, word := range mixedCase {
		if strings.HasPrefix(string(s), word) {
			i = len(word)
		}
	}
	if i == 0 {
		for i < len(s) && unicode.IsUpper(s[i]) {
			i++
		}
		// The last capital of a run starts the next word, unless only a plural s
		// or a version follows it.
		if i > 1 && i < len(s) && unicode.IsLower(s[i]) {
			suffix := (s[i] == 's' || s[i] == 'v') && (i+1 == len(s) || !unicode.IsLower(s[i+1]))
			if !suffix {
				return i - 1
			}
		}
	}
	for i < len(s) && !unicode.IsUpper(s[i]) {
		i++
	}
	return i
}

var initialisms = strings.Fields(`ACL API ASCII AWS CA CPU CSS CSV DB DNS EOF GID GUID HTML HTTPS HTTP ID IP
	JSON JWT OS PDF RAM RPC SDK SMTP SQL SSH SSL TCP TLS TTL UDP UID UI URI URL UUID VM XML YAML`)

// splitInitialisms parts a word that is made only of initialisms, as APIURL is.
func splitInitialisms(word string) []string {
	var parts []string
	for rest := word; ; {
		found := ""
		for _, initialism := range initialisms {
			if strings.HasPrefix(rest, initialism) && len(initialism) > len(found) {
				found = initialism
			}
		}
		if found == "" {
			return []string{word}
		}
		if rest == found || rest == found+"s" {
			return append(parts, rest)
		}
		parts, rest = append(parts, found), rest[len(found):]
	}
}
