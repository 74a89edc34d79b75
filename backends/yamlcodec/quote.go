package yamlcodec

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
)

var (
	// What some reader of YAML 1.1 or 1.2 takes for more than a string, and a
	// little besides. Several heed no letter case, and allow commas in numbers.
	reservedWords = []string{"~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<", "="}
	numeric       = regexp.MustCompile(`(?i)^(?:[-+]?(?:[\d._:,]+|[\d._:,]*e[-+]?[\d_]+|_*0_*[xob][[:xdigit:]_,]+|\.inf|\.nan)$|-?\d{4}-\d\d?-\d\d?(?:$|[t ]))`)
)

// canBePlain reports whether s, without quotes, is the same string to every reader.
func canBePlain(s string) bool {
	switch {
	case !fitsWithoutQuotes(s) || s[0] == '?' || s[0] == ':',
		slices.ContainsFunc(reservedWords, func(word string) bool { return len(word) == len(s) && strings.EqualFold(word, s) }),
		(startsNumeric(s) || s[0] == 'e' || s[0] == 'E') && numeric.MatchString(s):
		return false
	}
	return !strings.ContainsFunc(s, needsEscape)
}

// fitsWithoutQuotes reports whether s, without quotes, is one scalar of that text
// wherever block style has a key or a value.
func fitsWithoutQuotes(s string) bool {
	const indicators = ",[]{}#&*!|>'\"%@` "
	switch {
	case s == "" || strings.IndexByte(indicators, s[0]) >= 0 || syntax.StartsWithFalseSpace(s),
		s == "-" || strings.HasPrefix(s, "- ") || strings.HasPrefix(s, syntax.StartMarker) || strings.HasPrefix(s, syntax.EndMarker),
		strings.HasSuffix(s, " ") || strings.HasSuffix(s, ":") || strings.Contains(s, ": ") || strings.Contains(s, " #"):
		return false
	}
	return !strings.Contains(s, "\n")
}

// canBeLiteral reports whether s is several lines that a | block shows as they are.
func canBeLiteral(s string) bool {
	switch {
	case !strings.Contains(s, "\n"),
		strings.IndexByte(" \t\n", s[0]) >= 0, // would be taken for indentation
		// Editors strip white space at the end of a line or file.
		strings.HasSuffix(s, "\n\n") || strings.HasSuffix(s, " ") || strings.HasSuffix(s, "\t"),
		strings.Contains(s, " \n") || strings.Contains(s, "\t\n"):
		return false
	}
	return !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && r != '\t' && needsEscape(r) })
}

func needsEscape(r rune) bool { return !strconv.IsGraphic(r) }

// appendQuoted appends s in double quotes. For valid UTF-8, every escape of Go
// means the same in YAML.
func appendQuoted(dst []byte, s string) []byte { return strconv.AppendQuoteToGraphic(dst, s) }

// appendInline appends s as a string on one line.
func appendInline(dst []byte, s string) []byte {
	if canBePlain(s) {
		return append(dst, s...)
	}
	return appendQuoted(dst, s)
}

// appendTag appends a tag as !local, !!own or !<global>, with the escapes that the
// parser undoes.
func appendTag(dst []byte, tag string) []byte {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_;/?:@&=+$.~*'()"
	opener, allowed, closer := "!<", safe+",[]!", ">"
	if name, isLocal := strings.CutPrefix(tag, "!"); isLocal {
		opener, allowed, closer, tag = "!", safe, "", name
		if len(tag) > 1 && tag[0] == '!' {
			opener, tag = "!!", tag[1:]
		}
	}
	dst = append(dst, opener...)
	for _, c := range []byte(tag) {
		if strings.IndexByte(allowed, c) >= 0 {
			dst = append(dst, c)
		} else {
			dst = fmt.Appendf(dst, "%%%02X", c)
		}
	}
	return append(dst, closer...)
}
