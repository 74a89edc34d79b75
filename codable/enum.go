package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/enum"
)

type (
	signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
)

// DecodeEnum is the DecodeFrom of a string or integer type that has only the
// allowed values. Any other is an [ErrInvalidValue] that lists them.
func DecodeEnum[T ~string | signed | unsigned](d Decoder, dst *T, allowed ...T) error {
	var before T
	if dst != nil {
		before = *dst
	}
	return d.frame().DecodeEnum(dst, func() ([]string, Kind) {
		if slices.Contains(allowed, *dst) {
			return nil, KindInvalid
		}
		*dst = before
		return spellings(allowed)
	})
}

// EncodeEnum is the EncodeTo that goes with [DecodeEnum].
func EncodeEnum[T ~string | signed | unsigned](e Encoder, v T, allowed ...T) error {
	i := slices.Index(allowed, v)
	if i < 0 {
		return e.output().Fail(ErrInvalidValue, enum.Expected(spellings(allowed)))
	}
	return e.output().EncodeFields(&allowed[i]) // not &v, which would move v to the heap
}

// spellings returns the values as they stand in a document, whatever their
// String methods say.
func spellings[T any](values []T) (texts []string, kind Kind) {
	texts, kind = make([]string, len(values)), KindNumber
	for i, value := range values {
		if v := reflect.ValueOf(value); v.Kind() == reflect.String {
			texts[i], kind = v.String(), KindString
		} else {
			texts[i] = fmt.Sprintf("%d", any(value))
		}
	}
	return texts, kind
}
