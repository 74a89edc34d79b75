package main

import "github.com/gocodable/gocodable/bench/corpus"

func init() {
	register(suite{
		name:  "structs",
		order: 10,
		about: "Decoding into tagged structs: our speed as a multiple of each library's.",
		run:   runStructs,
	})
}

func runStructs(h *harness) (*table, error) {
	inputs, err := corpus.All()
	if err != nil {
		return nil, err
	}
	return h.speedTable(decoding, inputs)
}
