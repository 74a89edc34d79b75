package codable_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// easel hands its figure to each container by value.
type easel struct{ figure figure }

func (v easel) EncodeTo(e codable.Encoder) error {
	c, _ := e.Keyed()
	_ = c.Encode("keyed", v.figure)
	_ = c.Nested("single", func(e codable.Encoder) error { return e.SingleValue().Encode(v.figure) })
	return c.NestedUnkeyed("unkeyed", func(c codable.UnkeyedEncodingContainer) error { return c.Encode(v.figure) })
}

// frame is a case that is written as the figure in it.
type frame struct{ figure figure }

func (frame) isFigure()                          {}
func (f frame) EncodeTo(e codable.Encoder) error { return e.SingleValue().Encode(f.figure) }

func TestACaseGivenAsAnyKeepsItsTag(t *testing.T) {
	type anything any
	external := figures(codable.ExternalTag(), codable.Case[frame]("frame"))
	passDisc := codable.EncodeFunc(func(e codable.Encoder, v disc) error { return e.SingleValue().Encode(v) })
	passFigure := codable.EncodeFunc(func(e codable.Encoder, v figure) error { return e.SingleValue().Encode(v) })
	const tagged = `{"disc":{"r":1}}`
	for name, c := range map[string]struct {
		value any
		want  string
		more  codable.Option
	}{
		"at the top":                 {value: figure(disc{1}), want: tagged},
		"a pointer case":             {value: figure(&box{1, 2}), want: `{"box":{"w":1,"h":2}}`},
		"in a map of any":            {value: map[string]any{"a": disc{1}, "b": 2}, want: `{"a":` + tagged + `,"b":2}`},
		"in containers":              {value: easel{disc{1}}, want: `{"keyed":` + tagged + `,"single":` + tagged + `,"unkeyed":[` + tagged + `]}`},
		"inside a start path":        {value: disc{1}, want: `{"a":` + tagged + `}`, more: codable.StartAt("a")},
		"under the union's func":     {value: []figure{disc{1}}, want: `[` + tagged + `]`, more: passFigure},
		"once under a case's func":   {value: disc{1}, want: tagged, more: passDisc},
		"inside another case":        {value: frame{frame{disc{1}}}, want: `{"frame":{"frame":` + tagged + `}}`},
		"behind a pointer in an any": {value: []any{&disc{1}}, want: `[` + tagged + `]`},
		"by the later union":         {value: disc{1}, want: `{"type":"disc","r":1}`, more: figures(byType)},
		"not as a typed element":     {value: []disc{{1}}, want: `[{"r":1}]`, more: passDisc},
		"not by its own address":     {value: &disc{1}, want: `{"r":1}`},
		"not for a plain string":     {value: "a", want: `"a"`, more: codable.Union[anything](codable.ExternalTag(), codable.Case[string]("text"))},
	} {
		data, err := jsoncodec.Marshal(c.value, external, c.more)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, string(data), name)
	}
}

func TestACaseOfTwoUnionsNeedsItsAddress(t *testing.T) {
	type anything any
	for _, second := range []codable.UnionCase{codable.Case[disc]("round"), codable.Case[figure]("figure")} {
		opts := []codable.Option{figures(byType), codable.Union[anything](codable.ExternalTag(), second)}
		_, err := jsoncodec.Marshal(disc{1}, opts...)
		require.ErrorIs(t, err, codable.ErrUnsupported)
		assert.ErrorContains(t, err, "is a case of both")

		data, err := jsoncodec.Marshal(new(figure(disc{1})), opts...)
		require.NoError(t, err)
		assert.Equal(t, `{"type":"disc","r":1}`, string(data))
	}
}
