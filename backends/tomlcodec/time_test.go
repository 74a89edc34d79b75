package tomlcodec_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

var (
	day   = tomlcodec.LocalDate{Year: 1979, Month: time.May, Day: 27}
	clock = tomlcodec.LocalTime{Hour: 7, Minute: 32}
)

func TestTimes(t *testing.T) {
	// A zone that is not UTC tells the two apart.
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.FixedZone("here", 3600)

	utc := time.Date(1979, 5, 27, 7, 32, 0, 0, time.UTC)
	western := time.Date(1979, 5, 27, 7, 32, 0, 123456789, time.FixedZone("", -7*3600-1800))
	for name, c := range map[string]struct {
		literal, text string
		dynamic       any
		time          time.Time
	}{
		"UTC":             {"1979-05-27 07:32z", "1979-05-27T07:32:00Z", utc, utc},
		"offset":          {"1979-05-27t07:32:00.1234567899-07:30", "1979-05-27T07:32:00.123456789-07:30", western, western},
		"local date-time": {"1979-05-27 07:32", "1979-05-27T07:32:00", tomlcodec.LocalDateTime{Date: day, Time: clock}, time.Date(1979, 5, 27, 7, 32, 0, 0, time.Local)},
		"local date":      {"1979-05-27", "1979-05-27", day, time.Date(1979, 5, 27, 0, 0, 0, 0, time.Local)},
		"local time":      {"07:32:00.000", "07:32:00", clock, time.Date(0, 1, 1, 7, 32, 0, 0, time.Local)},
	} {
		t.Run(name, func(t *testing.T) {
			input := "v = " + c.literal
			assert.Equal(t, c.dynamic, decode[table](t, input)["v"])
			assert.Equal(t, c.time, decode[struct{ V time.Time }](t, input).V)
			assert.Equal(t, c.text, decode[struct{ V string }](t, input).V)
			assert.ErrorIs(t, tomlcodec.Unmarshal([]byte(input), new(struct{ V int })), codable.ErrTypeMismatch)

			value := decode[codable.Value](t, input)
			assert.Equal(t, codable.KindTime, value.Get("v").Kind())
			var later time.Time
			require.NoError(t, value.Get("v").Decode(&later))
			assert.Equal(t, c.time, later)

			for _, source := range []any{value, value.Set(value.Get("v"), "v"), decode[any](t, input)} {
				assert.Equal(t, "v = "+c.text+"\n", encode(t, source))
				asJSON, err := jsoncodec.Marshal(source)
				require.NoError(t, err)
				assert.Equal(t, `{"v":"`+c.text+`"}`, string(asJSON))
			}
		})
	}
}

func TestLocalFields(t *testing.T) {
	type fields struct {
		D  tomlcodec.LocalDate
		T  *tomlcodec.LocalTime
		DT tomlcodec.LocalDateTime
	}
	want := fields{day, &clock, tomlcodec.LocalDateTime{Date: day, Time: clock}}
	const text = "D = 1979-05-27\nT = 07:32:00\nDT = 1979-05-27T07:32:00\n"
	assert.Equal(t, text, encode(t, want))
	assert.Equal(t, want, decode[fields](t, text))

	asJSON, err := jsoncodec.Marshal(want)
	require.NoError(t, err)
	back, err := jsoncodec.Decode[fields](asJSON)
	require.NoError(t, err)
	assert.Equal(t, want, back)
}

func TestNoKindIsCutDownToAnother(t *testing.T) {
	for name, c := range map[string]struct {
		literal string
		dst     any
	}{
		"time of a date-time":   {"1979-05-27T07:32:00", new(struct{ V tomlcodec.LocalDate })},
		"date of a date-time":   {"1979-05-27T07:32:00", new(struct{ V tomlcodec.LocalTime })},
		"offset of a date-time": {"1979-05-27T07:32:00Z", new(struct{ V tomlcodec.LocalDateTime })},
		"time as a duration":    {"07:32:00", new(struct{ V time.Duration })},
	} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorIs(t, tomlcodec.Unmarshal([]byte("v = "+c.literal), c.dst), codable.ErrDataCorrupted)
		})
	}
}

func TestDayWithoutMidnight(t *testing.T) {
	saoPaulo, err := time.LoadLocation("America/Sao_Paulo")
	require.NoError(t, err)
	start := tomlcodec.LocalDate{Year: 2018, Month: time.November, Day: 4}.In(saoPaulo)
	assert.Equal(t, "2018-11-04T01:00:00-02:00", start.Format(time.RFC3339))
}
