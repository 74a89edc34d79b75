package codable_test

import (
	"bytes"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests are about what two features do together.

type accountID string

func (id accountID) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode("account:" + string(id))
}

func (id *accountID) DecodeFrom(d codable.Decoder) error {
	var text string
	err := d.SingleValue().Decode(&text)
	*id = accountID(strings.TrimPrefix(text, "account:"))
	return err
}

type gear int

func (g gear) EncodeTo(e codable.Encoder) error    { return codable.EncodeEnum(e, g, 1, 2) }
func (g *gear) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, g, 1, 2) }

func TestMapKeysAndMethods(t *testing.T) {
	ruleRun(t,
		codes("strings", `{"account:1":"account:2"}`, map[accountID]accountID{"1": "2"}),
		codes("integers", `{"1":2}`, map[gear]gear{1: 2}),
		refuses[map[gear]int]("an enum is checked when read", `{^"9":1}`, faults(invalid("9"))),
		cannotWrite("and when written", map[string]map[gear]int{"a": {9: 1}}, "a", codable.ErrInvalidValue),
	)
}

func TestTagsTogether(t *testing.T) {
	type interval struct {
		Every time.Duration `codable:"every,enum=1m|5m"`
	}
	type lossyPath struct {
		City string `codable:",path=owner.city,lossy,default=none"`
	}
	type overlap struct {
		Homes []struct{ City, Zip string } `json:"homes"`
		First string                       `codable:",path=homes[0].city"`
	}
	type hour struct {
		At time.Time `codable:"at,format=2006-01-02T15"`
	}
	type nickname codable.Optional[string]
	type person struct{ Nick, Other nickname }
	named := codable.TimeFormat("2006-01-02 15:04 MST")
	ruleRun(t,
		codes("an enum of durations", `{"every":"1m0s"}`, interval{time.Minute}),
		refuses[interval]("has only those", `{"every":^"2m"}`, faults(invalid("every"))),
		warns("a lossy path with a bad step", `{"owner":^[]}`, lossyPath{"none"}, faults(ruleMismatch("owner"))),
		refuses[overlap]("a path into what a field reads", `{"homes":[{"city":"a","zip":"1",^"x":1}]}`, faults(unknown("homes[0].x")), strict),
		refuses[[][]byte]("coercion makes no base64", `[^1234,^true]`, faults(ruleMismatch("[0]"), ruleMismatch("[1]")), coercing),
		writes("an hour without an offset is in UTC", hour{time.Date(2020, 1, 1, 10, 0, 0, 0, time.FixedZone("", 3*3600))}, `{"at":"2020-01-01T07"}`),
		refuses[time.Time]("a zone's name gives no offset", `^"2020-01-01 10:00 GMT+3"`, faults(invalid("")), named),
		codes("a type defined as an Optional", `{"Nick":"a"}`, person{Nick: nickname(codable.Some("a"))}),
	)
}

type wideDisc struct{ R, Inner int }

func (wideDisc) isFigure() {}

type framed struct{ figure figure }

func (f *framed) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&f.figure) }

func TestUnionsAndOtherRules(t *testing.T) {
	external, adjacent := figures(codable.ExternalTag()), figures(codable.AdjacentTag("type", "data"))
	twins := figures(byType, codable.Case[namedDisc]("old"), codable.Case[namedDisc]("new"), codable.Case[disc]("circle"))
	ruleRun(t,
		refuses[figure]("null content is no nil pointer", `{"type":"box","data":^null}`, faults(ruleNoValue("data")), adjacent),
		refuses[figure]("nor under an external tag", `{"box":^null}`, faults(ruleNoValue("box")), external),
		writes[figure]("a nil pointer is null", (*box)(nil), `null`, adjacent),
		refuses[figure]("an external tag twice", `{"disc":{"r":1},^"disc":{"r":2}}`, faults(repeated("disc")), external),
		reads[figure]("the last wins", `{"disc":{"r":1},"disc":{"r":2}}`, disc{2}, external, codable.LastKeyWins(), strict),
		codes[figure]("a field chooses among a type's tags", `{"type":"new","r":1}`, namedDisc{"new", 1}, twins),
		writes[figure]("or else it is the first", disc{2}, `{"type":"disc","r":2}`, twins),
		cannotWrite[figure]("but not another type's", namedDisc{"disc", 1}, "type", codable.ErrDuplicateKey, twins),
		reads("an untagged case inside a method reads all keys", `{"r":2,"inner":1}`, framed{wideDisc{2, 1}},
			figures(codable.Untagged(), codable.Case[wideDisc]("")), strict),
		misdeclared[figure]("a Value as a case", "embed it", figures(byType, codable.Fallback[codable.Value]())),
	)
	var lines bytes.Buffer
	require.NoError(t, jsoncodec.WriteLines(&lines, slices.Values([]figure{disc{1}}), figures(byType)))
	assert.Equal(t, `{"type":"disc","r":1}`+"\n", lines.String())
}

func TestPeekingLeavesNoUnknownKeys(t *testing.T) {
	ruleCheck(t, `{"spec":{"meta":{"version":"1","name":"n"}}}`, ruleKeyed(func(c codable.KeyedContainer) error {
		spec, _ := c.NestedKeyed("spec")
		meta, _ := spec.NestedKeyed("meta")
		require.NoError(t, meta.Decode("version", new(string)))
		return c.Decode("spec", new(struct {
			Meta struct{ Version, Name string }
		}))
	}), nil, strict)
}

// guessed tries five wrong types before the right one.
type guessed int

func (g *guessed) DecodeFrom(d codable.Decoder) error {
	for _, wrong := range []any{new(bool), new(string), new([]int), new(map[string]int), new(time.Time)} {
		_ = d.SingleValue().Decode(wrong)
	}
	return d.SingleValue().Decode((*int)(g))
}

func TestDiscardedFaultsAreNoLimit(t *testing.T) {
	const depth, length = 50, 12_000
	input := strings.Repeat(`[`, depth) + strings.Repeat("1,", length-1) + "1" + strings.Repeat("]", depth)
	assert.Len(t, decoded[[]guessed](t, input, codable.StartAt(strings.Repeat("[0]", depth-1))), length)
}

type deferredNumber struct{}

func (*deferredNumber) DecodeFrom(d codable.Decoder) error {
	var v codable.Value
	_ = d.SingleValue().Decode(&v)
	return v.Decode(new(big.Int))
}

type migrated struct{ N int }

func (m *migrated) DecodeFrom(d codable.Decoder) error {
	var v codable.Value
	_ = d.SingleValue().Decode(&v)
	return v.Set(2, "version").Decode(m)
}

func TestValuesInsideMethods(t *testing.T) {
	type lossy struct {
		List []deferredNumber `codable:"list,lossy"`
	}
	ruleRun(t,
		refuses[lossy]("a limit is never dropped", `{"list":[^1e99999]}`, faults(ruleCorrupt("list[0]", codable.ErrLimit))),
		misdeclared[migrated]("an edit does not hide a loop", "without end"),
	)
}

func TestAnElementOfALargeValueCostsOnlyItself(t *testing.T) {
	type open struct {
		Rest map[string]int `codable:",rest"`
	}
	const length, calls = 400_000, 50
	last := decoded[codable.Value](t, "["+strings.Repeat("0,0,0,", length)+`{"a":1}]`).Get(3 * length)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range calls {
		require.NoError(t, last.Decode(new(open)))
	}
	runtime.ReadMemStats(&after)
	assert.Less(t, (after.TotalAlloc-before.TotalAlloc)/calls, uint64(length))
}

func TestNilAndZeroArguments(t *testing.T) {
	var zero codable.Codec
	_, err := zero.Marshal(1)
	require.ErrorContains(t, err, "made by New")
	require.ErrorContains(t, zero.Unmarshal([]byte("1"), new(int)), "made by New")
	require.ErrorContains(t, jsoncodec.Read(nil, new(int)), "reader is nil")
	require.ErrorContains(t, jsoncodec.Write(nil, 1), "writer is nil")
}
