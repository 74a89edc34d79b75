package main

import (
	"github.com/gocodable/gocodable/bench/generated"
	"github.com/gocodable/gocodable/bench/handwritten"
)

// In all three, goccy works on tagged structs without methods.
func init() {
	matchup{
		name: "json", order: 1,
		decodes: "JSON into structs", encodes: "Structs into JSON",
		ours: ours, peer: goccy, reference: standard,
		inputs: workload,
	}.register()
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
