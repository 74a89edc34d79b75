package tomlcodec

import (
	"bytes"
	stderrors "errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/errors"
)

// explain turns the parser's error into a fault.
func (r *reader) explain(err error) error {
	refusal, ok := stderrors.AsType[*unstable.ParserError](err)
	if !ok {
		return err
	}
	at := int(r.parser.Range(refusal.Highlight).Offset)
	fault := r.b.Fault(at, errors.ErrSyntax, syntaxHint(refusal.Message, r.source[at:]))
	if strings.Contains(refusal.Message, "nested more than") {
		fault.Err = errors.ErrLimit
	} else if r.isCutOff(refusal.Message, at) {
		fault = r.b.CutOff(at, fault.Detail)
	}
	fault.Path = append(fault.Path, r.refusedPath(at)...)
	return fault
}

// refusedPath returns as much as is known of the path of the expression that the
// parser refused at the given offset: its table and its key.
func (r *reader) refusedPath(at int) errors.Path {
	start := 0
	if r.end > 0 {
		start = lineEnd(r.source, r.end)
	}
	start = skipFiller(r.source, start)
	if start > at || bytes.HasPrefix(r.source[start:], []byte("[")) {
		return nil
	}
	path := r.path(r.table)
	key, _, _ := bytes.Cut(r.source[start:at], []byte("="))
	r.aside.Reset(slices.Concat(key, []byte("=0")))
	// Without an equals sign the line may be a stray value, which is not to be quoted.
	if len(key) < at-start && r.aside.NextExpression() {
		for parts := r.aside.Expression().Key(); parts.Next(); {
			path = append(path, errors.CodingKey{Name: string(parts.Node().Data)})
		}
	}
	return path
}

// quotedInput finds the character of the input that the parser's messages name.
// It may be part of a secret.
var quotedInput = regexp.MustCompile(`(?: but got|:)? U\+[0-9A-F]+(?: '.')?`)

// syntaxHint names the mistake for which the parser gave message. The rest of the
// input starts where it stopped.
func syntaxHint(message string, rest []byte) string {
	message = quotedInput.ReplaceAllString(message, "")
	switch next, _ := utf8.DecodeRune(rest); {
	case next == '\r' && !bytes.HasPrefix(rest, []byte("\r\n")):
		return "a lone carriage return; lines end with LF or CRLF"
	case next == '\ufeff', next >= utf8.RuneSelf && unicode.IsSpace(next):
		return "an invisible character, such as a no-break space; use a plain space"
	case bytes.IndexByte(rest[:min(2, len(rest))], 0) >= 0:
		return "a zero byte; if the file is UTF-16, it needs a byte-order mark"
	case bytes.HasPrefix(rest, []byte("null")):
		return "TOML has no null; leave the key out"
	case strings.HasPrefix(message, "expected keyword"), strings.HasSuffix(message, "at start of value"):
		return "expected a value; a string needs plain quotes, and true and false are lower case"
	case next == ';', bytes.HasPrefix(rest, []byte("//")):
		return "a comment starts with #, and a line needs no semicolon"
	case strings.HasPrefix(message, "expected newline"):
		return "text follows on the same line; a string, such as a version or an address, needs quotes"
	case strings.HasSuffix(message, "at start of key"):
		return "expected a key; one with more than A-Z, a-z, 0-9, _ and - needs quotes"
	case strings.Contains(message, "escape"):
		return message + "; for plain backslashes use 'single quotes'"
	}
	return message
}
