// Package plaintext serves the writers of formats without types. [Format.Encode] collects the
// value and checks that it reads back, and [Of] gives the text of each scalar.
package plaintext

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// IsNull reports whether n is null, or stands for an empty document.
func IsNull(doc *storage.Document, n int) bool { return doc.Is(n, storage.KindNull) || doc.IsBlank(n) }

// CheckLeftOut returns an error if null n, a field of owner, would not be read back from no key.
func CheckLeftOut(doc *storage.Document, n int, owner target.Shape, field target.Field) error {
	// A type that codes itself may not need the keys that its fields do.
	isNeeded := owner.Kind() == target.Struct && field.Declared && !field.Optional
	if isNeeded || field.NullDiffersFromAbsent() {
		return Unsupported(doc, n, "the format has no null, and an absent key would not be read as one here; tag the field omitzero to leave it out")
	}
	return nil
}

// CheckEmpty returns an error if n, which is written as empty text, would not be read back from that.
func CheckEmpty(doc *storage.Document, n int, field target.Field) error {
	if field.EmptyDiffersFromAbsent() {
		return Unsupported(doc, n, "an empty value would be read as an absent one here")
	}
	return nil
}

// Of returns scalar n as the text that storage.PlainTextResolver reads back.
func Of(doc *storage.Document, n int) (string, error) {
	if doc.Is(n, storage.KindString) {
		return string(doc.Text(n)), nil
	}
	if v, ok := doc.Int(n); ok {
		return strconv.FormatInt(v, 10), nil
	}
	if box, ok := doc.Box(n).(storage.Opaque); ok {
		return ofOpaque(doc, n, box)
	}
	switch v, err := doc.Scalar(n, storage.KindInvalid); {
	case err != nil:
		return "", &errors.EncodingError{Path: doc.Path(n), Err: err}
	case v.Kind() == storage.KindString:
		return string(v.Text()), nil
	case v.Kind() == storage.KindBool:
		return strconv.FormatBool(v.Bool()), nil
	case v.Kind() == storage.KindBytes:
		return base64.StdEncoding.EncodeToString(v.Text()), nil
	case v.Kind() == storage.KindNumber && v.IsFinite():
		return v.Literal(), nil
	case v.Kind() == storage.KindNumber:
		return "", Unsupported(doc, n, "NaN and infinity need a float format")
	case v.Kind() == storage.KindTime:
		if text, err := formats.AppendRFC3339(nil, v.Time()); err == nil {
			return string(text), nil
		}
		return "", Unsupported(doc, n, "the time does not fit "+time.RFC3339)
	}
	return "", Unsupported(doc, n, "the format has no "+doc.Kind(n).String()+" here")
}

func ofOpaque(doc *storage.Document, n int, box storage.Opaque) (string, error) {
	m, ok := box.(encoding.TextMarshaler)
	if !ok {
		return "", Unsupported(doc, n, fmt.Sprintf("the format has no form for %T", box))
	}
	text, err := m.MarshalText()
	if err != nil {
		return "", &errors.EncodingError{Path: doc.Path(n), Err: err}
	}
	return string(text), nil
}

// Unsupported returns the error for value n, which the format cannot hold.
func Unsupported(doc *storage.Document, n int, detail string) error {
	return &errors.EncodingError{Path: doc.Path(n), Err: errors.ErrUnsupported, Detail: detail}
}
