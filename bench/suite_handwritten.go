package main

import (
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/handwritten"
)

func init() {
	register(suite{
		name:  "handwritten",
		order: 30,
		about: "Hand-written DecodeFrom methods against json v2 and our own synthesized decoding, both on tagged structs.",
		run:   runHandwritten,
	})
}

func runHandwritten(h *harness) (*table, error) {
	inputs, err := handwritten.Inputs()
	if err != nil {
		return nil, err
	}
	t := newTable(whole("MB/s"), ratio("vs json v2"), ratio("vs synthesized"),
		whole("Allocs"), whole("json v2 allocs"), whole("Synthesized allocs"))
	return t, h.each(inputs, func(in corpus.Input) error {
		ops, err := decoding.ops(in, ours, jsonV2)
		if err != nil {
			return err
		}
		// The plain types show what the containers cost beyond the result.
		in.NewOurs = in.New
		synthesized, err := decoding(ours, in)
		if err != nil {
			return err
		}
		ops = append(ops, synthesized)

		times, err := h.race(ops...)
		if err != nil {
			return err
		}
		uses, err := heapUses(warmHeapUse, ops)
		if err != nil {
			return err
		}
		t.add(in.Name, throughput(in, times[0]), times[1].over(times[0]).median(), times[2].over(times[0]).median(),
			uses[0].allocs, uses[1].allocs, uses[2].allocs)
		return nil
	})
}
