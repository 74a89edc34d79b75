package compat_test

import (
	"errors"
	"flag"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/compat/generated"
	"github.com/gocodable/gocodable/jsoncodec"
)

var freeze = flag.Bool("freeze", false, "write the files that testdata lacks")

// codecs has the format of each file extension.
var codecs = map[string]*codable.Codec{
	"json":    codable.New(jsoncodec.Backend()),
	"json5":   codable.New(json5codec.Backend()),
	"yaml":    codable.New(yamlcodec.Backend()),
	"toml":    codable.New(tomlcodec.Backend()),
	"cbor":    codable.New(cborcodec.Backend()),
	"msgpack": codable.New(msgpackcodec.Backend()),
	"plist":   codable.New(plistcodec.Backend()),
	"bplist":  codable.New(plistcodec.Backend(), plistcodec.Binary()),
}

// forEachFile runs check on every frozen file.
func forEachFile(t *testing.T, check func(t *testing.T, s specimen, codec *codable.Codec, frozen []byte)) {
	for _, s := range specimens {
		for extension, codec := range codecs {
			if slices.Contains(s.notIn, extension) {
				continue
			}
			name, codec := s.name+"."+extension, codec.With(s.options...)
			t.Run(name, func(t *testing.T) {
				path := filepath.Join("testdata", name)
				frozen, err := os.ReadFile(path)
				if *freeze && errors.Is(err, fs.ErrNotExist) {
					frozen, err = codec.Marshal(s.value)
					require.NoError(t, err)
					err = os.WriteFile(path, frozen, 0o644)
				}
				require.NoError(t, err)
				check(t, s, codec, frozen)
			})
		}
	}
}

func TestReleasedFilesAreRead(t *testing.T) {
	forEachFile(t, func(t *testing.T, s specimen, codec *codable.Codec, frozen []byte) {
		want := s.value
		if s.reads != nil {
			want = s.reads
		}
		got := reflect.New(reflect.TypeOf(want))
		require.NoError(t, codec.With(codable.RejectUnknownKeys()).Unmarshal(frozen, got.Interface()))
		assert.Equal(t, canonical(want), canonical(got.Elem().Interface()))
	})
}

// A program on the first release must be able to read what a later one writes.
func TestDocumentedOutputIsUnchanged(t *testing.T) {
	forEachFile(t, func(t *testing.T, s specimen, codec *codable.Codec, frozen []byte) {
		written, err := codec.Marshal(s.value)
		require.NoError(t, err)
		if !s.mayBeWrittenOtherwise {
			assert.Equal(t, string(frozen), string(written))
		}
	})
}

// canonical replaces the values that have several forms in memory by their text.
func canonical(v any) any {
	switch v := v.(type) {
	case dynamic:
		return []any{v.Value.String(), v.Raw, v.Some, v.Missing}
	case bigNumbers:
		exact, _ := v.Float.Rat(new(big.Rat))
		return []any{v.Uint64, v.Int.String(), v.Negative.String(), exact.String(), v.Decimal.String(), v.Third.String(), v.Number}
	}
	return v
}

func TestReleasedGeneratedCodeAppliesTags(t *testing.T) {
	const input = `{"author": "ada", "number": "A-1", "priority": 3, "placed": 0, "ship": {}, "lines": {"items": [[1]]},
		"codes": 7, "due": "2024-02-29T00:00:00Z", "wallet": {"owner": "ada"}, "receipt": {}, "by_status": {}, "more": 6}`
	var order generated.Order
	err := jsoncodec.Unmarshal([]byte(input), &order)

	var paths []string
	for _, fault := range codable.Errors(err) {
		paths = append(paths, fault.Path.String())
	}
	assert.Equal(t, []string{"priority", "ship.city", "lines.items[0][0]", "wallet.cents"}, paths)
	assert.Equal(t, "A-1", order.ID)
	assert.Equal(t, generated.Open, order.Status)
	assert.Equal(t, []int{7}, order.Codes)
	assert.Equal(t, map[string]int{"more": 6}, order.Extra)
}
