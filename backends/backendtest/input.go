package backendtest

import (
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// An object is keys and values in turn. Unlike a map it has an order, and can
// repeat a key.
type object []any

// An array holds objects, arrays and whatever the engine can encode.
type array []any

// write returns the document of v. It goes past the engine, which would refuse
// to write some of the inputs.
func (k *kit) write(v any) ([]byte, error) {
	settings, err := k.codec.With(codable.MaxDepth(2*deep), codable.Indent("  ")).Settings()
	if err != nil {
		return nil, err
	}
	return k.backend.Encode(nil, &settings, func(w storage.Writer) error { return k.emit(w, v) })
}

func (k *kit) emit(w storage.Writer, v any) (err error) {
	then := func(step func() error) {
		if err == nil {
			err = step()
		}
	}
	switch v := v.(type) {
	case object:
		then(w.BeginObject)
		for i := 0; i < len(v); i += 2 {
			then(func() error { return w.Key(v[i].(string)) })
			then(func() error { return k.emit(w, v[i+1]) })
		}
		then(w.EndObject)
	case array:
		then(w.BeginArray)
		for _, element := range v {
			then(func() error { return k.emit(w, element) })
		}
		then(w.EndArray)
	default:
		return k.codec.Emit(w, v)
	}
	return err
}

// on returns a check of the document of input, which it shows on failure.
func (k *kit) on(name string, input any, run func(data []byte) error) check {
	return check{name, func() error {
		data, err := k.write(input)
		if err != nil {
			return fmt.Errorf("writing the input: %w", err)
		}
		return about(data, run(data))
	}}
}

func about(data []byte, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\ninput: %.400q", err, data)
}

// read returns the faults of decoding data into a T.
func read[T any](k *kit, data []byte, opts ...codable.Option) error {
	return k.codec.With(opts...).Unmarshal(data, new(T))
}

// expect checks that data decodes to want.
func expect[T any](k *kit, data []byte, want T, opts ...codable.Option) error {
	got, err := codable.Decode[T](k.codec.With(opts...), data)
	if err == nil && !same(got, want) {
		return fmt.Errorf("got %#v, want %#v", got, want)
	}
	return err
}

// A fault is an error that a check expects: its path, and its kind or cause.
type fault struct {
	path string
	is   error
}

func expectFaults(err error, want ...fault) error {
	got := codable.Errors(err)
	ok := len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = got[i].Path.String() == want[i].path && errors.Is(got[i], want[i].is)
	}
	if !ok {
		return unexpected(err, fmt.Sprintf("the faults %v", want))
	}
	return nil
}

func (f fault) String() string { return fmt.Sprintf("(%s: %v)", f.path, f.is) }

// expectCause checks that err is a fault with the cause, at any path.
func expectCause(err, cause error) error {
	if len(codable.Errors(err)) == 0 || !errors.Is(err, cause) {
		return unexpected(err, fmt.Sprintf("a DecodingError with the cause %q", cause))
	}
	return nil
}

func unexpected(err error, want string) error {
	if err == nil {
		return fmt.Errorf("got no error, want %s", want)
	}
	return fmt.Errorf("got the error %q, want %s", err.Error(), want)
}
