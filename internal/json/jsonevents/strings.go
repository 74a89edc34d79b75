package jsonevents

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
)

// A string is copied and searched for bytes that need escapes in one pass, by copyPlain.
// Against doing that a word at a time, its AVX2 kernel saves a fifth of the time to write a struct.

// vectorSize is how far copyPlain may write beyond the end of its text.
const vectorSize = 32

// A stopSet has the bytes at which copyPlain stops. A byte is in it if the entries for its
// two nibbles share a bit. Each table is there twice, once for each half of a vector.
type stopSet struct{ low, high [vectorSize]byte }

func (s *stopSet) has(c byte) bool { return s.low[c%16]&s.high[c/16] != 0 }

// These flags make up an index of stopSets. Without any, copyPlain stops at what JSON
// must escape, and at all that is not ASCII.
const (
	stopAtHTML = 1 << iota // it also stops at what EscapeHTML escapes
	passUTF8               // the text is known to be valid
)

var stopSets = func() (sets [4]stopSet) {
	for flags := range sets {
		for c := range 256 {
			isHTML := strings.IndexByte("<>&\xe2", byte(c)) >= 0 // U+2028 and U+2029 start with E2
			if c < ' ' || c == '"' || c == '\\' || isHTML && flags&stopAtHTML != 0 || c >= utf8.RuneSelf && flags&passUTF8 == 0 {
				set, bit := &sets[flags], byte(1)<<min(c/16, 7)
				set.low[c%16] |= bit
				set.high[c/16] |= bit
				set.low[16+c%16], set.high[16+c/16] = set.low[c%16], set.high[c/16]
			}
		}
	}
	return sets
}()

// AppendString appends s in quotes, and a comma. It fails if s is not valid UTF-8.
func (w *Writer) AppendString(buf []byte, s string) (_ []byte, isValid bool) {
	start := len(buf)
	if !hasVectors && w.stops == 0 { // jsontext has kernels for other processors, but none that escapes HTML
		buf, err := jsontext.AppendQuote(buf, s)
		return append(buf, ','), err == nil
	}
	if !hasVectors || cap(buf)-start <= len(s)+vectorSize {
		return appendRest(append(buf, '"'), s, w.stops)
	}
	buf = buf[:start+1]
	buf[start] = '"'
	plain := copyPlain(mem.End(buf), s, &stopSets[w.stops%4])
	if plain < len(s) {
		return appendRest(buf[:start+1+plain], s[plain:], w.stops)
	}
	buf = buf[:start+plain+3]
	buf[len(buf)-2], buf[len(buf)-1] = '"', ','
	return buf, true
}

// appendRest finishes any string.
func appendRest(buf []byte, s string, stops uint8) (_ []byte, isValid bool) {
	for s != "" {
		switch set := &stopSets[stops%4]; {
		case s[0] >= utf8.RuneSelf && stops&passUTF8 == 0:
			if stops |= passUTF8; !utf8check.Valid(mem.Bytes(s)) {
				return buf, false
			}
		case set.has(s[0]):
			buf, s = appendEscape(buf, s)
		default:
			buf = slices.Grow(buf, len(s)+vectorSize)
			plain := 0
			if hasVectors {
				plain = copyPlain(mem.End(buf), s, set)
			}
			if plain == 0 {
				plain = copyPlainPortably(buf[len(buf):cap(buf)], s, set)
			}
			buf, s = buf[:len(buf)+plain], s[plain:]
		}
	}
	return append(buf, '"', ','), true
}

// escapes has the escape of each ASCII character.
var escapes = func() (table [utf8.RuneSelf]string) {
	for c := range table {
		table[c] = fmt.Sprintf(`\u%04x`, c)
	}
	for i, c := range "\"\\\b\f\n\r\t" {
		table[c] = `\` + `"\bfnrt`[i:i+1]
	}
	return table
}()

// appendEscape appends the start of s, which is in a stopSet, and returns the rest.
func appendEscape(buf []byte, s string) (_ []byte, rest string) {
	switch c := s[0]; {
	case c < utf8.RuneSelf:
		return append(buf, escapes[c]...), s[1:]
	case strings.HasPrefix(s, "\u2028"):
		return append(buf, `\u2028`...), s[3:]
	case strings.HasPrefix(s, "\u2029"):
		return append(buf, `\u2029`...), s[3:]
	}
	return append(buf, s[0]), s[1:]
}

// copyPlainPortably is the twin of the vector kernel. It takes eight bytes at a time while
// none of them is in any stopSet.
func copyPlainPortably(dst []byte, s string, stops *stopSet) (plain int) {
	for len(s) >= 8 && plain < len(s) {
		at := min(plain, len(s)-8) // the last word overlaps the one before
		word := binary.LittleEndian.Uint64(mem.Bytes(s)[at:])
		// Setting one bit makes " equal to &, and another < equal to >.
		quotes, angles := (word|4*ones)^'&'*ones, (word|2*ones)^'>'*ones
		if (word|(word-' '*ones)|((word^'\\'*ones)-ones)|(quotes-ones)|(angles-ones))&(0x80*ones) != 0 {
			break
		}
		binary.LittleEndian.PutUint64(dst[at:], word)
		plain = at + 8
	}
	for ; plain < len(s) && !stops.has(s[plain]); plain++ {
		dst[plain] = s[plain]
	}
	return plain
}
