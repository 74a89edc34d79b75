package backendtest

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// A holder puts a value where every format can have one.
type holder[T any] struct {
	V T `codable:"v"`
}

type member struct {
	Name string `codable:"name"`
	Age  int8   `codable:"age"`
}

type team struct {
	Active  bool                `codable:"active"`
	Lead    *member             `codable:"lead"`
	Members []member            `codable:"members"`
	Scores  map[string][]uint16 `codable:"scores"`
	Share   float64             `codable:"share"`
	Title   string              `codable:"title"`
}

func sampleTeam() team {
	return team{
		Active:  true,
		Lead:    &member{"Ada", 36},
		Members: []member{{"Zoë", 29}, {"李雷", -1}},
		Scores:  map[string][]uint16{"may": {1, 500}, "june": {65535}},
		Share:   0.25,
		Title:   "first \"line\"",
	}
}

// texts look like another type, or like syntax, in some format.
var texts = []string{
	"", " ", " padded ", "null", "~", "true", "no", "on", "12", "0042", "1.10", "1e3", "0x1F", "1:30", "NaN", ".inf",
	"2001-12-14", "<<", "- a", "a: b", "a #b", "a.b", "a[0]", "[a]", "{a}", "*a", "&a", "!a", "---", "// a", "/* a */",
	"a=b&c", "100%", "a+b", "a,b;c", `"`, "'", `"""`, `\n`, "<a>&amp;]]>", "a\tb", "a\nb", "a\n", "\n a\n\n", "a\r\nb",
	"é", "日本語", "שלום", "😀", "a\u2028b", "a\u0085b", "\ufeffa", strings.Repeat("long ", 60),
}

// When a format may refuse a value.
const (
	never  = false
	always = true
)

func (k *kit) values() []check {
	keyed := map[string]string{}
	for _, text := range texts {
		keyed[text] = text
	}
	huge, _ := new(big.Int).SetString("-123456789012345678901234567890", 10)
	moment := time.Date(2024, 2, 29, 23, 59, 58, 0, time.UTC)
	fraction := time.Second / 2
	if k.WholeSeconds {
		fraction = 0
	}
	return []check{
		roundTrip(k, "struct", never, sampleTeam()),
		held(k, "bools", never, []bool{true, false}),
		held(k, "integers", never, []int64{0, 1, -1, 23, 24, -33, 127, 128, 255, 256, -129, 65536, 1 << 32, 1<<53 + 1, math.MaxInt64, math.MinInt64}),
		held(k, "largest uint64", k.NoBigNumbers, uint64(math.MaxUint64)),
		held(k, "big integer", k.NoBigNumbers, huge),
		held(k, "floats", never, []float64{0, 1, -2.5, 0.1, 1e21, 1e-7, math.Pi, math.MaxFloat64, math.SmallestNonzeroFloat64}),
		held(k, "float32", never, []float32{0.1, 2.5000002, 16777216, math.MaxFloat32, math.SmallestNonzeroFloat32}),
		held(k, "negative zero", never, math.Copysign(0, -1)),
		held(k, "infinities", always, []float64{math.Inf(1), math.Inf(-1)}),
		held(k, "NaN", always, math.NaN()),
		held(k, "strings", never, texts),
		held(k, "keys", k.NamedElements, keyed),
		held(k, "control characters", always, map[string]string{"\x00\x1b": "\x00\x01\x1b\x7f\ufffe"}),
		held(k, "long string", never, strings.Repeat("é", 40_000)),
		held(k, "integer keys", k.NamedElements, map[int]string{-1: "a", 0: "b", 1000: "c"}),
		held(k, "bytes", never, [][]byte{{}, {0}, {0xff, 0xfe, 'a'}, []byte("1234")}),
		held(k, "time", never, moment),
		held(k, "time with a zone and a fraction", always, moment.Add(fraction).In(time.FixedZone("", 5*3600+1800))),
		held(k, "zero time", always, time.Time{}),
		held(k, "duration", never, 90*time.Second),
		held(k, "nested arrays", never, [][][]int{{{1}, {2, 3}}, {{4}}}),
		held(k, "long array", never, slices.Repeat([]int{1, 2, 3}, 100)),
		unless(k.NamedElements, held(k, "empty array", k.NoEmpty, []int{})),
		unless(!k.NamedElements, held(k, "nil array", never, []int(nil))),
		held(k, "empty object", k.NoEmpty, map[string]int{}),
		unless(k.NamedElements, held(k, "empty elements", k.NoEmpty, []map[string][]int{{}, {"a": {}}})),
		unless(!k.NamedElements, held(k, "empty and nil elements", never, []map[string][]int{{}, {"a": nil}})),
		held(k, "null element", k.NoNull, []*int{new(1), nil, new(3)}),
		roundTrip(k, "nil member", k.NoNull, team{Members: []member{{}}, Scores: sampleTeam().Scores}),
		roundTrip(k, "empty document", k.NoEmpty, map[string]int{}),
		roundTrip(k, "array on top", k.ObjectOnTop, []int{1, 2}),
		roundTrip(k, "string on top", k.ObjectOnTop, "a"),
		roundTrip(k, "number on top", k.ObjectOnTop, 12),
		k.on("integer into a float", object{"v", 12}, func(data []byte) error { return expect(k, data, holder[float64]{12}) }),
		k.on("whole float into an integer", object{"v", 2.5e6}, func(data []byte) error { return expect(k, data, holder[int]{2500000}) }),
		unless(k.Flat, k.on("into any", object{"v", array{true, int64(720575940379279361), 1.5, "a", object{"b", "12"}}}, k.intoAny)),
		k.on("key order", object{"b", 1, "c", 2, "a", 3}, k.keyOrder),
		unless(k.NoNull, held(k, "null member", never, codable.Null[int]())), // "nil member" covers the others
		unless(k.Flat, check{"through a Value", k.throughValue}),
	}
}

func held[T any](k *kit, name string, mayRefuse bool, v T) check {
	return roundTrip(k, name, mayRefuse, holder[T]{v})
}

// roundTrip checks that v comes back as it was, with and without indentation.
func roundTrip[T any](k *kit, name string, mayRefuse bool, v T) check {
	with := func(opts ...codable.Option) error {
		data, err := k.codec.With(opts...).Marshal(v)
		if _, typed := errors.AsType[*codable.EncodingError](err); mayRefuse && typed && errors.Is(err, codable.ErrUnsupported) {
			return nil
		} else if err != nil {
			return fmt.Errorf("encoding: %w", err)
		}
		return about(data, expect(k, data, v))
	}
	return check{name, func() error { return errors.Join(with(), with(codable.Indent("    "))) }}
}

// same is reflect.DeepEqual, but for the values that it misjudges.
func same(a, b any) bool {
	switch a := a.(type) {
	case holder[time.Time]:
		return a.V.Equal(b.(holder[time.Time]).V)
	case holder[*big.Int]:
		return a.V != nil && a.V.Cmp(b.(holder[*big.Int]).V) == 0
	case holder[float64]: // NaN, and the sign of zero
		return fmt.Sprint(a) == fmt.Sprint(b)
	}
	return reflect.DeepEqual(a, b)
}

func (k *kit) intoAny(data []byte) error {
	want := []any{true, int64(720575940379279361), 1.5, "a", map[string]any{"b": "12"}}
	if k.Untyped {
		want[0], want[1], want[2] = "true", "720575940379279361", "1.5"
	}
	return expect(k, data, map[string]any{"v": want})
}

func (k *kit) keyOrder(data []byte) error {
	v, err := codable.Decode[codable.Value](k.codec, data)
	order := ""
	for key := range v.Members() {
		order += key
	}
	if err == nil && order != "bca" && !k.NotBytes {
		return fmt.Errorf("got the keys in the order %q, want bca", order)
	}
	return err
}

// throughValue checks that what was parsed, Boxes and all, can be written again.
func (k *kit) throughValue() error {
	data, err := k.codec.Marshal(sampleTeam())
	if err != nil {
		return err
	}
	v, err := codable.Decode[codable.Value](k.codec, data)
	if err != nil {
		return about(data, err)
	}
	if data, err = k.codec.Marshal(v); err != nil {
		return err
	}
	return about(data, expect(k, data, sampleTeam()))
}
