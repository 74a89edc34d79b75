package main

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/fxamacker/cbor/v2"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name:  "cbor",
		order: 120,
		about: "Decoding the corpus from CBOR into structs: our speed as a multiple of fxamacker/cbor's.",
		run:   runCBOR,
	})
	register(suite{
		name:  "cbor-keys",
		order: 121,
		about: "Decoding one CBOR map of 10,000 keys, and of 100,000. Linear growth is 10x.",
		run:   runCBORKeys,
	})
}

func runCBOR(h *harness) (*table, error) {
	inputs, err := corpus.All()
	if err != nil {
		return nil, err
	}
	// The library's defaults drop the fraction of a time, and stop at 32 levels.
	encoder, errEncoder := cbor.EncOptions{Time: cbor.TimeRFC3339Nano, TimeTag: cbor.EncTagRequired}.EncMode()
	peer, errPeer := cbor.DecOptions{MaxNestedLevels: 1000}.DecMode()
	if err := errors.Join(errEncoder, errPeer); err != nil {
		return nil, err
	}
	t := newTable(whole("MB/s"), ratio("vs fxamacker/cbor"))
	return t, h.each(inputs, func(in corpus.Input) (err error) {
		source, got := in.New(), in.NewOurs()
		if err := json.Unmarshal(in.Data, source); err != nil {
			return err
		}
		if in.Data, err = encoder.Marshal(source); err != nil {
			return err
		}
		if err := cborcodec.Unmarshal(in.Data, got); err != nil {
			return err
		}
		if err := compare.Values(source, got); err != nil {
			return err
		}
		times, err := h.race(
			func() error { return cborcodec.Unmarshal(in.Data, in.NewOurs()) },
			func() error { return peer.Unmarshal(in.Data, in.New()) },
		)
		if err != nil {
			return err
		}
		t.add(in.Name, throughput(in, times[0]), times[1].over(times[0]).median())
		return nil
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
