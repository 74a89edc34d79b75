package codable_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	roundFigure       any
	solidDisc         struct{ R int }
	holedDisc         struct{ R, Hole int }
	paintedDisc       struct{ R, Paint int }
	holedPaintedDisc  struct{ R, Hole, Paint int }
	discByMethod      struct{ R int }
	framedDisc[T any] struct{ In []T }
)

func (c *discByMethod) DecodeFrom(d codable.Decoder) error {
	keys, err := d.Keyed()
	if err != nil {
		return err
	}
	return keys.Decode("R", &c.R)
}

// The cases are tried in random orders, on random sets of keys, at the top and one level down.
func TestUntaggedUnionTakesTheFirstCaseThatReadsEveryKey(t *testing.T) {
	type candidate struct {
		codable.UnionCase
		t reflect.Type
	}
	flat := []candidate{
		{codable.Case[solidDisc](""), reflect.TypeFor[solidDisc]()},
		{codable.Case[discByMethod](""), reflect.TypeFor[discByMethod]()},
		{codable.Case[holedDisc](""), reflect.TypeFor[holedDisc]()},
		{codable.Case[paintedDisc](""), reflect.TypeFor[paintedDisc]()},
		{codable.Case[holedPaintedDisc](""), reflect.TypeFor[holedPaintedDisc]()},
	}
	framed := []candidate{
		{codable.Case[framedDisc[solidDisc]](""), reflect.TypeFor[framedDisc[solidDisc]]()},
		{codable.Case[framedDisc[discByMethod]](""), reflect.TypeFor[framedDisc[discByMethod]]()},
		{codable.Case[framedDisc[holedDisc]](""), reflect.TypeFor[framedDisc[holedDisc]]()},
		{codable.Case[framedDisc[paintedDisc]](""), reflect.TypeFor[framedDisc[paintedDisc]]()},
		{codable.Case[framedDisc[holedPaintedDisc]](""), reflect.TypeFor[framedDisc[holedPaintedDisc]]()},
	}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		keys, members := []string{"R"}, `"R":1`
		for _, key := range []string{"Hole", "Paint", "Unknown"} {
			if random.IntN(2) == 0 {
				keys, members = append(keys, key), fmt.Sprintf("%s,%q:1", members, key)
			}
		}
		order := random.Perm(len(flat))
		fitting := slices.DeleteFunc(slices.Clone(order), func(i int) bool {
			return slices.ContainsFunc(reflect.VisibleFields(flat[i].t), func(f reflect.StructField) bool { return !slices.Contains(keys, f.Name) })
		})
		want := fitting[max(0, slices.IndexFunc(fitting, func(i int) bool { return flat[i].t.NumField() == len(keys) }))]

		for input, candidates := range map[string][]candidate{"{" + members + "}": flat, `{"In":[{` + members + "}]}": framed} {
			var cases []codable.UnionCase
			for _, i := range order {
				cases = append(cases, candidates[i].UnionCase)
			}
			got, err := jsoncodec.Decode[roundFigure]([]byte(input), codable.Union[roundFigure](codable.Untagged(), cases...))
			require.NoError(t, err)
			require.Equal(t, candidates[want].t, reflect.TypeOf(got), "seed %d: %s", seed, input)
		}
	}
}

func TestInlineUntaggedUnionLeavesOutTheKeysOfItsStruct(t *testing.T) {
	type sign struct {
		Paint  int
		Figure roundFigure `codable:",inline"`
	}
	figures := codable.Union[roundFigure](codable.Untagged(), codable.Case[solidDisc](""), codable.Case[paintedDisc](""), codable.Case[holedDisc](""))
	for input, want := range map[string]roundFigure{`{"R":2,"Paint":1}`: solidDisc{2}, `{"R":2,"Hole":1,"Paint":1}`: holedDisc{2, 1}} {
		got, err := jsoncodec.Decode[sign]([]byte(input), figures)
		require.NoError(t, err)
		assert.Equal(t, sign{1, want}, got)
	}
}
