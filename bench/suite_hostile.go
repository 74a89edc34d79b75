package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "hostile",
		order: 210,
		about: "Refusing a million levels, three million digits, a length that lies, and references that multiply.",
		run:   runHostile,
	})
}

// An attack is a decode that must end with a DecodingError.
type attack struct {
	name   string
	decode op
}

func attacks() []attack {
	const million = 1_000_000
	levels := func(open string) string { return strings.Repeat(open, million) }
	digits := strings.Repeat("7", 3*million)
	on := func(b codable.Backend, what, input string) attack {
		codec, data := codable.New(b), []byte(input)
		return attack{b.Name() + "_" + what, func() error { return codec.Unmarshal(data, new(any)) }}
	}
	inMemory := func(what string, source any) attack {
		return attack{"any_" + what, func() error { return anycodec.Unmarshal(source, new(any)) }}
	}
	var deep, shared any
	for range million {
		deep = []any{deep}
	}
	for range 40 {
		shared = []any{shared, shared}
	}
	aliases := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	var references [][]byte
	for i := range byte(40) {
		references = append(references, []byte{0xa2, i + 1, i + 1})
	}
	return []attack{
		on(jsoncodec.Backend(), "levels", levels("[")),
		on(jsoncodec.Backend(), "digits", digits),
		on(json5codec.Backend(), "levels", levels("[")),
		on(json5codec.Backend(), "digits", digits),
		on(yamlcodec.Backend(), "levels", levels("- ")),
		on(yamlcodec.Backend(), "digits", digits),
		on(yamlcodec.Backend(), "references", aliases),
		on(tomlcodec.Backend(), "levels", "a="+levels("[")),
		on(tomlcodec.Backend(), "digits", "a="+digits),
		on(cborcodec.Backend(), "levels", levels("\x81")),
		on(cborcodec.Backend(), "digits", "\xc2\x5a"+string(binary.BigEndian.AppendUint32(nil, uint32(len(digits))))+digits),
		on(cborcodec.Backend(), "length", "\x9a\x7f\xff\xff\xff\x00"),
		on(msgpackcodec.Backend(), "levels", levels("\x91")),
		on(msgpackcodec.Backend(), "length", "\xdd\x7f\xff\xff\xff\x00"),
		on(plistcodec.Backend(), "levels", "<plist>"+levels("<array>")),
		on(plistcodec.Backend(), "digits", "<plist><integer>"+digits+"</integer></plist>"),
		on(plistcodec.Backend(), "length", binaryPlist([]byte("\xaf\x12\x7f\xff\xff\xff"))),
		on(plistcodec.Backend(), "references", binaryPlist(append(references, []byte{0x09})...)),
		inMemory("levels", deep),
		inMemory("digits", json.Number(digits)),
		inMemory("references", shared),
	}
}

// binaryPlist lays out a few small objects, of which the first is the top one.
func binaryPlist(objects ...[]byte) string {
	data, offsets := []byte("bplist00"), []byte{}
	for _, object := range objects {
		data, offsets = append(data, object...), append(offsets, byte(len(data)))
	}
	trailer := append(bytes.Repeat([]byte{0}, 6), 1, 1)
	for _, field := range []int{len(objects), 0, len(data)} {
		trailer = binary.BigEndian.AppendUint64(trailer, uint64(field))
	}
	return string(data) + string(offsets) + string(trailer)
}

func runHostile(h *harness) (*table, error) {
	t := newTable(amount("ms"), amount("Peak MB"))
	for _, a := range attacks() {
		if !h.filter.MatchString(a.name) {
			continue
		}
		refusal := func() error {
			if err := a.decode(); codable.Errors(err) == nil {
				return fmt.Errorf("%s: no DecodingError, but %w", a.name, err)
			}
			return nil
		}
		times, err := h.race(refusal)
		if err != nil {
			return nil, err
		}
		peak, err := peakHeapUse(refusal)
		if err != nil {
			return nil, err
		}
		t.add(a.name, 1e3*times[0].median(), megabytes(peak.bytes))
	}
	return t, nil
}
