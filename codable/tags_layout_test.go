package codable_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type imageBuild struct {
	Context string `codable:"context,shorthand,minlen=1"`
	File    string `codable:"file,default=Dockerfile"`
}

type imageBuildByMethod imageBuild

func (b *imageBuildByMethod) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(b)
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("context", &b.Context), c.Decode("file", &b.File))
}

func TestShorthand(t *testing.T) {
	got, err := yamlcodec.Decode[[]*imageBuild]([]byte("[./dir, 1.10, {context: a, file: b}, null]"))
	require.NoError(t, err)
	assert.Equal(t, []*imageBuild{{"./dir", "Dockerfile"}, {"1.10", "Dockerfile"}, {"a", "b"}, nil}, got)
	roundTrip(t, imageBuild{"a", "b"}, `{"context":"a","file":"b"}`)

	byMethod, err := jsoncodec.Decode[imageBuildByMethod]([]byte(`"a"`))
	require.NoError(t, err)
	assert.Equal(t, imageBuildByMethod{"a", "Dockerfile"}, byMethod)

	for _, target := range []any{new([]imageBuild), new([]imageBuildByMethod)} {
		faults := ruleCheck(t, `[^"",^1,^[],^null]`, target, []ruleFault{breachAt("[0]"), ruleMismatch("[1]"), ruleMismatch("[2]"), ruleNoValue("[3]")})
		assert.Equal(t, "expected object or string, found array", faults[2].Message())
	}
}

func TestShorthandBesideOtherOptions(t *testing.T) {
	type command struct {
		Args []string `codable:"args,shorthand,oneormany"`
		User string   `codable:"user"`
	}
	ruleCheck(t, `[^"a",^["a","b"]]`, new([]command), []ruleFault{ruleMissing("[0].user"), ruleMissing("[1].user")})

	type endless struct {
		Next *endless `codable:"next,shorthand"`
	}
	assert.ErrorContains(t, jsoncodec.Unmarshal([]byte(`1`), new(endless)), "without end")
	assert.ErrorContains(t, jsoncodec.Unmarshal([]byte(`{}`), new(struct {
		A, B int `codable:",shorthand"`
	})), "already the shorthand")
}

func TestJSONText(t *testing.T) {
	type call struct {
		Args residence  `codable:"args,format=json"`
		More *[]int     `codable:"more,format=json,maxitems=2"`
		Any  any        `codable:"any,format=json"`
		Base imageBuild `codable:"base,format=json,default='\"dir\"'"`
	}
	roundTrip(t, call{residence{"é\"", "1"}, &[]int{1}, "text", imageBuild{"a", "b"}},
		`{"args":"{\"city\":\"é\\\"\",\"zip\":\"1\"}","more":"[1]","any":"\"text\"","base":"{\"context\":\"a\",\"file\":\"b\"}"}`)

	got, err := yamlcodec.Decode[call]([]byte(`args: '{"city": "Oslo"}'`))
	require.NoError(t, err)
	assert.Equal(t, call{Args: residence{"Oslo", "000"}, Base: imageBuild{"dir", "Dockerfile"}}, got)

	ruleCheck(t, "{\"args\":\n^^\"{\\\"zip\\\":1}\",\"more\":^\"[1,2,3]\",\"any\":^\"[{\\\"a\\\":}]\",\"base\":^{}}", new(call), []ruleFault{
		ruleMissing("args.city"), ruleMismatch("args.zip"), breachAt("more"), ruleCorrupt("any[0].a", codable.ErrInvalidValue), ruleMismatch("base"),
	})
	ruleCheck(t, `{"args":^^"{\"city\":\"\",\"city\":\"\",\"x\":1}"}`, new(call), []ruleFault{
		ruleCorrupt("args.city", codable.ErrDuplicateKey), ruleCorrupt("args.x", codable.ErrUnknownKey),
	}, codable.RejectUnknownKeys())
	ruleCheck(t, `{"v":^""}`, withOptions[any]("format=json"), []ruleFault{ruleCorrupt("v", codable.ErrInvalidValue)})
	ruleCheck(t, `{"v":"{"}`, withOptions[residence]("format=json,lossy"), nil)
	assert.ErrorIs(t, decodeV(`"[[[1]]]"`, withOptions[any]("format=json"), codable.MaxDepth(2)), codable.ErrLimit)
}

func TestValueInJSONTextKeepsItsPath(t *testing.T) {
	var call struct {
		Args codable.Value `codable:"args,format=json"`
	}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"args":"{\"city\":1}"}`), &call))
	assert.EqualError(t, call.Args.Decode(new(residence)), "args.city: expected string, found number (line 1, column 9)")
}

func TestRestWithAPrefix(t *testing.T) {
	type service struct {
		Image      string            `codable:"image"`
		Extensions map[string]int    `codable:",rest=x-"`
		Vendor     map[string]string `codable:",rest=x-acme-"`
	}
	roundTrip(t, service{"a", map[string]int{"x-a": 1}, map[string]string{"x-acme-b": "c"}}, `{"image":"a","x-a":1,"x-acme-b":"c"}`)
	ruleCheck(t, `{"image":"a","x-a":^"1",^"imgae":1}`, new(service),
		[]ruleFault{ruleMismatch("x-a"), ruleCorrupt("imgae", codable.ErrUnknownKey)}, codable.RejectUnknownKeys())

	for _, key := range []string{"other", "x-acme-b"} {
		_, err := jsoncodec.Marshal(service{Extensions: map[string]int{key: 1}})
		assert.ErrorIs(t, err, codable.ErrInvalidValue, "%s would not be read back", key)
	}
}

func TestUnionTagsThatAreNotStrings(t *testing.T) {
	type document any
	type first struct{ A int }
	type second struct {
		Version int `codable:"version"`
	}
	versions := codable.Union[document](codable.InternalTag("version"), codable.MissingTagCase[first](), codable.IntCase[second](2))
	roundTrip(t, []document{first{1}, second{2}}, `[{"A":1},{"version":2}]`, versions)
	faults := ruleCheck(t, `[{"version":2.0},{"version":^3},{"version":^"2"},{"version":^2.5},^{}]`, new([]document), []ruleFault{
		ruleCorrupt("[1].version", codable.ErrInvalidValue), ruleMismatch("[2].version"),
		ruleCorrupt("[3].version", codable.ErrInvalidValue), ruleMissing("[4].A"),
	}, versions)
	assert.Equal(t, "invalid value: expected one of 2", faults[0].Message())

	data, err := jsoncodec.Marshal(second{}, versions)
	require.NoError(t, err)
	assert.Equal(t, `{"version":2}`, string(data))
	_, err = jsoncodec.Marshal(second{3}, versions)
	assert.ErrorIs(t, err, codable.ErrDuplicateKey)

	results := codable.Union[document](codable.AdjacentTag("ok", "data"), codable.BoolCase[first](true), codable.BoolCase[string](false), codable.MissingTagCase[first]())
	roundTrip(t, []document{first{1}, "no"}, `[{"ok":true,"data":{"A":1}},{"ok":false,"data":"no"}]`, results)
	got, err := yamlcodec.Decode[[]document]([]byte("[{ok: false, data: 1}, {data: {A: 2}}]"), results)
	require.NoError(t, err)
	assert.Equal(t, []document{"1", first{2}}, got)

	for want, union := range map[string]codable.Option{
		"all strings, all integers or all bools": codable.Union[document](codable.InternalTag("v"), codable.IntCase[first](1), codable.Case[second]("2")),
		"a bool needs InternalTag":               codable.Union[document](codable.ExternalTag(), codable.IntCase[first](1)),
		"a missing tag needs InternalTag":        codable.Union[document](codable.Untagged(), codable.MissingTagCase[first]()),
		"two cases for a missing tag":            codable.Union[document](codable.InternalTag("v"), codable.MissingTagCase[first](), codable.MissingTagCase[second]()),
	} {
		assert.ErrorContains(t, jsoncodec.Unmarshal([]byte(`{}`), new(document), union), want)
	}
}

// These tests are about rules that two parts of the library must apply alike.

type TupleSection struct{ A, B int }

type (
	inlineFirstTuple struct {
		_       struct{}      `codable:",tuple"`
		Section *TupleSection `codable:",inline"`
		N       int
	}
	embeddedFirstTuple struct {
		_ struct{} `codable:",tuple"`
		*TupleSection
		N int
	}
	embeddedLastTuple struct {
		_ struct{} `codable:",tuple"`
		N int
		*TupleSection
	}
)

func TestTupleWithANilSectionReadsBack(t *testing.T) {
	for _, backend := range []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend(), cborcodec.Backend()} {
		codec := codable.New(backend)
		for _, want := range []any{
			inlineFirstTuple{N: 1}, inlineFirstTuple{Section: &TupleSection{}, N: 1},
			embeddedFirstTuple{N: 1}, embeddedFirstTuple{TupleSection: &TupleSection{2, 3}, N: 1},
			embeddedLastTuple{N: 1}, embeddedLastTuple{TupleSection: &TupleSection{}, N: 1},
		} {
			data, err := codec.Marshal(want)
			require.NoError(t, err)
			got := reflect.New(reflect.TypeOf(want))
			if assert.NoError(t, codec.Unmarshal(data, got.Interface()), "%q into %T", data, want) {
				assert.Equal(t, want, got.Elem().Interface(), "%q", data)
			}
		}
	}
}

func TestTupleWithHalfASectionIsRefused(t *testing.T) {
	_, err := jsoncodec.Decode[inlineFirstTuple]([]byte(`[2,null,1]`))
	assert.ErrorIs(t, err, codable.ErrValueNotFound)
}
