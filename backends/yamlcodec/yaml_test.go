package yamlcodec_test

import (
	"errors"
	"iter"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestBackend(t *testing.T) {
	backendtest.Run(t, yamlcodec.Backend(), backendtest.Traits{OpenEnded: true})
}

type (
	object = map[string]any
	list   = []any
)

func decode[T any](t *testing.T, text string, opts ...codable.Option) T {
	t.Helper()
	v, err := yamlcodec.Decode[T]([]byte(text), opts...)
	require.NoError(t, err)
	return v
}

// fault returns the one fault of decoding text into a T.
func fault[T any](t *testing.T, text string, opts ...codable.Option) *codable.DecodingError {
	t.Helper()
	_, err := yamlcodec.Decode[T]([]byte(text), opts...)
	faults := codable.Errors(err)
	require.Len(t, faults, 1, "the error is %v", err)
	return faults[0]
}

// collect returns the records of a stream that decode, and all its errors.
func collect[T any](records iter.Seq2[T, error]) (values []T, all error) {
	for v, err := range records {
		if all = errors.Join(all, err); err == nil {
			values = append(values, v)
		}
	}
	return values, all
}
