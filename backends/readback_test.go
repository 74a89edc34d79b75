package backends_test

import (
	"encoding/json"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These are the named cases of what internal/testsupport/typegen tests on random types: a value
// reads back as it was, or writing it fails at its path.

type holder[T any] struct{ V T }

var (
	inJSON        = codable.New(jsoncodec.Backend())
	inTOML        = codable.New(tomlcodec.Backend())
	inCBOR        = codable.New(cborcodec.Backend())
	inMessagePack = codable.New(msgpackcodec.Backend())
	inXMLPlist    = codable.New(plistcodec.Backend())
	inBinaryPlist = inXMLPlist.With(plistcodec.Binary())
)

func writeAndRead[T any](t *testing.T, codec *codable.Codec, v T) T {
	t.Helper()
	data, err := codec.Marshal(v)
	require.NoError(t, err)
	got, err := codable.Decode[T](codec, data)
	require.NoError(t, err, "%q", data)
	return got
}

func assertUnsupportedAt(t *testing.T, path string, codec *codable.Codec, v any) {
	t.Helper()
	_, err := codec.Marshal(v)
	var refusal *codable.EncodingError
	if assert.ErrorIs(t, err, codable.ErrUnsupported) && assert.ErrorAs(t, err, &refusal) {
		assert.Equal(t, path, refusal.Path.String())
	}
}

func TestExactNumbersAreNotRounded(t *testing.T) {
	price := holder[*big.Rat]{big.NewRat(1999, 100)}
	tenth, _ := new(big.Float).SetPrec(200).SetString("0.1")
	for _, codec := range []*codable.Codec{inCBOR, inCBOR.With(codable.SortKeys()), inMessagePack, inBinaryPlist} {
		assert.Equal(t, "1999/100", writeAndRead(t, codec, price).V.String())

		data, err := codec.Marshal(holder[*big.Float]{tenth})
		require.NoError(t, err)
		got := holder[*big.Float]{new(big.Float).SetPrec(200)}
		require.NoError(t, codec.Unmarshal(data, &got))
		assert.Zero(t, tenth.Cmp(got.V))
	}

	plain, err := anycodec.Marshal([]*big.Rat{price.V, big.NewRat(1, 8)})
	require.NoError(t, err)
	assert.Equal(t, []any{"19.99", 0.125}, plain)
	_, err = anycodec.Marshal(json.Number("0.12345678901234567890123"))
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestFormatWithoutNullRefusesOneThatWouldBeLost(t *testing.T) {
	type withDefault struct {
		Retries *int `codable:",default=5"`
	}
	type required struct {
		Any any `codable:",required,path=a.b"`
	}
	for _, codec := range []*codable.Codec{inTOML, inXMLPlist, inBinaryPlist} {
		assertUnsupportedAt(t, "Retries", codec, withDefault{})
		assertUnsupportedAt(t, "a.b", codec, required{})
		assertUnsupportedAt(t, "V", codec, holder[codable.Optional[int]]{codable.Null[int]()})
		assertUnsupportedAt(t, "k", codec, map[string]*int{"k": nil})
		assertUnsupportedAt(t, "k", codec, map[string]any{"k": nil})
		assertUnsupportedAt(t, "V.k", codec, holder[codable.Value]{codable.ValueOf(map[string]any{"k": nil})})
		assert.Nil(t, writeAndRead(t, codec, holder[*int]{}).V)
	}
	assert.Nil(t, writeAndRead(t, inXMLPlist.With(plistcodec.SwiftNull()), withDefault{}).Retries)
}

func TestNullIsNotWrittenForWhatIsPresent(t *testing.T) {
	assert.Equal(t, codable.Some([]int{}), writeAndRead(t, inJSON, holder[codable.Optional[[]int]]{codable.Some[[]int](nil)}).V)
	assert.Equal(t, &map[string]int{}, writeAndRead(t, inJSON, holder[*map[string]int]{new(map[string]int)}).V)
	assertUnsupportedAt(t, "V", inJSON, holder[codable.Optional[*int]]{codable.Some[*int](nil)})
	assertUnsupportedAt(t, "V", inJSON, holder[**int]{new(*int)})
	assertUnsupportedAt(t, "[1]", inJSON, []codable.Optional[int]{codable.Some(1), {}})
}

func TestTimesKeepTheirInstant(t *testing.T) {
	moment := time.Date(2024, 2, 29, 13, 4, 5, 0, time.FixedZone("", -(44*60+30)))
	type withLayout struct {
		At time.Time `codable:",format='2006-01-02 15:04:05 -0700'"`
	}
	assert.WithinDuration(t, moment, writeAndRead(t, inJSON, withLayout{moment}).At, 0)

	micro, nano := holder[time.Time]{moment.Add(time.Microsecond)}, holder[time.Time]{moment.Add(time.Nanosecond)}
	assertUnsupportedAt(t, "V", inXMLPlist, micro)
	assertUnsupportedAt(t, "V", inBinaryPlist, nano)
	assert.WithinDuration(t, micro.V, writeAndRead(t, inBinaryPlist, micro).V, 0)
	assert.WithinDuration(t, nano.V, writeAndRead(t, inXMLPlist.With(codable.TimeFormat("rfc3339")), nano).V, 0)
}

func TestOptionalZeroThatIsForbiddenIsLeftOut(t *testing.T) {
	type limits struct {
		Count int `codable:",min=1"`
	}
	var v struct {
		Email  string        `codable:",optional,format=email"`
		Name   string        `codable:",optional,minlen=1"`
		Code   string        `codable:",optional,pattern=^a"`
		Debt   float64       `codable:",optional,lt=0"`
		Wait   time.Duration `codable:",optional,min=1s"`
		Since  time.Time     `codable:",optional,min=2000-01-01"`
		Hosts  []string      `codable:",optional,minitems=1"`
		Pair   [2]int        `codable:",optional,gt=0"`
		Limits limits        `codable:",optional"`
		Kept   int           `codable:",optional,min=0"`
	}
	require.NoError(t, codable.Validate(v))
	data, err := inJSON.Marshal(v)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Kept": 0}`, string(data))
}

func TestValidateChecksZeroThatOverridesADefault(t *testing.T) {
	var v struct {
		Workers int `codable:",min=1,default=4"`
	}
	assert.ErrorIs(t, codable.Validate(v), codable.ErrConstraint)
}

func TestUntaggedCaseIsNotWrittenAsAnother(t *testing.T) {
	type (
		item  any
		group struct{ Items []item }
	)
	union := codable.Union[item](codable.Untagged(),
		codable.Case[int](""), codable.Case[float64](""), codable.Case[string](""), codable.Case[[]byte](""), codable.Case[group](""))
	assertUnsupportedAt(t, "V", inJSON.With(union), holder[item]{4.0})
	assertUnsupportedAt(t, "V.Items[1]", inJSON.With(union), holder[item]{group{[]item{1, []byte("a")}}})

	assertUnsupportedAt(t, "V[0]", inJSON.With(union), struct {
		V []item `codable:",coerce"`
	}{[]item{"5"}})

	nested := holder[item]{group{[]item{1, 4.5, "a", group{[]item{[]byte("a")}}}}}
	assert.Equal(t, nested, writeAndRead(t, inCBOR.With(union), nested))
}

func TestTupleDoesNotWriteAForbiddenNull(t *testing.T) {
	assertUnsupportedAt(t, "[0]", inJSON, struct {
		_     struct{} `codable:",tuple"`
		Email string   `codable:",optional,nonnull,format=email"`
		Age   int
	}{})
}
