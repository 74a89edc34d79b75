package codable_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

// Each of these types records which of its methods was called.
type (
	ruleAllMethods  string
	ruleJSONAndText string
	ruleOnlyText    struct{ By string }
)

func ruleSet[T ~string](dst *T, v string) error {
	*dst = T(v)
	return nil
}

func (m *ruleAllMethods) DecodeFrom(codable.Decoder) error { return ruleSet(m, "DecodeFrom") }
func (m *ruleAllMethods) UnmarshalJSON([]byte) error       { return ruleSet(m, "JSON") }
func (m *ruleAllMethods) UnmarshalText([]byte) error       { return ruleSet(m, "text") }
func (m *ruleJSONAndText) UnmarshalJSON(b []byte) error    { return ruleSet(m, "JSON "+string(b)) }
func (m *ruleJSONAndText) UnmarshalText(b []byte) error    { return ruleSet(m, "text "+string(b)) }
func (m *ruleOnlyText) UnmarshalText(b []byte) error       { return ruleSet(&m.By, "text "+string(b)) }

func TestWhichCodeDecodes(t *testing.T) {
	byOption := codable.DecodeFunc(func(_ codable.Decoder, m *ruleAllMethods) error { return ruleSet(m, "option") })
	epoch := codable.DecodeFunc(func(_ codable.Decoder, t *time.Time) error {
		*t = time.Unix(0, 0)
		return nil
	})
	ruleRun(t,
		ruleReads("an option comes first", `"x"`, ruleAllMethods("option"), byOption),
		ruleReads("also for elements", `[{"k": "x"}]`, []map[string]*ruleAllMethods{{"k": new(ruleAllMethods("option"))}}, byOption),
		ruleReads("also for a built-in type", `"x"`, time.Unix(0, 0), epoch),
		ruleReads("then DecodeFrom", `"x"`, ruleAllMethods("DecodeFrom")),
		ruleRefuses[time.Time]("built-in knowledge before UnmarshalJSON", `^"x"`, ruleCorrupt("v", codable.ErrInvalidValue)),
		ruleReads("then UnmarshalJSON", `"x"`, ruleJSONAndText(`JSON "x"`)),
		ruleReads("which gets the value as written", `{ "a\"]" : [1.0, "\u0041\\"] }`, json.RawMessage(`{ "a\"]" : [1.0, "\u0041\\"] }`)),
		ruleReads("and no more of it", `[1e2,true ,null]`, []ruleRaw{"1e2", "true", "null"}),
		ruleReads("then UnmarshalText, unescaped", `"\u0041"`, ruleOnlyText{"text A"}),
	)

	t.Run("outside JSON, strings go to UnmarshalText", func(t *testing.T) {
		got, err := codable.Decode[[]ruleJSONAndText](ruleOtherCodec, []byte(`["x", { "a" : 1.50 }]`))
		require.NoError(t, err)
		assert.Equal(t, []ruleJSONAndText{"text x", `JSON {"a":1.50}`}, got)
	})
}

type ruleNode[T any] struct {
	Value T
	Next  *ruleNode[T]
}

func TestRecursiveAndGenericTypes(t *testing.T) {
	type lists []lists
	type maps map[string]maps
	ruleRun(t,
		ruleReads("struct", `{"value": 1, "next": {"value": 2}}`, ruleNode[int]{1, &ruleNode[int]{2, nil}}),
		ruleReads("slice", `[[], [[]]]`, lists{{}, {{}}}),
		ruleReads("map", `{"a": {"b": null}}`, maps{"a": {"b": nil}}),
		ruleReads("pointer to pointer", `1`, new(new(1))),
		ruleRefuses[ruleNode[bool]]("deep fault", `{"value": true, "next": {"value": ^1}}`, ruleMismatch("v.next.value")),
	)
}

// ruleChecked adds a default and a check around the synthesized decoding.
type ruleChecked struct {
	Port int `codable:"port,optional"`
}

func (c *ruleChecked) DecodeFrom(d codable.Decoder) error {
	c.Port = 80
	if err := codable.DecodeFields(d, c); err != nil || c.Port > 0 {
		return err
	}
	return d.Errorf("%w: the port must be positive", codable.ErrInvalidValue)
}

func TestDecodeFields(t *testing.T) {
	ruleRun(t,
		ruleReads("keeps a default", `{}`, ruleChecked{80}),
		ruleReads("reads fields", `{"port": 1}`, ruleChecked{1}),
		ruleRefuses[ruleChecked]("locates faults", `{"port": ^"1"}`, ruleMismatch("v.port")),
		ruleRefuses[ruleChecked]("allows a check", `^{"port": 0}`, ruleCorrupt("v", codable.ErrInvalidValue)),
	)
}

func TestEmbeddedStructsAreFlattenedAsInEncodingJSON(t *testing.T) {
	type left struct{ A, Tie, Deep, Tagged int }
	type Right struct {
		B, Tie int
		Other  int `json:"Tagged"`
	}
	type Named struct{ C int }
	type outer struct {
		left
		*Right
		Named `json:"named"`
		Deep  int
	}
	input := `{"A": 1, "B": 2, "Tie": 3, "Deep": 4, "Tagged": 5, "named": {"C": 6}, "C": 7}`
	var want outer
	require.NoError(t, json.Unmarshal([]byte(input), &want))
	ruleRun(t,
		ruleReads("the same fields win", input, want),
		ruleReads("a pointer stays nil without its keys", `{"A": 1, "Deep": 2, "named": {"C": 3}}`, outer{left: left{A: 1}, Named: Named{3}, Deep: 2}),
		ruleRefuses[outer]("paths are flat", `^{"A": ^"x", "B": 2, "Deep": 4, "named": {"C": 6}}`, ruleMissing("v.Tagged"), ruleMismatch("v.A")),
	)
}

// ruleOverriding declares the method that it would otherwise be promoted.
type ruleOverriding struct {
	ruleHandPerson
	By string
}

func (o *ruleOverriding) DecodeFrom(codable.Decoder) error { return ruleSet(&o.By, "outer") }

type ruleGenericOverriding[T any] struct {
	ruleHandPerson
	By T
}

func (o *ruleGenericOverriding[T]) DecodeFrom(d codable.Decoder) error {
	return d.SingleValue().Decode(&o.By)
}

// ruleTiny has a method small enough to be inlined into its promoted wrapper.
type ruleTiny struct{ Called bool }

func (t *ruleTiny) DecodeFrom(codable.Decoder) error {
	t.Called = true
	return nil
}

type ruleEmployee struct {
	ruleHandPerson
	Role string
}

type ruleGenericEmployee[T any] struct {
	ruleHandPerson
	Role T
}

func TestPromotedMethods(t *testing.T) {
	type onlyTime struct{ time.Time }
	type onlyPerson struct{ ruleHandPerson }
	type event struct {
		time.Time
		Name string
	}
	type byPointer struct {
		*ruleHandPerson
		Role string
	}
	type manager struct {
		ruleEmployee
		Reports int
	}
	type tiny struct {
		Role string
		ruleTiny
	}
	type unnamed = struct {
		ruleHandPerson
		Role string
	}
	ada, day := ruleHandPerson{Name: "Ada", Age: 36}, time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)
	const input = `{"name": "Ada", "age": 36, "role": "lead"}`
	ruleRun(t,
		ruleReads("serves a struct of one scalar", `"2024-01-02T00:00:00Z"`, onlyTime{day}),
		ruleReads("serves a struct of one Decodable", input, onlyPerson{ada}),
		ruleReads("a scalar is a field named after its type", `{"time": "2024-01-02T00:00:00Z", "name": "x"}`, event{day, "x"}),
		ruleReads("the outer fields follow a Decodable", input, ruleEmployee{ada, "lead"}, codable.RejectUnknownKeys()),
		ruleReads("behind a pointer", input, byPointer{&ada, "lead"}),
		ruleReads("two levels down", `{"name": "Ada", "age": 36, "role": "lead", "reports": 2}`, manager{ruleEmployee{ada, "lead"}, 2}),
		ruleReads("in a generic type", input, ruleGenericEmployee[string]{ada, "lead"}),
		ruleReads("in a type without a name", input, unnamed{ada, "lead"}),
		ruleReads("inlined into its wrapper", input, tiny{"lead", ruleTiny{true}}),
		ruleReads("a declared method is not promoted", input, ruleOverriding{By: "outer"}),
		ruleReads("nor is that of a generic type", `7`, ruleGenericOverriding[int]{By: 7}),
		ruleRefuses[ruleEmployee]("faults of both are found", `{"role": ^1, "name": ^2, "age": 3}`, ruleMismatch("v.role"), ruleMismatch("v.name")),
		ruleMember[ruleEmployee]{
			input: ruleObject(`{"name": "Ada", "age": 36, "role": "lead", ^"x": 1}`), opts: ruleWith(codable.RejectUnknownKeys()),
			faults: []ruleFault{ruleCorrupt("v.x", codable.ErrUnknownKey)},
		}.named("a key of neither is unknown"),
	)
}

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

func (g gear) EncodeTo(e codable.Encoder) error { return codable.EncodeEnum(e, g, 1, 2) }

func (g *gear) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, g, 1, 2) }

func TestMapKeysAndMethods(t *testing.T) {
	ruleRun(t,
		codes("strings", `{"account:1":"account:2"}`, map[accountID]accountID{"1": "2"}),
		codes("integers", `{"1":2}`, map[gear]gear{1: 2}),
		refuses[map[gear]int]("an enum is checked when read", `{^"9":1}`, faults(invalid("9"))),
		cannotWrite("and when written", map[string]map[gear]int{"a": {9: 1}}, "a", codable.ErrInvalidValue),
	)
}

func TestEnumMethods(t *testing.T) {
	type card struct {
		Suit suit `codable:"suit,lossy,default=hearts"`
	}
	ruleRun(t,
		codes("strings", `["spades"]`, []suit{"spades"}),
		codes("small integers are not bytes", `[2,1]`, []priority{2, 1}),
		reads("coerced", `"2"`, priority(2), coercing),
		warns("lossy, with a default", `{"suit":^"clubs"}`, card{"hearts"}, faults(invalid("suit"))),
		says[suit]("a near miss", `"heart"`, `invalid value: expected one of "hearts", "spades"; did you mean "hearts"?`),
		says[priority]("numbers as they are sent", `3`, `invalid value: expected one of 1, 2`),
		refuses[[]priority]("other faults", `[^"1",^256,^null]`, faults(ruleMismatch("[0]"), outOfRange("[1]"), ruleNoValue("[2]"))),
		cannotWrite("a value outside it", []suit{"hearts", ""}, "[1]", codable.ErrInvalidValue),
	)
}
