package backends_test

import (
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A tagBlind reads itself without asking for the tag.
type tagBlind struct{ text string }

func (b *tagBlind) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&b.text) }

// A tagAware asks for the tag, though only when it has read the value.
type tagAware struct{ text, tag string }

func (a *tagAware) DecodeFrom(d codable.Decoder) error {
	err := d.SingleValue().Decode(&a.text)
	a.tag = d.Tag()
	return err
}

// A keyedReader reads the key a of the key in, with a container for each.
type keyedReader struct{ a string }

func (r *keyedReader) DecodeFrom(d codable.Decoder) error {
	outer, err := d.Keyed()
	if err != nil {
		return err
	}
	inner, err := outer.NestedKeyed("in")
	if err != nil {
		return err
	}
	return inner.Decode("a", &r.a)
}

type optionalField[T any] struct {
	V T `codable:"v,optional"`
}

func losesTag[T any](t *testing.T, text string, opts ...codable.Option) {
	t.Helper()
	_, err := yamlcodec.Decode[optionalField[T]]([]byte("v: "+text), opts...)
	assert.ErrorContains(t, err, `the tag "!x" is unknown`, "%s into %T", text, *new(T))
	_, err = yamlcodec.Decode[optionalField[T]]([]byte("v: "+text), append(opts, codable.IgnoreTags())...)
	assert.NoError(t, err, "%s into %T", text, *new(T))
}

func TestNoTargetLosesATag(t *testing.T) {
	losesTag[string](t, "!x a")
	losesTag[string](t, "!x null")
	losesTag[*string](t, "!x a")
	losesTag[*string](t, "!x null")
	losesTag[int](t, "!x 1")
	losesTag[codable.Optional[bool]](t, "!x true")
	losesTag[any](t, "!x a")
	losesTag[any](t, "{a: [!x b]}")
	losesTag[[]string](t, "[!x a]")
	losesTag[[]string](t, "!x [a]")
	losesTag[[]float64](t, "[!x 1.5]")
	losesTag[map[string]string](t, "{a: !x b}")
	losesTag[map[string]any](t, "{a: !x b}")
	losesTag[map[string]string](t, "{!x a: b}")
	losesTag[map[string]string](t, "{<<: !x {a: b}}")
	losesTag[optionalField[int]](t, "!x {v: 1}")
	losesTag[slog.Level](t, "!x info")
	losesTag[json.RawMessage](t, "[!x a]")
	losesTag[Sealed](t, "!x sealed")
	losesTag[tagBlind](t, "!x a")
	losesTag[keyedReader](t, "{in: {a: !x b}}")
	losesTag[keyedReader](t, "{in: !x {a: b}}")
	losesTag[sealedCase](t, "!x {kind: sealed, content: sealed}", sealedUnion)
	losesTag[sealedCase](t, "{kind: !x sealed, content: sealed}", sealedUnion)
	losesTag[struct {
		A string `codable:",path=in.a"`
	}](t, "{in: !x {a: b}}")
	losesTag[struct {
		A string `codable:",minlen=1"`
	}](t, "{a: !x b}")
	losesTag[struct {
		A []int `codable:",format=json"`
	}](t, "{a: !x '[1]'}")
	losesTag[struct {
		Rest map[string]string `codable:",rest"`
	}](t, "{!x a: b}")
}

func TestTargetsThatKeepATag(t *testing.T) {
	type record struct {
		Value   *codable.Value
		Aware   tagAware
		Untyped map[string]codable.Value
	}
	got, err := yamlcodec.Decode[record]([]byte("value: !a 1\naware: !b c\nuntyped: {k: !d e}\nunknown: !f g"))
	require.NoError(t, err)
	assert.Equal(t, "!a", got.Value.Tag())
	assert.Equal(t, tagAware{"c", "!b"}, got.Aware)

	_, err = got.Untyped["k"].AsString()
	assert.ErrorContains(t, err, `the tag "!d" is unknown`)
	text, err := codable.As[string](got.Untyped["k"], codable.IgnoreTags())
	require.NoError(t, err)
	assert.Equal(t, "e", text)
}

func TestAValueKeepsCBORTags(t *testing.T) {
	// {"a": 32("b"), 33("c"): 24(258([1]))}
	data := packedtest.Hex("a2 6161 d820 6162 d821 6163 d818 d90102 81 01")
	v, err := cborcodec.Decode[codable.Value](data)
	require.NoError(t, err)
	assert.Equal(t, "32", v.Get("a").Tag())
	assert.Equal(t, "24 258", v.Get("c").Tag())
	written, err := cborcodec.Marshal(v)
	require.NoError(t, err)
	assert.Equal(t, data, written)

	_, err = cborcodec.Decode[any](data)
	assert.Len(t, codable.Errors(err), 3)
	plain, err := cborcodec.Decode[any](data, codable.IgnoreTags())
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"a": "b", "c": []any{int64(1)}}, plain)
}

func TestNoOutputLosesATag(t *testing.T) {
	fromYAML, err := yamlcodec.Decode[codable.Value]([]byte("a: !Ref Logs\nb: !!str 1"))
	require.NoError(t, err)
	fromCBOR, err := cborcodec.Decode[codable.Value](packedtest.Hex("a1 6161 d820 6162"))
	require.NoError(t, err)
	for origin, v := range map[string]codable.Value{"yaml": fromYAML, "cbor": fromCBOR} {
		for _, backend := range []codable.Backend{
			jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
			plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
		} {
			codec := codable.New(backend, xmlcodec.Root("root"))
			if _, err := codec.Marshal(v); backend.Name() == origin {
				assert.NoError(t, err)
			} else {
				assert.ErrorIs(t, err, codable.ErrUnsupported, "%s as %s", origin, backend.Name())
			}
			_, err := codec.With(codable.IgnoreTags()).Marshal(v)
			assert.NoError(t, err, "%s as %s", origin, backend.Name())
		}
		_, err = anycodec.Marshal(v)
		assert.Error(t, err)
		_, err = json.Marshal(v)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
	}
	_, err = jsoncodec.Marshal(fromYAML.Get("b"))
	assert.NoError(t, err, "the tag only says what the value is")
}
