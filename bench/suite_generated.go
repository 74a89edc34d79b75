package main

import (
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/generated"
)

func init() {
	register(suite{
		name:  "generated",
		order: 35,
		about: "Methods written by codablegen against json v2 and our own synthesis, both on tagged structs.",
		run:   runGenerated,
	})
}

func runGenerated(h *harness) (*table, error) {
	inputs, err := generated.Inputs()
	if err != nil {
		return nil, err
	}
	t := newTable(whole("MB/s"), ratio("vs json v2"), ratio("vs synthesized"), whole("Allocs"), whole("Synthesized allocs"))
	return t, h.each(inputs, func(in corpus.Input) error {
		twin, plain := in, in
		twin.New, plain.NewOurs = in.NewOurs, in.New
		if err := h.addTwinRow(t, "decode", decoding, in, plain); err != nil {
			return err
		}
		return h.addTwinRow(t, "encode", encoding, twin, plain)
	})
}

// addTwinRow races a type with methods against the plain one.
func (h *harness) addTwinRow(t *table, name string, work task, twin, plain corpus.Input) error {
	withMethods, err := work(ours, twin)
	if err != nil {
		return err
	}
	others, err := work.ops(plain, jsonV2, ours)
	if err != nil {
		return err
	}
	times, err := h.race(withMethods, others[0], others[1])
	if err != nil {
		return err
	}
	uses, err := heapUses(warmHeapUse, []op{withMethods, others[1]})
	if err != nil {
		return err
	}
	t.add(plain.Name+" "+name, throughput(plain, times[0]), times[1].over(times[0]).median(), times[2].over(times[0]).median(),
		uses[0].allocs, uses[1].allocs)
	return nil
}
