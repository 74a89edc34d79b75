package tomlcodec_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net/netip"
	"testing"
	"time"

	burntsushi "github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

var likeGoTOML = codable.New(tomlcodec.Backend(), tomlcodec.LikeGoTOML())

// withTimesAsText hides that the library puts a time in quotes if it lies behind a pointer.
func withTimesAsText(v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = withTimesAsText(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withTimesAsText(v[key])
		}
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case toml.LocalTime:
		return v.String()
	}
	return v
}

func TestLikeGoTOMLAgreesWithTheLibrary(t *testing.T) {
	dialecttest.Comparison{
		Dialect: dialecttest.BytesCoder(likeGoTOML.Marshal, likeGoTOML.Unmarshal),
		Library: dialecttest.BytesCoder(toml.Marshal, toml.Unmarshal),
		Leaves: []any{
			time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC), 90 * time.Second, []byte{1, 0xff}, netip.MustParseAddr("192.0.2.1"),
			slog.LevelWarn, toml.LocalTime{Hour: 7}, dialecttest.JSONOnly{N: 3}, dialecttest.Packed{High: 1},
		},
		Dynamic: []any{"a", 7, 2.5, true, []any{1, "b"}, map[string]any{"k": []any{0.5}}},
		Keys:    []any{"k", "a.b", -1, 10},
		Tags: []string{
			``, ``, `toml:"k#"`, `toml:"K#,omitempty"`, `toml:",omitempty"`, `toml:",omitzero"`, `toml:"-"`, `toml:",inline"`,
			`json:"j#,omitempty"`, `json:"-"`, `toml:",string"`,
		},
		EmbeddedTags:      []string{``, ``, `toml:"e#"`, `toml:"e#,omitempty"`},
		EmptyMapsMayBeNil: true,
		Meaning: func(data any) (meaning any) {
			require.NoError(t, toml.Unmarshal(data.([]byte), &meaning))
			return withTimesAsText(meaning)
		},
	}.Run(t)
}

func TestLikeGoTOMLWrites(t *testing.T) {
	type Plugin struct {
		Path string `toml:",omitempty"`
	}
	data, err := likeGoTOML.Marshal(map[string]*Plugin{"audit": nil})
	require.NoError(t, err)
	assert.Equal(t, "[audit]\n", string(data))

	data, err = likeGoTOML.Marshal(map[string]any{"a": time.Unix(0, 0).UTC(), "b": toml.LocalDate{Year: 2024, Month: 2, Day: 29}, "c": big.NewInt(-3)})
	require.NoError(t, err)
	assert.Equal(t, "a = 1970-01-01T00:00:00Z\nb = 2024-02-29\nc = \"-3\"\n", string(data))

	type settings struct {
		Port int `toml:"port,commented"`
	}
	data, err = likeGoTOML.Marshal(settings{80})
	require.NoError(t, err)
	assert.Empty(t, data)
	read, err := codable.Decode[settings](likeGoTOML, []byte("port = 80"))
	require.NoError(t, err)
	assert.Equal(t, settings{80}, read)
}

// A spelt keeps the text that its method is given.
type spelt struct{ text string }

func (s *spelt) UnmarshalText(text []byte) error {
	s.text = string(text)
	return nil
}

func TestLikeGoTOMLGivesOtherScalarsToATextType(t *testing.T) {
	var want, got struct {
		Level   slog.Level
		A, B, C spelt
	}
	text := []byte("level = 4\na = 12\nb = true\nc = 'x'")
	require.NoError(t, toml.Unmarshal(text, &want))
	require.NoError(t, likeGoTOML.Unmarshal(text, &got))
	assert.Equal(t, want, got)
}

// A given keeps the value that BurntSushi's method is given.
type given struct{ value any }

func (g *given) UnmarshalTOML(value any) error {
	if g.value = value; value == "hunter2" {
		return fmt.Errorf("%w: %q", errRefused, value)
	}
	return nil
}

var errRefused = errors.New("refused")

func TestUnmarshalTOMLGetsWhatBurntSushiGives(t *testing.T) {
	text := []byte("a = 1\nb = [{x = 1.5}, {}]\nc = 2024-02-29T01:02:03Z\n[d]\ne = ['x']\n[[d.f]]\ng = true\n[[h]]\n[[h]]\n")
	var want, got struct{ A, B, C, D, H given }
	require.NoError(t, burntsushi.Unmarshal(text, &want))
	require.NoError(t, likeGoTOML.With(codable.RejectUnknownKeys()).Unmarshal(text, &got))
	assert.Equal(t, want, got)

	require.NoError(t, likeGoTOML.Unmarshal([]byte("a = 2024-02-29"), &got))
	assert.Equal(t, time.Date(2024, 2, 29, 0, 0, 0, 0, time.Local), got.A.value)

	err := likeGoTOML.Unmarshal([]byte("a = 'hunter2'\nb = 1\nc = 'hunter2'"), &got)
	assert.Equal(t, []string{"a:1", "c:3"}, dialecttest.Places(err))
	assert.ErrorIs(t, err, errRefused)
	assert.NotContains(t, err.Error(), "hunter2")
}

var (
	day = tomlcodec.LocalDate{Year: 1979, Month: time.May, Day: 27}
)

func TestDatesFillOtherTypes(t *testing.T) {
	type target struct {
		Foreign   toml.LocalDate
		Formatted time.Time `codable:"formatted,format=date"`
	}
	got := decode[target](t, "foreign = 1979-05-27\nformatted = 1979-05-27")
	assert.Equal(t, target{toml.LocalDate{Year: 1979, Month: 5, Day: 27}, day.In(time.UTC)}, got)
}
