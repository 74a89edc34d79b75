package codable_test

import (
	"encoding/json"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// ruleKeepsText keeps the bytes that it is given, as it should not.
type ruleKeepsText struct{ text []byte }

func (k *ruleKeepsText) UnmarshalText(text []byte) error {
	k.text = text
	return nil
}

type ruleKeepsKeys []string

func (k *ruleKeepsKeys) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err == nil {
		*k = c.Keys()
	}
	return err
}

func TestResultsAliasNothing(t *testing.T) {
	type result struct {
		Short, Long string
		Map         map[string]any
		Raw         json.RawMessage
		Number      json.Number
		Text        ruleKeepsText
		Keys        ruleKeepsKeys
		Faulty      map[string]int
	}
	long := strings.Repeat("a", 5000)
	input := `{"Short": "a", "Long": "` + long + `", "Map": {"a": "a\n"}, "Raw": ["a"], "Number": 1e1, "Text": "a", "Keys": {"a": 1}, "Faulty": {"a": ""}}`
	data := []byte(input)
	var got result
	err := jsoncodec.Unmarshal(data, &got)
	assert.Equal(t, input, string(data), "the input is not written to")

	clear(data)
	require.Error(t, jsoncodec.Unmarshal([]byte(strings.NewReplacer("a", "z", "1", "2").Replace(input)), new(result)))

	got.Faulty = nil
	assert.Equal(t, result{"a", long, map[string]any{"a": "a\n"}, []byte(`["a"]`), "1e1", ruleKeepsText{[]byte("a")}, ruleKeepsKeys{"a"}, nil}, got)
	assert.ErrorContains(t, err, "Faulty.a: expected int, found string")
}

func TestKeptStringPinsLittle(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		runtime.GC() // the second empties the pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	data := []byte("[" + strings.Repeat(`"`+strings.Repeat("s", 100)+`",`, 40_000) + `""]`)
	before := heap()
	list, err := jsoncodec.Decode[[]string](data)
	require.NoError(t, err)
	kept := list[20_000]
	assert.Less(t, heap()-before, int64(len(data)/10))
	runtime.KeepAlive(kept)
	runtime.KeepAlive(data)
}

// ruleViews is all that a DecodeFrom can keep.
type ruleViews struct {
	d       codable.Decoder
	keyed   codable.KeyedContainer
	unkeyed codable.UnkeyedContainer
	single  codable.SingleValueContainer
}

const ruleViewsInput = `{"a": [[1], [2], [3]]}`

func (v *ruleViews) DecodeFrom(d codable.Decoder) (err error) {
	v.d, v.single = d, d.SingleValue()
	if v.keyed, err = d.Keyed(); err == nil {
		v.unkeyed, err = v.keyed.NestedUnkeyed("a")
	}
	return err
}

// use calls all that can fail.
func (v *ruleViews) use() []error {
	second := func(_ any, err error) error { return err }
	return []error{
		second(v.d.Keyed()), second(v.d.Unkeyed()), v.d.Mismatch(codable.KindBool), v.d.Errorf("x"), codable.DecodeFields(v.d, new(any)),
		v.keyed.Decode("a", new(any)), v.keyed.DecodeIfPresent("a", new(any)), second(codable.Get[any](v.keyed, "a")), v.keyed.Errorf("a", "x"),
		second(v.keyed.Nested("a")), second(v.keyed.NestedKeyed("a")), second(v.keyed.NestedUnkeyed("a")),
		v.unkeyed.Decode(new(any)), second(v.unkeyed.Nested()), second(v.unkeyed.NestedKeyed()), second(v.unkeyed.NestedUnkeyed()),
		v.unkeyed.Errorf("x"), v.single.Decode(new(any)),
	}
}

func (v *ruleViews) assertExpired(t *testing.T) {
	t.Helper()
	for i, err := range v.use() {
		assert.ErrorContains(t, err, "used after", "call %d", i)
	}
	assert.Equal(t, codable.KindInvalid, v.d.Kind())
	assert.Zero(t, v.d.Position())
	assert.NotNil(t, v.d.Context())
	assert.Empty(t, slices.Concat(v.d.CodingPath(), v.keyed.CodingPath(), v.unkeyed.CodingPath(), v.single.CodingPath()))
	assert.Empty(t, v.keyed.Keys())
	assert.Zero(t, v.unkeyed.Len())
	assert.False(t, v.keyed.Contains("a") || v.unkeyed.More() || v.single.IsNull())
}

func TestKeptDecoder(t *testing.T) {
	var kept ruleViews
	t.Run("after the call", func(t *testing.T) {
		ruleCheck(t, ruleViewsInput, &kept, nil)
		kept.assertExpired(t)
	})
	t.Run("during another call", func(t *testing.T) {
		ruleCheck(t, ruleViewsInput, &kept, nil)
		ruleCheck(t, ruleViewsInput, &ruleFunc{func(d codable.Decoder) error {
			defer kept.assertExpired(t)
			return new(ruleViews).DecodeFrom(d)
		}}, nil)
	})
	t.Run("after a panic", func(t *testing.T) {
		assert.Panics(t, func() {
			_ = jsoncodec.Unmarshal([]byte(ruleViewsInput), &ruleFunc{func(d codable.Decoder) error { panic(kept.DecodeFrom(d)) }})
		})
		kept.assertExpired(t)
	})
	t.Run("later in the same call, it does not panic", func(t *testing.T) {
		for _, later := range []string{`{"a": "some text"}`, `{"a": {"b": 1, "c": 2, "d": 3}}`, `{"a": [1, 2, 3, 4]}`, `{"a": -1}`} {
			user := ruleKeyed(func(c codable.KeyedContainer) error {
				_, err := c.Nested("a")
				kept.use()
				return err
			})
			assert.NotPanics(t, func() {
				_ = jsoncodec.Unmarshal([]byte("["+ruleViewsInput+","+later+"]"), &[2]any{&kept, user})
			}, later)
		}
	})
}

// ruleBusy opens every kind of container, and allocates nothing itself.
type ruleBusy struct{ id, x, first int }

func (b *ruleBusy) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	point, pointErr := c.NestedKeyed("point")
	list, listErr := c.NestedUnkeyed("list")
	if err := errors.Join(pointErr, listErr); err != nil {
		return err
	}
	b.id, err = codable.Get[int](c, "id")
	return errors.Join(err, point.Decode("x", &b.x), point.DecodeIfPresent("y", &b.x), list.Decode(&b.first))
}

func TestNoAllocationPerContainerOrKey(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("under the race detector, pools drop what they are given")
	}
	type plain struct {
		ID    int
		Point struct{ X int }
		List  [1]int
	}
	const record = `{"id": 1, "point": {"x": 2}, "list": [3]}`
	data := []byte("[" + strings.Repeat(record+",", 499) + record + "]")
	for name, dst := range map[string]any{"synthesized": new([500]plain), "hand-written": new([500]ruleBusy)} {
		t.Run(name, func(t *testing.T) {
			var err error
			allocations := testing.AllocsPerRun(20, func() { err = jsoncodec.Unmarshal(data, dst) })
			require.NoError(t, err)
			assert.LessOrEqual(t, allocations, 2.0)
		})
	}
}
