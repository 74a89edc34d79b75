package main

import "github.com/gocodable/gocodable/bench/shapes"

func init() {
	register(suite{
		name:  "shapes",
		order: 80,
		about: "Decoding generated documents unlike the corpus: our speed as a multiple of each library's.",
		run:   runShapes,
	})
}

func runShapes(h *harness) (*table, error) {
	return h.speedTable(decoding, shapes.All())
}
