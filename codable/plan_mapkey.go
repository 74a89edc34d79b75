package codable

import (
	stdencoding "encoding"
	stderrors "errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// mapKeys is how the keys of a map become text and come back. A function is
// nil if the type has no such way.
type mapKeys struct {
	*plan
	parse  decodeFunc
	format func(e *encoding, p mem.Ptr) (key string, isInt bool, err error)
}

func (ps *planSet) mapKeys(t reflect.Type) mapKeys {
	k := mapKeys{plan: ps.compile(t, fields.Style{})}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		k.parse, k.format = decodeString, formatString
	case zero.CanInt() || zero.CanUint():
		k.parse, k.format = k.parseInteger, k.formatInteger
	}
	methods := methodsOf(t)
	if ps.keyHas(t, fields.UnmarshalText) {
		k.parse = k.callUnmarshalText
	} else if methods.decodeFrom && k.parse != nil { // such as an enum
		k.parse = k.parseByMethod
	}
	if ps.keyHas(t, fields.MarshalText) {
		k.format = k.formatText
	} else if methods.encodeTo && k.format != nil {
		k.format = k.formatByMethod
	}
	return k
}

// keyHas reports whether a method stands for all of a key, as a promoted one need not.
func (ps *planSet) keyHas(t reflect.Type, m fields.Method) bool {
	embedded, isSole := fields.Sole(t, ps.tag)
	return m.DeclaredBy(t) || isSole && ps.keyHas(embedded.Type, m)
}

// mayCollide reports whether two keys can have one text.
func (k mapKeys) mayCollide() bool { return k.hasMethods || k.Kind() == reflect.Struct }

func (k mapKeys) parseInteger(s *decoding, key int, p mem.Ptr) {
	text, err := s.doc.IntegerKey(key)
	if err != nil {
		s.boxFault(key, err)
		return
	}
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

// parseByMethod lets an integer type find its number in the key.
func (k mapKeys) parseByMethod(s *decoding, key int, p mem.Ptr) {
	outer := s.leniency
	s.leniency = max(outer, quoting)
	k.callDecodeFrom(s, key, p)
	s.leniency = outer
}

func formatString(_ *encoding, p mem.Ptr) (string, bool, error) {
	return *mem.At[string](p), false, nil
}

func (k mapKeys) formatInteger(_ *encoding, p mem.Ptr) (string, bool, error) {
	v := k.Value(p)
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10), true, nil
	}
	return strconv.FormatUint(v.Uint(), 10), true, nil
}

func (k mapKeys) formatText(_ *encoding, p mem.Ptr) (string, bool, error) {
	text, err := k.Pointer(p).(stdencoding.TextMarshaler).MarshalText()
	if err != nil {
		return "", false, &EncodingError{Err: err}
	}
	return string(text), false, nil
}

func (k mapKeys) formatByMethod(e *encoding, p mem.Ptr) (string, bool, error) {
	doc, err := e.record(func() error { return k.callEncodeTo(e, p) })
	if err != nil {
		return "", false, err
	}
	switch v, _ := doc.Scalar(0, KindString); {
	case v.Kind() == KindString:
		return string(v.Text()), false, nil
	case v.Kind() == KindNumber && v.IsInteger():
		return v.Literal(), true, nil
	}
	return "", false, storage.Unsupported("a key is a string or an integer, but %v writes itself as %v", k.Type.Type, doc.Kind(0))
}
