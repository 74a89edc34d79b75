package codable_test

import (
	"encoding/json"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests are about fields without a key: embedded and inline ones.

type (
	Corner struct {
		X int `json:"x"`
	}
	// Stamped and Extras decode themselves, and so share the outer object.
	Stamped struct {
		ID int    `json:"id"`
		By string `json:"by"`
	}
	Extras struct {
		Rest map[string]int `codable:",rest"`
	}
	// Hasty returns at its first fault.
	Hasty     struct{ A, B int }
	Printable struct{ ID int }
)

func (v *Stamped) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, v) }
func (v *Extras) DecodeFrom(d codable.Decoder) error  { return codable.DecodeFields(d, v) }
func (Printable) MarshalText() ([]byte, error)        { return []byte("text"), nil }

func (v *Hasty) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err == nil {
		err = c.Decode("a", &v.A)
	}
	if err == nil {
		err = c.Decode("b", &v.B)
	}
	return err
}

func TestInlineStructs(t *testing.T) {
	type twice struct {
		From Corner `codable:",inline"`
		To   Corner `codable:",inline"`
	}
	type segment struct {
		_    struct{} `codable:",tuple"`
		From Corner   `codable:",inline"`
		To   Corner   `codable:",inline"`
	}
	type coerced struct {
		Corner `codable:",coerce"`
	}
	type lossy struct {
		C Corner `codable:",inline,lossy"`
	}
	type formatted struct {
		C Corner `codable:",inline,format=unix"`
	}
	type printable struct {
		Printable
		N int
	}
	type stamp struct {
		time.Time `codable:",format=unix"`
	}
	ruleRun(t,
		misdeclared[twice]("two with one key", `has the key "x" too`),
		codes("in a tuple, keys do not clash", `[1,2]`, segment{From: Corner{1}, To: Corner{2}}),
		reads("coerce reaches the fields", `{"x":"1"}`, coerced{Corner{1}}),
		warns("so does lossy", `{"x":^"a"}`, lossy{}, faults(ruleMismatch("x"))),
		misdeclared[formatted]("a format does not", "go on the fields"),
		codes("a struct that only prints itself is flattened", `{"ID":1,"N":2}`, printable{Printable{1}, 2}),
		codes("the tag of a sole embedded field", `1700000000`, stamp{time.Unix(1700000000, 0).UTC()}),
	)
}

func TestSharedFields(t *testing.T) {
	type pointer struct {
		*Stamped
		N int `json:"n"`
	}
	type optional struct {
		Stamped `codable:",optional"`
		N       int `json:"n"`
	}
	type hasty struct {
		*Hasty
		N int `json:"n"`
	}
	type inlineUnion struct {
		Figure figure `codable:",inline"`
		N      int    `json:"n"`
	}
	type open struct {
		Extras
		Stamped
		City string `codable:",path=home.city"`
	}
	ruleRun(t,
		codes("a pointer stays nil", `{"n":1}`, pointer{N: 1}, strict),
		codes("unless its keys are there", `{"id":2,"by":"a","n":1}`, pointer{&Stamped{2, "a"}, 1}, strict),
		refuses[pointer]("one key makes the others needed", `^{"by":"a","n":1}`, faults(ruleMissing("id"))),
		refuses[hasty]("a key after an early return is not lost", `^{"b":2,"n":1}`, faults(ruleMissing("a"))),
		reads("but an early return alone is no key", `{"n":1}`, hasty{N: 1}),
		reads("an optional one is absent", `{"n":1}`, optional{N: 1}),
		codes("an untagged union is nil", `{"n":1}`, inlineUnion{N: 1}, figures(codable.Untagged())),
		codes("an inner rest comes last", `{"x":2,"id":1,"by":"a","home":{"city":"c"}}`, open{Extras{map[string]int{"x": 2}}, Stamped{1, "a"}, "c"}),
	)
}

type keyedByCorner struct {
	Corner
	N int `json:"n"`
}

func (v *keyedByCorner) EncodeTo(e codable.Encoder) error {
	c, _ := e.KeyedBy(v)
	_ = c.Encode("Corner", &v.Corner)
	return c.Encode("n", &v.N)
}

func (v *keyedByCorner) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err == nil {
		err = c.Decode("Corner", &v.Corner)
	}
	if err == nil {
		err = c.Decode("n", &v.N)
	}
	return err
}

// Switch and Deferred read their object in one piece, under keys of their own.
type (
	Switch   struct{ On bool }
	Deferred struct{ Stamped Stamped }
)

func (v *Switch) UnmarshalJSON(data []byte) error {
	var plain struct{ Enabled bool }
	err := json.Unmarshal(data, &plain)
	v.On = plain.Enabled
	return err
}

func (v *Deferred) DecodeFrom(d codable.Decoder) error {
	var whole codable.Value
	_ = d.SingleValue().Decode(&whole)
	return whole.Decode(&v.Stamped)
}

func TestSharedFieldsThatHideTheirKeys(t *testing.T) {
	type switched struct {
		*Switch
		N int `json:"n"`
	}
	type deferred struct {
		*Deferred
		N int `json:"n"`
	}
	ruleRun(t,
		reads("a false is kept", `{"enabled":false,"n":1}`, switched{&Switch{}, 1}),
		reads("nothing is left for it", `{"n":1}`, switched{nil, 1}),
		refuses[deferred]("a fault is kept", `^{"by":"a","n":1}`, faults(ruleMissing("id"))),
		reads("nothing is left for that either", `{"n":1}`, deferred{nil, 1}),
	)
}

type unknownFigure struct{ codable.Value }

func (unknownFigure) isFigure() {}

func TestAMemberThatTwoFieldsRead(t *testing.T) {
	type shadow struct {
		Stamped
		ID int `json:"id"`
	}
	type envelope struct {
		Type   string `json:"type"`
		Figure figure `codable:",inline"`
	}
	adjacent := figures(codable.AdjacentTag("type", "data"))
	ruleRun(t,
		codes("is written once", `{"by":"a","id":1}`, shadow{Stamped{1, "a"}, 1}),
		cannotWrite("unless they differ", shadow{Stamped{1, "a"}, 2}, "id", codable.ErrDuplicateKey),
		codes("a union's tag", `{"type":"disc","data":{"r":1}}`, envelope{"disc", disc{1}}, adjacent),
		cannotWrite("which must be right", envelope{"", disc{1}}, "type", codable.ErrDuplicateKey, adjacent),
	)
	open, input := figures(byType, codable.Fallback[unknownFigure]()), `{"type":"star","points":5}`
	assert.Equal(t, input, encoded(t, decoded[envelope](t, input, open), open))
}

func TestAFuncServesAStructThatOnlyEmbedsItsType(t *testing.T) {
	type wrapper struct{ Corner }
	read := codable.DecodeFunc(func(d codable.Decoder, c *Corner) error { return d.SingleValue().Decode(&c.X) })
	write := codable.EncodeFunc(func(e codable.Encoder, c Corner) error { return e.SingleValue().Encode(c.X) })
	ruleRun(t, codes("with it", `1`, wrapper{Corner{1}}, read, write), codes("without", `{"x":1}`, wrapper{Corner{1}}))
}

func TestFuncsServeEmbeddedStructs(t *testing.T) {
	type embedded struct {
		Corner
		N int `json:"n"`
	}
	type inline struct {
		C *Corner `codable:",inline"`
		N int     `json:"n"`
	}
	halve := codable.DecodeFunc(func(d codable.Decoder, c *Corner) error {
		err := d.SingleValue().Decode(c)
		c.X /= 2
		return err
	})
	double := codable.EncodeFunc(func(e codable.Encoder, c Corner) error { return e.SingleValue().Encode(Corner{2 * c.X}) })
	ruleRun(t,
		codes("embedded", `{"x":4,"n":1}`, embedded{Corner{2}, 1}, halve, double, strict),
		codes("an inline pointer", `{"x":4,"n":1}`, inline{&Corner{2}, 1}, halve, double, strict),
		codes("which may be nil", `{"n":1}`, inline{nil, 1}, halve, double, strict),
		codes("under KeyedBy", `{"x":4,"n":1}`, keyedByCorner{Corner{2}, 1}, halve, double, strict),
		codes("not in other calls", `{"x":2,"n":1}`, embedded{Corner{2}, 1}),
	)
}

// Ping and Pong embed each other, and Nest itself.
type (
	Ping struct {
		*Pong
		A int `json:"a,omitempty"`
	}
	Pong struct {
		*Ping
		B int `json:"b,omitempty"`
	}
	Nest struct {
		*Nest
		Name string
	}
)

func (v *Ping) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, v) }
func (*Pong) MarshalJSON() ([]byte, error)         { return []byte(`{}`), nil }
func (v Nest) MarshalJSON() ([]byte, error)        { return json.Marshal(v.Name) }

func TestEmbeddingWithoutEnd(t *testing.T) {
	assert.Equal(t, Nest{Name: "a"}, decoded[Nest](t, `{"name":"a"}`))
	require.ErrorContains(t, jsoncodec.Unmarshal([]byte(`{}`), new(Ping)), "without end")
}

func TestMapKeysWithEmbeddedMethods(t *testing.T) {
	type address struct{ netip.Addr }
	type endpoint struct {
		netip.Addr
		Port int
	}
	home := netip.MustParseAddr("10.0.0.1")
	ruleRun(t,
		codes("a sole field stands for the key", `{"10.0.0.1":1}`, map[address]int{{home}: 1}),
		cannotWrite("a promoted method would lose the port", map[endpoint]int{{home, 80}: 1}, "", codable.ErrUnsupported),
		misdeclared[map[endpoint]int]("and would not read it", "text methods of their own"),
		misdeclared[map[struct{ *netip.Addr }]int]("a pointer is no key", "text methods of their own"),
	)
}

// A KeyPair decodes itself, as a generated type does.
type KeyPair struct {
	Cert string `codable:"cert,optional"`
	Key  string `codable:"key,optional"`
}

func (k *KeyPair) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, k) }

func (k *KeyPair) ValidateDecoded(v codable.Validator) error {
	if k.Key == "" {
		return v.Errorf(&k.Key, "is needed")
	}
	return nil
}

func TestAnAbsentEmbeddedValueIsNotChecked(t *testing.T) {
	type server struct {
		Host string `codable:"host"`
		*KeyPair
	}
	got, err := jsoncodec.Decode[server]([]byte(`{"host":"a"}`))
	require.NoError(t, err)
	assert.Nil(t, got.KeyPair)
	_, err = jsoncodec.Decode[server]([]byte(`{"host":"a","cert":"b"}`))
	require.ErrorContains(t, err, "key: is needed")
}

// SpanOfTime has an exported field, but is a string by its methods.
type SpanOfTime struct{ D time.Duration }

func (s SpanOfTime) MarshalJSON() ([]byte, error) { return jsoncodec.Marshal(s.D) }

func (s *SpanOfTime) UnmarshalJSON(b []byte) error { return jsoncodec.Unmarshal(b, &s.D) }

//nolint:unused // the fields that are not coded are the subject
func TestEmbeddedValueBesideFieldsThatAreNotCoded(t *testing.T) {
	type stamp struct {
		time.Time
		valid bool
	}
	type skipping struct {
		*netip.Addr
		Cache int `json:"-"`
	}
	type span struct {
		SpanOfTime
		valid bool
	}
	type second struct {
		valid bool
		time.Time
	}
	type raw struct {
		json.RawMessage
		valid bool
	}
	day, text := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), `"2020-01-01T00:00:00Z"`
	readsBack(t, stamp{Time: day}, text)
	readsBack(t, skipping{Addr: new(netip.IPv6Loopback())}, `"::1"`)
	readsBack(t, span{SpanOfTime: SpanOfTime{time.Second}}, `"1s"`)
	readsBack(t, second{Time: day}, `{"Time":`+text+`}`)
	readsBack(t, raw{RawMessage: json.RawMessage(`{"a":1}`)}, `{"a":1}`)
	assert.Equal(t, day, fromJSON[second](t, text).Time)
	assert.Empty(t, disagreement(zero[stamp], text))

	// The first release wrote the field under its name.
	assert.Equal(t, day, fromJSON[stamp](t, `{"Time":`+text+`}`).Time)
	assert.Equal(t, day, fromJSON[stamp](t, `{"time":`+text+`}`, codable.SnakeCaseKeys()).Time)
	assert.Nil(t, fromJSON[skipping](t, `{"Addr":null}`).Addr)
	assert.Equal(t, `[1]`, string(fromJSON[raw](t, `{"RawMessage":[1]}`).RawMessage))
	assert.ErrorIs(t, refusalOf[stamp](`{}`), codable.ErrKeyNotFound)
}

// These are the upgrade steps in docs/limits.md.
func TestEmbeddedValuesKeepTheirKeysByATag(t *testing.T) {
	type embedsBinary struct {
		onlyBinary `codable:",optional"`
		N          int
	}
	assert.Equal(t, embedsBinary{N: 1}, fromJSON[embedsBinary](t, `{"N":1}`))
	readsBack(t, embedsBinary{onlyBinary{"a"}, 1}, `{"onlyBinary":"YQ==","N":1}`)

	type keyedStamp struct {
		time.Time `codable:"Time"`
		_         bool
	}
	readsBack(t, keyedStamp{Time: time.Unix(0, 0).UTC()}, `{"Time":"1970-01-01T00:00:00Z"}`)
}
