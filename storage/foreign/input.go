package foreign

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/validate"
	"github.com/gocodable/gocodable/storage"
)

// An Input is the value that a [Coding] decodes. It is valid until Decode returns.
type Input decode.Frame

func (in *Input) frame() *decode.Frame { return (*decode.Frame)(in) }

// Place returns the document and the node of the value.
func (in *Input) Place() (doc *storage.Document, n int) { return in.frame().Place() }

// Take is Place for a method that reads the value by itself, so that no key in it is unknown.
func (in *Input) Take() (doc *storage.Document, n int) {
	in.frame().TakeWhole()
	return in.Place()
}

// Settings returns those of the call.
func (in *Input) Settings() *storage.Settings { return &in.frame().Scope().Settings }

// Decode decodes the value into what dst points to.
func (in *Input) Decode(dst any) error { return in.frame().Decode(dst) }

// DecodeFields is Decode as if the type of dst had no methods.
func (in *Input) DecodeFields(dst any) error { return in.frame().DecodeFields(dst) }

// CallBack is Decode for the function that a method is given to decode with. An any gets the Go
// types of retype, unless the call's [Library] has chosen its own. The unknown keys of the
// value are reported even if the method then fails, as they may be why it does.
func (in *Input) CallBack(dst any, retype Retyping) error {
	err := in.frame().CallBack(dst)
	library := in.frame().Scope().Rules.Library
	if v, ok := dst.(*any); ok && err == nil && (library == nil || library.Retype == nil) {
		if doc, n := in.Place(); reflect.ValueOf(*v).Kind() != reflect.Pointer {
			*v = retype.apply(*v, doc, n)
		}
	}
	return err
}

// Text returns the value if it is a string, and the text of a number or a bool.
func (in *Input) Text() (string, error) { return in.frame().Text() }

// Copy returns the value in a form that outlives the call. It does not count as reading it.
func (in *Input) Copy() (v codable.Value) {
	doc, n := in.Place()
	*mem.At[model.Datum](mem.Of(&v)) = model.Datum{Doc: doc.Extract(n), Scope: in.frame().Scope()}
	return v
}

// Load decodes into dst another document, under the options in force. See [codable.Codec.Load].
func (in *Input) Load(size int, fill func(*storage.Builder) error, dst any) error {
	config := in.frame().Scope().Config()
	config.Start = nil
	return in.Relocate(decode.Load(&config, size, fill, dst))
}

// Validate checks the constraints and hooks inside what dst points to, after a method has
// left its fields to a library that knows nothing of them.
func (in *Input) Validate(dst any) error {
	options, v := in.frame().Scope(), reflect.ValueOf(dst)
	return in.Relocate(validate.Parts(options.Call, options.Of(v.Type().Elem(), model.Decoding), v.UnsafePointer(), in.frame().Has))
}

// FaultAt returns e as a fault at node n, which lies in the value.
func (in *Input) FaultAt(n int, e *errors.DecodingError) error { return in.frame().FaultAt(n, e) }

// Relocate takes the error of a method that was given the value as a document of its
// own. If the method has used this library on that, each of its faults moves to its
// place in the whole input.
func (in *Input) Relocate(err error) error { return in.frame().Relocate(err) }

// ErrExpired is the error for a function of a method's argument that is called too late.
var ErrExpired = model.ErrExpired
