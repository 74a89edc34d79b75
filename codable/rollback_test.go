package codable_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests are about the features that try a decoding and may undo it: lossy,
// untagged unions and optional embedded values.

// withAndWithoutFailFast runs test twice, as FailFast must not change a verdict.
func withAndWithoutFailFast(t *testing.T, test func(t *testing.T, failFast codable.Option)) {
	t.Run("all faults", func(t *testing.T) { test(t, codable.Option{}) })
	t.Run("FailFast", func(t *testing.T) { test(t, codable.FailFast()) })
}

// decodeWithWarnings decodes input into dst, and returns the paths of the
// warnings. It turns a panic into an error, so that the other tests still run.
func decodeWithWarnings(input string, dst any, opts ...codable.Option) (warnings []string, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	onWarning := codable.OnWarning(func(e *codable.DecodingError) { warnings = append(warnings, e.Path.String()) })
	err = jsoncodec.Unmarshal([]byte(input), dst, append(opts, onWarning)...)
	return warnings, err
}

type lossyRow struct {
	_ struct{} `codable:",tuple"`
	N int      `codable:",lossy"`
}

type lossyListRow struct {
	_     struct{} `codable:",tuple"`
	Cells []int    `codable:",lossy"`
}

type rowOrList any

func TestTupleWithLossyFieldAndTooManyElements(t *testing.T) {
	withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
		for _, c := range []struct {
			input string
			dst   any
		}{
			{`[1,2]`, new(lossyRow)},
			{`["x",2]`, new(lossyRow)},
			{`[[1,"x"],2]`, new(lossyListRow)},
			{`[[1],[1,2]]`, new([]lossyRow)},
			{`{"a":[1,2]}`, new(map[string]*lossyRow)},
		} {
			_, err := decodeWithWarnings(c.input, c.dst, failFast)
			assert.ErrorIs(t, err, codable.ErrRange, "%s into %T", c.input, c.dst)
		}

		var table struct {
			Rows   []lossyRow              `codable:"rows,lossy"`
			ByName map[string]lossyListRow `codable:"named,lossy"`
			One    *lossyRow               `codable:"one,lossy"`
		}
		warnings, err := decodeWithWarnings(`{"rows":[[1,2],[3]],"named":{"a":[["x"],2]},"one":[4,5]}`, &table, failFast)
		require.NoError(t, err)
		assert.Equal(t, []lossyRow{{N: 3}}, table.Rows)
		assert.Empty(t, table.ByName)
		assert.Nil(t, table.One)
		assert.Len(t, warnings, 3, "one for each drop, and none from inside what is dropped")

		var either rowOrList
		union := codable.Union[rowOrList](codable.Untagged(), codable.Case[lossyRow](""), codable.Case[[]any](""))
		warnings, err = decodeWithWarnings(`["x",2]`, &either, union, failFast)
		require.NoError(t, err)
		assert.Equal(t, []any{"x", int64(2)}, either)
		assert.Empty(t, warnings, "a case that lost leaves no warning")
	})
}

// The types below are embedded, which takes an exported name behind a pointer.

type FieldsAuth struct {
	User string `codable:"user"`
	Pass string `codable:"pass"`
}

func (a *FieldsAuth) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, a) }

type PathAuth struct {
	User string `codable:"user"`
	Pass string `codable:",path=secret.pass"`
}

func (a *PathAuth) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, a) }

type AliasAuth struct {
	User string `codable:"user"`
	Pass string `codable:"pass,alias=secret"`
}

func (a *AliasAuth) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, a) }

// NestedAuth has the keys of PathAuth one embedding further down.
type NestedAuth struct {
	Realm string `codable:"realm"`
	*PathAuth
}

func (a *NestedAuth) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, a) }

func TestLossyEmbeddedValueThatIsAbsentOrBad(t *testing.T) {
	type byPointer struct {
		*FieldsAuth `codable:",lossy"`
		Host        string `codable:"host,optional"`
	}
	type byValue struct {
		FieldsAuth `codable:",lossy,optional"`
		Host       string `codable:"host,optional"`
	}
	type inline struct {
		Auth *FieldsAuth `codable:",inline,lossy"`
		Host string      `codable:"host,optional"`
	}
	auth := FieldsAuth{"u", "p"}
	withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
		for _, c := range []struct {
			input   string
			want    any
			dropped bool
		}{
			{`{}`, byPointer{}, false},
			{`{}`, byValue{}, false},
			{`{}`, inline{}, false},
			{`{"host":"h"}`, byPointer{Host: "h"}, false},
			{`{"host":"h"}`, inline{Host: "h"}, false},
			{`{"user":"u","pass":"p"}`, byPointer{FieldsAuth: &auth}, false},
			{`{"user":"u","pass":"p"}`, byValue{FieldsAuth: auth}, false},
			{`{"user":"u","pass":1,"host":"h"}`, byPointer{Host: "h"}, true},
			{`{"user":"u","pass":1,"host":"h"}`, byValue{Host: "h"}, true},
			{`{"pass":"p","host":"h"}`, inline{Host: "h"}, true},
		} {
			got := reflect.New(reflect.TypeOf(c.want))
			warnings, err := decodeWithWarnings(c.input, got.Interface(), failFast)
			if assert.NoError(t, err, "%s into %T", c.input, c.want) {
				assert.Equal(t, c.want, got.Elem().Interface(), c.input)
				assert.Equal(t, c.dropped, len(warnings) > 0, "%s into %T warns of %v", c.input, c.want, warnings)
			}
		}
	})
}

func TestEmbeddedPointerWithOnlyALaterKeyIsNotAbsent(t *testing.T) {
	withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
		for _, c := range []struct {
			input   string
			dst     any
			missing string
		}{
			{`{"N":1,"secret":{"pass":"x"}}`, new(struct {
				*PathAuth
				N int
			}), "user"},
			{`{"N":1,"secret":{"pass":"x"}}`, new(struct {
				N    int
				Auth *PathAuth `codable:",inline"`
			}), "user"},
			{`{"N":1,"secret":{"pass":"x"}}`, new(struct {
				PathAuth `codable:",optional"`
				N        int
			}), "user"},
			{`{"N":1,"secret":"x"}`, new(struct {
				*AliasAuth
				N int
			}), "user"},
			{`{"N":1,"pass":"x"}`, new(struct {
				*FieldsAuth
				N int
			}), "user"},
			{`{"N":1,"user":"u","secret":{"pass":"x"}}`, new(struct {
				*NestedAuth
				N int
			}), "realm"},
		} {
			_, err := decodeWithWarnings(c.input, c.dst, failFast)
			faults := codable.Errors(err)
			if assert.Len(t, faults, 1, "%s into %T gives %v", c.input, c.dst, err) {
				assert.Equal(t, codable.ErrKeyNotFound, faults[0].Kind)
				assert.Equal(t, c.missing, faults[0].Path.String())
			}
		}
	})
}

// A lossy field that fails is left as it was, however much of it had been read.
func TestDroppedValueLeavesNoTraceInTheTarget(t *testing.T) {
	type inner struct {
		Count  *int
		Labels map[string]int
		List   []int
		Last   int
	}
	type outer struct {
		Value   inner  `codable:"value,lossy"`
		Pointer *inner `codable:"pointer,lossy"`
	}
	before := func() outer {
		return outer{inner{new(1), map[string]int{"a": 1}, []int{1}, 1}, &inner{new(1), map[string]int{"a": 1}, []int{1}, 1}}
	}
	const bad = `{"Count":2,"Labels":{"a":2,"b":2},"List":[2],"Last":"x"}`
	withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
		got := before()
		warnings, err := decodeWithWarnings(`{"value":`+bad+`,"pointer":`+bad+`}`, &got, failFast)
		require.NoError(t, err)
		assert.Equal(t, before(), got)
		assert.Equal(t, []string{"value.Last", "pointer.Last"}, warnings)
	})
}

type (
	treePart any

	treeLeaf struct {
		Name string `codable:"name"`
	}

	// A plainBranch takes the same data as a meddlingBranch.
	plainBranch struct {
		Children []treePart `codable:"children"`
	}

	// A meddlingBranch changes all that it has decoded, and then fails.
	meddlingBranch plainBranch
)

func (b *meddlingBranch) DecodeFrom(d codable.Decoder) error {
	if err := codable.DecodeFields(d, b); err != nil {
		return err
	}
	meddle(b.Children)
	return d.Errorf("not this case")
}

func meddle(parts []treePart) {
	for i, part := range parts {
		switch part := part.(type) {
		case *treeLeaf:
			part.Name = "changed"
		case []int:
			part[0] = -1
		case map[string]int:
			part["changed"] = 1
		case plainBranch:
			meddle(part.Children)
		}
		parts[i] = nil
	}
}

func TestFailedUnionCaseCannotChangeTheWinnersData(t *testing.T) {
	union := codable.Union[treePart](codable.Untagged(),
		codable.Case[*meddlingBranch](""), codable.Case[plainBranch](""),
		codable.Case[*treeLeaf](""), codable.Case[[]int](""), codable.Case[map[string]int](""))
	branch := func(children ...treePart) treePart { return plainBranch{children} }
	withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
		for input, want := range map[string]treePart{
			`{"children":[{"name":"a"}]}`:                             branch(&treeLeaf{"a"}),
			`{"children":[[1,2]]}`:                                    branch([]int{1, 2}),
			`{"children":[{"n":1}]}`:                                  branch(map[string]int{"n": 1}),
			`{"children":[{"children":[{"name":"a"}]},{"name":"b"}]}`: branch(branch(&treeLeaf{"a"}), &treeLeaf{"b"}),
		} {
			got, err := jsoncodec.Decode[treePart]([]byte(input), union, failFast)
			require.NoError(t, err)
			assert.Equal(t, want, got, input)
		}
	})
}

func TestLossyDecodesThroughAnInterface(t *testing.T) {
	link := linkExtension{"old"}
	target := struct {
		Link extension `codable:"link,lossy"`
	}{&link}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"link":{"url":1}}`), &target))
	assert.Equal(t, "old", link.URL)
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"link":{"url":"new"}}`), &target))
	assert.Equal(t, "new", link.URL)
}
