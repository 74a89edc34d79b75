package main

import (
	"reflect"
	"strconv"

	"github.com/fxamacker/cbor/v2"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	// The library's defaults drop the fraction of a time, stop at 32 levels, and put a map[any]any in an any.
	encoder, _ := cbor.EncOptions{Time: cbor.TimeRFC3339Nano, TimeTag: cbor.EncTagRequired}.EncMode() // the options are valid
	decoder, _ := cbor.DecOptions{MaxNestedLevels: 1000, DefaultMapType: reflect.TypeFor[map[string]any]()}.DecMode()
	peer := library{"fxamacker/cbor", decoder.Unmarshal, encoder.Marshal}
	matchup{
		name: "cbor", order: 4,
		decodes: "CBOR into structs", encodes: "Structs into CBOR",
		ours: oursFor(cborcodec.Backend()), peer: peer, reference: peer,
		inputs: portableWorkload,
	}.register()
	register(suite{
		name:  "cbor-keys",
		order: 121,
		about: "Decoding one CBOR map of 10,000 keys, and of 100,000. Linear growth is 10x.",
		run:   runCBORKeys,
	})
}

func runCBORKeys(h *harness) (*table, error) {
	keys := map[string]func(i int) any{
		"text_keys":    func(i int) any { return "key" + strconv.Itoa(i) },
		"integer_keys": func(i int) any { return i },
	}
	inputs := []corpus.Input{
		corpus.NewInput[map[string]int]("text_keys", nil),
		corpus.NewInput[map[int]int]("integer_keys", nil),
	}
	t := newTable(amount("ms at 10,000"), amount("ms at 100,000"), ratio("Time growth"))
	return t, h.each(inputs, func(in corpus.Input) error {
		var ops []op
		for _, size := range []int{100_000, 10_000} {
			members := make(map[any]int, size)
			for i := range size {
				members[keys[in.Name](i)] = i
			}
			data, err := cbor.Marshal(members)
			if err != nil {
				return err
			}
			ops = append(ops, func() error { return cborcodec.Unmarshal(data, in.New()) })
		}
		times, err := h.race(ops...)
		if err != nil {
			return err
		}
		t.add(in.Name, 1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median())
		return nil
	})
}
