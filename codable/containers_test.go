package codable_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestDecoderKind(t *testing.T) {
	for input, want := range map[string]codable.Kind{
		`null`: codable.KindNull, `true`: codable.KindBool, `1`: codable.KindNumber, `1.5`: codable.KindNumber,
		`1e99`: codable.KindNumber, `""`: codable.KindString, `[]`: codable.KindArray, `{}`: codable.KindObject,
	} {
		var got ruleKind
		ruleCheck(t, input, &got, nil)
		assert.Equal(t, want, codable.Kind(got), input)
	}
}

func TestDecoderKnowsWhereItStands(t *testing.T) {
	type key struct{}
	var path codable.Path
	var position codable.Position
	var value any
	probe := &ruleFunc{func(d codable.Decoder) error {
		path, position, value = d.CodingPath(), d.Position(), d.Context().Value(key{})
		assert.Equal(t, path, d.SingleValue().CodingPath())
		return nil
	}}
	dst := struct{ List [2]any }{[2]any{nil, probe}}
	ruleCheck(t, "{\"list\": [0,\n  7]}", &dst, nil, codable.WithContext(context.WithValue(t.Context(), key{}, "given")))
	assert.Equal(t, "list[1]", path.String())
	assert.Equal(t, codable.Position{Offset: 15, Line: 2, Column: 3}, position)
	assert.Equal(t, "given", value)
}

func TestDecoderMismatch(t *testing.T) {
	dst := &ruleFunc{func(d codable.Decoder) error {
		return d.Mismatch(codable.KindString, codable.KindNumber, codable.KindArray)
	}}
	got := ruleCheck(t, ` ^true`, dst, []ruleFault{ruleMismatch("")})
	assert.EqualError(t, got[0], "expected string, number or array, found bool (line 1, column 2)")
	ruleCheck(t, `^null`, dst, []ruleFault{ruleNoValue("")})
}

func TestKeyedContainerKeys(t *testing.T) {
	ruleCheck(t, `{"b": 1, "\u0061": null, "b": 2, "": 3}`, ruleKeyed(func(c codable.KeyedContainer) error {
		assert.Equal(t, []string{"b", "a", ""}, c.Keys())
		assert.True(t, c.Contains("a"), "a null is there")
		assert.True(t, c.Contains(""))
		assert.False(t, c.Contains("B"))
		return nil
	}), nil)
}

func TestKeyedContainerReadsInAnyOrder(t *testing.T) {
	for _, width := range []int{1, 5, 63, 64, 20_000} {
		t.Run(fmt.Sprint(width, " keys"), func(t *testing.T) {
			ruleCheck(t, `{`+ruleWideMembers(width)+`"last": [{}]}`, ruleKeyed(func(c codable.KeyedContainer) error {
				for i := range width {
					for _, want := range []int{width - 1 - i, i, i} {
						if got, err := codable.Get[int](c, fmt.Sprint("k", want)); err != nil || got != want {
							return c.Errorf(fmt.Sprint("k", want), "got %d and %w", got, err)
						}
					}
				}
				return c.DecodeIfPresent("absent", new(int))
			}), nil)
		})
	}
}

func TestKeyedContainerFaults(t *testing.T) {
	second := func(_ any, err error) error { return err }
	cases := []struct {
		name, input string
		call        func(c codable.KeyedContainer) error
		want        ruleFault
	}{
		{"Nested, absent", `^{}`, func(c codable.KeyedContainer) error { return second(c.Nested("a")) }, ruleMissing("a")},
		{"Nested, twice", `{"a": 1, ^"a": 1}`, func(c codable.KeyedContainer) error { return second(c.Nested("a")) }, ruleCorrupt("a", codable.ErrDuplicateKey)},
		{"NestedKeyed, array", `{"a": ^[]}`, func(c codable.KeyedContainer) error { return second(c.NestedKeyed("a")) }, ruleMismatch("a")},
		{"NestedKeyed, null", `{"a": ^null}`, func(c codable.KeyedContainer) error { return second(c.NestedKeyed("a")) }, ruleNoValue("a")},
		{"NestedUnkeyed, object", `{"a": ^{}}`, func(c codable.KeyedContainer) error { return second(c.NestedUnkeyed("a")) }, ruleMismatch("a")},
		{"Get", `{"a": [1, ^""]}`, func(c codable.KeyedContainer) error { return second(codable.Get[[]int](c, "a")) }, ruleMismatch("a[1]")},
		{"Decode needs the key of a pointer", `^{}`, func(c codable.KeyedContainer) error { return c.Decode("a", new(*int)) }, ruleMissing("a")},
		{"DecodeIfPresent", `{"a": ^""}`, func(c codable.KeyedContainer) error { return c.DecodeIfPresent("a", new(int)) }, ruleMismatch("a")},
		{"Errorf", `{"a": ^1}`, func(c codable.KeyedContainer) error { return c.Errorf("a", "%w", errRuleOwn) }, ruleCorrupt("a", errRuleOwn)},
		{"Errorf, absent", `^{}`, func(c codable.KeyedContainer) error { return c.Errorf("a", "%w", errRuleOwn) }, ruleCorrupt("a", errRuleOwn)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { ruleCheck(t, c.input, ruleKeyed(c.call), []ruleFault{c.want}) })
	}
}

func TestGetStartsFromZero(t *testing.T) {
	ruleCheck(t, `{"bad": {"name": "x", "email": "e"}, "good": {"name": "y", "age": 1}}`, ruleKeyed(func(c codable.KeyedContainer) error {
		bad, err := codable.Get[rulePlainPerson](c, "bad")
		assert.ErrorIs(t, err, codable.ErrKeyNotFound)
		assert.Zero(t, bad)
		good, err := codable.Get[rulePlainPerson](c, "good")
		assert.Equal(t, rulePlainPerson{"y", 1, nil}, good)
		return err
	}), nil)
}

func TestUnkeyedContainerMovesOnAfterAFault(t *testing.T) {
	var last int
	ruleCheck(t, `[^"a", ^[1], ^{"b": 2}, [[3]], 4]`, ruleUnkeyed(func(c codable.UnkeyedContainer) error {
		assert.Equal(t, 5, c.Len())
		first := c.Decode(new(int))
		_, second := c.NestedKeyed()
		_, third := c.NestedUnkeyed()
		_, skipped := c.Nested()
		assert.Equal(t, 4, c.Index())
		assert.True(t, c.More())
		defer func() { assert.False(t, c.More()) }()
		return errors.Join(first, second, third, skipped, c.Decode(&last))
	}), []ruleFault{ruleMismatch("[0]"), ruleMismatch("[1]"), ruleMismatch("[2]")})
	assert.Equal(t, 4, last)
}

func TestUnkeyedContainerPastTheEnd(t *testing.T) {
	ruleCheck(t, ` ^^[1]`, ruleUnkeyed(func(c codable.UnkeyedContainer) error {
		errs := []error{c.Decode(new(int)), c.Decode(new(*int))}
		_, err := c.Nested()
		return errors.Join(append(errs, err)...)
	}), []ruleFault{ruleNoValue("[1]"), ruleNoValue("[2]")})
}

func TestUnkeyedContainerErrorf(t *testing.T) {
	ruleCheck(t, `^[[1], ^2]`, ruleUnkeyed(func(c codable.UnkeyedContainer) error {
		return errors.Join(c.Errorf("%w", errRuleOwn), c.Decode(new(any)), c.Decode(new(any)), c.Errorf("%w", errRuleOwn))
	}), []ruleFault{ruleCorrupt("", errRuleOwn), ruleCorrupt("[1]", errRuleOwn)})
}

func TestContainersStayOpenSideBySide(t *testing.T) {
	var got [4]int
	var person ruleHandPerson
	input := `{"xs": [1, 2], "ys": [3, ^""], "who": {"name": "Ada", "age": 36}}`
	ruleCheck(t, input, ruleKeyed(func(c codable.KeyedContainer) error {
		xs, err := c.NestedUnkeyed("xs")
		require.NoError(t, err)
		ys, err := c.NestedUnkeyed("ys")
		require.NoError(t, err)
		err = errors.Join(xs.Decode(&got[0]), ys.Decode(&got[1]), c.Decode("who", &person), xs.Decode(&got[2]), ys.Decode(&got[3]))
		assert.Equal(t, "xs", xs.CodingPath().String())
		assert.Empty(t, c.CodingPath())
		return err
	}), []ruleFault{ruleMismatch("ys[1]")})
	assert.Equal(t, [4]int{1, 3, 2, 0}, got)
	assert.Equal(t, "Ada", person.Name)
}

func TestEachUnkeyedViewHasItsOwnPlace(t *testing.T) {
	var got [3]int
	ruleCheck(t, `[1, 2]`, &ruleFunc{func(d codable.Decoder) error {
		a, err := d.Unkeyed()
		require.NoError(t, err)
		require.NoError(t, a.Decode(&got[0]))
		b, err := d.Unkeyed()
		require.NoError(t, err)
		return errors.Join(b.Decode(&got[1]), a.Decode(&got[2]))
	}}, nil)
	assert.Equal(t, [3]int{1, 1, 2}, got)
}

func TestSingleValueContainerTriesSeveralTypes(t *testing.T) {
	var got []any
	dst := ruleUnkeyed(func(c codable.UnkeyedContainer) error {
		for c.More() {
			element, err := c.Nested()
			require.NoError(t, err)
			var number int
			var text string
			switch v := element.SingleValue(); {
			case v.IsNull():
				got = append(got, nil)
			case v.Decode(&number) == nil:
				got = append(got, number)
			case v.Decode(&text) == nil:
				got = append(got, text)
			}
		}
		return nil
	})
	require.NoError(t, jsoncodec.Unmarshal([]byte(`["a", null, 1, "b"]`), dst, codable.FailFast()), "a fault that is dropped stops nothing")
	assert.Equal(t, []any{"a", nil, 1, "b"}, got)
}
