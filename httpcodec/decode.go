package httpcodec

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
)

// Decode returns the T that the request holds, or the zero T and an error. See [Unmarshal].
func Decode[T any](r *http.Request, opts ...codable.Option) (T, error) {
	var v, zero T
	if err := Unmarshal(r, &v, opts...); err != nil {
		return zero, err
	}
	return v, nil
}

// Unmarshal decodes the path values, query, headers, cookies and body of a request into what dst
// points to. With [codable.Patch] the body is a merge patch for it.
//
// Bad data gives a [codable.ErrorList], and a body that is too large, of another media type or cut
// off gives a [*Problem]. [WriteError] answers with either. Any other error is the program's.
//
// A body may have 1 MiB, or 32 MiB with files, unless [codable.MaxSize] says otherwise. Uploaded
// files are removed when the request's context ends, or at once after an error.
func Unmarshal(r *http.Request, dst any, opts ...codable.Option) error {
	t := reflect.TypeOf(dst)
	switch {
	case r == nil || r.URL == nil:
		return errors.New("httpcodec: the request or its URL is nil")
	case t == nil || t.Kind() != reflect.Pointer || reflect.ValueOf(dst).IsNil():
		return fmt.Errorf("httpcodec: Unmarshal needs a pointer to a value, not %T", dst)
	}
	return decoderFor(t.Elem()).with(opts).decode(r, dst)
}

// A decoder reads requests into one type, with fixed options. It has a codec for each format of
// the body, and makes it when a request first needs it.
type decoder struct {
	goType reflect.Type
	// plain is the type's decoder without options. It is nil in that one.
	plain   *decoder
	options []codable.Option
	usual   [usualFormats]atomic.Pointer[codec]
}

// The formats that need no option.
const (
	asJSON = iota
	asForm
	asQuery
	usualFormats
)

// A codec is the options for one format of the body, and the binding under them.
type codec struct {
	*binding
	base *codable.Codec
}

func (c *codec) config() *model.Config { return configOf(c.base) }

var plainDecoders sync.Map // reflect.Type to *decoder

func decoderFor(t reflect.Type) *decoder {
	d, ok := plainDecoders.Load(t)
	if !ok {
		d, _ = plainDecoders.LoadOrStore(t, &decoder{goType: t})
	}
	return d.(*decoder)
}

func (d *decoder) with(opts []codable.Option) *decoder {
	if len(opts) == 0 {
		return d
	}
	return &decoder{goType: d.goType, plain: d, options: opts}
}

// codec returns the codec for one of the usual formats.
func (d *decoder) codec(which int) *codec {
	if c := d.usual[which].Load(); c != nil {
		return c
	}
	var base *codable.Codec
	switch {
	case which == asQuery:
		base = d.codec(asForm).base.With(queryIsBody)
	case d.plain != nil:
		base = d.plain.codec(which).base.With(d.options...)
	case which == asForm:
		base = d.newBase(formcodec.Backend())
	default:
		base = d.newBase(jsoncodec.Backend())
	}
	c := d.bind(base)
	d.usual[which].Store(c)
	return c
}

// codecOf returns the codec for one of the [Formats].
func (d *decoder) codecOf(f format) *codec { return d.bind(d.newBase(f.backend).With(d.options...)) }

var queryIsBody = codable.Option(model.NamedOption("httpcodec: the query is the body", 0, func(c *model.Config) {
	c.Rules.QueryIsBody, c.UnknownKeys = true, model.IgnoreUnknown
}))

// emptyIsAbsent concerns only text from a form or a parameter, and so changes nothing in a typed body.
var emptyIsAbsent = codable.Option(model.NamedOption("httpcodec: empty is absent", 0, func(c *model.Config) { c.EmptyIsAbsent = true }))

func (d *decoder) newBase(b codable.Backend) *codable.Codec {
	request := d.goType
	if request.Kind() == reflect.Pointer {
		request = request.Elem()
	}
	return codable.New(b, codable.ValidatorTags(), decodingFiles, option(func(c *model.Config) {
		c.Rules.Request, c.MaxSize = model.Request{GoType: request}, 0 // the default size depends on the body's media type
	}))
}

func (d *decoder) bind(base *codable.Codec) *codec {
	config := configOf(base)
	if err := config.Err(); err != nil {
		return &codec{&binding{mistake: err}, base}
	}
	b := bindingOf(config.Scope().Of(d.goType, model.Decoding))
	if config.Start != nil && (b.parameters != nil || b.whole != nil || b.hasFiles) {
		return &codec{&binding{mistake: errors.New("httpcodec: StartAt does not go with in= or files: use the tag option path=")}, base}
	}
	if b.parameters != nil && !config.EmptyIsAbsent {
		return d.bind(base.With(emptyIsAbsent))
	}
	return &codec{b, base}
}

func (d *decoder) decode(r *http.Request, dst any) error {
	in := requests.Get().(*request)
	in.Request = r
	err := in.receive(d)
	if err == nil {
		err = in.decodeInto(dst)
	}
	if err != nil && in.ownForm != nil {
		_ = in.ownForm.RemoveAll() // the error that led here says more
	}
	in.release()
	return err
}
