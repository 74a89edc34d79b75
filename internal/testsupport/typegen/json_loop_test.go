package typegen_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

var withoutFastPaths = codable.Option(model.NewOption(func(c *model.Config) { c.NoFastPaths = true }))

// spoil changes some of the strings and floats in v, to ones that need escapes or cannot be written.
func spoil(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		spoil(v.Elem(), random)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				spoil(value, random)
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, element := range v.Seq2() {
			spoil(element, random)
		}
	case reflect.String:
		if v.CanSet() && random.IntN(6) == 0 {
			v.SetString(v.String() + []string{"\xff", "<é&>", "\u2028\n"}[random.IntN(3)])
		}
	case reflect.Float32, reflect.Float64:
		if v.CanSet() && random.IntN(10) == 0 {
			v.SetFloat(math.NaN())
		}
	}
}

func TestTheJSONLoopGivesTheBytesAndErrorsOfTheGeneralEncoder(t *testing.T) {
	forEachSeedOf(t, 300, func(t *testing.T, seed uint64) {
		tr := newTrial(t, typegen.New(seed, typegen.All|typegen.Awkward), jsoncodec.Backend())
		random := rand.New(rand.NewPCG(seed, 1))
		for round := range 6 {
			value := tr.scenario.Value()
			if round%2 == 1 {
				spoil(reflect.ValueOf(value), random)
			}
			for _, option := range []codable.Option{{}, codable.Indent("\t"), codable.EscapeHTML(), codable.MaxDepth(1 + round)} {
				got, err := tr.codec.With(option).Marshal(value)
				want, wantErr := tr.codec.With(option, withoutFastPaths).Marshal(value)
				require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err))
				require.Equal(t, string(want), string(got))
			}
		}
	})
}

func TestJSONIsIndentedAndEscapedAsByEncodingJSON(t *testing.T) {
	forEachSeedOf(t, 300, func(t *testing.T, seed uint64) {
		tr := newTrial(t, typegen.New(seed, typegen.All), jsoncodec.Backend())
		value := tr.scenario.Value()
		spoil(reflect.ValueOf(value), rand.New(rand.NewPCG(seed, 1)))
		compact, err := tr.codec.With(codable.Indent("")).Marshal(value)
		if err != nil {
			return
		}
		var escaped, want bytes.Buffer
		json.HTMLEscape(&escaped, compact)
		require.NoError(t, json.Indent(&want, escaped.Bytes(), "", " \t"))
		got, err := tr.codec.With(codable.Indent(" \t"), codable.EscapeHTML()).Marshal(value)
		require.NoError(t, err)
		require.Equal(t, want.String(), string(got))
	})
}

// A pathReporter logs each call of its methods.
type pathReporter struct{ calls *[]string }

func (r pathReporter) IsZero() bool {
	*r.calls = append(*r.calls, "IsZero")
	return false
}

func (r pathReporter) EncodeTo(e codable.Encoder) error {
	*r.calls = append(*r.calls, e.CodingPath().String())
	return e.SingleValue().Encode([]int{1})
}

func TestTheJSONLoopCallsEachMethodOnceAndAtItsPath(t *testing.T) {
	type inner struct{ Last pathReporter }
	type tree struct {
		First pathReporter `json:"a<b,omitzero"`
	}
	type node struct {
		Kids  [][]*node
		Inner inner
		Tree  *tree `json:",omitempty"`
		Ratio float64
	}
	var calls []string
	r := pathReporter{&calls}
	leaf, bad := &node{Inner: inner{r}, Tree: &tree{r}}, &node{Inner: inner{r}, Ratio: math.Inf(1)}
	_, err := jsoncodec.Marshal(node{Kids: [][]*node{{nil, leaf}, {{Kids: [][]*node{{leaf}}, Inner: inner{r}}, bad}}})
	require.ErrorContains(t, err, "Kids[1][1].Ratio")
	odd := codable.Path{{Name: "Tree"}, {Name: "a<b"}}.String()
	require.Equal(t, []string{
		"Kids[0][1].Inner.Last", "IsZero", "Kids[0][1]." + odd,
		"Kids[1][0].Kids[0][0].Inner.Last", "IsZero", "Kids[1][0].Kids[0][0]." + odd,
		"Kids[1][0].Inner.Last", "Kids[1][1].Inner.Last",
	}, calls)

	text, err := jsoncodec.Marshal([]tree{{r}}, codable.EscapeHTML())
	require.NoError(t, err)
	require.Equal(t, `[{"a\u003cb":[1]}]`, string(text))
}
