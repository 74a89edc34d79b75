package main

import "github.com/gocodable/gocodable/bench/corpus"

func init() {
	register(suite{
		name:  "any",
		order: 40,
		about: "Decoding into any: our speed as a multiple of each library's.",
		run:   runAny,
	})
}

func runAny(h *harness) (*table, error) {
	inputs, err := anyInputs()
	if err != nil {
		return nil, err
	}
	return h.speedTable(decoding, inputs)
}

func anyInputs() ([]corpus.Input, error) {
	inputs, err := corpus.All()
	for i, in := range inputs {
		inputs[i] = corpus.NewInput[any](in.Name, in.Data)
	}
	return inputs, err
}
