package plistcodec_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

// binaryBackend writes binary without being given the option.
type binaryBackend struct{ codable.EncodingBackend }

func (binaryBackend) Defaults() []codable.Option { return []codable.Option{plistcodec.Binary()} }

func TestBackend(t *testing.T) {
	t.Run("XML", func(t *testing.T) {
		backendtest.Run(t, plistcodec.Backend(), backendtest.Traits{NoNull: true, NoBigNumbers: true, WholeSeconds: true})
	})
	t.Run("binary", func(t *testing.T) {
		b := binaryBackend{plistcodec.Backend().(codable.EncodingBackend)}
		backendtest.Run(t, b, backendtest.Traits{NoNull: true, NoBigNumbers: true, NoLines: true})
	})
}

// survives is the body of the fuzz targets. It first takes out of the value
// what is not written: nulls, and the fractions of seconds.
func survives(t *testing.T, data []byte, opts ...codable.Option) {
	codec := codable.New(plistcodec.Backend(), opts...)
	want, err := codable.Decode[any](codec, data)
	if err != nil {
		require.NotEmpty(t, codable.Errors(err), "%v is not typed", err)
		return
	}
	want = writable(want)
	data, err = codec.Marshal(want)
	require.NoError(t, err)
	got, err := codable.Decode[any](codec, data)
	require.NoError(t, err)
	packedtest.Same(t, want, got)
}

func writable(v any) any {
	return withLeaves(v, func(leaf any) any {
		if t, ok := leaf.(time.Time); ok {
			return t.Truncate(time.Second)
		} else if leaf == nil {
			return false
		}
		return leaf
	})
}

// withLeaves returns v with each of its scalars changed.
func withLeaves(v any, change func(any) any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = withLeaves(v[i], change)
		}
		return v
	case map[string]any:
		for key := range v {
			v[key] = withLeaves(v[key], change)
		}
		return v
	}
	return change(v)
}
