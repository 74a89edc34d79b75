package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/bytedance/sonic"
	experiment "github.com/go-json-experiment/json"
	experimentv1 "github.com/go-json-experiment/json/v1"
	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A library is one implementation of a format.
type library struct {
	name      string
	unmarshal func(data []byte, dst any) error
	marshal   func(v any) ([]byte, error)
}

var (
	ours = library{
		name:      "gocodable",
		unmarshal: func(data []byte, dst any) error { return jsoncodec.Unmarshal(data, dst) },
		marshal:   func(v any) ([]byte, error) { return jsoncodec.Marshal(v) },
	}
	jsonV2 = library{
		name:      "json v2",
		unmarshal: func(data []byte, dst any) error { return experiment.Unmarshal(data, dst) },
		marshal:   func(v any) ([]byte, error) { return experiment.Marshal(v, likeTheOthers) },
	}
	// By default json v2 leaves maps unsorted, and its omitempty also leaves out a pointer to an empty struct.
	likeTheOthers = experiment.JoinOptions(experiment.Deterministic(true), experimentv1.OmitEmptyWithLegacySemantics(true))

	// These three are told not to escape HTML, as ours and json v2 do not. README.md lists their defaults.
	goccy = library{"goccy", gojson.Unmarshal, func(v any) ([]byte, error) {
		return gojson.MarshalWithOption(v, gojson.DisableHTMLEscape())
	}}
	sonicStd = library{"sonic", sonic.ConfigStd.Unmarshal, sonicWithoutHTML.Marshal}
	standard = library{"encoding/json", json.Unmarshal, func(v any) ([]byte, error) {
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(v)
		return out.Bytes(), err
	}}
	// sonicWithoutHTML has the rest of what sonic.ConfigStd does when it encodes.
	sonicWithoutHTML = sonic.Config{SortMapKeys: true, CompactMarshaler: true, ValidateString: true}.Froze()

	everyLibrary = []library{ours, goccy, sonicStd, jsonV2, standard}
)

// A task turns a library and an input into an op, having checked that the
// library does the work correctly.
type task func(library, corpus.Input) (op, error)

// ops returns the task's op for each library.
func (t task) ops(in corpus.Input, libs ...library) ([]op, error) {
	var ops []op
	for _, lib := range libs {
		do, err := t(lib, in)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lib.name, err)
		}
		ops = append(ops, do)
	}
	return ops, nil
}

// The tasks for JSON, which encoding/json checks.
var decoding, encoding = decodingLike(standard), encodingLike(standard)

// decodingLike returns the task of decoding into a fresh value. The reference
// library translates the input into its format, and its result is the right one.
func decodingLike(reference library) task {
	return func(lib library, in corpus.Input) (op, error) {
		fresh := in.New
		if lib.name == ours.name {
			fresh = in.NewOurs
		}
		data, err := translate(in, reference)
		if err != nil {
			return nil, err
		}
		want, got := in.New(), fresh()
		if err := errors.Join(reference.unmarshal(data, want), lib.unmarshal(data, got)); err != nil {
			return nil, err
		}
		if err := compare.Values(want, got); err != nil {
			return nil, err
		}
		return func() error { return lib.unmarshal(data, fresh()) }, nil
	}
}

// translate returns the input in the format of a library.
func translate(in corpus.Input, to library) ([]byte, error) {
	if to.name == standard.name {
		return in.Data, nil
	}
	value := in.New()
	if err := json.Unmarshal(in.Data, value); err != nil {
		return nil, err
	}
	return to.marshal(value)
}

// encodingLike returns the task of encoding the input's value into a new slice.
// The reference library must read that back as it reads its own output.
func encodingLike(reference library) task {
	return func(lib library, in corpus.Input) (op, error) {
		value := in.New()
		if err := json.Unmarshal(in.Data, value); err != nil {
			return nil, err
		}
		want, got := in.New(), in.New()
		if err := roundTrip(value, want, reference, reference); err != nil {
			return nil, err
		}
		if twin := in.NewOurs(); lib.name == ours.name && reflect.TypeOf(twin) != reflect.TypeOf(value) {
			if err := ours.unmarshal(in.Data, twin); err != nil {
				return nil, err
			}
			value = twin
		}
		if err := roundTrip(value, got, lib, reference); err != nil {
			return nil, err
		}
		if err := compare.Values(want, got); err != nil {
			return nil, err
		}
		return func() error {
			_, err := lib.marshal(value)
			return err
		}, nil
	}
}

func roundTrip(value, back any, writer, reader library) error {
	data, err := writer.marshal(value)
	if err != nil {
		return err
	}
	return reader.unmarshal(data, back)
}

// oursFor returns gocodable as a library for the format of a backend.
func oursFor(backend codable.Backend, opts ...codable.Option) library {
	codec := codable.New(backend, opts...)
	return library{ours.name, codec.Unmarshal, codec.Marshal}
}
