package compat_test

import (
	"encoding/json"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/compat/generated"
)

// A specimen is a value that a release wrote, once in each format that could hold it.
type specimen struct {
	name    string
	value   any
	options []codable.Option
	// readings are for the files that do not simply give the value. The first that concerns a file holds.
	readings []reading
	// only and notIn list the extensions of the formats that the value is frozen in, or is not.
	only, notIn []string
	// mayBeWrittenOtherwise is set where the release's output is not in its
	// manual, so that only reading it is promised.
	mayBeWrittenOtherwise bool
}

// A reading says how some files of a specimen are opened.
type reading struct {
	// release and in choose the files, by their folder and by extensions with spaces between them.
	// Left empty, each chooses all.
	release, in string
	// step has the options that CHANGELOG.md gives for such data.
	step []codable.Option
	// gives replaces the specimen's value: where writing lost a part of it, or where the
	// changelog's step is to read the data into another type.
	gives any
}

var (
	day    = time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	moment = time.Date(2024, 2, 29, 13, 4, 5, 0, time.UTC)
)

// unionsWith returns a value of each style of union. XML stored the untagged string "10" as it did the number.
func unionsWith(ten untaggedCase) unions {
	return unions{
		Internal: []internalCase{circle{1}, &point{2, 3}, stop{}, unknown{"square", "new"}},
		Adjacent: []adjacentCase{circle{4}, []int{5}, stop{}},
		External: []externalCase{circle{6}, "seven", stop{}},
		Untagged: []untaggedCase{circle{8}, 9, ten, pair{Name: "n", Score: 11, Note: "x"}},
	}
}

// appendedAsText is the changelog's step for a type that has a method to write text, and none to read it.
var appendedAsText = codable.DecodeFunc(func(d codable.Decoder, tag *appendedTag) error {
	return d.SingleValue().Decode(&tag.Name)
})

// specimens are the values that both releases wrote. The second release's files are kept where they differ.
var specimens = []specimen{
	{name: "scalars", value: scalars{
		Bool: true, Int8: math.MinInt8, Int64: math.MinInt64, Uint32: math.MaxUint32, Float32: 0.1,
		Floats:  []float64{0, 1, -2.5, 1e21, 1e-7, math.MaxFloat64},
		Strings: []string{"", "plain", "true", "no", "null", "012", "1:30", "2024-02-29", " é世😀 ", "a\nb\n", "\t\"\\<&>", "# x: y"},
		Bytes:   []byte{0, 0xfb, 0xff}, Array: [3]byte{1, 2, 3}, Time: moment, Duration: 90 * time.Second,
		Matrix: [][2]int{{1, 2}, {3, 4}}, ByName: map[string]int{"a.b": 1, "": 2, "z": 3}, ByNumber: map[int]string{-1: "m", 10: "t"},
		Any: map[string]any{"list": []any{int64(1), 2.5, "three", false}, "empty": map[string]any{}},
	}},
	{name: "tags", value: tagged{
		UserID: 1, JSON: "j", Own: "o", Dash: 2, Required: new(3), Alias: "a", City: "Oslo", First: 4,
		Inline: point{5, 6}, Tuple: pair{Name: "n", Score: 7}, Enum: []string{"high", "low"}, Quoted: 1 << 60, QuotedText: "q",
		Coerced: 1.5, Many: []string{"m"}, Lossy: []int{8, 9}, Secret: "s", Rest: map[string]int{"more": 10},
	}},
	{name: "foreign-tags", value: foreignTags{Keyed: 1, Row: foreignRow{A: 2, B: 3}, Inline: point{4, 5}, Remain: map[string]int{"more": 6}}},
	{name: "formats", value: formatted{
		RFC3339: moment.Add(time.Nanosecond), Date: day, Unix: moment.Add(time.Second / 2), UnixMilli: moment, UnixMicro: moment,
		UnixNano: moment, Apple: moment, Layout: day,
		Nanos: 1, Micros: 2000, Millis: []time.Duration{1500 * time.Microsecond}, Seconds: time.Minute, Minutes: 90 * time.Second,
		Hours: 48 * time.Hour, Text: time.Millisecond,
		Base64: []byte{0xfb, 0xff}, Base64URL: []byte{0xfb, 0xff}, Hex: [2]byte{0xc0, 0xde}, NonFinite: math.Inf(1), Named: math.Inf(-1),
	}},
	{name: "options", value: untagged{1, moment, time.Second, []byte("<p>")}, options: []codable.Option{
		codable.SnakeCaseKeys(), codable.TimeFormat("unixmilli"), codable.DurationFormat("ms"), codable.BytesFormat("hex"),
		codable.StartAt("data.item"), codable.SortKeys(), codable.Indent("  "),
	}},
	{name: "like-encoding-json", value: untagged{1, moment, time.Second, []byte("<p>")}, options: []codable.Option{codable.LikeEncodingJSON()}},
	{name: "unions", options: unionOptions, value: unionsWith("10"), readings: []reading{{in: "xml", gives: unionsWith(10)}}},
	{name: "embedding", value: embedding{
		point: point{X: 1}, Section: &Section{2, 3}, Account: Account{"ada", "admin"}, Time: moment, Level: 4, Y: "outer",
	}},
	{
		name: "methods", value: methods{Account{"ada", "admin"}, &span{1, 2}, version{1, 26}, map[version]bool{{2, 0}: true}, "a,b"},
		readings: []reading{{in: "env xml", gives: methodsWithPlainList{
			Account{"ada", "admin"}, &span{1, 2}, version{1, 26}, map[version]bool{{2, 0}: true}, []string{"a", "b"},
		}}},
	},
	{name: "dynamic", readings: []reading{{in: "xml", gives: dynamic{ // XML has only text
		Value: codable.ValueOf(map[string]any{"a": []any{"1", "2.5", "x", "true"}, "b": ""}),
		Raw:   json.RawMessage(`{"k":["1","v"]}`), Some: codable.Some(0),
	}}}, value: dynamic{
		Value: codable.ValueOf(map[string]any{"a": []any{1, 2.5, "x", true}, "b": map[string]any{}}),
		Raw:   json.RawMessage(`{"k":[1,"v"]}`), Some: codable.Some(0),
	}},
	{name: "big-numbers", notIn: []string{"toml", "msgpack", "plist", "bplist"}, value: bigNumbers{
		Uint64: math.MaxUint64, Int: new(big.Int).Lsh(big.NewInt(1), 100), Negative: new(big.Int).Lsh(big.NewInt(-3), 70),
		Float: big.NewFloat(1.25), Decimal: big.NewRat(1, 8), Third: big.NewRat(1, 3), Number: "12345678901234567890123",
	}},
	{name: "big-types", value: bigNumbers{
		Uint64: math.MaxInt64, Int: big.NewInt(1 << 62), Negative: big.NewInt(-3),
		Float: big.NewFloat(1.25), Decimal: big.NewRat(1, 8), Third: big.NewRat(1, 3), Number: "2.5",
	}},
	{name: "nulls", value: nulls{}},
	{name: "nil-collections", readings: []reading{
		{in: "xml", gives: collections{Map: map[string]int{}}},
		{in: "csv env form", gives: collections{[]int{}, map[string]int{}}},
	}, notIn: []string{"toml", "plist", "bplist"}, value: collections{}},
	{
		name: "nil-collections-without-null", notIn: []string{"json", "json5", "yaml", "cbor", "msgpack"},
		value: collections{}, readings: []reading{
			{in: "xml", gives: collections{Map: map[string]int{}}},
			{gives: collections{[]int{}, map[string]int{}}},
		},
	},
	{name: "null-elements", notIn: []string{"toml", "plist", "bplist"}, value: nullElements{
		Optional: codable.Null[int](), Pointers: []*int{nil, new(1)}, Entries: map[string]*point{"none": nil},
	}},
	{name: "generated", readings: []reading{{in: "xml", step: []codable.Option{
		codable.ByStructure[generated.Order](), codable.ByStructure[generated.Page[generated.Line]](), codable.ByStructure[generated.Line](),
	}}}, value: generated.Order{
		Audit: generated.Audit{Author: "ada"}, ID: "A-1", Status: generated.Paid, Priority: generated.High, Placed: moment, City: "Oslo",
		Lines: generated.Page[generated.Line]{
			Items: []generated.Line{{Article: "nut", Quantity: 2}},
			Next:  &generated.Page[generated.Line]{Items: []generated.Line{{Article: "bolt"}}},
		},
		Codes: []int{3}, Note: codable.Some("n"), Due: generated.Stamp(day), Wallet: generated.NewWallet("ada", 450),
		ByStatus: map[generated.Status]int{generated.Open: 5}, Extra: map[string]int{"more": 6},
	}},
	{name: "standard-types", mayBeWrittenOtherwise: true, value: standard{
		URL: url.URL{Scheme: "https", Host: "example.com", Path: "/a b"}, Link: link{Scheme: "https", Host: "example.org"},
		IP: net.ParseIP("192.0.2.1"), Network: net.IPNet{IP: net.ParseIP("10.0.0.0"), Mask: net.CIDRMask(8, 32)},
		Hardware: net.HardwareAddr{0, 0, 0x5e, 0, 0x53, 1}, Addr: netip.MustParseAddr("2001:db8::1"),
		Prefix: netip.MustParsePrefix("192.0.2.0/24"), ByAddr: map[netip.Addr]int{netip.MustParseAddr("192.0.2.7"): 7}, Month: time.May,
	}},
	{name: "location", mayBeWrittenOtherwise: true, value: zoned{time.UTC}, readings: []reading{{release: "release1", gives: zoned{new(time.Location)}}}},
	{
		name: "time-beside-unexported", mayBeWrittenOtherwise: true,
		value: timeBesideUnexported{nullTime{moment, true}}, readings: []reading{{gives: timeBesideUnexported{nullTime{Time: moment}}}},
	},
	{
		name: "partial-methods", mayBeWrittenOtherwise: true,
		value: partialMethods{packedColor{1, 2, 3}, appendedTag{"t"}, "ada"}, readings: []reading{
			{release: "release1", gives: partialMethods{packedColor{1, 2, 3}, appendedTag{"t"}, "ADA"}},
			{
				in: "csv", step: []codable.Option{appendedAsText, codable.WarnUnknownKeys()},
				gives: partialMethods{packedColor{1, 2, 3}, appendedTag{"t"}, "ADA"},
			},
			{step: []codable.Option{appendedAsText}, gives: partialMethods{packedColor{1, 2, 3}, appendedTag{"t"}, "ADA"}},
		},
	},
}
