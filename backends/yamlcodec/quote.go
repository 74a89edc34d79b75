package yamlcodec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// What some reader of YAML 1.1 or 1.2 takes for more than a string, and a
	// little besides. Several heed no letter case, and allow commas in numbers.
	reservedWords = []string{"~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<", "="}
	numeric       = regexp.MustCompile(`(?i)^(?:[-+]?(?:[\d._:,]+(?:e[-+]?[\d_]+)?|_*0_*[xob][[:xdigit:]_,]+|\.inf|\.nan)$|-?\d{4}-\d\d?-\d\d?(?:$|[t ]))`)
)

// canBePlain reports whether s, without quotes, is the same string to every reader.
func canBePlain(s string) bool {
	const indicators = "?:,[]{}#&*!|>'\"%@` "
	switch {
	case s == "" || strings.IndexByte(indicators, s[0]) >= 0 || startsWithFalseSpace(s),
		s == "-" || strings.HasPrefix(s, "- ") || strings.HasPrefix(s, startMarker) || strings.HasPrefix(s, endMarker),
		strings.HasSuffix(s, " ") || strings.HasSuffix(s, ":") || strings.Contains(s, ": ") || strings.Contains(s, " #"),
		slices.ContainsFunc(reservedWords, func(word string) bool { return len(word) == len(s) && strings.EqualFold(word, s) }),
		startsNumeric(s) && numeric.MatchString(s):
		return false
	}
	return !strings.ContainsFunc(s, needsEscape)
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
