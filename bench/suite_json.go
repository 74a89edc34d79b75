package main

import (
	"bytes"

	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/generated"
	"github.com/gocodable/gocodable/bench/handwritten"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// In all of these, goccy works on tagged structs without methods.
func init() {
	matchup{
		name: "json", order: 1,
		decodes: "JSON into structs", encodes: "Structs into JSON, neither escaping HTML",
		ours: ours, peer: goccy, reference: standard,
		inputs: workload,
	}.register()
	matchup{
		order: 1, inputs: workload, peer: goccy,
		ours: library{name: ours.name, unmarshal: func(data []byte, dst any) error {
			return jsoncodec.Unmarshal(data, dst, codable.MaxDepth(100))
		}},
	}.registerSuite("json-option", "JSON into structs, with an option in our call", decoding)
	matchup{
		order: 1, inputs: workload, peer: goccy,
		ours: library{name: ours.name, unmarshal: func(data []byte, dst any) error {
			return jsoncodec.Read(bytes.NewReader(data), dst)
		}},
	}.registerSuite("json-read", "JSON into structs, from a reader in our call", decoding)
	matchup{
		order: 1, inputs: workload,
		ours: oursFor(jsoncodec.Backend(), codable.EscapeHTML()),
		peer: library{name: goccy.name, marshal: gojson.Marshal},
	}.registerSuite("json-escape", "Structs into JSON, both escaping HTML", encoding)
	matchup{
		order: 1, inputs: workload,
		ours: oursFor(jsoncodec.Backend(), codable.Indent("  ")),
		peer: library{name: goccy.name, marshal: func(v any) ([]byte, error) {
			return gojson.MarshalIndentWithOption(v, "", "  ", gojson.DisableHTMLEscape())
		}},
	}.registerSuite("json-indent", "Structs into JSON, both indenting", encoding)
	matchup{
		name: "handwritten", order: 2,
		decodes: "Hand-written DecodeFrom", encodes: "Hand-written EncodeTo",
		ours: ours, peer: goccy, reference: standard,
		inputs: handwritten.Inputs,
	}.register()
	matchup{
		name: "generated", order: 3,
		decodes: "Generated DecodeFrom", encodes: "Generated EncodeTo",
		ours: ours, peer: goccy, reference: standard,
		inputs: generated.Inputs,
	}.register()
}
