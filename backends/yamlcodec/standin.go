package yamlcodec

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// standIns hide from the parser what it gets wrong. It takes U+0085, U+2028 and
// U+2029 for line breaks, as YAML 1.1 did; it drops the first character of
// lines when U+FEFF happens to start its buffer; and it refuses the escaped
// surrogate pairs of JSON. For each of those characters, and for the
// backslashes of such a pair, it gets one character that the text lacks.
type standIns struct {
	backslash string
	back      *strings.Replacer
}

var (
	misread = []string{"\u0085", "\u2028", "\u2029", byteOrderMark}
	// An escaped backslash is matched so that it cannot start a pair.
	surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	longEscape    = regexp.MustCompile(`\\U[[:xdigit:]]{8}`)
)

func needsStandIns(text []byte) bool {
	holds := func(s string) bool { return bytes.Contains(text, []byte(s)) }
	return slices.ContainsFunc(misread, holds) || holds(`\ud`) || holds(`\uD`)
}

// withStandIns returns text as the parser is to see it. It returns nil if text
// leaves no characters unused.
func withStandIns(text []byte) ([]byte, *standIns) {
	unused := unusedCharacters(text, len(misread)+1)
	if unused == nil {
		return nil, nil
	}
	s := &standIns{backslash: unused[len(misread)]}
	back := []string{s.backslash, `\`}
	for i, character := range misread {
		text = bytes.ReplaceAll(text, []byte(character), []byte(unused[i]))
		back = append(back, unused[i], character)
	}
	s.back = strings.NewReplacer(back...)
	return surrogatePair.ReplaceAllFunc(text, func(match []byte) []byte {
		if string(match) == `\\` {
			return match
		}
		return bytes.ReplaceAll(match, []byte(`\`), []byte(s.backslash))
	}), s
}

// unusedCharacters returns n characters that text neither holds nor escapes, or nil.
func unusedCharacters(text []byte, n int) (unused []string) {
	const lowest = 0x10000 // only \U escapes these
	used := map[rune]bool{}
	for _, r := range string(text) {
		if r >= lowest {
			used[r] = true
		}
	}
	for _, escape := range longEscape.FindAll(text, -1) {
		used[hexRune(string(escape[2:]))] = true
	}
	for r := rune(unicode.MaxRune); r >= lowest; r-- {
		if used[r] {
			continue
		}
		if unused = append(unused, string(r)); len(unused) == n {
			return unused
		}
	}
	return nil
}

// restore returns a scalar's value with the real characters.
func (s *standIns) restore(value string, hasEscapes bool) string {
	if hasEscapes {
		// Stand-ins come in pairs, each before a "u" and four digits.
		parts := strings.Split(value, s.backslash)
		for i := 1; i+1 < len(parts); i += 2 {
			high, low := parts[i], parts[i+1]
			parts[i], parts[i+1] = string(utf16.DecodeRune(hexRune(high[1:5]), hexRune(low[1:5]))), low[5:]
		}
		value = strings.Join(parts, "")
	}
	return s.back.Replace(value)
}

func hexRune(digits string) rune {
	r, _ := strconv.ParseInt(digits, 16, 32) // too large is no character, and saturates
	return rune(r)
}
