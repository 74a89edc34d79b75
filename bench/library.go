package main

import (
	"encoding/json"
	"fmt"

	"github.com/bytedance/sonic"
	experiment "github.com/go-json-experiment/json"
	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A library is one JSON implementation.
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
		marshal:   func(v any) ([]byte, error) { return experiment.Marshal(v) },
	}
	goccy    = library{"goccy", gojson.Unmarshal, gojson.Marshal}
	sonicStd = library{"sonic", sonic.ConfigStd.Unmarshal, sonic.ConfigStd.Marshal}
	standard = library{"encoding/json", json.Unmarshal, json.Marshal}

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

// decoding is the task of decoding into a fresh value. The result must equal
// that of encoding/json.
var decoding task = func(lib library, in corpus.Input) (op, error) {
	fresh := in.New
	if lib.name == ours.name {
		fresh = in.NewOurs
	}
	want, got := in.New(), fresh()
	if err := json.Unmarshal(in.Data, want); err != nil {
		return nil, err
	}
	if err := lib.unmarshal(in.Data, got); err != nil {
		return nil, err
	}
	if err := compare.Values(want, got); err != nil {
		return nil, err
	}
	return func() error { return lib.unmarshal(in.Data, fresh()) }, nil
}

// encoding is the task of encoding the input's value into a new slice.
// encoding/json must read that back to an equal value.
var encoding task = func(lib library, in corpus.Input) (op, error) {
	value, back := in.New(), in.New()
	if err := json.Unmarshal(in.Data, value); err != nil {
		return nil, err
	}
	data, err := lib.marshal(value)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, back); err != nil {
		return nil, err
	}
	if err := compare.Values(value, back); err != nil {
		return nil, err
	}
	return func() error {
		_, err := lib.marshal(value)
		return err
	}, nil
}
