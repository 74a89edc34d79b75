package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// DecodeEnum is the DecodeFrom of a string or integer type that has only the
// allowed values. Any other is an [ErrInvalidValue] that lists them.
func DecodeEnum[T ~string | signed | unsigned](d Decoder, dst *T, allowed ...T) error {
	return d.frame().within(func(s *decoding, n int) {
		pl, p, ok := s.target(dst, true)
		if !ok {
			return
		}
		a, before := s.attempt(), *dst
		if pl.derived.decode(s, n, p); !s.failed(a) && !s.isNull(n) && !slices.Contains(allowed, *dst) {
			*dst = before
			texts, kind := spellings(allowed)
			s.notAmong(n, texts, kind)
		}
	})
}

// EncodeEnum is the EncodeTo that goes with [DecodeEnum].
func EncodeEnum[T ~string | signed | unsigned](e Encoder, v T, allowed ...T) error {
	i := slices.Index(allowed, v)
	return e.output().writeSingle(func(e *encoding) error {
		if i < 0 {
			return &EncodingError{Err: ErrInvalidValue, Detail: oneOf(spellings(allowed))}
		}
		return e.plans.of((*T)(nil)).pointee.derived.encode(e, mem.Of(&allowed[i]))
	})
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
