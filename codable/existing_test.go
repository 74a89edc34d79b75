package codable_test

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for machines without a database of zones

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// The types in this file were not written for this library.

var existingFormats = []codable.Backend{
	jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(),
	cborcodec.Backend(), msgpackcodec.Backend(), plistcodec.Backend(),
}

// inObject puts a value where every format can hold it.
type inObject[T any] struct {
	V T `json:"v"`
}

// readsBack checks that v is written as the given JSON, and survives every format.
func readsBack[T any](t *testing.T, v T, asJSON string, opts ...codable.Option) {
	t.Helper()
	data, err := jsoncodec.Marshal(v, opts...)
	require.NoError(t, err)
	assert.Equal(t, asJSON, string(data))
	for _, backend := range existingFormats {
		codec := codable.New(backend, opts...)
		data, err := codec.Marshal(inObject[T]{v})
		require.NoError(t, err, backend.Name())
		got, err := codable.Decode[inObject[T]](codec, data)
		require.NoError(t, err, "%T in %s: %q", v, backend.Name(), data)
		assert.Equal(t, v, got.V, backend.Name())
	}
}

func fromJSON[T any](t *testing.T, input string, opts ...codable.Option) T {
	t.Helper()
	v, err := jsoncodec.Decode[T]([]byte(input), opts...)
	require.NoError(t, err)
	return v
}

func refusalOf[T any](input string, opts ...codable.Option) error {
	_, err := jsoncodec.Decode[T]([]byte(input), opts...)
	return err
}

type (
	appendsText struct{ text string }
	appendsInt  int
	onlyBinary  struct{ data string }
	// cached has binary methods for a cache, and is meant to be coded by its fields.
	cached     struct{ Name string }
	binaryUUID [16]byte
	// sealed is written as its own bytes, which its UnmarshalBinary would misread.
	sealed []byte
)

func (a appendsText) AppendText(b []byte) ([]byte, error) { return append(b, a.text...), nil }
func (a *appendsText) UnmarshalText(b []byte) error       { a.text = string(b); return nil }
func (a appendsInt) AppendText(b []byte) ([]byte, error)  { return fmt.Appendf(b, "#%d", a), nil }
func (a *appendsInt) UnmarshalText(b []byte) error {
	_, err := fmt.Sscanf(string(b), "#%d", a)
	return err
}
func (o onlyBinary) MarshalBinary() ([]byte, error)  { return []byte(o.data), nil }
func (o *onlyBinary) UnmarshalBinary(b []byte) error { o.data = string(b); return nil }
func (cached) MarshalBinary() ([]byte, error)        { return nil, errors.New("not for this") }
func (*cached) UnmarshalBinary([]byte) error         { return errors.New("not for this") }
func (*sealed) UnmarshalBinary([]byte) error         { return errors.New("not for this") }
func (u binaryUUID) MarshalText() ([]byte, error)    { return hex.AppendEncode(nil, u[:]), nil }
func (u *binaryUUID) UnmarshalText(b []byte) error   { _, err := hex.Decode(u[:], b); return err }
func (u *binaryUUID) UnmarshalBinary(b []byte) error {
	if copy(u[:], b) != len(u) {
		return errors.New("too short")
	}
	return nil
}

func TestAppendText(t *testing.T) {
	readsBack(t, appendsText{"a"}, `"a"`)
	readsBack(t, appendsInt(3), `"#3"`)
	readsBack(t, map[appendsText]appendsInt{{"k"}: 1}, `{"k":"#1"}`)
	readsBack(t, struct{ appendsText }{appendsText{"a"}}, `"a"`)

	// The first release wrote both by their structure.
	assert.Equal(t, appendsInt(3), fromJSON[appendsInt](t, `3`))
	assert.Zero(t, fromJSON[appendsText](t, `{}`))
	assert.ErrorIs(t, refusalOf[appendsText](`{"text":"a"}`), codable.ErrTypeMismatch)
}

func TestBinaryMethods(t *testing.T) {
	readsBack(t, onlyBinary{"\x00\xff"}, `"AP8="`)
	readsBack(t, onlyBinary{"\x00\xff"}, `"00ff"`, codable.BytesFormat("hex"))
	readsBack(t, struct{ onlyBinary }{onlyBinary{"a"}}, `"YQ=="`)
	readsBack(t, cached{"n"}, `{"Name":"n"}`)
	readsBack(t, sealed{1}, `"AQ=="`)
	readsBack(t, binaryUUID{15: 1}, `"00000000000000000000000000000001"`)
	assert.Zero(t, fromJSON[onlyBinary](t, `{}`), "as the first release wrote it")
	assert.ErrorIs(t, refusalOf[onlyBinary](`{"data":"a"}`), codable.ErrTypeMismatch)

	data, err := cborcodec.Marshal(onlyBinary{"a"})
	require.NoError(t, err)
	assert.Equal(t, "\x41a", string(data))

	id, err := msgpackcodec.Decode[binaryUUID]([]byte("\xc4\x100123456789abcdef"))
	require.NoError(t, err)
	assert.Equal(t, "0123456789abcdef", string(id[:]))
	addr, err := cborcodec.Decode[*netip.Addr]([]byte("\x44\x0a\x00\x00\x01"))
	require.NoError(t, err)
	assert.Equal(t, "10.0.0.1", addr.String())
	_, err = msgpackcodec.Decode[binaryUUID]([]byte("\xc4\x01a"))
	assert.ErrorContains(t, err, "too short")
}

// These have UnmarshalText for what people type, and no method to be written by.
type (
	typedSize   int64
	typedRatio  float64
	typedSwitch bool
	typedList   []string
	typedLabels map[string]string
	typedPair   struct{ Key, Value string }
	typedHandle struct{ Done chan int }
)

var errNoUnit = errors.New("no unit")

func (s *typedSize) UnmarshalText(b []byte) error {
	digits, ok := strings.CutSuffix(string(b), "KiB")
	if !ok {
		return errNoUnit
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	*s = typedSize(n << 10)
	return err
}
func (*typedRatio) UnmarshalText([]byte) error  { return errNoUnit }
func (*typedSwitch) UnmarshalText([]byte) error { return errNoUnit }
func (*typedList) UnmarshalText([]byte) error   { return errNoUnit }
func (*typedLabels) UnmarshalText([]byte) error { return errNoUnit }
func (*typedPair) UnmarshalText([]byte) error   { return errNoUnit }
func (*typedHandle) UnmarshalText([]byte) error { return errNoUnit }

func TestNothingGetsAroundALoneUnmarshalText(t *testing.T) {
	assert.Equal(t, typedSize(2048), fromJSON[typedSize](t, `"2KiB"`))
	for _, scalar := range []string{`"512"`, `512`, `1.5`, `true`} {
		assert.ErrorIs(t, refusalOf[typedSize](scalar), errNoUnit, scalar)
	}
	assert.ErrorIs(t, refusalOf[typedRatio](`0.5`), errNoUnit)
	assert.ErrorIs(t, refusalOf[typedSwitch](`true`), errNoUnit)
	assert.ErrorContains(t, refusalOf[typedList](`["a"]`), "codable.ByStructure")
	assert.ErrorContains(t, refusalOf[typedLabels](`{"a":"b"}`), "codable.ByStructure")
	assert.ErrorContains(t, refusalOf[typedPair](`{"Key":"a","Value":"b"}`), "codable.ByStructure")
	assert.ErrorIs(t, refusalOf[typedHandle](`{}`), codable.ErrTypeMismatch, "bad data is no programmer's mistake")
	assert.ErrorIs(t, refusalOf[binaryUUID](`[1]`), codable.ErrTypeMismatch, "it is never written so")
	assert.Empty(t, disagreement(zero[typedSize], `512`))

	type limited struct {
		Size typedSize `codable:"size,max=10"`
	}
	assert.ErrorIs(t, refusalOf[limited](`{"size":"1KiB"}`), codable.ErrConstraint)
}

func TestByStructureReadsBackATypeWithOnlyUnmarshalText(t *testing.T) {
	readsBack(t, typedSize(512), `512`, codable.ByStructure[typedSize]())
	readsBack(t, typedRatio(0.5), `0.5`, codable.ByStructure[typedRatio]())
	readsBack(t, typedSwitch(true), `true`, codable.ByStructure[typedSwitch]())
	readsBack(t, typedList{"a"}, `["a"]`, codable.ByStructure[typedList]())
	readsBack(t, typedLabels{"a": "b"}, `{"a":"b"}`, codable.ByStructure[typedLabels]())
	readsBack(t, typedPair{"a", "b"}, `{"Key":"a","Value":"b"}`, codable.ByStructure[typedPair]())
}

// idleTime wants a string in JSON, as Prometheus's durations do.
type idleTime struct{ text string }

func (d *idleTime) UnmarshalJSON(b []byte) error {
	if string(b) == "7" {
		d.text = "seven, by the JSON method"
		return nil
	}
	return json.Unmarshal(b, &d.text)
}

func (d *idleTime) UnmarshalText(b []byte) error {
	if d.text = string(b); d.text == "5" {
		return errNoUnit
	}
	return nil
}

func TestUnquotedScalarReachesUnmarshalText(t *testing.T) {
	for input, want := range map[string]string{"0": "0", "1.10": "1.10", "true": "true", ".inf": ".inf", "7": "seven, by the JSON method"} {
		got, err := yamlcodec.Decode[map[string]idleTime]([]byte("idle: "+input), codable.FailFast())
		require.NoError(t, err, input)
		assert.Equal(t, want, got["idle"].text)
	}
	_, err := yamlcodec.Decode[idleTime]([]byte("5"))
	assert.Len(t, codable.Errors(err), 1)
	assert.Error(t, refusalOf[idleTime](`0`), "JSON has only the JSON method")
}

// SpanOfTime has an exported field, but is a string by its methods.
type SpanOfTime struct{ D time.Duration }

func (s SpanOfTime) MarshalJSON() ([]byte, error)  { return jsoncodec.Marshal(s.D) }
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

func TestNetworks(t *testing.T) {
	for _, text := range []string{"10.0.0.0/8", "192.0.2.128/25", "0.0.0.0/0", "2001:db8::/32"} {
		_, want, err := net.ParseCIDR(text)
		require.NoError(t, err)
		assert.Equal(t, want, fromJSON[*net.IPNet](t, strconv.Quote(text)))
	}
	assert.Equal(t, "10.0.0.5/8", fromJSON[*net.IPNet](t, `"10.0.0.5/8"`).String())
	readsBack(t, net.IPNet{IP: net.ParseIP("10.0.0.0"), Mask: net.CIDRMask(8, 32)}, `{"IP":"10.0.0.0","Mask":"/wAAAA=="}`)
	assert.EqualError(t, refusalOf[net.IPNet](`"10.0.0.0"`), "invalid value: expected a network such as 192.0.2.0/24 (line 1, column 1)")
	assert.Empty(t, disagreement(zero[net.IPNet], `"10.0.0.0/8"`))

	type settings struct {
		Allow []net.IPNet `codable:"allow,default=10.0.0.0/8|::1/128"`
	}
	assert.Equal(t, "::1/128", fromJSON[settings](t, `{}`).Allow[1].String())
}

func TestHardwareAddresses(t *testing.T) {
	for _, text := range []string{
		"00:00:5e:00:53:01", "00-00-5E-00-53-01", "0000.5e00.5301", "00005e005301", "02:00:5e:10:00:00:00:01",
		strings.Repeat("0a:", 19) + "0a", "00:00:5e:00:53", "00:00-5e:00:53:01", "0:00:5e:00:53:001", "00:00:5e:00:53:0g",
	} {
		want, wantErr := net.ParseMAC(text)
		got, err := jsoncodec.Decode[net.HardwareAddr]([]byte(strconv.Quote(text)))
		assert.Equal(t, want, got, text)
		if wantErr != nil {
			assert.ErrorContains(t, err, "expected a hardware address", text)
		}
	}
	readsBack(t, net.HardwareAddr{0, 0, 0x5e, 0, 0x53, 1}, `"AABeAFMB"`)
	got, err := yamlcodec.Decode[net.HardwareAddr]([]byte("00:00:50:00:53:01"))
	require.NoError(t, err)
	assert.Equal(t, "00:00:50:00:53:01", got.String())
}

func TestTimeZones(t *testing.T) {
	oslo, err := time.LoadLocation("Europe/Oslo")
	require.NoError(t, err)
	summer := time.Date(2024, 7, 1, 0, 0, 0, 0, time.UTC)
	for want, zone := range map[string]*time.Location{
		`"Europe/Oslo"`: oslo, `"UTC"`: {}, `"+01:00"`: time.FixedZone("CET", 3600), `"-00:01:01"`: time.FixedZone("", -61),
	} {
		data, err := jsoncodec.Marshal(zone)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
		for _, got := range []*time.Location{fromJSON[*time.Location](t, want), new(fromJSON[time.Location](t, want))} {
			assert.Equal(t, summer.In(zone).Format(time.DateTime), summer.In(got).Format(time.DateTime), want)
		}
	}
	readsBack(t, time.UTC, `"UTC"`)

	preset := time.UTC
	require.NoError(t, jsoncodec.Unmarshal([]byte(`"Europe/Oslo"`), &preset))
	assert.Equal(t, "Europe/Oslo", preset.String())
	assert.Equal(t, "UTC", time.UTC.String(), "the zone that the pointer held must not change")
	assert.Same(t, time.Local, fromJSON[*time.Location](t, `"Local"`))

	assert.NotNil(t, fromJSON[*time.Location](t, `{}`), "as the first release wrote it")
	assert.Nil(t, fromJSON[*time.Location](t, `null`))
	for _, input := range []string{`"Europe/Olso"`, `""`, `"../UTC"`} {
		assert.ErrorIs(t, refusalOf[*time.Location](input), codable.ErrInvalidValue, input)
	}
	assert.ErrorIs(t, refusalOf[*time.Location](`{"name":"UTC"}`), codable.ErrTypeMismatch)
}

type (
	echoesText   struct{}
	echoesJSON   struct{}
	prefixesJSON struct{}
	wholeCents   big.Int
)

func (*echoesText) UnmarshalText(b []byte) error {
	return fmt.Errorf("%s (%q) must be greater than 0", b, b)
}
func (*echoesJSON) UnmarshalJSON(b []byte) error { return fmt.Errorf("cannot read %s", b) }
func (*prefixesJSON) UnmarshalJSON(b []byte) error {
	members, _ := jsoncodec.Decode[map[string]string](b)
	return fmt.Errorf("no table user_%s", members["user"])
}
func (c *wholeCents) UnmarshalText(b []byte) error {
	_, err := strconv.Atoi(string(b))
	return err
}

func TestMethodErrorsDoNotRepeatTheValue(t *testing.T) {
	for _, test := range []struct {
		err  error
		want string
	}{
		{refusalOf[netip.Addr](`"tok_123"`), `ParseAddr("…"): unable to parse IP`},
		{refusalOf[netip.Addr](`"1.2.tok_123"`), `ParseAddr("…"): unexpected character (at "…")`},
		{refusalOf[net.IP](`"tok_123"`), `invalid IP address: …`},
		{refusalOf[echoesText](`"tok\n123"`), `… ("…") must be greater than 0`},
		{refusalOf[echoesText](`"0"`), `0 ("…") must be greater than 0`},
		{refusalOf[echoesText](`"` + strings.Repeat("s", 5000) + `"`), `invalid value`},
		{refusalOf[echoesJSON](`{"user":["tok_123",4711]}`), `cannot read {"user":["…",…]}`},
		{refusalOf[echoesJSON](`[{"bearer_token_file":"file","x-file":1}]`), `cannot read [{"bearer_token_file":"…","x-file":1}]`},
		{refusalOf[echoesJSON](`{"a_key":["key","a_key"]}`), `cannot read {"…":["…","…"]}`},
		{refusalOf[prefixesJSON](`{"user":"swordfish"}`), `no table user_…`},
	} {
		assert.Equal(t, test.want, codable.Errors(test.err)[0].Message())
	}
	err := refusalOf[wholeCents](`"tok_123"`)
	data, _ := json.Marshal(err)
	assert.NotContains(t, string(data), "tok_123")
	original, found := errors.AsType[*strconv.NumError](err)
	require.True(t, found)
	assert.Equal(t, "tok_123", original.Num)
	assert.Same(t, errNoUnit, codable.Errors(refusalOf[typedSize](`"5"`))[0].Err, "an error that repeats nothing is kept as it is")
}

// nestsCall decodes its JSON with a call of its own.
type nestsCall struct {
	Name string `json:"name"`
	Tags []int  `json:"tags,omitempty"`
}

func (n *nestsCall) UnmarshalJSON(data []byte) error {
	type plain nestsCall
	return jsoncodec.Unmarshal(data, (*plain)(n), codable.RejectUnknownKeys())
}

func TestFaultsOfANestedCallGetTheirPlaces(t *testing.T) {
	var list []nestsCall
	ruleCheck(t, "[\n{\"name\": \"a\"},\n  {\"name\": ^1, \"tags\": [1, ^\"x\"]},\n ^{^\"nme\": \"\"}, {\"name\": \"\", ^\"name\": \"\"}]", &list, []ruleFault{
		ruleMismatch("[1].name"), ruleMismatch("[1].tags[1]"), ruleMissing("[2].name"),
		ruleCorrupt("[2].nme", codable.ErrUnknownKey), ruleCorrupt("[3].name", codable.ErrDuplicateKey),
	})

	_, err := yamlcodec.Decode[map[string]nestsCall]([]byte("# people\nann:\n  name: [a]\n  tags:\n    - x\n"))
	assert.EqualError(t, err, "ann.name: expected string, found array (line 3, column 9)\n"+
		"ann.tags[0]: expected int, found string (line 5, column 7)")
	assert.Len(t, codable.Errors(refusalOf[[]nestsCall](`[{"name":1,"tags":1}]`, codable.FailFast())), 1)
}

//nolint:staticcheck // the option is misplaced on purpose
func TestStringOptionLikeEncodingJSON(t *testing.T) {
	type named *int
	type quoted struct {
		Named  named       `json:",string"`
		Number json.Number `json:",string"`
		Any    any         `json:",string"`
		Twice  **string    `json:",string"`
		Once   *int        `json:",string"`
		List   []int       `json:",string"`
		Text   shouting    `json:",string"`
		Far    **float64   `json:",string"`
	}
	for _, input := range []string{
		`{"Any":"null"}`, `{"Any":"1"}`, `{"Twice":"x"}`, `{"Twice":"null"}`, `{"Once":"null"}`, `{"Once":"1"}`,
		`{"List":[1]}`, `{"List":["1"]}`, `{"List":"null"}`, `{"Named":"1"}`, `{"Number":"1.0"}`, `{"Far":1}`, `{"Far":"1"}`,
	} {
		assert.Empty(t, disagreement(zero[quoted], input), input)
	}
}

func TestUseTag(t *testing.T) {
	type limits struct {
		Max int `mapstructure:"max_conns"`
	}
	type settings struct {
		Limits limits            `mapstructure:",squash"`
		Host   string            `mapstructure:"addr" yaml:"host" json:"hostname"`
		Port   int               `codable:"port" mapstructure:"p"`
		Name   string            `json:"title"`
		Note   string            `mapstructure:"note,omitempty"`
		Cache  int               `mapstructure:"-"`
		Rest   map[string]string `mapstructure:",remain"`
	}
	viper := codable.UseTag("mapstructure")
	readsBack(t, settings{Limits: limits{3}, Host: "h", Port: 1, Name: "n", Rest: map[string]string{"x": "y"}},
		`{"max_conns":3,"addr":"h","port":1,"title":"n","x":"y"}`, viper)
	got, err := yamlcodec.Decode[settings]([]byte("{max_conns: 3, addr: h, port: 1, title: n}"), viper)
	require.NoError(t, err)
	assert.Equal(t, "h", got.Host)
	assert.ErrorContains(t, refusalOf[int](`1`, codable.UseTag("")), "UseTag needs the name")
}

func TestNilAsEmpty(t *testing.T) {
	v := struct {
		List    []int
		Map     map[string]int
		Bytes   []byte
		Any     any
		Pointer *[]int
		Omitted []int `json:",omitempty"`
	}{Any: []string(nil)}
	data, err := jsoncodec.Marshal(v, codable.NilAsEmpty())
	require.NoError(t, err)
	assert.JSONEq(t, `{"List":[],"Map":{},"Bytes":"","Any":[],"Pointer":null}`, string(data))
}

// keyedByStamp has the methods that the generator writes.
type keyedByStamp struct {
	time.Time
	_ bool
}

func (k *keyedByStamp) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(k)
	if err != nil {
		return err
	}
	return c.Decode("Time", &k.Time)
}

func TestEmbeddedValueUnderKeyedBy(t *testing.T) {
	assert.Equal(t, 2020, fromJSON[keyedByStamp](t, `"2020-01-01T00:00:00Z"`).Year())
	assert.Equal(t, 2020, fromJSON[keyedByStamp](t, `{"Time":"2020-01-01T00:00:00Z"}`).Year())
}

// These are the upgrade steps in docs/limits.md.
func TestUpgradeSteps(t *testing.T) {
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
