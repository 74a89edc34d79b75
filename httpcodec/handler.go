package httpcodec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/schema"
)

// An Endpoint is the [http.Handler] of a typed function. It knows its types, so [OpenAPI] can describe it.
type Endpoint struct {
	decoder *decoder
	encoder *encoder
	result  reflect.Type
	status  int
	// call decodes the request, and returns the address of the function's result.
	call func(*http.Request) (result any, err error)
}

// Handler returns an Endpoint that decodes each request into an In, calls f, and writes the
// result or the error. The options hold for both directions. [Status] sets the status. To set
// headers, such as Location, give Out a method SetHeaders(http.Header).
//
// If f fails to decode other data than the request, such as another service's answer, that is
// no fault of the client, and gets status 500.
//
// Handler panics if a type or an option has a mistake, as [http.ServeMux.Handle] does for a pattern.
func Handler[In, Out any](f func(context.Context, In) (Out, error), opts ...codable.Option) *Endpoint {
	if f == nil {
		panic("httpcodec: Handler needs a function, not nil")
	}
	opts = slices.Clone(opts)
	e := &Endpoint{decoder: decoderFor(reflect.TypeFor[In]()).with(opts), encoder: newEncoder(opts), result: reflect.TypeFor[Out]()}
	e.status = int(setting[statusSetting](e.config()))
	if e.status == 0 && e.result.Kind() == reflect.Struct && e.result.NumField() == 0 {
		e.status = http.StatusNoContent
	}
	e.status = cmp.Or(e.status, http.StatusOK)
	if err := e.check(); err != nil {
		panic(fmt.Errorf("httpcodec: Handler from %v to %v: %w", e.decoder.goType, e.result, err))
	}
	e.call = func(r *http.Request) (any, error) {
		var in In
		if err := e.decoder.decode(r, &in); err != nil {
			return nil, err
		}
		out, err := f(r.Context(), in)
		return &out, withoutForeignFaults(err)
	}
	return e
}

func (e *Endpoint) config() *model.Config { return configOf(e.encoder.codecs[0]) }

// check returns the first mistake in the types, in any format that they are read or written in.
func (e *Endpoint) check() error {
	d := e.decoder
	if err := cmp.Or(d.codec(asJSON).mistake, checkStatus(e.status), d.codec(asForm).mistake); err != nil {
		return err
	}
	codecs := []*codec{d.codec(asJSON), d.codec(asQuery)}
	for _, f := range formatsIn(e.config()) {
		codecs = append(codecs, d.codecOf(f))
	}
	for _, c := range codecs {
		if c.mistake != nil {
			return c.mistake
		}
		mistakes := decode.Audit(&c.config().Call, c.Type)
		if patched := patchedBy(c.whole); patched != nil {
			mistakes = append(mistakes, decode.Audit(&c.config().Call, c.whole.Type.For(patched))...)
		}
		if mistakes != nil {
			return errors.Join(mistakes...)
		}
	}
	_, err := schema.ForType(e.result, like(e.config()), schema.Output())
	return err
}

// withoutForeignFaults keeps the faults of other data than the request from passing for the client's.
// Those of codable.Validate have neither a source nor a position, and stay.
func withoutForeignFaults(err error) error {
	isForeign := func(e *codable.DecodingError) bool {
		switch model.Source(e.Source) {
		case model.InPath, model.InQuery, model.InHeader, model.InCookie, model.InBody:
			return false
		}
		return e.Source != "" || e.Position != codable.Position{}
	}
	if _, hasStatus := errors.AsType[statusError](err); !hasStatus && slices.ContainsFunc(codable.Errors(err), isForeign) {
		return errors.New(err.Error())
	}
	return err
}

// ServeHTTP answers one request.
func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.MultipartForm == nil {
		defer func() {
			if r.MultipartForm != nil {
				_ = r.MultipartForm.RemoveAll() // the answer has been sent
			}
		}()
	}
	var a answer
	result, err := e.call(r)
	if err == nil {
		a, err = e.encoder.encode(r, e.status, result)
	}
	if err != nil {
		WriteError(w, r, err)
		return
	}
	setHeaders(w.Header(), result)
	_ = a.send(w, r) // it fails only if the client has gone
}

// setHeaders calls the SetHeaders method of the value at an address, if that has one.
func setHeaders(h http.Header, address any) {
	for v := reflect.ValueOf(address); (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil(); v = v.Elem() {
		if setter, ok := v.Interface().(interface{ SetHeaders(http.Header) }); ok {
			setter.SetHeaders(h)
			return
		}
	}
}
