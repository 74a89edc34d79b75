//go:build unix

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A costCase is a dense input of any size, and a way to decode it.
type costCase struct {
	name   string
	input  input
	decode func(data []byte) error
}

// An input returns a document of about that many bytes.
type input func(size int) []byte

// kilobyte is a struct that an empty object fills.
type kilobyte struct {
	A    int        `codable:"a,optional"`
	Rest [1016]byte `codable:"-"`
}

type (
	// in has its value under the key "a", for formats whose top value is an object.
	in[T any] struct {
		A T `codable:"a"`
	}
	lossy struct {
		A []string `codable:"a,lossy"`
	}
	uniqueTree struct {
		A []uniqueTree `codable:"a,optional,unique"`
	}
	fork struct {
		L, R *fork
		V    int `codable:"v,optional"`
	}
	intMaps = []map[string]int
	structs = []kilobyte
)

func into[T any](b codable.Backend, opts ...codable.Option) func([]byte) error {
	return func(data []byte) error { return codable.New(b, opts...).Unmarshal(data, new(T)) }
}

func loading[T any](name string) func([]byte) error {
	return func(data []byte) error {
		_, err := config.Load[T](config.Bytes(name, data, nil))
		return err
	}
}

// repeat returns the input that has as many units as fit between a head and a tail.
func repeat(head, unit, tail string) input {
	return func(size int) []byte {
		data := append(make([]byte, 0, size+len(head)+len(unit)+len(tail)), head...)
		for len(data) < size {
			data = append(data, unit...)
		}
		return append(data, tail...)
	}
}

// numbered is repeat with a different short name for each # in the unit.
func numbered(head, unit, tail string) input {
	before, after, _ := strings.Cut(unit, "#")
	return func(size int) []byte {
		data := append(make([]byte, 0, size+len(head)+2*len(unit)+len(tail)+8), head...)
		for i := int64(0); len(data) < size; i++ {
			data = append(strconv.AppendInt(append(data, before...), i, 36), after...)
		}
		return append(data, tail...)
	}
}

// counted is repeat for a binary array, whose first byte is followed by its length.
func counted(first, unit string) input {
	return func(size int) []byte {
		return repeat(string(binary.BigEndian.AppendUint32([]byte(first), uint32(size/len(unit)))), unit, "")(size/len(unit)*len(unit) + 5)
	}
}

// references returns a binary property list: an array whose elements all refer to one object.
func references(object string) input {
	return func(size int) []byte {
		head := "bplist00" + "\x51a\x10\x01" + object
		top := len(head)
		data := repeat(string(binary.BigEndian.AppendUint32([]byte(head+"\xaf\x12"), uint32(size))), "\x02", "")(top + 6 + size)
		table := len(data)
		data = append(data, 8, 10, 12, byte(top), 0, 0, 0, 0, 0, 0, 1, 1)
		for _, field := range []int{4, 3, table} {
			data = binary.BigEndian.AppendUint64(data, uint64(field))
		}
		return data
	}
}

// forks has variables whose names lead far into a recursive struct, each by its own way.
func forks(size int) []byte {
	data := make([]byte, 0, size+2000)
	for i := 0; len(data) < size; i++ {
		data = append(data, strings.NewReplacer("0", "L_", "1", "R_").Replace(fmt.Sprintf("%016b", i))+strings.Repeat("L_", 480)+"V=1\n"...)
	}
	return data
}

// inMemory decodes a list with one element for each 16 bytes, which all are one map.
func inMemory[T any](data []byte) error {
	list, element := make([]any, len(data)/16), map[string]any{"a": 1}
	for i := range list {
		list[i] = element
	}
	return anycodec.Unmarshal(list, new(T), codable.MaxMemory(defaultLimit(len(data))))
}

func follow(data []byte) (err error) {
	chunks := func(yield func(string, error) bool) {
		for rest := data[:len(data)/10]; len(rest) > 0 && yield(string(rest[:min(16, len(rest))]), nil); {
			rest = rest[min(16, len(rest)):]
		}
		yield(`"]`, nil)
	}
	for _, err = range jsoncodec.FollowChunks[[]string](chunks) {
	}
	return err
}

func csvStream(data []byte) (err error) {
	for _, err = range csvcodec.Stream[any](bytes.NewReader(data)) {
		if err != nil {
			break
		}
	}
	return err
}

func cases() []costCase {
	json, json5, yaml, toml := jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend()
	cbor, msgpack, plist := cborcodec.Backend(), msgpackcodec.Backend(), plistcodec.Backend()
	xml, csv, form, env := xmlcodec.Backend(), csvcodec.Backend(), formcodec.Backend(), envcodec.Backend()
	ignore := codable.OnWarning(func(*codable.DecodingError) {})
	anchor := func(element string) string { return "z: &z [" + strings.Repeat(element, 1000) + "]\na: [" }
	steps := strings.Repeat(".a", 490)
	deepColumns := func(size int) []byte {
		return repeat(string(numbered("", "k#"+steps+",", "z\n")(10_000)), strings.Repeat("1,", 11)+"1\n", "")(size)
	}
	return []costCase{
		{"json_numbers_any", repeat("[", "0,", "0]"), into[any](json)},
		{"json_objects_any", repeat("[", `{"":0},`, "0]"), into[any](json)},
		{"json_keys_map", numbered("{", `"#":{},`, `"":{}}`), into[map[string]kilobyte](json)},
		{"json_structs", repeat("[", "{},", "{}]"), into[structs](json)},
		{"json_pointers", repeat("[", "{},", "{}]"), into[[]*kilobyte](json)},
		{"json_values", repeat("[", "0,", "0]"), into[[]codable.Value](json)},
		{"json_warnings", repeat(`{"a":[`, "0,", "0]}"), into[lossy](json, ignore)},
		{"json_unique", repeat(`{"a":[`, strings.Repeat(`{"a":[{},`, 490)+`{"a":[{}]}`+strings.Repeat("]}", 490)+",", "{}]}"), into[in[[]uniqueTree]](json)},
		{"json_follow", repeat(`["`, "words ", ""), follow},
		{"json5_objects_any", repeat("[", "{a:0},", "]"), into[any](json5)},
		{"json5_maps", repeat("[", "{a:0},", "]"), into[intMaps](json5)},
		{"json5_structs", repeat("[", "{},", "]"), into[structs](json5)},
		{"yaml_numbers_any", repeat("[", "1,", "]"), into[any](yaml)},
		{"yaml_pairs_any", repeat("[", "a:,", "]"), into[any](yaml)},
		{"yaml_maps", repeat("[", "a: 1,", "]"), into[intMaps](yaml)},
		{"yaml_structs", repeat("[", "{},", "]"), into[structs](yaml)},
		{"yaml_aliases_structs", repeat(anchor("{},")+strings.Repeat("*z,", 1000)+"]\n#", "-", ""), into[in[[]structs]](yaml)},
		{"yaml_aliases_any", repeat(anchor("1,"), "*z,"+strings.Repeat(" ", 400), "]"), into[any](yaml)},
		{"yaml_aliases_text", repeat(anchor("a"), "*z,", "]"), into[any](yaml)},
		{"toml_numbers_any", repeat("a=[", "1,", "]"), into[any](toml)},
		{"toml_dotted_any", numbered("", "#"+steps+"=1\n", ""), into[any](toml)},
		{"toml_maps", repeat("a=[", "{a=1},", "]"), into[in[intMaps]](toml)},
		{"toml_structs", repeat("", "[[a]]\n", ""), into[in[structs]](toml)},
		{"cbor_numbers_any", counted("\x9a", "\x00"), into[any](cbor)},
		{"cbor_lists_any", repeat("\x9f", "\x81\x81\x81\x80", "\xff"), into[any](cbor)},
		{"cbor_objects_any", counted("\x9a", strings.Repeat("\xa1\x60", 8)+"\xa0"), into[any](cbor)},
		{"cbor_maps", counted("\x9a", "\xa1\x60\x00"), into[intMaps](cbor)},
		{"cbor_structs", counted("\x9a", "\xa0"), into[structs](cbor)},
		{"msgpack_objects_any", counted("\xdd", "\x80"), into[any](msgpack)},
		{"msgpack_maps", counted("\xdd", "\x81\xa0\x00"), into[intMaps](msgpack)},
		{"msgpack_structs", counted("\xdd", "\x80"), into[structs](msgpack)},
		{"plist_references_any", references("\xd1\x00\x01"), into[any](plist)},
		{"plist_maps", references("\xd0"), into[intMaps](plist)},
		{"plist_structs", repeat("<plist><array>", "<dict/>", "</array></plist>"), into[structs](plist)},
		{"xml_elements_any", repeat("<r>", "<a/>", "</r>"), into[any](xml)},
		{"xml_names_map", numbered("<r>", "<a#/>", "</r>"), into[map[string]string](xml)},
		{"xml_attributes_any", repeat("<r>", `<a b=""/>`, "</r>"), into[any](xml)},
		{"xml_structs", repeat("<r>", "<a/>", "</r>"), into[in[structs]](xml)},
		{"csv_long_name_maps", repeat(strings.Repeat("n", 999)+"\n", "1\n", ""), into[[]map[string]string](csv)},
		{"csv_empty_cells_any", repeat("a,b,c,d,e,f,g,h,i\n", "1,,,,,,,,\n", ""), into[[]any](csv)},
		{"csv_deep_columns_any", deepColumns, into[[]any](csv)},
		{"csv_deep_columns_stream", deepColumns, csvStream},
		{"csv_deep_header_any", numbered("", "k#"+steps+",", "z\n"), into[[]any](csv)},
		{"csv_header_any", numbered("", "k#,", "z\n"), into[[]any](csv)},
		{"csv_same_names", repeat("", "a,", "a\n"), into[structs](csv)},
		{"csv_wide_row_any", repeat("a,b\n\"\n\"", ",", "\n"), into[[]any](csv)},
		{"csv_blank_lines", repeat("", "\n", "a\n1\n"), into[structs](csv)},
		{"csv_structs", repeat("a\n", "1\n", ""), into[structs](csv)},
		{"form_values_any", repeat("", "a&", ""), into[any](form)},
		{"form_steps_any", numbered("", "#"+steps+"&", ""), into[any](form)},
		{"form_keys_map", numbered("", "#&", ""), into[map[string]string](form)},
		{"form_structs", numbered("", "k#.a=1&", ""), into[map[string]kilobyte](form)},
		{"env_names_any", numbered("", "#=\n", ""), into[any](env)},
		{"env_names_map", numbered("", "K#=1\n", ""), into[map[string]string](env)},
		{"env_structs", repeat("A=[", "{},", "{}]"), into[in[structs]](env)},
		{"env_forks", forks, into[fork](env)},
		{"any_any", repeat("", " ", ""), inMemory[any]},
		{"any_maps", repeat("", " ", ""), inMemory[intMaps]},
		{"any_structs", repeat("", " ", ""), inMemory[structs]},
		{"config_numbers_any", repeat(`{"a":[`, "0,", "0]}"), loading[in[any]]("a.json")},
		{"config_keys_map", numbered("{", `"#":0,`, `"":0}`), loading[map[string]int]("a.json")},
		{"config_objects_any", repeat("a: [", "a:,", "]"), loading[in[any]]("a.yaml")},
		{"config_aliases", repeat(anchor("1,")+strings.Repeat("*z,", 2000)+"]\n#", "-", ""), loading[map[string]any]("a.yaml")},
		{"config_toml_maps", repeat("a=[", "{a=1},", "]"), loading[in[intMaps]]("a.toml")},
		{"config_structs", repeat(`{"a":[`, "{},", "{}]}"), loading[in[structs]]("a.json")},
	}
}
