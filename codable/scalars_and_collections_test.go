package codable_test

import (
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ruleBigInt(digits string) *big.Int {
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

func TestNumbers(t *testing.T) {
	type level int8
	outOfRange := ruleCorrupt("v", codable.ErrRange)
	ruleRun(t,
		ruleReads("1.0 is an integer", `1.0`, 1),
		ruleReads("2.5e6 is an integer", `2.5e6`, int64(2500000)),
		ruleReads("100e-2 is an integer", `100e-2`, uint8(1)),
		ruleReads("zero with a huge exponent", `0e999999999999`, 0),
		ruleReads("negative zero is unsigned", `-0`, uint(0)),
		ruleReads("a named type", `-128`, level(-128)),
		ruleReads("largest int16", `32767`, int16(math.MaxInt16)),
		ruleReads("least int32", `-2147483648`, int32(math.MinInt32)),
		ruleReads("least int64", `-9223372036854775808`, int64(math.MinInt64)),
		ruleReads("largest uint16", `65535`, uint16(math.MaxUint16)),
		ruleReads("largest uint32", `4294967295`, uint32(math.MaxUint32)),
		ruleReads("largest uint64", `18446744073709551615`, uint64(math.MaxUint64)),
		ruleReads("uintptr", `7`, uintptr(7)),
		ruleReads("an odd integer beyond a float, with a fraction", `9007199254740993.0`, int64(9007199254740993)),
		ruleRefuses[int]("a fraction", `^1.5`, outOfRange),
		ruleRefuses[int]("a fraction that a float would lose", `^1.00000000000000000000000001`, outOfRange),
		ruleRefuses[int]("a tiny number", `^1e-999`, outOfRange),
		ruleRefuses[int8]("300 into int8", `^300`, outOfRange),
		ruleRefuses[int8]("-129 into int8", `^-129`, outOfRange),
		ruleRefuses[uint64]("negative into unsigned", `^-1`, outOfRange),
		ruleRefuses[int64]("one beyond int64", `^9223372036854775808`, outOfRange),
		ruleRefuses[uint64]("one beyond uint64", `^18446744073709551616`, outOfRange),
		ruleRefuses[int]("1e999 into int", `^1e999`, outOfRange),
		ruleRefuses[float64]("1e999 into float64", `^1e999`, outOfRange),
		ruleRefuses[float32]("1e39 into float32", `^1e39`, outOfRange),
		ruleRefuses[any]("1e999 into any", `^1e999`, outOfRange),
		ruleReads("an integer into a float", `12`, 12.0),
		ruleReads("float32 is rounded once", `2.5000001192092896`, math.Float32frombits(0x40200001)),
		ruleReads("an integer is rounded once to float32", `1152921573326323713`, float32(1<<60+1<<37)),
		ruleReads[any]("any takes int64", `720575940379279361`, int64(720575940379279361)),
		ruleReads[any]("any takes the least int64", `-9223372036854775808`, int64(math.MinInt64)),
		ruleReads[any]("any takes uint64", `9223372036854775808`, uint64(1<<63)),
		ruleReads[any]("any takes big.Int", `-9223372036854775809`, ruleBigInt("-9223372036854775809")),
		ruleReads[any]("any takes 1.0 as a float", `1.0`, 1.0),
		ruleReads[any]("any takes 1e2 as a float", `1e2`, 100.0),
		ruleReads("big.Int", `1.5e30`, ruleBigInt("15"+strings.Repeat("0", 29))),
		ruleRefuses[big.Int]("a fraction into big.Int", `^0.5`, outOfRange),
		ruleReads("big.Rat", `0.1`, big.NewRat(1, 10)),
		ruleReads("json.Number keeps the spelling", `[1.10, -0, 1E+2, -0.00]`, []json.Number{"1.10", "-0", "1E+2", "-0.00"}),
	)
}

func TestBigFloatIsExact(t *testing.T) {
	f, err := jsoncodec.Decode[*big.Float]([]byte(`123456789012345678901234567890.5`))
	require.NoError(t, err)
	assert.Equal(t, "123456789012345678901234567890.5", f.Text('f', 1))
}

func TestKindsDoNotMix(t *testing.T) {
	ruleRun(t,
		ruleRefuses[int]("string into int", `^"12"`, ruleMismatch("v")),
		ruleRefuses[float64]("bool into float", `^true`, ruleMismatch("v")),
		ruleRefuses[string]("number into string", `^12`, ruleMismatch("v")),
		ruleRefuses[bool]("number into bool", `^1`, ruleMismatch("v")),
		ruleRefuses[[]int]("object into slice", `^{}`, ruleMismatch("v")),
		ruleRefuses[[0]int]("object into array", `^{}`, ruleMismatch("v")),
		ruleRefuses[map[string]int]("array into map", `^[]`, ruleMismatch("v")),
		ruleRefuses[rulePlainPerson]("array into struct", `^[]`, ruleMismatch("v")),
		ruleRefuses[ruleHandPerson]("array into keyed container", `^[]`, ruleMismatch("v")),
		ruleRefuses[netip.Addr]("number into text", `^1`, ruleMismatch("v")),
		ruleReads("Coerce reads a quoted number", `"12"`, 12, codable.Coerce()),
	)
}

func TestTimesAndOtherBuiltIns(t *testing.T) {
	invalid := ruleCorrupt("v", codable.ErrInvalidValue)
	noon := time.Date(2024, 2, 29, 12, 0, 0, 500_000_000, time.UTC)
	ruleRun(t,
		ruleReads("RFC 3339", `"2024-02-29T12:00:00.5Z"`, noon),
		ruleReads("RFC 3339 in lower case", `"2024-02-29t12:00:00.5z"`, noon),
		ruleRefuses[time.Time]("no such day", `^"2023-02-29T12:00:00Z"`, invalid),
		ruleRefuses[time.Time]("no offset", `^"2024-02-29T12:00:00"`, invalid),
		ruleRefuses[time.Time]("a number is no time", `^1709208000`, ruleMismatch("v")),
		ruleReads("duration", `"1m30s"`, 90*time.Second),
		ruleRefuses[time.Duration]("a bare number is no duration", `^90`, ruleMismatch("v")),
		ruleRefuses[time.Duration]("text without a unit", `^"90"`, invalid),
		ruleReads("a number with a stated unit", `1.5`, 1500*time.Millisecond, codable.DurationFormat("s")),
		ruleReads("URL", `"https://example.com/a?b=c"`, url.URL{Scheme: "https", Host: "example.com", Path: "/a", RawQuery: "b=c"}),
		ruleRefuses[url.URL]("bad URL", `^"http://[::1"`, invalid),
		ruleReads("bytes", `"aGk="`, []byte("hi")),
		ruleReads("no bytes", `""`, []byte{}),
		ruleRefuses[[]byte]("bad base64", `^"a*=="`, invalid),
	)
}

func TestAbsentKey(t *testing.T) {
	ruleRun(t,
		ruleMember[int]{input: "\n  ^{}", faults: []ruleFault{ruleMissing("v")}}.named("a number is required"),
		ruleMember[[]int]{input: `^{"w": 1}`, faults: []ruleFault{ruleMissing("v")}}.named("a slice is required"),
		ruleMember[map[string]int]{input: `^{}`, faults: []ruleFault{ruleMissing("v")}}.named("a map is required"),
		ruleMember[int]{input: `{}`, optional: true, old: 7, want: 7}.named("an optional field is left as it is"),
		ruleMember[int]{input: `{}`, old: 7, want: 7, opts: ruleWith(codable.AllowMissing())}.named("AllowMissing"),
		ruleMember[codable.Optional[int]]{input: `{}`}.named("an Optional"),
		rulePeople("the position is the object's", "[\n {\"name\": \"a\", \"age\": 1},\n ^^{}\n]",
			[]ruleFault{ruleMissing("[1].name"), ruleMissing("[1].age")}),
	)

	type fields struct {
		Pointer   *int
		Any       any
		OmitEmpty int `json:",omitempty"`
		OmitZero  int `json:",omitzero"`
		Default   int `codable:",default=5"`
	}
	got := fields{new(1), "kept", 2, 3, 0}
	ruleCheck(t, `{}`, &got, nil)
	assert.Equal(t, fields{new(1), "kept", 2, 3, 5}, got)

	var required struct {
		P *int `codable:"p,required"`
	}
	ruleCheck(t, `^{}`, &required, []ruleFault{ruleMissing("p")}, codable.AllowMissing())
}

// ruleKind and ruleRaw record what their methods were given.
type (
	ruleKind codable.Kind
	ruleRaw  string
)

func (k *ruleKind) DecodeFrom(d codable.Decoder) error {
	*k = ruleKind(d.Kind())
	return nil
}

func (r *ruleRaw) UnmarshalJSON(text []byte) error {
	*r = ruleRaw(text)
	return nil
}

func TestNull(t *testing.T) {
	null := ruleObject("null")
	ruleRun(t,
		ruleMember[*int]{input: null, old: new(1)}.named("a pointer becomes nil"),
		ruleMember[*int]{input: null, old: new(1), optional: true}.named("also if it is optional"),
		ruleMember[*ruleKind]{input: null, old: new(ruleKind)}.named("also if it has a DecodeFrom"),
		ruleMember[any]{input: null, old: new(1)}.named("an interface becomes nil"),
		ruleMember[[]int]{input: null, old: []int{1}}.named("a slice becomes nil"),
		ruleMember[[]byte]{input: null, old: []byte{1}}.named("bytes become nil"),
		ruleMember[map[int]int]{input: null, old: map[int]int{1: 1}}.named("a map becomes nil"),
		ruleMember[int]{input: null, optional: true, old: 7, want: 7}.named("an optional field counts it as absent"),
		ruleMember[ruleRaw]{input: null, optional: true, old: "old", want: "old"}.named("before its method could get it"),
		ruleMember[int]{input: null, old: 7, want: 7, opts: ruleWith(codable.AllowMissing())}.named("so does AllowMissing"),
		ruleReads("DecodeFrom receives it", `null`, ruleKind(codable.KindNull)),
		ruleReads("UnmarshalJSON receives it", `null`, ruleRaw("null")),
		ruleRefuses[int]("an int refuses it", `^null`, ruleNoValue("v")),
		ruleRefuses[string]("a string refuses it", `^null`, ruleNoValue("v")),
		ruleRefuses[time.Time]("a time refuses it", `^null`, ruleNoValue("v")),
		ruleRefuses[[1]int]("an array refuses it", `^null`, ruleNoValue("v")),
		ruleRefuses[netip.Addr]("UnmarshalText does not receive it", `^null`, ruleNoValue("v")),
		ruleRefuses[[]int]("an element is never optional", `[1, ^null]`, ruleNoValue("v[1]")),
		rulePeople("a struct refuses it", `[^null]`, []ruleFault{ruleNoValue("[0]")}),
	)
}

func TestArrays(t *testing.T) {
	type pair struct {
		A, B int `codable:",optional"`
	}
	ruleRun(t,
		ruleReads("the exact length", `[1, 2]`, [2]int{1, 2}),
		ruleRefuses[[2]int]("too short", `^[1]`, ruleCorrupt("v", codable.ErrRange)),
		ruleRefuses[[2]int]("too long", `^[1, 2, 3]`, ruleCorrupt("v", codable.ErrRange)),
		ruleReads("an empty slice is not nil", `[]`, []int{}),
		ruleReads("elements of no size", `[{}, {}]`, []struct{}{{}, {}}),
		ruleMember[[]pair]{input: ruleObject(`[{"a": 5}]`), old: []pair{{1, 2}, {3, 4}}, want: []pair{{5, 0}}}.named("a slice is replaced"),
	)

	t.Run("the old elements are not written to", func(t *testing.T) {
		old := []int{1, 2, 3}
		dst := old
		ruleCheck(t, `[9]`, &dst, nil)
		assert.Equal(t, []int{1, 2, 3}, old)
	})
	t.Run("appending to one slice leaves the next alone", func(t *testing.T) {
		var rows [][]int8
		ruleCheck(t, `[[1, 2, 3, 4, 5, 6, 7, 8], [9]]`, &rows, nil)
		rows[0] = append(rows[0], 0)
		assert.Equal(t, [][]int8{{1, 2, 3, 4, 5, 6, 7, 8, 0}, {9}}, rows)
	})
}

func TestMapKeys(t *testing.T) {
	type name string
	home := netip.MustParseAddr("192.0.2.1")
	ruleRun(t,
		ruleReads("are never changed", `{"User_ID": 1, "userid": 2, "": 3}`, map[name]int{"User_ID": 1, "userid": 2, "": 3}),
		ruleReads("integers", `{"-1": true}`, map[int8]bool{-1: true}),
		ruleReads("text", `{"192.0.2.1": 1}`, map[netip.Addr]int{home: 1}),
		ruleRefuses[map[int8]int]("out of range", `{^"300": 1}`, ruleCorrupt("v.300", codable.ErrRange)),
		ruleRefuses[map[uint]int]("negative", `{^"-1": 1}`, ruleCorrupt("v.-1", codable.ErrRange)),
		ruleRefuses[map[int]int]("no integer", `{^"x": 1}`, ruleMismatch("v.x")),
	)
}

func TestExistingValues(t *testing.T) {
	type settings struct {
		Owner  *rulePlainPerson
		Helper *ruleHandPerson
		Limits map[string]int
		Held   any
		Kept   int `json:"-"`
	}
	owner, helper, limits, held := &rulePlainPerson{Email: new("o")}, &ruleHandPerson{Email: new("h")}, map[string]int{"a": 1, "b": 2}, new(int8)
	got := settings{owner, helper, limits, held, 7}

	ruleCheck(t, `{"limits": {"a": 9}, "held": 9, "owner": {"name": "x"^]}`, &got, []ruleFault{ruleCorrupt("owner", codable.ErrSyntax)})
	assert.Equal(t, settings{&rulePlainPerson{Email: new("o")}, &ruleHandPerson{Email: new("h")}, map[string]int{"a": 1, "b": 2}, new(int8), 7},
		got, "a syntax error leaves dst untouched")

	ruleCheck(t, `{"owner": {"name": "Ada", "age": 1}, "helper": {"name": "Bo", "age": 2}, "limits": {"b": 3, "c": 4}, "held": 5, "kept": 0}`, &got, nil)
	assert.Equal(t, &rulePlainPerson{"Ada", 1, new("o")}, owner)
	assert.Equal(t, &ruleHandPerson{"Bo", 2, new("h")}, helper)
	assert.Equal(t, map[string]int{"a": 1, "b": 3, "c": 4}, limits)
	assert.Equal(t, int8(5), *held)
	assert.Equal(t, 7, got.Kept)
}

func TestMapEntriesShareNothing(t *testing.T) {
	ruleRun(t,
		ruleReads("pointers", `{"a": 1, "b": 2}`, map[string]*int{"a": new(1), "b": new(2)}),
		ruleReads("maps", `{"a": {"x": 1}, "b": {"y": 2}}`, map[string]map[string]int{"a": {"x": 1}, "b": {"y": 2}}),
		ruleReads("optional fields", `{"a": {"name": "", "age": 1, "email": "e"}, "b": {"name": "", "age": 2}}`,
			map[string]rulePlainPerson{"a": {"", 1, new("e")}, "b": {"", 2, nil}}),
	)
}
