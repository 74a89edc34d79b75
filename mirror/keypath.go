package mirror

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
)

// Get returns the value in v at a key path such as server.ports[0] or
// labels["a.b"]. Keys match fields as in decoding, aliases included. It returns
// a secret too.
//
// A path that leads nowhere gives a [codable.ErrorList].
func Get(v any, path string) (any, error) { return jsonTag.Get(v, path) }

// Get is [Get] with the keys of the tag.
func (tag Tag) Get(v any, path string) (any, error) {
	w := new(walker)
	err := w.run(reflect.ValueOf(&v).Elem(), tag, path, nil)
	return w.found, err
}

// Set replaces the value at a key path, in what dst points to, with text. If it fails, it
// has changed nothing, also in a lossy field.
//
// The text is typed text, as in docs/tags.md#typed-text, and JSON in it may have no unknown
// keys. It is decoded with the field's format, enum and constraints, the type's own methods,
// the CodingOptions of the types on the way, and opts, of which Patch has no effect. A fault
// is a [codable.ErrorList] with the whole path.
//
// What is missing on the way is made, with its defaults: a nil pointer, a map's entry, or
// the element just past a slice's end. A collection on the way must keep to its maxitems
// and unique. Its minitems, and the DecodeFrom and ValidateDecoded of a struct on the way,
// have to wait until the value is complete: call [codable.Validate] after the last Set.
func Set(dst any, path, text string, opts ...codable.Option) error {
	return jsonTag.Set(dst, path, text, opts...)
}

// Set is [Set] with the keys of the tag.
func (tag Tag) Set(dst any, path, text string, opts ...codable.Option) error {
	v := reflect.ValueOf(dst)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return fmt.Errorf("mirror: Set needs a pointer that is not nil, not %T", dst)
	}
	w := &walker{writes: true, text: text}
	err := w.run(v.Elem(), tag, path, opts)
	if err != nil {
		w.changes.Restore(0)
	}
	return err
}

// run parses the path, and follows it from v.
func (w *walker) run(v reflect.Value, tag Tag, path string, opts []codable.Option) (err error) {
	if w.path, err = errors.ParsePath(path); err != nil {
		return fmt.Errorf("mirror: %w", err)
	}
	config := tag.config(append(slices.Clip(opts), codable.StartAt(""), codable.RejectUnknownKeys())...)
	w.config = config
	if err := config.Err(); err != nil {
		return err
	}
	if len(w.path) > config.MaxDepth {
		detail := fmt.Sprintf("the path has more than %d steps", config.MaxDepth)
		return w.fault(0, codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrLimit, Detail: detail})
	}
	if err = w.walk(v, place{Type: config.Scope().Of(v.Type(), model.Decoding)}); err != nil {
		return secret.NewValueFilter(config.Scope().Set, v.Interface(), 0).Error(err)
	}
	return nil
}
