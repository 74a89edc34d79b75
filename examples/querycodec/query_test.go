package querycodec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/examples/querycodec"
)

func TestConformance(t *testing.T) {
	backendtest.Run(t, querycodec.Backend(), backendtest.Traits{
		ObjectOnTop: true, NoNull: true, NoEmpty: true, Untyped: true,
		NoDuplicates: true, OpenEnded: true, NoLines: true,
	})
}

func TestParse(t *testing.T) {
	for name, tt := range map[string]struct{ query, want string }{
		"empty":          {"", `null`},
		"escapes":        {"a+b=c+d%26%C3%A9=", `{"a b":"c d&é="}`},
		"no value":       {"a&b=&&", `{"a":"","b":""}`},
		"repeated apart": {"a=1&b=2&a=3", `{"a":["1","3"],"b":"2"}`},
		"paths apart":    {"a[0].x=1&a[1].x=2&a%5B0%5D.y=3", `{"a":[{"x":"1","y":"3"},{"x":"2"}]}`},
		"quoted key":     {`["a.b"]=1`, `{"a.b":"1"}`},
	} {
		t.Run(name, func(t *testing.T) {
			v, err := querycodec.Decode[codable.Value]([]byte(tt.query))
			require.NoError(t, err)
			assert.Equal(t, tt.want, v.String())
		})
	}
}

func TestRefusals(t *testing.T) {
	for name, tt := range map[string]struct {
		query  string
		is     error
		offset int64
	}{
		"bad escape":       {"a=1&b=%zz", codable.ErrSyntax, 4},
		"not UTF-8":        {"a=%ff", codable.ErrSyntax, 0},
		"no key":           {"a=1&=2", codable.ErrSyntax, 4},
		"bad path":         {"a..b=1", codable.ErrSyntax, 0},
		"value and object": {"a=1&a.b=2", codable.ErrSyntax, 4},
		"object and value": {"a.b=1&a=2", codable.ErrSyntax, 6},
		"skipped index":    {"a[2000000000]=1", codable.ErrSyntax, 0},
		"a million levels": {strings.Repeat("a.", 1_000_000) + "a=1", codable.ErrLimit, 0},
		"long number":      {"a=" + strings.Repeat("1", 1_000_000), codable.ErrLimit, 2},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := querycodec.Decode[map[string]float64]([]byte(tt.query))
			require.ErrorIs(t, err, tt.is)
			assert.Equal(t, tt.offset, codable.Errors(err)[0].Position.Offset)
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`q=a+b&tag=1&tag=2&s[0].by=%C3%A9&["a.b"]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := querycodec.Decode[map[string]any](data)
		if err != nil {
			require.NotEmpty(t, codable.Errors(err))
			return
		}
		data, err = querycodec.Marshal(v)
		require.NoError(t, err)
		again, err := querycodec.Decode[map[string]any](data)
		require.NoError(t, err)
		assert.Equal(t, v, again)
	})
}
