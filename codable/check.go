package codable

import (
	"errors"
	"reflect"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Check returns all that is wrong with the type of v under this Codec, one mistake to a
// line, or nil. It is meant for a test, and looks at the type, not at the value. It finds:
//
//   - bad tags, defaults that do not fit, and fields that cannot be coded, of which a
//     call reports only the first;
//   - an interface without a [Union] or a [DecodeFunc], which a call finds only when data
//     reaches it;
//   - validate and binding tags, if [ValidatorTags] is not given;
//   - a method for this format that cannot be called, such as EncodeMsgpack;
//   - once those are mended, what the format has against the type, such as two fields with
//     one environment variable.
//
// Inside a type that decodes itself, it looks only at tags and methods.
func (c *Codec) Check(v any) error {
	if err := c.config().Err(); err != nil {
		return err
	}
	if v == nil {
		return errors.New("codable: Check needs a value of the type, or a pointer to one, not nil")
	}
	options := c.config().Scope()
	mistakes := decode.Audit(options.Call, options.Of(reflect.TypeOf(v), model.Decoding))
	if mistakes == nil {
		return c.checkByBackend(c.Target(reflect.TypeOf(v)))
	}
	return errors.Join(mistakes...)
}

// checkByBackend returns the mistake that a backend finds in a type before it needs any data.
func (c *Codec) checkByBackend(target storage.Target) error {
	backend, looksAtTarget := c.config().Backend.(UntypedBackend)
	if !looksAtTarget {
		return nil
	}
	var b storage.Builder
	b.Reset(&c.config().Settings, 0)
	b.SetTarget(target)
	if mistake, ok := errors.AsType[*model.FieldError](backend.Parse(nil, &b)); ok {
		return mistake
	}
	return nil
}
