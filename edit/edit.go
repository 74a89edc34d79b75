// Package edit changes the text of a file through its Go type, and keeps every other byte:
// comments, unknown keys, the order of keys, and the spelling of values.
//
//	err := edit.File("app.yaml", func(s *Settings) error {
//		s.Server.Port = 9000
//		return nil
//	})
//
// [Update] does the same for text in memory. [Set] and [Delete] take a path and need no type.
// The formats are JSON, JSON with comments, JSON5, YAML, TOML and .env, and any other whose
// backend is a [codable.EditingBackend]. To pick one document of a YAML stream, give the
// option yamlcodec.Document.
//
// New text follows the style of its neighbours. A comment on the line of a deleted value, or
// directly above it, goes with it.
//
// Each function reads its result back before it returns. If it cannot make exactly the
// change that was asked for, it gives a [*codable.EncodingError] with the path and the reason,
// whose cause is [codable.ErrUnsupported]. It never writes the whole file anew.
package edit

import (
	stderrors "errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

// Update decodes data into a T, calls change, and returns data with only the differences
// between the encodings of the T before and after. Lists are compared by content. An error
// of change is returned as it is.
//
// If data does not decode, or the changed T breaks its constraints, the error is a
// [codable.ErrorList]. Data without any values, or without the path of [codable.StartAt], need
// not decode, as change may fill it.
func Update[T any](data []byte, b codable.Backend, change func(*T) error, opts ...codable.Option) ([]byte, error) {
	e, err := newEditor(b, opts)
	if err != nil {
		return nil, err
	}
	defer e.close()
	if change == nil {
		return nil, stderrors.New("edit: the function is nil")
	}
	if e.redactsSecrets() {
		return nil, stderrors.New("edit: RedactSecrets would write a mask in place of a secret; leave the option out")
	}
	e.isTyped = true
	userTypes := e.typesByUserCode(reflect.TypeFor[T]())
	e.allowUnset(reflect.TypeFor[T](), userTypes)
	v := new(T)
	text, err := e.decode(data, v)
	if start := descend(text, e.path); err != nil && text.Doc != nil && (start.Doc == nil || start.Kind() == codable.KindNull || isEmpty(start)) {
		v, e.fillsEmptyText = defaults[T](e), true
	} else if err != nil {
		return nil, err
	}
	before, err := e.encode(v)
	if err != nil && !e.fillsEmptyText {
		return nil, err
	}
	if err := change(v); err != nil {
		return nil, err
	}
	after, err := e.encode(v)
	if err != nil {
		return nil, err
	}
	e.shape = target.Of(text.Doc.Target())
	e.secrets = secret.NewValueFilter((*model.Codec)(e.codec).Config().Scope().Set, v, len(e.path))
	var got *T // what the latest text decodes to
	read := func(data []byte) (state, error) {
		got = new(T)
		text, err := e.decode(data, got, ignoringWarnings)
		if err != nil {
			return state{data: data, text: text}, err
		}
		value, err := e.encode(got)
		return state{data, text, value}, err
	}
	original := state{data, text, before}
	result, err := e.reach(after, original, read)
	if got == nil && e.fillsEmptyText {
		got = defaults[T](e)
	} else if got == nil { // the text has not changed
		_, _ = read(data)
	}
	if err == nil {
		err = checkMasks(e, userTypes, original, v, got)
	}
	if stderrors.Is(err, codable.ErrUnsupported) { // the faults of decoding have lost their secrets already
		return nil, e.secrets.Error(err)
	} else if err != nil {
		return nil, err
	}
	return result, nil
}

// defaults returns the T of a text without values.
func defaults[T any](e *editor) *T {
	v := new(T)
	// Even this may fail, but it gives the defaults. The result of the edit is checked in full.
	_, _ = e.decode(nil, v, codable.AllowMissing(), codable.StartAt(""))
	return v
}

// ignoringWarnings is for reading a result back, as the caller has had the warnings of the input.
var ignoringWarnings = codable.OnWarning(func(*codable.DecodingError) {})

// Set returns data with v at a path such as server.ports[0] or labels["a.b"]. Keys match
// exactly. It makes the objects that are missing or null on the way, and an index just past
// the end of a list appends. If the path has a list or an object already, only what differs
// from v changes.
//
// In a .env file the path is a variable's name, and db.host also stands for DB_HOST. A list
// or an object is written there as JSON.
func Set(data []byte, b codable.Backend, path string, v any, opts ...codable.Option) ([]byte, error) {
	e, current, err := open(data, b, path, opts)
	if err != nil {
		return nil, err
	}
	defer e.close()
	value, err := e.encode(v)
	if err != nil {
		return nil, e.withPath(err)
	}
	if e.lacksTypes && len(e.path) > 0 && value.IsContainer() {
		return setAsJSON(data, b, path, v, opts)
	}
	if e.isNullFree && value.Kind() == codable.KindNull {
		return nil, refusal(e.path, "the format has no null; use Delete")
	}
	return e.reach(value, current, e.parse)
}

// setAsJSON is Set for a list or an object in one variable.
func setAsJSON(data []byte, b codable.Backend, path string, v any, opts []codable.Option) ([]byte, error) {
	text, err := jsoncodec.Marshal(v, append(slices.Clip(opts), codable.StartAt(""), codable.Indent(""))...)
	if err != nil {
		return nil, err
	}
	return Set(data, b, path, string(text), opts...)
}

// Delete returns data without the member or element at a path as for [Set]. If there is
// none, it returns data as it is.
func Delete(data []byte, b codable.Backend, path string, opts ...codable.Option) ([]byte, error) {
	if path == "" {
		return nil, stderrors.New("edit: Delete needs a path")
	}
	e, current, err := open(data, b, path, opts)
	if err != nil {
		return nil, err
	}
	defer e.close()
	if current.value.Doc == nil {
		return slices.Clone(data), nil
	}
	result, err := e.step(splice.Value{}, current, e.parse)
	return result.data, err
}

// open starts an edit of the value at a path.
func open(data []byte, b codable.Backend, path string, opts []codable.Option) (*editor, state, error) {
	steps, err := errors.ParsePath(path)
	if err != nil {
		return nil, state{}, err
	}
	e, err := newEditor(b, opts)
	if err != nil {
		return nil, state{}, err
	}
	e.path, e.codec = slices.Concat(e.path, steps), e.codec.With(codable.StartAt(""))
	current, err := e.parse(data)
	if e.lacksTypes && len(e.path) > 0 {
		e.path = codable.Path{variable(current.text, e.path)}
		current.value = child(current.text, e.path[0])
	}
	return e, current, err
}

// variable returns the name that a path stands for in a file of variables. That is the path as
// it is if the file has such a name. Otherwise db.host is DB_HOST, as it would be to a type.
func variable(text splice.Value, path codable.Path) codable.CodingKey {
	literal := codable.CodingKey{Name: path.String()}
	if len(path) == 1 && !path[0].IsIndex {
		literal = path[0]
	}
	usual := codable.CodingKey{Name: strings.ToUpper(strings.ReplaceAll(literal.Name, ".", "_"))}
	if child(text, literal).Doc == nil && (len(path) > 1 || child(text, usual).Doc != nil) {
		return usual
	}
	return literal
}
