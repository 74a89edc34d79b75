package decode

import (
	"bytes"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// This file has the rules for single values in formats without types, where a person has
// typed the text.

// withoutPadding drops the spaces around such text.
func (s *State) withoutPadding(text []byte) []byte {
	if s.EmptyIsAbsent {
		return bytes.TrimSpace(text)
	}
	return text
}

// An integerChecker is a storage.Resolver that refuses some numbers only as integers. In a
// spreadsheet, the integer 1.000 is more likely a thousand than one.
type integerChecker interface{ CheckInteger(text string) error }

// mayBeInteger reports a fault and returns false if the format of number n refuses it as an integer.
func (s *State) mayBeInteger(n int) bool {
	if !s.doc.Is(n, storage.KindString) {
		return true
	}
	if _, err := strconv.ParseInt(mem.View(s.doc.Text(n)), 10, 64); err == nil { // the usual case needs no Box
		return true
	}
	unquoted, _ := s.doc.Box(n).(storage.Unquoted)
	if checker, ok := unquoted.Resolver.(integerChecker); ok {
		if err := checker.CheckInteger(unquoted.Text); err != nil {
			s.boxFault(n, err)
			return false
		}
	}
	return true
}

// localLayouts has the times without an offset that the inputs of an HTML form send, and that people type.
var localLayouts = []string{"2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateTime, "15:04", time.TimeOnly, "2006-01"}

// adviceOnTime returns what to add to the message for text that is not a time in RFC 3339, or "".
func (s *State) adviceOnTime(text []byte, format *formats.Time) string {
	if !s.EmptyIsAbsent || format.Kind() != storage.KindTime {
		return ""
	}
	text = bytes.TrimSpace(text)
	for _, layout := range localLayouts {
		if _, err := time.Parse(layout, string(text)); err == nil {
			return `; this one has no offset, and is read as UTC if the field has the tag codable:",format=` + layout + `"`
		}
	}
	if _, ok := format.FromText(bytes.Replace(text, []byte(" "), []byte("+"), 1)); ok {
		return "; a space stands for the offset's +, which is %2B in a URL"
	}
	return ""
}

// fileModeDecoder reads the text 0644 or 0o644 as octal, in every format.
// Any other number with a leading zero is
// decimal, but the mode 644 is never what its writer meant by 0644.
func fileModeDecoder() decodeFunc {
	decodeUint32 := unsignedDecoder[uint32]()
	return func(s *State, n int, p mem.Ptr) {
		var text string
		if s.doc.Is(n, storage.KindString) {
			text = strings.TrimSpace(string(s.doc.Text(n)))
		}
		if len(text) < 2 || text[0] != '0' {
			decodeUint32(s, n, p)
		} else if mode, err := strconv.ParseUint(strings.TrimPrefix(text[1:], "o"), 8, 32); err == nil {
			*mem.At[fs.FileMode](p) = fs.FileMode(mode)
		} else {
			s.corrupt(n, errors.ErrInvalidValue, "expected a file mode in octal, such as 0644")
		}
	}
}
