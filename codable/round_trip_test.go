package codable_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/jsoncodec"
)

// everything has each tag option, and each kind of type.
type everything struct {
	Plain    plainFields
	Inline   inlineFields            `codable:",inline"`
	Aliased  string                  `codable:"aliased,alias=a|b,secret"`
	Default  int                     `codable:"default,default=7,omitempty"`
	Required *int8                   `codable:"required,required"`
	City     string                  `codable:",path=owner.homes[1].city"`
	Zip      codable.Optional[int]   `codable:",path=owner.homes[0].zip"`
	Enum     string                  `codable:"enum,enum=low|high,optional"`
	Suit     suit                    `codable:"suit,lossy,default=hearts"`
	Many     []int                   `codable:"many,oneormany,lossy,coerce,omitzero"`
	Quoted   uint64                  `codable:"quoted,string,omitempty"`
	Text     string                  `codable:"text,string,optional"`
	Tuple    *tupleFields            `codable:"tuple"`
	Time     time.Time               `codable:"time,omitzero"`
	Unix     []time.Time             `codable:"unix,format=unix,optional"`
	Apple    *time.Time              `codable:"apple,format=apple"`
	Day      time.Time               `codable:"day,format=date,optional"`
	Hours    map[uint8]time.Duration `codable:"hours,format=h,lossy,optional"`
	Hex      [3]byte                 `codable:"hex,format=hex,optional"`
	Token    []byte                  `codable:"token,format=base64url,optional"`
	Float    float64                 `codable:"float,format=nonfinite,optional"`
	Big      *big.Int                `codable:"big"`
	Any      any                     `codable:"any"`
	Figure   figure                  `codable:"figure"`
	Account  *account                `codable:"account"`
	Next     *everything             `codable:"next"`
	Rest     map[string]bool         `codable:",rest"`
}

type plainFields struct {
	UserIDs  []int64
	HTMLBody string
	Ratio    float32
	Wait     time.Duration
	Bytes    []byte
	Nested   map[string][]*uint16
}

type inlineFields struct {
	IsOn bool `codable:",optional"`
}

type tupleFields struct {
	Name string
	Size float64
	Last *int     `codable:",omitempty"`
	_    struct{} `codable:",tuple"`
}

func drawTime(r *rand.Rand) time.Time {
	const yearOne, yearTenThousand = -62135596800, 253402300800
	return time.Unix(seeded.Between(r, yearOne, yearTenThousand-1), seeded.Between(r, 0, 1e9-1)).UTC()
}

// drawAny draws what decoding puts in an any. A whole float is none of it.
func drawAny(r *rand.Rand, depth int) any {
	if depth > 0 && seeded.Value[bool](r) {
		return seeded.OneOf[any](r, []any{drawAny(r, depth-1), drawAny(r, depth-1)}, map[string]any{seeded.Value[string](r): drawAny(r, depth-1)})
	}
	return seeded.OneOf[any](r, nil, seeded.Value[bool](r), seeded.Value[string](r), seeded.Value[int64](r), float64(seeded.Value[int32](r))+0.5, []any{})
}

func drawFigure(r *rand.Rand, depth int) figure {
	if depth > 0 && seeded.Value[bool](r) {
		return group{[]figure{drawFigure(r, depth-1), drawFigure(r, depth-1)}}
	}
	return seeded.OneOf[figure](r, nil, seeded.Value[disc](r), new(seeded.Value[box](r)))
}

func drawEverything(r *rand.Rand, depth int) *everything {
	v := &everything{
		Plain: seeded.Value[plainFields](r), Inline: seeded.Value[inlineFields](r), Aliased: seeded.Value[string](r), Default: seeded.Value[int](r),
		Required: seeded.Value[*int8](r), City: seeded.Value[string](r), Zip: seeded.OneOf(r, codable.Optional[int]{}, codable.Null[int](), codable.Some(seeded.Value[int](r))),
		Enum: seeded.OneOf(r, "", "low", "high"), Suit: seeded.OneOf[suit](r, "hearts", "spades"), Many: seeded.OneOf(r, nil, seeded.Value[[]int](r)),
		Quoted: seeded.Value[uint64](r), Text: seeded.Value[string](r), Tuple: seeded.OneOf(r, nil, &tupleFields{Name: seeded.Value[string](r), Size: seeded.Value[float64](r), Last: seeded.Value[*int](r)}),
		Time: seeded.OneOf(r, time.Time{}, drawTime(r)), Unix: []time.Time{drawTime(r)}, Apple: seeded.OneOf(r, nil, new(drawTime(r))),
		Day: drawTime(r).Truncate(24 * time.Hour), Hours: seeded.Value[map[uint8]time.Duration](r), Hex: seeded.Value[[3]byte](r), Token: seeded.OneOf(r, nil, seeded.Value[[]byte](r)),
		Float: seeded.OneOf(r, math.Inf(1), math.Inf(-1), seeded.Value[float64](r)), Big: seeded.OneOf(r, nil, new(big.Int).Lsh(big.NewInt(seeded.Value[int64](r)|1), 70)),
		Any: drawAny(r, 2), Figure: drawFigure(r, 2),
		Account: seeded.OneOf(r, nil, &account{UserID: seeded.Value[int](r), Host: seeded.Value[string](r), Wait: seeded.Value[time.Duration](r), City: seeded.Value[string](r), pin: seeded.Value[int](r)}),
	}
	if seeded.Value[bool](r) {
		v.Rest = map[string]bool{"x": true}
		for key, on := range seeded.Value[map[string]bool](r) {
			v.Rest["x"+key] = on
		}
	}
	if depth > 0 && seeded.Value[bool](r) {
		v.Next = drawEverything(r, depth-1)
	}
	return v
}

var everyStyle = ruleWith(figures(byType), figures(codable.AdjacentTag("t", "c")), figures(codable.ExternalTag()), figures(codable.Untagged()))

func drawOptions(t *testing.T, r *rand.Rand) []codable.Option {
	orNone := func(opts ...codable.Option) codable.Option { return seeded.OneOf(r, append(opts, codable.Option{})...) }
	return ruleWith(
		seeded.OneOf(r, everyStyle...),
		orNone(codable.SnakeCaseKeys(), codable.CamelCaseKeys(), codable.KebabCaseKeys()),
		orNone(codable.TimeFormat("unixmilli"), codable.TimeFormat("unixnano"), codable.TimeFormat("2006-01-02 15:04:05.999999999")),
		orNone(codable.DurationFormat("ns"), codable.DurationFormat("ms"), codable.DurationFormat("m")),
		orNone(codable.BytesFormat("hex"), codable.BytesFormat("base64url")),
		orNone(codable.SortKeys()), orNone(codable.Indent("\t")), orNone(codable.EscapeHTML()), orNone(codable.StartAt("data[1].item")),
		orNone(strict), orNone(coercing), orNone(codable.ExactKeys()),
		codable.OnWarning(func(e *codable.DecodingError) { t.Errorf("dropped %v", e) }),
	)
}

func TestDecodingUndoesEncoding(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		v, opts := drawEverything(r, 1), drawOptions(t, r)
		data, err := jsoncodec.Marshal(v, opts...)
		require.NoError(t, err)
		got, err := jsoncodec.Decode[*everything](data, opts...)
		require.NoError(t, err, "%s", data)
		require.Equal(t, v, got, "%s", data)

		again, err := jsoncodec.Marshal(got, opts...)
		require.NoError(t, err)
		require.Equal(t, string(data), string(again), "the output is deterministic")

		got, err = codable.As[*everything](codable.ValueOf(v, opts...))
		require.NoError(t, err)
		require.Equal(t, v, got, "through a Value")
	})
}

// FuzzEveryFeature wants typed faults for any input, and whatever is read to be
// written in a form that is read as the same.
func FuzzEveryFeature(f *testing.F) {
	type target struct {
		everything
		Deferred codable.Value `codable:"deferred,optional"`
	}
	for i, seed := range []string{
		`{"required":null,"plain":{"user_ids":[1],"ratio":0.1,"wait":"1s","bytes":"AQ","nested":{"k":[null]}},"a":"x","x":true}`,
		`{"required":1,"owner":{"homes":[{"zip":null},{"city":"c"}]},"many":"1","suit":3,"enum":"low","tuple":["a",1e3],"quoted":"1","text":"\"t\""}`,
		`{"required":1,"time":"2024-02-29T01:02:03+01:00","unix":[1.5],"apple":-1,"day":"2024-02-29","hours":{"1":0.1,"x":1},"hex":"0a0b0c","float":"NaN"}`,
		`{"required":1,"figure":{"of":[{"r":1},{"w":2}]},"big":1e30,"any":[{"k":1.5}],"deferred":{"a":[1.0]},"next":{"required":2}}`,
		`{"required":1,"figure":{"type":"group","of":[{"type":"disc","r":1}]},"account":{"addr":"h","pin":"1","home":{"city":"c"},"y":1}}`,
		`{"required":1,"figure":{"t":"box","c":{"w":1}},"token":"-_8"}`,
		`{"required":1,"figure":{"disc":{"r":"1"}},"default":null}`,
	} {
		f.Add([]byte(seed), uint8(4|i%4))
		f.Add([]byte(seed), uint8(i*41))
	}
	switches := ruleWith(codable.AllowMissing(), strict, coercing, codable.LastKeyWins(), codable.SnakeCaseKeys(), codable.FailFast())
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		opts := ruleWith(everyStyle[choice%4])
		for i, opt := range switches {
			if choice>>(2+i)&1 == 1 {
				opts = append(opts, opt)
			}
		}
		v, err := jsoncodec.Decode[target](data, opts...)
		if err != nil {
			require.NotEmpty(t, codable.Errors(err), "%v", err)
			for _, e := range codable.Errors(err) {
				require.LessOrEqual(t, e.Position.Offset, int64(2*len(data)), "UTF-16 may grow")
				require.Positive(t, e.Position.Line, "%v", e)
			}
			return
		}
		first := encoded(t, v, opts...)
		require.True(t, value(t, first).Equal(value(t, encoded(t, decoded[target](t, first, opts...), opts...))), first)
	})
}
