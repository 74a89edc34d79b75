package jsoncodec

import (
	"bytes"
	stderrors "errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// Partial decodes the start of a document. To show one as it grows, use [Follow]: decoding all
// the text after each small piece takes quadratic time. Every prefix of a document that
// decodes, decodes, and on a whole document the option changes nothing.
//
//   - Plain strings, lists, maps and structs grow. A string is never cut inside an escape
//     or a character.
//   - An unfinished key, number, enum, time or union tag is absent. So is an unfinished
//     value of an untagged union, or of a type with UnmarshalJSON or UnmarshalText.
//   - Required keys, defaults, unknown keys, minimums and hooks wait until their
//     container closes. So do the errors of a DecodeFrom, whose value is then absent.
//   - Bad syntax, and faults in finished values, are faults as usual.
//
// A call that succeeds does not say whether the text is complete: ask [OpenPath], or
// decode the final text without Partial. Methods may be called more than once for a value.
func Partial() codable.Option { return codable.BackendOption(partial{}) }

type partial struct{}

// OpenPath returns the path to the innermost value that is still arriving at the end of
// data. It returns false if data is a whole document, or is not the start of one.
func OpenPath(data []byte) (path codable.Path, open bool) {
	var b storage.Builder
	b.Reset(new(storage.DefaultSettings()), len(data))
	text, _ := b.Text(data)
	if !isUnfinished(text) {
		return nil, false
	}
	end := findEnd(text)
	place := placeAt(text, end.lastStart)
	if place.next == aValue && !end.inValue && len(place.path) > 0 && place.path[len(place.path)-1].IsIndex {
		return place.path[:len(place.path)-1], true // the next element has not begun, and may never
	}
	return place.path, true
}

// isUnfinished reports whether text is the start of a document, but not all of one.
func isUnfinished(text []byte) bool {
	_, _, err := reread(text)
	return isPartOfMark(text) || stderrors.Is(err, io.ErrUnexpectedEOF) || stderrors.Is(err, io.EOF)
}

// isPartOfMark reports whether text has not got past a byte-order mark.
func isPartOfMark(text []byte) bool { return bytes.HasPrefix([]byte("\ufeff"), text) }

// parseUnfinished writes to b the document that text would be if it ended here.
func parseUnfinished(text []byte, b *storage.Builder) error {
	end := findEnd(text)
	completed, open := slices.Clone(text[:end.usable]), len(end.closers)
	switch {
	case end.inString:
		completed, open = append(completed, '"'), open+1
	case open == 0:
		completed, open = append(completed, "null"...), 1
	}
	slices.Reverse(end.closers)
	completed = append(completed, end.closers...)
	b.SetJSONReader(nil) // open values need a Document
	if err := parse(completed, b.SetSource(completed), b); err != nil {
		return err
	}
	b.LeaveOpen(open)
	return nil
}

// An end says how unfinished text ends.
type end struct {
	// usable is the length of the text without a last key, comma or word that lacks its rest.
	usable int
	// closers has the brackets that are missing, from the outermost.
	closers []byte
	// inString means that the usable text ends inside a string that is a value.
	inString bool
	// lastStart is where the unfinished last key or value starts, or without one the
	// length of the text. inValue means that it is a value.
	lastStart int
	inValue   bool
}

// findEnd takes text that isUnfinished, and so need not check its syntax.
func findEnd(text []byte) end {
	if isPartOfMark(text) {
		return end{}
	}
	e, expectsKey := end{lastStart: len(text)}, false
	for i := 0; i < len(text); {
		start, c := i, text[i]
		switch i++; c {
		case ' ', '\t', '\r', '\n', ':':
		case ',':
			expectsKey = e.closers[len(e.closers)-1] == '}'
		case '[', '{':
			e.closers, e.usable, expectsKey = append(e.closers, c+2), i, c == '{' // each closing bracket is two after its opening one
		case ']', '}':
			e.closers, e.usable = e.closers[:len(e.closers)-1], i
		case '"':
			var isClosed bool
			if i, isClosed = skipString(text, i); !expectsKey {
				e.usable = i
			}
			if !isClosed {
				e.lastStart, e.inString, e.inValue = start, !expectsKey, !expectsKey
				return e
			}
			expectsKey = false
		default:
			rest := bytes.TrimLeftFunc(text[start:], isInWord)
			// A number may go on as long as nothing follows it.
			if i = len(text) - len(rest); len(rest) == 0 && !isLiteral(text[start:]) {
				e.lastStart, e.inValue = start, true
				return e
			}
			e.usable = i
		}
	}
	return e
}

func isLiteral(word []byte) bool {
	kind := jsontext.Value(word).Kind()
	return kind != '0' && jsontext.Value(word).IsValid()
}

// skipString returns the offset after the closing quote of a string whose content starts
// at i. If there is none, it returns the offset after the last whole character.
func skipString(text []byte, i int) (next int, isClosed bool) {
	for i < len(text) {
		size := 1
		switch rest := text[i:]; {
		case rest[0] == '"':
			return i + 1, true
		case rest[0] == '\\':
			size = escapeLength(rest)
		case !utf8.FullRune(rest):
			return i, false
		case rest[0] >= utf8.RuneSelf:
			_, size = utf8.DecodeRune(rest)
		}
		if i+size > len(text) {
			break
		}
		i += size
	}
	return i, false
}

// escapeLength counts the two halves of a surrogate pair as one escape.
func escapeLength(escape []byte) int {
	switch {
	case len(escape) < 2 || escape[1] != 'u':
		return len(`\n`)
	case len(escape) >= 4 && escape[2]|0x20 == 'd' && bytes.IndexByte([]byte("89abAB"), escape[3]) >= 0:
		return len(`\ud83d\ude00`)
	}
	return len(`\u00e9`)
}
