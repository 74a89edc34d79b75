package cborcodec_test

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

// The library reads the files of cbor-wg/cbor-test-vectors, and so gives the
// expected values.
var oracle, _ = cbor.DecOptions{MaxNestedLevels: 1000, UnrecognizedTagToAny: cbor.UnrecognizedTagContentToAny}.DecMode()

func TestSuite(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(suites.Path(t, "suites/cbor"), "*", "*.cbor"))
	require.NoError(t, err)
	counts := map[bool]int{}
	for _, file := range files {
		var suite struct {
			Fail  bool
			Tests []struct {
				Description string
				Encoded     []byte
				Decoded     cbor.RawMessage
			}
		}
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, oracle.Unmarshal(data, &suite))
		for _, c := range suite.Tests {
			counts[suite.Fail]++
			t.Run(filepath.Base(file)+"/"+c.Description, func(t *testing.T) {
				if suite.Fail {
					_, err := cborcodec.Decode[any](c.Encoded)
					assert.ErrorIs(t, err, codable.ErrSyntax)
				} else {
					checkVector(t, c.Description, c.Encoded, c.Decoded)
				}
			})
		}
	}
	assert.Equal(t, map[bool]int{false: 169, true: 47}, counts)
}

func checkVector(t *testing.T, name string, encoded, decoded []byte) {
	// One map has both 0 and "0" for keys.
	got, err := cborcodec.Decode[any](encoded, codable.LastKeyWins(), codable.IgnoreTags())
	require.NoError(t, err)
	want, ok := beyondTheLibrary(name)
	if !ok {
		require.NoError(t, oracle.Unmarshal(decoded, &want))
		want = inOurTypes(want)
	}
	packedtest.Same(t, want, got)

	written, err := cborcodec.Marshal(got)
	require.NoError(t, err)
	var reread any
	require.NoError(t, oracle.Unmarshal(written, &reread))
	packedtest.Same(t, want, inOurTypes(reread))

	for size := range encoded {
		_, err := cborcodec.Decode[any](encoded[:size])
		require.ErrorIs(t, err, codable.ErrSyntax, "cut to %d bytes", size)
	}
}

// beyondTheLibrary returns the maps whose keys no Go map can have.
func beyondTheLibrary(name string) (want any, ok bool) {
	members := map[string]any{}
	switch name {
	case "Map: -0 key":
		members["-0.0"] = []any{}
	case "Map: interesting keys":
		for _, key := range []string{
			"[]", "[0]", "[[]]", "[[0]]", "true", "false", "null", "undefined", "0", "0.1", "1", "-1",
			"Infinity", "-Infinity", "NaN", "516508834063867445248", "{}", "{[]: []}", "{{}: []}",
			"{{[]: []}: []}", "h''", "h'00'", "", "a", "1(0)",
		} {
			members[key] = []any{}
		}
	case "map: deeply-nested key":
		key := "0"
		for range 507 {
			key = "{" + key + ": 0}"
		}
		members[key] = int64(0)
	}
	return members, len(members) > 0
}

func inOurTypes(v any) any {
	switch v := v.(type) {
	case uint64:
		if v <= math.MaxInt64 {
			return int64(v)
		}
	case big.Int:
		return &v
	case time.Time:
		return v.UTC()
	case cbor.SimpleValue:
		return cborcodec.Simple(v)
	case []any:
		for i := range v {
			v[i] = inOurTypes(v[i])
		}
	case map[any]any:
		members := map[string]any{}
		for key, member := range v {
			members[fmt.Sprint(key)] = inOurTypes(member)
		}
		return members
	}
	return v
}
