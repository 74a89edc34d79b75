package schema_test

import (
	"encoding/json"
	"log/slog"
	"math/big"
	"net"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

// bare returns a schema as text, without the name of its draft.
func bare[T any](t *testing.T, opts ...codable.Option) string {
	t.Helper()
	return mustFor[T](t, opts...).Delete("$schema").String()
}

type (
	// amount is a number in JSON, though it has text methods too.
	amount int
	// onlyText is written by its structure.
	onlyText uint8
	// packed has only binary methods.
	packed struct{ data []byte }
)

func (a amount) MarshalJSON() ([]byte, error)     { return json.Marshal(int(a)) }
func (a amount) MarshalText() ([]byte, error)     { return []byte(strconv.Itoa(int(a))), nil }
func (a *amount) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*int)(a)) }
func (a *amount) UnmarshalText(text []byte) error { return a.UnmarshalJSON(text) }
func (p packed) MarshalBinary() ([]byte, error)   { return p.data, nil }
func (*packed) UnmarshalBinary([]byte) error      { return nil }

func (*onlyText) UnmarshalText(text []byte) error {
	_, err := strconv.ParseUint(string(text), 10, 8)
	return err
}

func TestTypesWithMethods(t *testing.T) {
	assert.Equal(t, "{}", bare[json.RawMessage](t))
	assert.Equal(t, "{}", bare[amount](t))
	assert.Equal(t, "{}", bare[amount](t, schema.Output()))
	assert.Equal(t, "string", mustFor[slog.Level](t).Get("type").StringOr(""))
	agree[onlyText](t, "\"1\"\n255", "256\ntrue")
	agree[onlyText](t, `"1"`, "255", codable.LikeEncodingJSON())
	assert.Equal(t, `{"type":"integer","minimum":0,"maximum":255}`, bare[onlyText](t, schema.Output()))
	agree[packed](t, `"YQ=="`, "\"!\"\n1")

	anyPoint := codable.DecodeFunc(func(codable.Decoder, *Point) error { return nil })
	assert.Equal(t, "{}", bare[Point](t, anyPoint))
	assert.Equal(t, bare[Point](t), bare[Point](t, anyPoint, schema.Like[Point, Point]()))
	assert.Equal(t, bare[Point](t, schema.Output()), bare[Point](t, anyPoint, schema.Output()))
}

type (
	color   struct{ Red uint8 }
	painted struct {
		color
		Name string
	}
	checked struct{ On bool }
)

func (*color) DecodeFrom(codable.Decoder) error { return nil }
func (color) CodingSchema() string {
	return `{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
		"properties": {"rgb": {"type": ["string", "null"], "const": null, "x-picker": true}}, "required": ["rgb"]}`
}

func (c *checked) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, c) }
func (checked) CodingSchemaLike() any                 { return checked{} }

func TestStatedSchemas(t *testing.T) {
	rgb := `"rgb":{"type":["string","null"],"const":null,"x-picker":true}`
	assert.Equal(t, `{"type":"object","properties":{`+rgb+`},"required":["rgb"]}`, bare[color](t))
	assert.Equal(t, `{"type":"object","properties":{`+rgb+`,"Name":{"type":"string"}},"required":["rgb","Name"]}`, bare[painted](t))
	assert.Contains(t, bare[color](t, schema.Output()), "Red", "it has no method to be written by")
	agree[checked](t, `{"On":true}`, "{}")

	assert.Equal(t, `{"type":"boolean"}`, bare[color](t, schema.Custom[color](`{"type":"null"}`), schema.Like[color, bool]()))
	for text, want := range map[string]string{`{"type":`: "the schema stated for schema_test.color", `{"items":{"$ref":"#"}}`: "starts with #"} {
		_, err := schema.For[struct{ Paint color }](schema.Custom[color](text))
		require.ErrorContains(t, err, "field Paint")
		require.ErrorContains(t, err, want)
		assert.Nil(t, codable.Errors(err), "it is no fault of any data")
	}
}

// These have hand-written methods that only call back into the library.
type (
	size  int8
	stamp time.Time
	pen   struct {
		Size size `codable:"size"`
	}
)

func (v *size) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, v, 1, 2) }
func (v size) EncodeTo(e codable.Encoder) error    { return codable.EncodeEnum(e, v, 1, 2) }
func (size) CodingSchema() string                  { return `{"type": "integer", "enum": [1, 2]}` }

func (v *stamp) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, v) }
func (stamp) CodingSchemaLike() any                 { return stamp{} }

func (v *pen) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return c.Decode("size", &v.Size)
}
func (pen) CodingSchemaLike() any { return pen{} }

func TestMethodsThatCallBackStateTheirSchemas(t *testing.T) {
	agree[pen](t, `{"size":1}`, "{}\n{\"size\":3}")
	agree[map[size]bool](t, `{"1":true}`, `{"3":true}`)
	assert.Equal(t, bare[time.Time](t), bare[stamp](t))
}

func TestStandardTypesWithTextForms(t *testing.T) {
	agree[net.IPNet](t, "\"192.0.2.0/24\"\n{\"IP\":\"192.0.2.0\",\"Mask\":\"////AA==\"}", "1\n{}")
	agree[net.HardwareAddr](t, "\"00:00:5e:00:53:01\"\n[1]\nnull", "1")
	agree[*time.Location](t, "\"+01:00\"\nnull", "1")
	type host struct {
		Network net.IPNet
		Zone    *time.Location
		Address net.HardwareAddr
	}
	data, err := jsoncodec.Marshal(host{net.IPNet{IP: net.IPv4zero}, time.UTC, net.HardwareAddr{1}})
	require.NoError(t, err)
	assert.NoError(t, newJudge(t, mustFor[host](t, schema.Output())).check(string(data)))
	assert.Equal(t, `{"description":"A network such as 192.0.2.0/24.","type":"string"}`, mustFor[host](t, schema.Portable()).Get("properties", "Network").String())
}

func TestWhatOtherLibrariesHave(t *testing.T) {
	type nullTime struct {
		time.Time
		valid bool //nolint:unused // it only has to be there
	}
	agree[nullTime](t, "\"2024-02-29T00:00:00Z\"\n{\"Time\":\"2024-02-29T00:00:00Z\"}", "1\n{}")
	agree[struct {
		Name   string
		Others json.RawMessage `json:",embed"`
	}](t, `{"Name":"a","b":1}`, `{"b":1}`, codable.RejectUnknownKeys())
}

// unstated has a method as an earlier release of codablegen wrote it.
type unstated string

func (v *unstated) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, v, "a") }

func TestAMethodAloneMayTakeAnything(t *testing.T) {
	assert.Equal(t, "{}", bare[unstated](t))
	_, err := schema.For[struct{ V unstated }](schema.Portable())
	assert.ErrorContains(t, err, "run codablegen again")
}

type customized struct {
	MaxSize uint8
	Amount  amount
}

func (customized) CodingOptions() []codable.Option {
	return []codable.Option{codable.KebabCaseKeys(), codable.RejectUnknownKeys(), schema.Like[amount, int8]()}
}

func TestOptionsOfATypeHoldInsideIt(t *testing.T) {
	type outer struct{ InnerPart customized }
	agree[outer](t, `{"InnerPart":{"max-size":1,"amount":1},"other":1}`, `
		{"InnerPart":{"max-size":1,"amount":1,"other":1}}
		{"InnerPart":{"max-size":1,"amount":"a"}}`)

	data, err := jsoncodec.Marshal(outer{})
	require.NoError(t, err)
	assert.NoError(t, newJudge(t, mustFor[outer](t, schema.Output())).check(string(data)))
}

func TestOutputUnderAnotherLibrarysDialect(t *testing.T) {
	type part struct{ On bool }
	type document struct {
		Data  []byte
		Count *big.Int
		Part  part `yaml:"part,omitempty"`
	}
	data, err := jsoncodec.Marshal(document{Data: []byte{1}, Count: big.NewInt(2)}, yamlcodec.LikeGoYAML(), codable.UseTag("yaml"))
	require.NoError(t, err)
	for _, direction := range []codable.Option{{}, schema.Output()} {
		s := mustFor[document](t, yamlcodec.LikeGoYAML(), codable.UseTag("yaml"), direction)
		assert.NoError(t, newJudge(t, s).check(string(data)), "%s", data)
	}
}

type (
	lamp       interface{ isLamp() }
	StrictLamp struct{ On bool }
)

func (StrictLamp) isLamp() {}

func (StrictLamp) CodingOptions() []codable.Option {
	return []codable.Option{codable.RejectUnknownKeys()}
}

func TestATypeThatRejectsUnknownKeysClosesTheObjectItShares(t *testing.T) {
	const closed = `"additionalProperties":false`
	text := func(s codable.Value, err error) string {
		require.NoError(t, err)
		return s.String()
	}
	assert.Contains(t, text(schema.For[lamp](codable.Union[lamp](codable.InternalTag("type"), codable.Case[StrictLamp]("strict")))), closed)
	assert.Contains(t, text(schema.For[struct {
		StrictLamp
		Room string
	}]()), closed)
	assert.NotContains(t, text(schema.For[struct {
		*StrictLamp
		Room string
	}]()), closed, "an absent value rejects nothing")
}
