package codable_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	keyedOut   = codable.KeyedEncodingContainer
	unkeyedOut = codable.UnkeyedEncodingContainer
)

// encodes lets a test write an EncodeTo in place.
type encodes func(codable.Encoder) error

func (f encodes) EncodeTo(e codable.Encoder) error { return f(e) }

func into[C any](open func(codable.Encoder) (C, error), write func(C) error) encodes {
	return func(e codable.Encoder) error {
		c, err := open(e)
		if err != nil {
			return err
		}
		return write(c)
	}
}

func asObject(write func(keyedOut) error) encodes  { return into(codable.Encoder.Keyed, write) }
func asArray(write func(unkeyedOut) error) encodes { return into(codable.Encoder.Unkeyed, write) }

func asSingle(v any) encodes {
	return func(e codable.Encoder) error { return e.SingleValue().Encode(v) }
}

// inTurn runs all the steps and hides their errors, as careless code would.
func inTurn(steps ...encodes) encodes {
	return func(e codable.Encoder) error {
		for _, step := range steps {
			_ = step(e)
		}
		return nil
	}
}

func withMember(key string, v any) encodes {
	return asObject(func(c keyedOut) error { return c.Encode(key, v) })
}

func withElement(v any) encodes { return asArray(func(c unkeyedOut) error { return c.Encode(v) }) }

func withFields(v any) encodes {
	return func(e codable.Encoder) error { return codable.EncodeFields(e, v) }
}

func TestEncodingContainers(t *testing.T) {
	ruleRun(t,
		writes("a single value", []encodes{asSingle(1), asSingle(nil)}, `[1,null]`),
		writes("empty containers", asObject(func(c keyedOut) error { return errors.Join(c.NestedKeyed("a", nil), c.NestedUnkeyed("b", nil)) }), `{"a":{},"b":[]}`),
		writes("in the order of the calls", asObject(func(c keyedOut) error {
			return errors.Join(c.Nested("z", asSingle(1)), c.NestedUnkeyed("a", func(c unkeyedOut) error {
				return errors.Join(
					c.Nested(asSingle(true)),
					c.NestedKeyed(func(c keyedOut) error { return c.Encode("z", c.CodingPath().String()) }),
					c.NestedUnkeyed(func(c unkeyedOut) error { return c.Encode(c.CodingPath().String()) }),
					c.Encode(c.Len()))
			}))
		}), `{"z":1,"a":[true,{"z":"a[1]"},["a[2]"],3]}`),
		writes("what is left out", asObject(func(c keyedOut) error {
			return errors.Join(c.Encode("a", codable.Optional[int]{}), c.Encode("b", nil),
				c.EncodeIfPresent("c", (*int)(nil)), c.EncodeIfPresent("d", []int(nil)), c.EncodeIfPresent("e", nil), c.EncodeIfPresent("f", 0))
		}), `{"b":null,"f":0}`),
		writes("an object asked for twice", inTurn(withMember("a", 1), withMember("b", 2)), `{"a":1,"b":2}`),
		writes("an array asked for twice", inTurn(withElement(1), withElement(2)), `[1,2]`),
		writes("members around EncodeFields", inTurn(withMember("a", 1), withFields(disc{2}), withMember("z", 3)), `{"a":1,"r":2,"z":3}`),
	)
}

func TestEncoderMisuse(t *testing.T) {
	for _, test := range []struct {
		name  string
		value encodes
		words string
	}{
		{"nothing", inTurn(), "it wrote nothing"},
		{"nothing nested", asArray(func(c unkeyedOut) error { return c.Nested(inTurn()) }), "it wrote nothing"},
		{"a nil function", asObject(func(c keyedOut) error { return c.Nested("a", nil) }), "nil function"},
		{"an array after an object", inTurn(withMember("a", 1), withElement(1)), "an array after an object"},
		{"an object after an array", inTurn(withElement(1), withMember("a", 1)), "an object after an array"},
		{"a value after an object", inTurn(withMember("a", 1), asSingle(1)), "a single value after an object"},
		{"an array after a value", inTurn(asSingle(1), withElement(1)), "an array after a single value"},
		{"two values", inTurn(asSingle(1), asSingle(2)), "a single value after a single value"},
		{"a repeated key", inTurn(withMember("a", 1), withMember("a", 1)), "duplicate key"},
		{"a key that EncodeFields wrote", inTurn(withFields(disc{}), withMember("r", 1)), "duplicate key"},
		{"EncodeFields twice", inTurn(withFields(disc{}), withFields(disc{})), "duplicate key"},
		{"an outer container inside an inner one", asObject(func(outer keyedOut) error {
			return outer.NestedKeyed("a", func(keyedOut) error { return outer.Encode("b", 1) })
		}), "while one inside it was open"},
		{"a hidden error", inTurn(withElement(math.NaN()), withElement(1)), "NaN"},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, opt := range ruleWith(codable.Option{}, codable.SortKeys(), codable.Indent(" ")) {
				_, err := jsoncodec.Marshal(map[string]any{"v": test.value}, opt)
				var e *codable.EncodingError
				require.ErrorAs(t, err, &e)
				assert.ErrorContains(t, err, test.words)
				assert.Equal(t, "v", e.Path[0].Name)
			}
		})
	}
}

func TestKeptEncodingContainerFails(t *testing.T) {
	var kept keyedOut
	keep := asObject(func(c keyedOut) error { kept = c; return nil })
	encoded(t, keep)
	use := asObject(func(keyedOut) error {
		assert.Error(t, kept.Encode("stray", 1))
		return nil
	})
	assert.Equal(t, `{}`, encoded(t, use), "another call gets none of it")
}

func TestEncodingErrors(t *testing.T) {
	type link struct{ Next *link }
	ring, inMap, inAny := &link{}, map[string]any{}, new(any)
	ring.Next, inMap["m"], *inAny = ring, inMap, inAny
	var again encodes
	again = func(e codable.Encoder) error { return e.SingleValue().Encode(again) }
	errOwn, shallow := errors.New("own"), codable.MaxDepth(2)
	ruleRun(t,
		cannotWrite("NaN", map[string][]float64{"a": {1, math.NaN()}}, "a[1]", codable.ErrUnsupported),
		cannotWrite("an infinity", struct{ F float32 }{float32(math.Inf(1))}, "F", codable.ErrUnsupported),
		cannotWrite("invalid UTF-8", []rulePlainPerson{{}, {Name: "\xff"}}, "[1].name", codable.ErrInvalidValue),
		cannotWrite("invalid UTF-8 in a key", map[string]int{"\xff": 1}, codable.Path{}.Key("\xff").String(), codable.ErrInvalidValue),
		cannotWrite("a channel", []any{make(chan int)}, "[0]", codable.ErrUnsupported),
		cannotWrite("a function field", struct{ F func() }{}, "F", codable.ErrUnsupported),
		cannotWrite("float keys", []any{map[float64]int{1: 1}}, "[0]", codable.ErrUnsupported),
		cannotWrite("a bad json.Number", []json.Number{"1", "x"}, "[1]", codable.ErrInvalidValue),
		cannotWrite("bad text from MarshalJSON", []json.RawMessage{[]byte(`1 2`)}, "[0]", codable.ErrSyntax),
		cannotWrite("a cycle of pointers", ring, "Next.Next", codable.ErrLimit, shallow),
		cannotWrite("a cycle of maps", inMap, "m.m", codable.ErrLimit, shallow),
		cannotWrite("a cycle that gets no deeper", inAny, "", codable.ErrLimit),
		cannotWrite("an EncodeTo that calls itself", again, "", codable.ErrLimit),
		cannotWrite("too deep", [][][]int{{{}}}, "[0][0]", codable.ErrLimit, shallow),
		cannotWrite("too deep inside MarshalJSON", []json.RawMessage{[]byte(`[[]]`)}, "[0]", codable.ErrLimit, shallow),
		writes("as deep as allowed", [][]int{{1}}, `[[1]]`, shallow),
		cannotWrite("the error of EncodeTo", withMember("a", encodes(func(codable.Encoder) error { return errOwn })), "a", errOwn),
		cannotWrite("Errorf", withElement(encodes(func(e codable.Encoder) error { return e.Errorf("so: %w", errOwn) })), "[0]", errOwn),
		cannotWrite("through SortKeys", struct{ B, A []float64 }{A: []float64{math.NaN()}}, "A[0]", codable.ErrUnsupported, codable.SortKeys()),
		cannotWrite("through StartAt", math.NaN(), "a.b", codable.ErrUnsupported, codable.StartAt("a.b")),
	)
	_, err := jsoncodec.Marshal(ring)
	assert.ErrorIs(t, err, codable.ErrLimit, "at the default depth")
}

type (
	allEncoders struct{ bothMarshalers }
	// bothMarshalers has a field so that it would show if no method were called.
	bothMarshalers struct{ N int }
)

func (allEncoders) EncodeTo(e codable.Encoder) error { return e.SingleValue().Encode("EncodeTo") }
func (*bothMarshalers) MarshalJSON() ([]byte, error) { return []byte(` "MarshalJSON" `), nil }
func (bothMarshalers) MarshalText() ([]byte, error)  { return []byte("MarshalText"), nil }

func TestWhichCodeEncodes(t *testing.T) {
	type sole struct{ netip.Addr }
	type stamped struct {
		time.Time
		ID int
	}
	ruleRun(t,
		writes("a function first", allEncoders{}, `1`, codable.EncodeFunc(func(e codable.Encoder, _ allEncoders) error { return asSingle(1)(e) })),
		writes("then EncodeTo", allEncoders{}, `"EncodeTo"`),
		writes("then MarshalJSON, even without an address", map[string]bothMarshalers{"a": {}}, `{"a":"MarshalJSON"}`),
		codes("a promoted method serves a sole field", `"::1"`, sole{netip.IPv6Loopback()}),
		codes("and swallows no others", `{"Time":"0001-01-01T00:00:00Z","ID":1}`, stamped{ID: 1}),
	)
	assert.Equal(t, "MarshalText", codable.ValueOf(bothMarshalers{}).StringOr(""), "outside JSON")
}

func TestEncodingOptions(t *testing.T) {
	type key struct{}
	type record struct {
		Z map[string]int
		A json.RawMessage
	}
	v := record{map[string]int{"b": 1, "B": 2, "a": 3}, []byte(`{"y":[],"x":"<"}`)}
	fromContext := encodes(func(e codable.Encoder) error { return asSingle(e.Context().Value(key{}))(e) })
	ruleRun(t,
		writes("fields as declared, map keys sorted", v, `{"Z":{"B":2,"a":3,"b":1},"A":{"y":[],"x":"<"}}`),
		writes("SortKeys", v, `{"A":{"x":"<","y":[]},"Z":{"B":2,"a":3,"b":1}}`, codable.SortKeys()),
		writes("Indent", record{A: v.A}, "{\n\t\"Z\": null,\n\t\"A\": {\n\t\t\"y\": [],\n\t\t\"x\": \"<\"\n\t}\n}", codable.Indent("\t")),
		writes("EscapeHTML", map[string]any{"<": "&>\u2028", "raw": v.A}, `{"\u003c":"\u0026\u003e\u2028","raw":{"y":[],"x":"\u003c"}}`, codable.EscapeHTML()),
		codes("text stays text", `["null","1","\"},\\","\u0000\n","é</"]`, []any{"null", "1", `"},\`, "\x00\n", "é</"}),
		writes("WithContext", fromContext, `7`, codable.WithContext(context.WithValue(t.Context(), key{}, 7))),
	)
	_, err := jsoncodec.Marshal(v, codable.Indent("x"))
	assert.ErrorContains(t, err, "Indent")
}

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestCodecOutput(t *testing.T) {
	codec, bad := codable.New(jsoncodec.Backend()), []float64{1, math.NaN()}
	t.Run("Append", func(t *testing.T) {
		out, err := codec.Append([]byte("x="), 1)
		require.NoError(t, err)
		out, err = codec.Append(out, bad)
		require.Error(t, err)
		assert.Equal(t, "x=1", string(out))
	})
	t.Run("Write writes all or nothing", func(t *testing.T) {
		var out bytes.Buffer
		require.NoError(t, codec.Write(&out, 1))
		require.Error(t, codec.Write(&out, bad))
		assert.Equal(t, "1", out.String())
	})
	t.Run("a writer's error is intact", func(t *testing.T) {
		errFull := errors.New("disk full")
		assert.Same(t, errFull, codec.Write(brokenWriter{errFull}, 1))
	})
	t.Run("results share no buffer", func(t *testing.T) {
		first, err := codec.Marshal("first")
		require.NoError(t, err)
		encoded(t, "other")
		assert.Equal(t, `"first"`, string(first))
	})
}
