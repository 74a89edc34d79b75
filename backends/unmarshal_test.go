package backends_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestUnmarshalReadsWhatMarshalWrites(t *testing.T) {
	type server struct {
		Host string
		Port int
	}
	for name, format := range map[string]struct {
		marshal   func(any, ...codable.Option) ([]byte, error)
		unmarshal func([]byte, any, ...codable.Option) error
	}{
		"cbor":    {cborcodec.Marshal, cborcodec.Unmarshal},
		"csv":     {csvcodec.Marshal, csvcodec.Unmarshal},
		"env":     {envcodec.Marshal, envcodec.Unmarshal},
		"msgpack": {msgpackcodec.Marshal, msgpackcodec.Unmarshal},
		"plist":   {plistcodec.Marshal, plistcodec.Unmarshal},
	} {
		t.Run(name, func(t *testing.T) {
			want := server{"example.com", 80}
			data, err := format.marshal(want)
			require.NoError(t, err)

			var got server
			require.NoError(t, format.unmarshal(data, &got))
			require.Equal(t, want, got)
			require.ErrorIs(t, format.unmarshal(data, &got, codable.MaxSize(4)), codable.ErrLimit)
		})
	}
}
