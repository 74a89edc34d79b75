package jsoncodec

import (
	"bytes"
	stderrors "errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonindex"
	"github.com/gocodable/gocodable/storage"
)

// explain reads refused text again with jsontext, for the path and the cause.
func explain(text []byte, verdict jsonindex.Verdict, at int, b *storage.Builder) error {
	var fault *errors.DecodingError
	switch verdict {
	case jsonindex.TooDeep:
		fault = b.TooDeep(at)
	case jsonindex.TooLarge:
		fault = b.TooLarge(at)
	case jsonindex.TooLong:
		fault = b.TooLong(at)
	default:
		var hint string
		at, hint = diagnose(text, at)
		fault = syntaxFault(b, at, hint)
	}
	fault.Path = append(fault.Path, placeAt(text, at).path...)
	return fault
}

const cutOff = "the input is cut off before the value ends"

// syntaxFault returns the fault for a mistake that syntaxHintAt has named.
func syntaxFault(b *storage.Builder, at int, hint string) *errors.DecodingError {
	if hint == cutOff {
		return b.CutOff(at, hint)
	}
	return b.Fault(at, errors.ErrSyntax, hint)
}

// explainEncoding gives a path to the fault of invalid UTF-8, unless the syntax
// has gone wrong before it.
func explainEncoding(text []byte, invalid error) error {
	fault, _ := stderrors.AsType[*errors.DecodingError](invalid)
	if _, offset, err := reread(text); err != nil && !startsWithCharacter(text[offset:]) {
		fault.Path = append(fault.Path, placeAt(text, offset).path...)
	}
	return fault
}

func startsWithCharacter(text []byte) bool {
	r, size := utf8.DecodeRune(text)
	return r != utf8.RuneError || size > 1
}

// reread reads the first value of text, and returns where and why that ends.
func reread(text []byte) (dec *jsontext.Decoder, offset int, err error) {
	dec = jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for first := true; err == nil && (first || dec.StackDepth() > 0); first = false {
		_, err = dec.ReadToken()
	}
	if syntactic, ok := stderrors.AsType[*jsontext.SyntacticError](err); ok {
		return dec, int(syntactic.ByteOffset), syntactic.Err
	}
	return dec, int(dec.InputOffset()), err
}

// A place is a point in the text: the path of the value or container there, and
// what the grammar allows next.
type place struct {
	path errors.Path
	next expectation
}

type expectation uint8

const (
	aValue expectation = iota
	aKey
	aColon
	aComma // or the closing bracket
	theEnd
)

// placeAt returns the place at offset, up to which text is well formed. The
// pointer in jsontext's errors would do, but after a wrong bracket it is a
// level short.
func placeAt(text []byte, offset int) (p place) {
	dec, _, err := reread(append(text[:offset:offset], '?'))
	if err == nil {
		return place{next: theEnd}
	}
	names := slices.Collect(dec.StackPointer().Tokens())
	unread := bytes.TrimLeft(text[dec.InputOffset():offset], space)
	separated := len(unread) > 0 && (unread[0] == ',' || unread[0] == ':')
	for level := 1; level <= dec.StackDepth(); level++ {
		kind, count := dec.StackIndex(level)
		switch innermost := level == dec.StackDepth(); {
		case kind == '{' && (!innermost || count%2 == 1):
			if p.path = append(p.path, errors.CodingKey{Name: names[level-1]}); innermost && !separated {
				p.next = aColon
			}
		case !innermost:
			p.path = append(p.path, errors.CodingKey{Index: int(count) - 1, IsIndex: true})
		case count > 0 && !separated:
			p.next = aComma
		case kind == '{':
			p.next = aKey
		default:
			p.path = p.path.Index(int(count))
		}
	}
	return p
}

// diagnose names the mistake in text that the index pass refused at stop, and
// returns the best place to point at.
func diagnose(text []byte, stop int) (at int, hint string) {
	if stop == len(text) { // all that is there is well formed, so it need not be read again
		return syntaxHintAt(text, stop, io.ErrUnexpectedEOF)
	}
	dec, at, err := reread(text)
	const deepest = 10_000 // that jsontext reads
	switch {
	case err == nil:
		at = stop
	case at < stop && dec.StackDepth() >= deepest:
		return syntaxHintAt(text, stop, stderrors.New("unexpected character"))
	case stderrors.Is(err, io.ErrUnexpectedEOF) || isInString(err):
		return syntaxHintAt(text, at, err)
	default:
		at = max(at, stop)
	}
	// A bad number or a bare word is at fault as a whole.
	start := len(bytes.TrimRightFunc(text[:at], isInWord))
	word := text[start : len(text)-len(bytes.TrimLeftFunc(text[at:], isInWord))]
	if jsontext.Value(word).IsValid() && start < at {
		start, word = at, nil
	}
	if named := syntaxHintFor(placeAt(text, start).next, word, text[start:]); named != "" {
		return syntaxHintAt(text, start, stderrors.New(named))
	}
	return syntaxHintAt(text, at, err)
}

func isInString(err error) bool { return err != nil && strings.Contains(err.Error(), "in string") }

func isInWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit) || strings.ContainsRune("_$+-.", r)
}

var (
	leadingZero = regexp.MustCompile(`^-?0[0-9]`)
	numberStart = regexp.MustCompile(`^[-+.0-9]`)
)

// syntaxHintFor names the mistake that rest, which may start with a word, is in a place
// that wants next. It returns "" if that has no name.
func syntaxHintFor(next expectation, word, rest []byte) string {
	switch isWord := len(word) > 0; {
	case next == aKey && isWord:
		return "a key without quotes; JSON needs double quotes"
	case next == aColon:
		return "a colon is missing after the key"
	case next == aComma && (isWord || bytes.IndexAny(rest[:min(1, len(rest))], `"[{`) == 0):
		return "a comma is missing, or a quote inside a string lacks its backslash"
	case next != aValue || !isWord:
		return ""
	case leadingZero.Match(word):
		return "a number with a leading zero, which JSON does not allow"
	case numberStart.Match(word):
		return "a malformed number; write it as in 12, -0.5 or 1e3"
	}
	return "a bare word; JSON has only true, false and null, and text needs double quotes"
}

const space = " \t\r\n"

// quotedInput finds what jsontext's messages quote of the input, unless it is
// punctuation. A letter or digit may be part of a secret.
var quotedInput = regexp.MustCompile("^(invalid (?:character|escape sequence|surrogate pair)) (?:'[\\pL\\pN]'|`[^`]*`|\"(?:[^\"\\\\]|\\\\.)*\")")

// syntaxHintAt names the mistake at offset, if it is one of those that can be told at
// a glance, and returns the best place to point at. Otherwise err has the say,
// which is nil after a whole value.
func syntaxHintAt(text []byte, offset int, err error) (at int, hint string) {
	before, rest := bytes.TrimRight(text[:offset], space), text[offset:]
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(rest, []byte(p)) })
	}
	switch {
	case len(bytes.Trim(text, space)) == 0:
		return offset, "the input is empty"
	case stderrors.Is(err, io.ErrUnexpectedEOF):
		return len(text), cutOff
	case startsWith("\x00") || len(rest) > 1 && offset == 0 && rest[1] == 0:
		return offset, "a zero byte; if the file is UTF-16, it needs a byte-order mark"
	case isInString(err) && startsWith("\n", "\r"):
		return offset, "a line break in a string; the closing quote may be missing"
	case isInString(err) && startsWith(`\`) && !startsWith(`\u`):
		return offset, `an unknown escape in a string; a backslash is written \\`
	case isInString(err):
	case startsWith("//", "/*", "#"):
		return offset, "a comment, which JSON does not allow"
	case err == nil:
		return offset, "text after the value"
	case startsWith("]", "}") && bytes.HasSuffix(before, []byte(",")):
		return len(before) - 1, "a trailing comma, which JSON does not allow"
	case startsWith("'"):
		return offset, "single quotes; JSON needs double quotes"
	case startsWith("```"):
		return offset, "a Markdown code fence, which is no part of JSON"
	case startsWith("<") && len(before) == 0:
		return offset, "the input looks like HTML or XML"
	case startsWith("“", "”", "‘", "’"):
		return offset, "typographic quotes; JSON needs plain double quotes"
	case startsWith("NaN", "Infinity", "-Infinity"):
		return offset, "NaN or infinity, which JSON does not have"
	}
	return offset, quotedInput.ReplaceAllString(err.Error(), "$1")
}
