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

// Mask is what output for people has in place of a secret.
const Mask = "<secret>"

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
		return withoutQuotedParts(without(message, text), text)
	})
}

// Values is [Text] for a parser that was given many values. It looks only for whole
// ones, because among many a quoted key would often be part of one by chance.
func Values(err error, values iter.Seq[string]) error {
	return rewrite(err, func(message string) string {
		for value := range values {
			message = without(message, value)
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

// without replaces value wherever it stands in quotes, or as a word of its own.
func without(message, value string) string {
	if value == "" || len(value) > len(message) {
		return message
	}
	for _, quoted := range []string{strconv.Quote(value), `"` + value + `"`, "'" + value + "'", "`" + value + "`"} {
		message = strings.ReplaceAll(message, quoted, quoted[:1]+placeholder+quoted[:1])
	}
	if len(value) < minUnquoted {
		return message
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(message, value)
		if b.WriteString(before); !found {
			return b.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if unicode.IsLetter(previous) || unicode.IsLetter(next) {
			b.WriteString(value)
		} else {
			b.WriteString(placeholder)
		}
		message = after
	}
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
