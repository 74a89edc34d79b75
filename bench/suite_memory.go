package main

import "github.com/gocodable/gocodable/bench/corpus"

func init() {
	register(suite{
		name:  "memory",
		order: 20,
		about: "Heap use per decode into structs, with warm pools. Here a lower ratio is better.",
		run:   runMemory,
	})
}

func runMemory(h *harness) (*table, error) {
	inputs, err := everyInput()
	if err != nil {
		return nil, err
	}
	t := newTable(whole("Bytes"), whole("goccy bytes"), ratio("Bytes ratio"),
		whole("Allocs"), whole("goccy allocs"), ratio("Allocs ratio"))
	return t, h.each(inputs, func(in corpus.Input) error {
		ops, err := decoding.ops(in, ours, goccy)
		if err != nil {
			return err
		}
		uses, err := heapUses(warmHeapUse, ops)
		if err != nil {
			return err
		}
		our, their := uses[0], uses[1]
		t.add(in.Name, our.bytes, their.bytes, our.bytes/their.bytes, our.allocs, their.allocs, our.allocs/their.allocs)
		return nil
	})
}
