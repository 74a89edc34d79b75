package mirror

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/fields"
)

// Get returns the value in v at a key path such as server.ports[0] or
// labels["a.b"]. Keys match fields as in decoding, aliases included. It returns
// a secret too.
//
// A path that leads nowhere gives a [codable.ErrorList].
func Get(v any, path string) (any, error) { return jsonTag.Get(v, path) }

// Get is [Get] with the keys of the tag.
func (tag Tag) Get(v any, path string) (found any, err error) {
	w, err := tag.walker(path, nil)
	if err != nil {
		return nil, err
	}
	w.arrive = func(v reflect.Value, _ fields.Style) error {
		found = v.Interface()
		return nil
	}
	err = w.walk(reflect.ValueOf(&v).Elem(), 0, fields.Style{})
	return found, err
}

// Set replaces the value at a key path, in what dst points to, with text. If it
// fails, it has changed nothing.
//
// The text is decoded with the field's format and enum, the type's own methods
// and opts, and a fault is a [codable.ErrorList] with the whole path. A struct,
// map or list takes JSON, without unknown keys. The text null clears a pointer,
// slice, map, interface or Optional, except one of a string.
//
// What is missing on the way is made, with its defaults: a nil pointer, a map's
// entry, or the element just past a slice's end. The methods of the values on
// the way are not run, so their checks are not either.
func Set(dst any, path, text string, opts ...codable.Option) error {
	return jsonTag.Set(dst, path, text, opts...)
}

// Set is [Set] with the keys of the tag.
func (tag Tag) Set(dst any, path, text string, opts ...codable.Option) error {
	v := reflect.ValueOf(dst)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return fmt.Errorf("mirror: Set needs a pointer that is not nil, not %T", dst)
	}
	w, err := tag.walker(path, opts)
	if err != nil {
		return err
	}
	w.writes = true
	w.arrive = func(v reflect.Value, style fields.Style) error {
		decoded, err := w.decodeText(v.Type(), style, text)
		if err == nil {
			v.Set(decoded)
		}
		return err
	}
	return w.walk(v.Elem(), 0, fields.Style{})
}

func (tag Tag) walker(path string, opts []codable.Option) (*walker, error) {
	steps, err := errors.ParsePath(path)
	if err != nil {
		return nil, fmt.Errorf("mirror: %w", err)
	}
	codec := codable.New(source{tag}, opts...).With(codable.StartAt(""), codable.RejectUnknownKeys())
	settings, err := codec.Settings()
	if err != nil {
		return nil, err
	}
	w := &walker{tag: tag, codec: codec, path: steps}
	if len(steps) > settings.MaxDepth {
		detail := fmt.Sprintf("the path has more than %d steps", settings.MaxDepth)
		return nil, w.fault(0, codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrLimit, Detail: detail})
	}
	return w, nil
}
