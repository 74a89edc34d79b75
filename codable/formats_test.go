package codable_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
)

func TestTimeFormats(t *testing.T) {
	at, format := time.Date(2001, 1, 2, 3, 4, 5, 250e6, time.UTC), codable.TimeFormat
	type tagged struct {
		Days  map[string][]*time.Time `codable:"days,format=date"`
		Mail  time.Time               `codable:"mail,format='Mon, 02 Jan 2006 15:04:05.00'"`
		Other time.Time               `codable:"other"`
	}
	day := at.Truncate(24 * time.Hour)
	ruleRun(t,
		codes("rfc3339", `"2001-01-02T03:04:05.25Z"`, at, format("rfc3339")),
		codes("unix", `978404645.25`, at, format("unix")),
		codes("unixmilli", `978404645250`, at, format("unixmilli")),
		codes("unixmicro", `978404645250000`, at, format("unixmicro")),
		codes("unixnano", `978404645250000000`, at, format("unixnano")),
		codes("apple", `97445.25`, at, format("apple")),
		codes("before the epoch", `-0.5`, time.Unix(-1, 5e8).UTC(), format("unix")),
		codes("the zero time", `-62135596800000000000`, time.Time{}, format("unixnano")),
		codes("date", `"2001-01-02"`, day, format("date")),
		codes("a tag reaches inside, and beats the option", `{"days":{"a":["2001-01-02",null]},"mail":"Tue, 02 Jan 2001 03:04:05.25","other":97445.25}`,
			tagged{map[string][]*time.Time{"a": {&day, nil}}, at, at}, format("apple")),
		reads("coerced", `"978404645.25"`, at, format("unix"), coercing),
		refuses[time.Time]("a string for a count", `^"978404645"`, faults(ruleMismatch("")), format("unix")),
		refuses[time.Time]("milliseconds for seconds", `^978404645250`, faults(outOfRange("")), format("unix")),
		refuses[time.Time]("no such day", `^"2023-02-29"`, faults(invalid("")), format("date")),
		refuses[time.Time]("a zone of unknown offset", `^"02 Jan 01 03:04 PST"`, faults(invalid("")), format(time.RFC822)),
		cannotWrite("a year of five digits", []time.Time{at.AddDate(9000, 0, 0)}, "[0]", codable.ErrRange),
		misdeclared[time.Time]("an unknown name", "unknown time format", format("RFC3339")),
		misdeclared[time.Time]("another unknown name", "unknown time format", format("iso8601")),
		misdeclared[struct {
			V string `codable:",format=date"`
		}]("on a string", "field V"),
	)
}

func TestDurationFormats(t *testing.T) {
	const d = 90 * time.Second
	format := codable.DurationFormat
	type tagged struct {
		Text   time.Duration   `codable:"text,format=text"`
		Millis []time.Duration `codable:"millis,format=ms"`
	}
	ruleRun(t,
		codes("ns", `90000000000`, d, format("ns")),
		codes("us", `90000000`, d, format("us")),
		codes("ms", `90000`, d, format("ms")),
		codes("s", `90`, d, format("s")),
		codes("m", `1.5`, d, format("m")),
		codes("h", `0.025`, d, format("h")),
		codes("a tag beats the option", `{"text":"1m30s","millis":[90000]}`, tagged{d, []time.Duration{d}}, format("h")),
		reads("text is always read", `"1m30s"`, d, format("ms")),
		reads("coerced", `"90"`, d, format("s"), coercing),
		refuses[time.Duration]("coercion gives no unit", `^90`, faults(ruleMismatch("")), coercing),
		refuses[time.Duration]("too long", `^3000000`, faults(outOfRange("")), format("h")),
		refuses[time.Duration]("half a nanosecond", `^0.5`, faults(outOfRange("")), format("ns")),
		misdeclared[time.Duration]("an unknown unit", "unknown duration format", format("days")),
	)
}

func TestBytesFormats(t *testing.T) {
	data, format := []byte{0xfb, 0xff}, codable.BytesFormat
	type tagged struct {
		Sum  [2]byte  `codable:"sum,format=hex"`
		Keys [][]byte `codable:"keys,format=base64url"`
	}
	ruleRun(t,
		codes("base64", `"+/8="`, data, format("base64")),
		codes("base64url", `"-_8"`, data, format("base64url")),
		codes("hex", `"fbff"`, data, format("hex")),
		codes("tags", `{"sum":"fbff","keys":["-_8","",null]}`, tagged{[2]byte(data), [][]byte{data, {}, nil}}),
		reads("padding is optional", `["+/8","+/8="]`, [][]byte{data, data}),
		refuses[[]byte]("the other alphabet", `^"+/8="`, faults(invalid("")), format("base64url")),
		refuses[[]byte]("odd hex", `^"fbf"`, faults(invalid("")), format("hex")),
		refuses[tagged]("the wrong length", `{"sum":^"fb","keys":[]}`, faults(outOfRange("sum"))),
		misdeclared[[]byte]("an unknown name", "unknown bytes format", format("base32")),
	)
}

func TestFloatFormats(t *testing.T) {
	nonFinite, inf := codable.FloatFormat("nonfinite"), math.Inf(1)
	type tagged struct {
		V []float32 `codable:"v,format=nan|inf|-inf"`
	}
	ruleRun(t,
		codes("the infinities", `["Infinity","-Infinity",1]`, []float64{inf, -inf, 1}, nonFinite),
		codes("a tag beats the option", `{"v":["-inf"]}`, tagged{[]float32{float32(-inf)}}, nonFinite),
		writes("NaN, also in an any", []any{math.NaN()}, `["NaN"]`, nonFinite),
		refuses[float64]("only on request", `^"NaN"`, faults(ruleMismatch(""))),
		refuses[float64]("not by coercion", `^"NaN"`, faults(ruleMismatch("")), coercing),
		refuses[[]float64]("no other string", `[^"nan",^"1"]`, faults(ruleMismatch("[0]"), ruleMismatch("[1]")), nonFinite),
		misdeclared[float64]("two strings", "unknown float format", codable.FloatFormat("a|b")),
	)
	assert.True(t, math.IsNaN(decoded[float64](t, `"NaN"`, nonFinite)))
}
