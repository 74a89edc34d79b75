package backends_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestCodableTagsCountUnderEveryDialect(t *testing.T) {
	type settings struct {
		Name   string                `codable:"name,required"`
		Port   int                   `codable:"port,min=1,default=80"`
		Level  slog.Level            `codable:"level,max=4"`
		Key    []byte                `codable:"key,format=hex,maxlen=2"`
		Day    time.Time             `codable:"day,format=date"`
		Wait   time.Duration         `codable:"wait,default=1s"`
		Limit  codable.Optional[int] `codable:"limit"`
		Labels codable.Value         `codable:"labels,optional"`
	}
	for name, codec := range map[string]*codable.Codec{
		"yaml":    codable.New(yamlcodec.Backend(), yamlcodec.LikeGoYAML()),
		"toml":    codable.New(tomlcodec.Backend(), tomlcodec.LikeGoTOML()),
		"cbor":    codable.New(cborcodec.Backend(), cborcodec.LikeFxamacker()),
		"msgpack": codable.New(msgpackcodec.Backend(), msgpackcodec.LikeVmihailenco()),
	} {
		t.Run(name, func(t *testing.T) {
			decode := func(members map[string]any) (settings, error) {
				data, err := codec.Marshal(members)
				require.NoError(t, err)
				return codable.Decode[settings](codec.With(codable.RejectUnknownKeys()), data)
			}
			got, err := decode(map[string]any{"name": "a", "level": slog.LevelWarn, "key": "0aff", "day": "2024-02-29", "limit": 3})
			require.NoError(t, err)
			want := settings{
				Name: "a", Port: 80, Level: slog.LevelWarn, Key: []byte{0x0a, 0xff},
				Day: time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), Wait: time.Second, Limit: codable.Some(3),
			}
			assert.Equal(t, want, got)
			data, err := codec.Marshal(want)
			require.NoError(t, err)
			got, err = codable.Decode[settings](codec, data)
			require.NoError(t, err)
			assert.Equal(t, want, got)

			_, err = decode(map[string]any{"port": 0, "level": slog.LevelError, "key": "000000", "prot": 1})
			var paths []string
			for _, fault := range codable.Errors(err) {
				paths = append(paths, fault.Path.String())
			}
			assert.ElementsMatch(t, []string{"name", "port", "level", "key", "prot"}, paths)
		})
	}
}
