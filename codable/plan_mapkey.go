package codable

import (
	stdencoding "encoding"
	stderrors "errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// mapKeys is how the keys of a map become text and come back. A function is
// nil if the type has no such way.
type mapKeys struct {
	*plan
	parse       decodeFunc
	format      func(p mem.Ptr) (string, error)
	areIntegers bool
}

func (ps *planSet) mapKeys(t reflect.Type) mapKeys {
	k := mapKeys{plan: ps.compile(t, fields.Style{})}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		k.parse, k.format = decodeString, func(p mem.Ptr) (string, error) { return *mem.At[string](p), nil }
		if methodsOf(t).decodeFrom { // such as an enum
			k.parse = k.callDecodeFrom
		}
	case zero.CanInt() || zero.CanUint():
		k.parse, k.format, k.areIntegers = k.parseInteger, k.formatInteger, true
	}
	pointer := reflect.PointerTo(t)
	if pointer.Implements(reflect.TypeFor[stdencoding.TextUnmarshaler]()) {
		k.parse = k.callUnmarshalText
	}
	if pointer.Implements(reflect.TypeFor[stdencoding.TextMarshaler]()) {
		k.format, k.areIntegers = k.formatText, false
	}
	return k
}

// mayCollide reports whether two keys can have one text.
func (k mapKeys) mayCollide() bool { return k.hasMethods || k.Kind() == reflect.Struct }

func (k mapKeys) parseInteger(s *decoding, key int, p mem.Ptr) {
	text := string(s.doc.Text(key))
	if digits := strings.TrimLeft(text, "+-"); s.doc.IsIntKey(key) && len(digits) > 1 && digits[0] == '0' {
		s.corrupt(key, ErrInvalidValue, "an integer key with a leading zero may be octal or decimal")
		return
	}
	var err error
	if v := k.Value(p); v.CanInt() {
		var i int64
		i, err = strconv.ParseInt(text, 10, k.Bits())
		v.SetInt(i)
	} else {
		var u uint64
		u, err = strconv.ParseUint(text, 10, k.Bits())
		if _, asSigned := strconv.ParseInt(text, 10, 64); err != nil && asSigned == nil {
			err = strconv.ErrRange
		}
		v.SetUint(u)
	}
	if stderrors.Is(err, strconv.ErrRange) {
		s.corrupt(key, ErrRange, fmt.Sprintf("the key does not fit %v", k.Kind()))
	} else if err != nil {
		s.mismatch(key, k.Kind().String()+" key")
	}
}

func (k mapKeys) formatInteger(p mem.Ptr) (string, error) {
	v := k.Value(p)
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10), nil
	}
	return strconv.FormatUint(v.Uint(), 10), nil
}

func (k mapKeys) formatText(p mem.Ptr) (string, error) {
	text, err := k.Pointer(p).(stdencoding.TextMarshaler).MarshalText()
	if err != nil {
		return "", &EncodingError{Err: err}
	}
	return string(text), nil
}
