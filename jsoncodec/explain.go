package jsoncodec

import (
	"bytes"
	stderrors "errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/jsoncodec/internal/index"
	"github.com/gocodable/gocodable/storage"
)

// explain reads refused text again with jsontext, for the path and the cause.
func explain(text []byte, verdict index.Verdict, at int, b *storage.Builder) error {
	var fault *errors.DecodingError
	switch verdict {
	case index.TooDeep:
		fault = b.TooDeep(at)
	case index.TooLong:
		fault = b.TooLong(at)
	default:
		path, offset, err := reread(text)
		if offset < at || err == nil { // beyond jsontext's own depth, or past the value
			offset = at
		}
		offset, slip := slipAt(text, offset, err)
		fault = b.Fault(offset, errors.ErrSyntax, slip)
		fault.Path = append(fault.Path, path...)
		return fault
	}
	// A stray byte makes jsontext stop just where the index pass did.
	path, _, _ := reread(append(text[:at:at], '?'))
	fault.Path = append(fault.Path, path...)
	return fault
}

// explainEncoding gives a path to the fault of invalid UTF-8.
func explainEncoding(text []byte, invalid error) error {
	fault, _ := stderrors.AsType[*errors.DecodingError](invalid)
	path, _, _ := reread(text)
	fault.Path = append(fault.Path, path...)
	return fault
}

// reread reads the first value of text, and returns where that fails.
func reread(text []byte) (path errors.Path, offset int, err error) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for first := true; err == nil && (first || dec.StackDepth() > 0); first = false {
		_, err = dec.ReadToken()
	}
	syntactic, ok := stderrors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return nil, int(dec.InputOffset()), err
	}
	level := 0
	for token := range syntactic.JSONPointer.Tokens() {
		key := errors.CodingKey{Name: token}
		if level++; level <= dec.StackDepth() {
			if kind, _ := dec.StackIndex(level); kind == '[' {
				index, _ := strconv.Atoi(token)
				key = errors.CodingKey{Index: index, IsIndex: true}
			}
		}
		path = append(path, key)
	}
	return path, int(syntactic.ByteOffset), syntactic.Err
}

const space = " \t\r\n"

// quotedInput finds what jsontext's messages quote of the input, unless it is
// punctuation. A letter or digit may be part of a secret.
var quotedInput = regexp.MustCompile("^(invalid (?:character|escape sequence|surrogate pair)) (?:'[\\pL\\pN]'|`[^`]*`|\"(?:[^\"\\\\]|\\\\.)*\")")

// slipAt names the mistake at offset, and returns the best place to point at.
func slipAt(text []byte, offset int, err error) (at int, slip string) {
	before, rest := bytes.TrimRight(text[:offset], space), text[offset:]
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(rest, []byte(p)) })
	}
	message := "unexpected character"
	if err != nil {
		message = quotedInput.ReplaceAllString(err.Error(), "$1")
	}
	switch afterComma := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte(",")), space); {
	case len(bytes.Trim(text, space)) == 0:
		return offset, "the input is empty"
	case stderrors.Is(err, io.ErrUnexpectedEOF):
		return len(text), "the input is cut off before the value ends"
	case startsWith("\x00") || len(rest) > 1 && offset == 0 && rest[1] == 0:
		return offset, "a zero byte; if the file is UTF-16, it needs a byte-order mark"
	case strings.Contains(message, "in string") && startsWith("\n", "\r"):
		return offset, "a line break in a string; the closing quote may be missing"
	case strings.Contains(message, "in string"):
	case startsWith("//", "/*", "#"):
		return offset, "a comment, which JSON does not allow"
	case err == nil:
		return offset, "text after the value"
	case startsWith(",") && len(afterComma) > 0 && (afterComma[0] == ']' || afterComma[0] == '}') && endsValue(before):
		return offset, "a trailing comma, which JSON does not allow"
	case startsWith("]", "}") && bytes.HasSuffix(before, []byte(",")):
		return len(before) - 1, "a trailing comma, which JSON does not allow"
	case startsWith("'"):
		return offset, "single quotes; JSON needs double quotes"
	case startsWith("“", "”", "‘", "’"):
		return offset, "typographic quotes; JSON needs plain double quotes"
	case startsWith("NaN", "Infinity"):
		return offset, "NaN or infinity, which JSON does not have"
	}
	return offset, message
}

func endsValue(before []byte) bool {
	return len(before) > 0 && !bytes.ContainsAny(before[len(before)-1:], "[{,:")
}
