// Package redact takes the input's values out of the error messages of other
// libraries. Most parsers repeat the text that they refuse, which may be a secret.
package redact

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	placeholder = "…"
	// maxMessage bounds the work for each value. A longer message is dropped whole.
	maxMessage = 1024
	// minUnquoted keeps "must be greater than 0" readable when the value is 0. A
	// shorter value is taken out only where it stands in quotes.
	minUnquoted = 3
)

// A redacted is an error with another message. errors.Is and errors.As find the original.
type redacted struct {
	message string
	err     error
}

func (e *redacted) Error() string { return e.message }
func (e *redacted) Unwrap() error { return e.err }

// Text returns err without the text that a parser has refused, and without any
// part of that text in quotes. It returns err itself if that repeats nothing.
func Text(err error, text string) error {
	return rewrite(err, func(message string) string {
		return withoutQuotedParts(withoutBare(withoutQuoted(message, text), text, nil), text)
	})
}

// Members is [Text] for a parser that was given many values, with their keys. It looks only for
// whole values, because among many a quoted key would often be part of one by chance.
//
// A key stays whole if a value happens to be part of it, as "file" is of bearer_token_file. Any
// other identifier is cut, since the parser may have built it from the value.
//
// A message that has a value in quotes is by an author who quotes input. Its plain words are then
// the author's own, even if one of them is also a value, as "table" may be in: unsupported table cell "x".
func Members(err error, values, keys iter.Seq[string]) error {
	return rewrite(err, func(message string) string {
		named := map[string]bool{}
		for key := range keys {
			if strings.Contains(message, key) {
				named[key] = true
			}
		}
		unquoted := message
		for value := range values {
			unquoted = withoutQuoted(unquoted, value)
		}
		quotesInput := unquoted != message
		message = unquoted
		for value := range values {
			if !quotesInput || !isPlainWordIn(message, value) {
				message = withoutBare(message, value, named)
			}
		}
		return message
	})
}

func rewrite(err error, change func(message string) string) error {
	message := err.Error()
	if len(message) > maxMessage {
		return &redacted{"invalid value", err}
	}
	if changed := change(message); changed != message {
		return &redacted{changed, err}
	}
	return err
}

// withoutQuoted replaces value wherever it stands in quotes.
func withoutQuoted(message, value string) string {
	if value == "" || len(value) > len(message) {
		return message
	}
	for _, quoted := range []string{strconv.Quote(value), `"` + value + `"`, "'" + value + "'", "`" + value + "`"} {
		message = strings.ReplaceAll(message, quoted, quoted[:1]+placeholder+quoted[:1])
	}
	return message
}

// isPlainWordIn reports whether value is letters, and stands in the message only as a word of a
// sentence does: after a space or at the start, and not after a colon.
func isPlainWordIn(message, value string) bool {
	if len(value) > len(message) || strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	return strings.Count(" "+message, " "+value) == strings.Count(message, value) && !strings.Contains(message, ": "+value)
}

// withoutBare replaces value wherever it stands as a word of its own that is not part of one of the keys.
func withoutBare(message, value string, keys map[string]bool) string {
	if len(value) < minUnquoted || len(value) > len(message) {
		return message
	}
	var b strings.Builder
	for rest := message; ; {
		between, after, found := strings.Cut(rest, value)
		if b.WriteString(between); !found {
			return b.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(between)
		next, _ := utf8.DecodeRuneInString(after)
		end := len(message) - len(after)
		identifier := identifierAround(message, end-len(value), end)
		if unicode.IsLetter(previous) || unicode.IsLetter(next) || identifier != value && keys[identifier] {
			b.WriteString(value)
		} else {
			b.WriteString(placeholder)
		}
		rest = after
	}
}

// identifierAround widens message[start:end] to the ends of the name that it lies in.
func identifierAround(message string, start, end int) string {
	isInName := func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	before, after := strings.TrimRightFunc(message[:start], isInName), strings.TrimLeftFunc(message[end:], isInName)
	return message[len(before) : len(message)-len(after)]
}

// withoutQuotedParts replaces what stands in Go's quotes and is part of text in any
// case, such as the rest of the input from the place where parsing stopped.
func withoutQuotedParts(message, text string) string {
	text = strings.ToLower(text)
	var b strings.Builder
	for {
		start := strings.IndexAny(message, `"'`)
		if start < 0 {
			return b.String() + message
		}
		b.WriteString(message[:start])
		quote := message[start : start+1]
		literal, err := strconv.QuotedPrefix(message[start:])
		if err != nil {
			literal = quote // an apostrophe, or a quote that is not closed
		}
		if part, _ := strconv.Unquote(literal); part != "" && strings.Contains(text, strings.ToLower(part)) {
			b.WriteString(quote + placeholder + quote)
		} else {
			b.WriteString(literal)
		}
		message = message[start+len(literal):]
	}
}
